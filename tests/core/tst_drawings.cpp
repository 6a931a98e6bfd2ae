#include "core/analyses/people_pictures.h"
#include "core/contacts/contact_time.h"
#include "core/contacts/moving_window.h"
#include "tests/support/support.h"

#include "core/base/text.h"
#include <set>

using namespace contactscope;
using namespace contactscope::test;

/// What a picture of the network holds.
class TestDrawings : public QObject {
    Q_OBJECT

    const DatasetPtr m_ward = wardWithOddLabels();

private slots:
    void aDrawingShowsAnyAttributeOrMeasure()
    {
        const auto drawn = [&](const SettingTexts& settings) {
            return std::get<NetworkDrawing>(
                runOn("network", m_ward, settings).figures.at(0).content);
        };
        QCOMPARE(*drawn({{"size-by", "age"}}).sizes, (std::vector{0.5, 1.0, 0.25}));
        QCOMPARE(*drawn({{"colour-by", "minutes"}}).shades, (std::vector{1.0, 4.0 / 3, 1.0}));
        QCOMPARE(drawn({{"colour-by", "age"}}).groupNames,
                 (std::vector<std::string>{"15", "30", "60"}));
        VERIFY_CONTAINS(errorOf([&] { return drawn({{"size-by", "label"}}); }), "holds no numbers");
        const std::vector<Point> places = *drawn({{"layout", "groups"}}).places;
        const auto apart = [&](std::size_t a, std::size_t b) {
            return std::hypot(places[a].x - places[b].x, places[a].y - places[b].y);
        };
        QCOMPARE_LT(apart(1, 2), std::min(apart(0, 1), apart(0, 2)));
    }

    void aFilmstripHasEachContactInOneFrame()
    {
        const Report report = runOn("network", datasetOf("0 a b\n20 b c\n40 c d\n60 d e\n80 e f\n"),
                                    {{"frames", "4"}});
        std::size_t edges = 0;
        for (const Figure& frame : report.figures) {
            edges += std::get<NetworkDrawing>(frame.content).edges->size();
        }
        QCOMPARE(report.figures.size(), 4U);
        QCOMPARE(edges, 5U);
    }

    void aMovingWindowEqualsAFreshCount()
    {
        Random random(1);
        for (const NetworkPtr& network : smallNetworks(40)) {
            for (int frame = 0; frame < 10; ++frame) {
                const std::size_t end = random.below(network->contacts().snapshots() + 1);
                const Period period{random.below(end + 1), end};
                QCOMPARE(network->index<MovingWindow>().stepsIn(period, {}),
                         contactStepsByEdge(*network, period));
            }
        }
    }

    void ofTooManyEdgesTheWidestAreDrawn()
    {
        Random random(2);
        const std::vector<double> widths =
            tabulate(500'000, [&](auto) { return random.below(40); });
        NetworkDrawing drawing;
        std::vector<Pair> edges(widths.size());
        for (PersonId person = 0; person < edges.size(); ++person) {
            edges[person] = {person, person + 1};
        }
        const std::string note = setEdges(drawing, edges, widths);
        std::vector<double> widest = widths;
        std::ranges::sort(widest, std::greater{});
        widest.resize(60'000);
        std::vector<double> shown = *drawing.widths;
        std::ranges::sort(shown, std::greater{});
        QVERIFY(shown == widest);
        QCOMPARE(
            std::set(std::from_range, *drawing.edges | std::views::transform(&Pair::source)).size(),
            widest.size());
        VERIFY_CONTAINS(note, counted(widths.size() - std::ranges::count(widths, 0), "edge"));
    }
};

CONTACTSCOPE_TEST(TestDrawings);
#include "tst_drawings.moc"
