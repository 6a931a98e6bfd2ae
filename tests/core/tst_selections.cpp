#include "core/analyses/people/network_analysis.h"
#include "core/base/text.h"
#include "core/report/writers.h"
#include "core/settings/selection_settings.h"
#include "tests/support/command_line.h"
#include "tests/support/every_analysis.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// Choosing a part of the contacts.
class TestSelections : public QObject {
    Q_OBJECT

    const DatasetPtr m_ward = std::make_shared<const Dataset>(importText(
        "ward",
        "0 1 2 MED NUR\n20 1 2 MED NUR\n40 1 2 MED NUR\n60 2 3 NUR PAT\n400 3 4 PAT PAT\n"));

    [[nodiscard]] Report selected(const SettingTexts& selection,
                                  const char* analysis = "summary") const
    {
        return runOnSelection(analysis, m_ward, selection);
    }

private slots:
    void selectionsApplyAndAreNamed()
    {
        QCOMPARE(selected({{"from", "20"}, {"until", "400"}}).fact("contacts").value, 3);
        QCOMPARE(selected({{"keep-classes", "NUR, PAT"}}).fact("nodes").value, 3);
        QCOMPARE(
            selected({{"keep-classes", "class=NUR"}, {"keep-people", "1"}}).fact("contacts").value,
            3);
        QCOMPARE(selected({{"drop-people", "3"}}).fact("duration").value, 40);
        QCOMPARE(selected({{"min-duration", "1min"}, {"from", "40"}}).fact("contacts").value, 1);
        VERIFY_CONTAINS(selected({{"drop-classes", "MED"}}, "reach").figures.at(0).subtitle,
                        "without MED");
        QCOMPARE(selected({{"from", "60"}}, "reach").fact("t75").value, 100);
        QCOMPARE(columnOf(selected({}, "mixing"), "mixing", "value"),
                 (std::vector<double>{0, 3, 0, 3, 0, 1, 0, 1, 1}));
    }

    void anEmptySelectionIsAnEmptyState()
    {
        const EveryAnalysis every("0 a b\n400 b c\n");
        for (EveryAnalysis::Case each : every.cases()) {
            const std::string whole = toJson(each.run());
            each.request.selection.filter = {.from = 100s, .until = 200s};
            if (each.analysis->needsData()) {
                VERIFY_CONTAINS(each.run().headline, "No contact is in this selection");
            } else if (each.analysis->narrowed(each.request).datasets.empty()) {
                QCOMPARE(toJson(each.run()), whole);
            } else if (each.analysis->id == "hcn-seeds") { // It varies only a model.
                QVERIFY(each.run().tables.empty());
            } else {
                VERIFY_CONTAINS(errorOf([&] { return each.run(); }), "No contact is selected");
            }
        }
    }

    void unknownNamesGetNearMatches()
    {
        VERIFY_CONTAINS(errorOf([&] { return selected({{"keep-classes", "nurs"}}); }),
                        "no group \"nurs\". The nearest: \"NUR\"");
        VERIFY_CONTAINS(errorOf([&] { return runOn("network", m_ward, {{"person", "33"}}); }),
                        "no person \"33\". The nearest: \"3\"");
    }

    void aComparisonNamesTheDatasetThatLacksAPerson()
    {
        const Report report = analysisNamed("network").run(
            {{m_ward, datasetOf("0 a b\n")}, {}, NetworkSettings{.person = "1"}});
        VERIFY_CONTAINS(report.headline, "ward: 1 could have reached 3");
        VERIFY_CONTAINS(report.warnings.at(0), "test: A person or group in the settings is not");
    }

    void savedContactsOpenAsTheSelection()
    {
        const ScratchFolder folder;
        const std::string input = folder.write(
            "in.csv",
            "t,sender,recipient\n1700000000.5,b,@a\n1700000020,@a,\"c, d\"\n1700000099,x,y\n");
        QCOMPARE(
            cli({"contacts", input, "--drop-people", "x", "--out", folder.path("out.tsv")}).status,
            0);
        const Dataset saved = importContacts(folder.path("out.tsv"), {});
        QCOMPARE(join(saved.oneWay->people().labels, "|"), "@a|b|c, d");
        QCOMPARE(saved.naturalDirection, Direction::OneWay);
        QCOMPARE(saved.oneWay->clock(), Clock(DateTime{1'700'000'000'500ms}, TimeZone{}));
    }
};

CONTACTSCOPE_TEST(TestSelections);
#include "tst_selections.moc"
