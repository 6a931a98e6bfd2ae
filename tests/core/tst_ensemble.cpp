#include "core/analysis/publisher.h"
#include "core/base/ensemble.h"
#include "tests/support/support.h"

#include <QDeadlineTimer>
#include <thread>

using namespace contactscope;
using namespace contactscope::test;

class TestEnsemble : public QObject {
    Q_OBJECT

    using Parts = std::vector<std::size_t>;

    /// Even parts take longer, so that they finish out of order.
    static Ensemble<Parts> listing(bool oneAtATime)
    {
        const auto prepare = [](std::size_t part, const Progress&) {
            return [part](const Progress&) {
                std::this_thread::sleep_for(part % 2 == 0 ? 1ms : 0ms);
                return Parts{part};
            };
        };
        return {40, prepare, appendResults<std::size_t>, oneAtATime, 0ms};
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("oneAtATime");
        QTest::newRow("on all cores") << false;
        QTest::newRow("one at a time") << true;
    }

    void mergesInOrderAndPublishesOnlyTheFirstParts()
    {
        QFETCH_GLOBAL(bool, oneAtATime);
        std::vector<Parts> published;
        std::atomic<bool> hasPublished = false;
        Ensemble<Parts> ensemble = listing(oneAtATime);
        // The last part waits for a publication. Otherwise the first might finish after it.
        ensemble.prepare = [&, prepare = ensemble.prepare](std::size_t part,
                                                           const Progress& progress) {
            const QDeadlineTimer patience(10s);
            while (part == 39 && !hasPublished && !patience.hasExpired()) {
                std::this_thread::sleep_for(1ms);
            }
            return prepare(part, progress);
        };
        const Parts all = ensemble.run({}, [&](const Parts& soFar) {
            published.push_back(soFar);
            hasPublished = true;
        });

        QVERIFY(std::ranges::equal(all, std::views::iota(0UZ, 40UZ)));
        QVERIFY(!published.empty());
        for (const Parts& soFar : published) {
            QVERIFY(soFar.size() < all.size() && std::ranges::starts_with(all, soFar));
        }
    }

    void aFailureOrCancellationReachesTheCaller()
    {
        QFETCH_GLOBAL(bool, oneAtATime);
        Ensemble<Parts> ensemble = listing(oneAtATime);
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, (void)ensemble.run(Progress([](double done) { return done < 0.5; })));
        ensemble.merge = [](Parts&, const Parts&) { throw InputError("full"); };
        QCOMPARE(errorOf([&] { return ensemble.run({}); }), "full");
    }

    void nothingIsDescribedUnlessSomeoneListens()
    {
        int described = 0;
        const auto describe = [&](const Parts& = {}) {
            ++described;
            return Report{};
        };
        Publisher().offer(describe);
        (void)listing(false).run({}, Publisher().through<const Parts&>(describe));
        QCOMPARE(described, 0);

        (void)listing(true).run({},
                                Publisher([](const Report&) {}).through<const Parts&>(describe));
        QCOMPARE(described, 39);
    }
};

CONTACTSCOPE_TEST(TestEnsemble);
#include "tst_ensemble.moc"
