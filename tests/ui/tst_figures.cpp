#include "core/report/contact_list.h"
#include "tests/support/every_analysis.h"
#include "tests/support/support.h"
#include "ui/jobs/job_runner.h"
#include "ui/render/figure_export.h"
#include "ui/render/lettering.h"
#include "ui/render/plot_painter.h"
#include "ui/render/series_outline.h"

#include <QRegularExpression>
#include <QThreadPool>
#include <QXmlStreamReader>

using namespace contactscope;
using namespace contactscope::test;

class TestFigures : public QObject {
    Q_OBJECT

    static int pixelsOf(const QImage& image, const QColor& colour)
    {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
            }
        }
        return count;
    }

private slots:
    void thinningKeepsAOnePointPeak()
    {
        std::vector<double> y(400'000, 1);
        y[123'457] = 50;
        const Scale xScale{{0, 400'000}, false, 0, 600};
        const Scale yScale{{0, 50}, false, 300, 0};
        Series series{"", SeriesStyle::FilledSteps,
                      Values(tabulate(y.size(), [](auto i) { return i; })), Values(y)};
        const Polyline outline = outlineOf(series, xScale, yScale);
        series.style = SeriesStyle::Line;
        for (const Polyline& line : {outline, curveOf(series, series.y, xScale, yScale).at(0)}) {
            QVERIFY(line.size() < 3000);
            const QPointF top = std::ranges::min(line, {}, &QPointF::y);
            QCOMPARE(top.y(), 0.0);
            QVERIFY(std::abs(top.x() - xScale.position(123'457)) <= 1);
        }
    }

    void aZoomedCurveStaysInsideItsAxes()
    {
        Random random(5);
        for (int round = 0; round < 300; ++round) {
            const std::size_t count = 1 + random.below(round % 2 == 0 ? 20 : 3000);
            const auto style = static_cast<SeriesStyle>(random.below(4));
            const Series series{"", style, Values(tabulate(count, [](auto i) { return i; })),
                                Values(tabulate(count, [&](auto) { return random.below(50); }))};
            const double low = 0.1 + random.unit() * static_cast<double>(count);
            const Scale x{{low, low + 0.01 + random.unit() * static_cast<double>(count)},
                          random.below(2) == 0,
                          50,
                          450};
            const Axis yAxis{"", Unit::Count, random.below(2) == 0};
            const Scale y{rangeAround(yExtent(series, x, yAxis.log), yAxis, true), yAxis.log, 300,
                          20};
            Polyline points = markerPlacesOf(series, x, y);
            if (style == SeriesStyle::Bars || style == SeriesStyle::FilledSteps) {
                points = outlineOf(series, x, y);
            } else {
                for (const Polyline& line : curveOf(series, series.y, x, y)) {
                    points << line;
                }
            }
            for (const QPointF point : points) {
                QVERIFY2(QRectF(49.99, 19.99, 400.02, 280.02).contains(point),
                         qPrintable(QString::number(round)));
            }
        }
    }

    void ticksAreRoundAndNeverCollide()
    {
        const auto labels = [](const Axis& axis, Range range, double width) {
            const Ticks ticks =
                ticksFor(axis, {range, axis.log, 0, width},
                         [](const std::string& label) { return textWidth(label) + 14; });
            std::string text = ticks.title + ":";
            for (const Tick& tick : ticks.marks) {
                text += " " + tick.label;
            }
            return text;
        };
        QCOMPARE(labels({"Time", Unit::Seconds}, {0, 347'500}, 200), "Time (days): 0 1 2 3 4");
        QCOMPARE(labels({"Time", Unit::Seconds}, {3'888'000, 3'888'040}, 300),
                 "Time: 45 d 00:00:00 45 d 00:00:20 45 d 00:00:40");
        QCOMPARE(labels({"δ", Unit::Seconds, true}, {20, 26'980}, 200), "δ: 1 min 10 min 1 h");
        QCOMPARE(labels({"P", Unit::Number, true}, {1e-300, 1}, 250),
                 "P: 10⁻³⁰⁰ 10⁻²⁰⁰ 10⁻¹⁰⁰ 10⁰");
        QCOMPARE(labels({"P", Unit::Share}, {0, 0.5}, 150), "P: 0% 20% 40%");
    }

    void everyFigureIsDrawn_data()
    {
        QTest::addColumn<bool>("tiny");
        QTest::newRow("the sample") << false;
        QTest::newRow("one contact") << true;
    }

    void everyFigureIsDrawn()
    {
        QFETCH(bool, tiny);
        const NetworkPtr sample = catalogueSet("sample")->mutual;
        const EveryAnalysis every(tiny ? "20 a b\n"
                                       : contactListText(sample->contacts(), sample->people(), {}));
        for (const EveryAnalysis::Case& each : every.cases()) {
            for (const Figure& figure : each.run().figures) {
                const std::string svg = renderFile({figure}, {.widthMillimetres = 85}, "svg");
                QXmlStreamReader xml(QByteArray::fromStdString(svg));
                QVERIFY(xml.readNextStartElement());
                QCOMPARE(xml.attributes().value("width"), u"85mm");
                xml.skipCurrentElement();
                // A heat map is an image in base 64, where any letters may occur, and words are no
                // numbers.
                const QString drawn =
                    QString::fromStdString(svg).remove(QRegularExpression("base64,[^\"]*|infect"));
                QVERIFY2(!xml.hasError() && !drawn.contains("nan") && !drawn.contains("inf"),
                         figure.key.c_str());
                if (!tiny && std::holds_alternative<Plot>(figure.content)) {
                    QVERIFY2(pixelsOf(renderImage({figure}, {.widthMillimetres = 85}),
                                      Theme::light().colour(0))
                                 > 300,
                             figure.key.c_str());
                }
            }
        }
    }

    void aDashedCurveIsNotFilled()
    {
        const Series peak{"peak", SeriesStyle::LinePoints, Values({0, 1, 2}), Values({0, 1, 0}), 1};
        const QImage image =
            renderImage({{"peak", "Peak", "", "", Plot{{"x"}, {"y"}, {peak}}}}, {});
        const int coloured = pixelsOf(image, Theme::light().colour(1));
        QVERIFY(coloured > 1000 && coloured < image.width() * image.height() / 100);
    }

    void aChartDoesNotDependOnThoseDrawnBefore()
    {
        const std::vector<Figure> figures = runOn("sweep", catalogueSet("sample")).figures;
        const QImage first = renderImage(figures, {});
        for (const double width : {70, 300}) {
            (void)renderImage(runOn("activity", catalogueSet("sample")).figures,
                              {.widthMillimetres = width});
            QCOMPARE(renderImage(figures, {}), first);
        }
    }

    void aWorkerDrawsTheSamePicture()
    {
        const std::vector<Figure> figures = runOn("sweep", catalogueSet("sample")).figures;
        JobMonitor jobs;
        JobRunner runner(jobs);
        QImage drawn;
        runner.start(
            [figures](const Progress& progress) { return renderImage(figures, {}, progress); },
            [&](const QImage& image) { drawn = image; }, [](const std::exception_ptr&) {});
        QTRY_VERIFY(!drawn.isNull());
        QCOMPARE(drawn, renderImage(figures, {}));

        // With no event loop running here, only the cancellation can free the worker.
        runner.start(
            [figures](const Progress& progress) { return renderImage(figures, {}, progress); },
            [](const QImage&) {}, [](const std::exception_ptr&) {});
        QVERIFY(!QThreadPool::globalInstance()->waitForDone(100));
        runner.cancel();
        QVERIFY(QThreadPool::globalInstance()->waitForDone(20'000));
    }

    void sizeIsAsAsked()
    {
        const std::vector<Figure> figures = runOn("reach", catalogueSet("sample")).figures;
        const QImage image =
            QImage::fromData(QByteArray::fromStdString(renderFile(figures, {85, 60, 600}, "png")));
        QCOMPARE(image.size(), QSize(2008, 1417));
        QCOMPARE(qRound(image.dotsPerMeterX() * 0.0254), 600);
        QCOMPARE(qAlpha(renderImage(figures, {.transparent = true}).pixel(0, 0)), 0);
        VERIFY_CONTAINS(errorOf([&] {
                            return renderImage(figures, {.widthMillimetres = 50, .fontPoints = 24});
                        }),
                        "too small for its text");
    }
};

CONTACTSCOPE_TEST(TestFigures);
#include "tst_figures.moc"
