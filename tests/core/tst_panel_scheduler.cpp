#include "core/analyses/path_analyses.h"
#include "core/analysis/panel_scheduler.h"
#include "core/import/importer.h"
#include "tests/support/conversations.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

class TestPanelScheduler : public QObject {
    Q_OBJECT

    using Positions = std::vector<std::size_t>;

    DatasetPtr m_dataset;
    /// The first two lead.
    std::optional<PanelScheduler> m_scheduler;

    void wantDelta(Duration delta)
    {
        m_scheduler->want(std::vector(4, Request{{m_dataset}, {}, PathSettings{.delta = delta}}));
    }

    void finish(const Positions& panels, std::chrono::milliseconds took = 1ms)
    {
        for (const std::size_t panel : panels) {
            m_scheduler->record(panel, m_scheduler->wanted(panel), true, took);
        }
    }

    Positions started(bool moving = false) { return m_scheduler->plan(moving).start; }

private slots:
    void init()
    {
        const Panel follower{&pathsAnalysis()};
        m_scheduler.emplace(std::vector{
            follower, {.analysis = &pathsAnalysis(), .leads = true}, follower, follower});
        m_dataset = datasetOf("0 a b\n");
        wantDelta(1s);
    }

    void followersWaitForEveryLeadersFirstAnswer()
    {
        QVERIFY((m_scheduler->plan(false) == PanelScheduler::Plan{{0, 1}, {2, 3}}));
        finish({0});
        QCOMPARE(started(), Positions{});
        m_scheduler->record(1, m_scheduler->wanted(1), false, 1ms);
        QCOMPARE(started(), (Positions{2, 3}));
        QVERIFY(m_scheduler->isCurrent(1) && !m_scheduler->isDone(1));
        QVERIFY(m_scheduler->plan(false) == PanelScheduler::Plan{});
    }

    void anAnswerToOlderSettingsDoesNotCount()
    {
        const Request old = m_scheduler->wanted(0);
        (void)started();
        wantDelta(2s);
        QCOMPARE(started(), (Positions{0, 1}));
        m_scheduler->record(0, old, true, 1ms);
        finish({1});
        QVERIFY(!m_scheduler->isCurrent(0));
        QCOMPARE(started(), Positions{});
    }

    void aSlowFollowerSitsOutADrag()
    {
        finish(started());
        QCOMPARE(started(), (Positions{2, 3}));
        finish({2}, 15ms);
        finish({3}, 16ms);

        wantDelta(2s);
        finish(started(true));
        QCOMPARE(started(true), Positions{2});
        QCOMPARE(started(false), Positions{3});

        // To be still at work when the settings change is to be slow as well.
        wantDelta(3s);
        finish(started(true));
        QCOMPARE(started(true), Positions{});
    }

    void onALargeNetworkFollowersTakeTurns()
    {
        m_dataset =
            std::make_shared<const Dataset>(importText("large", endlessConversation(200'000)));
        wantDelta(1s);
        finish(started());
        QCOMPARE(started(), Positions{2});
        QCOMPARE(started(), Positions{});
        finish({2});
        QCOMPARE(started(), Positions{3});
    }

    void onlyWhatWasStoppedOrForgottenStartsAgain()
    {
        finish(started());
        (void)started();
        finish({2});
        m_scheduler->stopAll();
        QCOMPARE(started(), Positions{3});
        m_scheduler->forget(1);
        QCOMPARE(started(), Positions{1});
    }
};

CONTACTSCOPE_TEST(TestPanelScheduler);
#include "tst_panel_scheduler.moc"
