#include "core/analyses/hcn/hcn_settings.h"
#include "core/analyses/order_analyses.h"
#include "core/analyses/people/network_analysis.h"
#include "core/base/text.h"
#include "core/settings/hcn_files.h"
#include "tests/benchmarks/shapes.h"
#include "tests/benchmarks/watched_window.h"

#include <QLineEdit>
#include <QTableView>

#include <format>

namespace contactscope::bench {
namespace {

Measure openInput(WatchedWindow& app, const std::string& input)
{
    return app.untilPainted(
        "Open, to the first chart", [&] { app.window.open({input.c_str()}); }, "activity", 1);
}

/// Types a fresh path into the dialog that is open, and times what Enter then does.
Measure saveTo(WatchedWindow& app, const std::string& name, const char* field,
               const std::string& path)
{
    std::filesystem::remove_all(path);
    app.type(field, path.c_str(), false);
    app.time(name, [] {});
    QWidget& box = app.find(field);
    return app.time(
        name, [&] { QTest::keyClick(&box, Qt::Key_Return); },
        [&] { return app.isIdle() && std::filesystem::exists(path); });
}

void measureExports(WatchedWindow& app, const BenchmarkOptions& settings, Results& results)
{
    const auto exportFrom = [&](const char* page, const char* what, const char* label,
                                std::initializer_list<const char*> formats) {
        app.showPage(page);
        for (const std::string format : formats) {
            app.time("The export dialog", [&] { app.click("export"); });
            app.choose("what", what);
            results.push_back(saveTo(app, std::format("Export {} as .{}", label, format), "path",
                                     settings.scratch + "/out." + format));
        }
    };
    exportFrom("overview", "All charts", "the Overview's charts", {"png", "svg", "pdf"});
    exportFrom("overview", "Table: Active", "the activity table", {"csv", "json", "tex"});
    exportFrom("network", "Chart:", "the network", {"png", "svg", "pdf"});
    app.trigger("Save contacts…");
    results.push_back(saveTo(app, "Save contacts", "fileNameEdit", settings.scratch + "/out.tsv"));
    app.trigger("Save project");
    results.push_back(
        saveTo(app, "Save project", "fileNameEdit", settings.scratch + "/out.contactscope"));
    app.trigger("Export everything…");
    results.push_back(
        saveTo(app, "Export everything", "fileNameEdit", settings.scratch + "/everything"));
}

/// The worst of several moments, since the stages of a job differ.
Measure measureCancel(WatchedWindow& app)
{
    app.window.showPage("order");
    Measure worst{"Cancel, to idle (worst of 6)"};
    for (int round = 1; round <= 6; ++round) {
        const Stopwatch running;
        app.time(
            worst.name,
            [&] {
                app.workspace.setPageSettings(
                    pageNamed("order"),
                    ShuffleSettings{.count = 9999, .seed = static_cast<std::uint64_t>(round)});
            },
            [&] { return running.milliseconds() > 60 * round * round / 2.0; });
        worst.milliseconds =
            std::max(worst.milliseconds,
                     app.time(worst.name, [&] { app.workspace.jobs().cancelAll(); }).milliseconds);
    }
    return worst;
}

} // namespace

Results measureOpening(const std::string& input, const BenchmarkOptions& settings)
{
    WatchedWindow app(settings);
    return {openInput(app, input)};
}

Results measureWindow(const std::string& input, const BenchmarkOptions& settings)
{
    WatchedWindow app(settings);
    Results results{openInput(app, input)};
    app.time("The rest of the Overview", [] {});
    results.push_back(app.untilPainted(
        "Zoom the activity chart", [&] { QTest::keyClick(&app.find("activity"), Qt::Key_Plus); },
        "activity", 1));

    app.choose("tableChoice", "Active");
    results.push_back(app.time("Sort the activity table", [&] {
        app.find<QTableView>("table").sortByColumn(1, Qt::DescendingOrder);
    }));
    app.choose("tableChoice", "Rows");

    results.append_range(app.timePage("paths"));
    results.push_back(
        app.timeDrag("δ slider to paint, 95th percentile", "deltaSlider", "lengths", 0, 0.95));
    app.workspace.setDelta(NamedGap::Mean);
    for (const char* page : {"order", "reach", "people", "mixing", "exposure", "network", "replay",
                             "vaccination", "scenarios", "fit"}) {
        results.append_range(app.timePage(page));
    }
    results.push_back(app.untilPainted(
        "Outbreak page, to the first chart", [&] { app.window.showPage("outbreak"); }, "sizes", 0));
    results.push_back(app.timeDrag("Transmission slider to paint, 95th percentile",
                                   "transmissionSlider", "sizes", 0, 0.95));
    app.workspace.setPageSettings(pageNamed("outbreak"), pageNamed("outbreak").defaults());
    app.showPage("network");
    NetworkPtr network = app.workspace.leadingNetwork();
    results.push_back(app.time("Trace one person", [&] {
        app.workspace.setPageSettings(pageNamed("network"),
                                      NetworkSettings{.person = network->people().labels[0]});
    }));
    app.workspace.setPageSettings(pageNamed("network"), NetworkSettings{});
    results.push_back(
        app.timeDrag("A frame of the network's playhead, median", "scrubber", "network", 0, 0.5));
    if (settings.exports) {
        measureExports(app, settings, results);
    }
    results.push_back(measureCancel(app));
    app.showPage("overview");
    results.push_back(
        app.timeDrag("Time strip to paint, 95th percentile", "timeStrip", "activity", 1, 0.95));
    results.push_back(app.time("Select the first half",
                               [&] { app.workspace.select({{.until = network->span() / 2}}); }));
    network.reset();
    results.push_back(app.time("Close the dataset", [&] { app.workspace.remove(0); }));
    results.push_back(app.longestStall());
    return results;
}

Results measureModelPages(const BenchmarkOptions& settings)
{
    Results results;
    WatchedWindow app(settings);
    results.push_back(app.showPage("paper"));
    const auto configure = [&](const HcnConfig& config) {
        app.workspace.setPageSettings(pageNamed("hcn"), HcnSettings{config});
    };
    for (const std::uint32_t people : {60U, 2000U}) {
        HcnConfig config = hcnPreset("paper-printed");
        config.people = people;
        for (HcnAttribute& attribute : config.attributes) {
            attribute.clusters[0] = attribute.clusters[0] * people / 60;
        }
        configure(config);
        app.showPage("hcn");
        for (const auto& [slider, what] :
             {std::pair{"budget-shareSlider", "budget"}, {"probabilitySlider", "probability"}}) {
            results.push_back(app.timeDrag(std::format("HCN, {} people: {} slider to paint, median",
                                                       describeCount(people), what),
                                           slider, "network", 1, 0.5));
        }
    }
    results.push_back(
        app.time("HCN, 100,000 people: page complete", [&] { configure(largeHcn(100'000)); }));
    results.push_back(app.longestStall());
    return results;
}

} // namespace contactscope::bench
