#include "core/library/catalogue.h"
#include "core/report/graph_files.h"
#include "core/report/methods.h"
#include "core/report/table_search.h"
#include "core/report/writers.h"
#include "tests/support/support.h"

#include <QXmlStreamReader>

using namespace contactscope;
using namespace contactscope::test;

/// Workbooks, graph files, searches and methods.
class TestWaysOut : public QObject {
    Q_OBJECT

    const DatasetPtr m_ward = wardWithOddLabels();

private slots:
    void aWorkbookKeepsLabelsAsText()
    {
        const Table table{"contacts",
                          "",
                          {{"t", "", Unit::Seconds, {0, 20, 40.5}},
                           {"i", "", {"007", "=1+1", "1-2"}},
                           {"j", "", {"é<", "007", "007"}}}};
        const ScratchFolder folder;
        const DatasetPtr again =
            openDataset({folder.write("table.xlsx", formatTable(table, "xlsx"))});
        QCOMPARE(contactsOf(*again),
                 contactsOf(*datasetOfTable("t,i,j\n0,007,é<\n20,=1+1,007\n40.5,1-2,007\n")));
        QVERIFY(again->mutual->people().find("=1+1") && again->mutual->people().find("007"));
    }

    void gexfOpensAsTheSameContacts()
    {
        const ScratchFolder folder;
        const DatasetPtr again =
            openDataset({folder.write("ward.gexf", contactGexf(*m_ward->mutual))});
        QCOMPARE(contactsOf(*again, Direction::Mutual), contactsOf(*m_ward, Direction::Mutual));
        QCOMPARE(again->mutual->people().attributes.at(0).name, "attribute_label");
    }

    void graphMlHasEachNameOnce()
    {
        const std::string text = contactGraphMl(*m_ward->mutual);
        QStringList names;
        QXmlStreamReader xml(QByteArray::fromStdString(text));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"key") {
                names << xml.attributes().value("attr.name").toString();
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(names, (QStringList{"label", "weight", "contacts", "attribute_label", "age"}));
        VERIFY_CONTAINS(text, "<data key=\"weight\">0.666");
    }

    void aSearchTakesTextAndConditions()
    {
        const Table table{"",
                          "",
                          {{"group", "Role", {"NUR", "PAT", "nurse", "10"}},
                           {"wait", "Wait", Unit::Seconds, {30, 600, missing, 7200}},
                           {"share", "Share", Unit::Share, {0.1, 0.5, 0.9, 1}}}};
        using Rows = std::vector<std::uint32_t>;
        QCOMPARE(rowsMatching(table, "nur"), (Rows{0, 2}));
        QCOMPARE(rowsMatching(table, "Role = nur"), Rows{0});
        QCOMPARE(rowsMatching(table, "wait >= 10min"), (Rows{1, 3}));
        QCOMPARE(rowsMatching(table, "share > 40%, group != PAT"), (Rows{2, 3}));
        VERIFY_CONTAINS(errorOf([&] { return rowsMatching(table, "share > much"); }),
                        "holds numbers");
    }

    void theMethodsAreSentences()
    {
        const std::string text =
            methodsText({runOnSelection("paths", m_ward, {{"until", "1h"}, {"drop-people", "c"}},
                                        {{"delta", "5min"}}),
                         runOnSelection("mixing", m_ward, {{"by", "age"}})});
        for (const char* part :
             {"holds 5 contacts among 3 people", "one step of 20 s", "with no clock",
              "(until 1 h, without 1 person)", "grouped by age", "waits of at most 5 min",
              "1,000 bootstrap resamples", "Sources: Funel"}) {
            VERIFY_CONTAINS(text, part);
        }
    }

    void lengthsOfTimeHaveOneStyle()
    {
        for (const auto& [seconds, text] : {std::pair{36.84, "36.8 s"},
                                            {5580, "1 h 33 min"},
                                            {6920, "1 h 55 min"},
                                            {3599.7, "1 h"},
                                            {90, "1 min 30 s"},
                                            {347'500, "4 days 1 h"}}) {
            QCOMPARE(describeValue(seconds, Unit::Seconds), text);
        }
    }
};

CONTACTSCOPE_TEST(TestWaysOut);
#include "tst_ways_out.moc"
