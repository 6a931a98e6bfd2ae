#include "core/analyses/estimate_reports.h"
#include "core/analyses/hcn/fit_analyses.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/workload.h"

#include <format>

namespace contactscope {
namespace {

constexpr const char* noMinutes = "All contacts are at one time, so there are no minutes to fit. "
                                  "Give the step in the import options, or with --resolution.";

std::string effectOf(const Estimate& chance, const Estimate& time)
{
    // A time with no interval is known only as a ratio.
    const bool lengthens = std::isnan(time.low) ? time.mean > 0 : time.low > 0;
    if (chance.low > 0) {
        return lengthens ? "who meets, and for how long" : "who meets";
    }
    return lengthens ? "how long pairs meet" : "nothing clearly";
}

Table fitTable(const RecordingFit& fit, const Progress& progress)
{
    std::vector<std::string> attributes;
    std::vector<std::string> effects;
    std::vector<Estimate> chances;
    std::vector<Estimate> times;
    for (const auto& [k, attribute] : fit.fitted.people.attributes | std::views::enumerate) {
        const bool hasSeveral = fit.hasOwnChances && attribute.values.size() > 1;
        for (std::size_t cluster = 0; cluster < (hasSeveral ? attribute.values.size() : 1);
             ++cluster) {
            attributes.push_back(attribute.name
                                 + (hasSeveral ? " " + attribute.values[cluster] : ""));
            chances.push_back(fit.links.estimate(k, cluster, progress));
            times.push_back(fit.times.times[k]);
            effects.push_back(effectOf(chances.back(), times.back()));
        }
    }
    Table table{
        "fit", "What sharing each attribute adds", {{"attribute", "Attribute", attributes}}};
    addEstimates(table, "probability", "Chance of meeting", Unit::Share, chances);
    addEstimates(table, "time", "Minutes a day", Unit::Number, times);
    table.columns.emplace_back("effect", "It bears on", effects);
    return table;
}

std::string describeEffects(const RecordingFit& fit, const Table& table)
{
    const std::size_t rows = table.rows() - 1;
    if (rows == 0) {
        return "No attribute tells pairs apart.";
    }
    if (fit.hasOwnChances) {
        return "The table says what each group bears on.";
    }
    return join(tabulateText(rows,
                             [&](auto k) {
                                 return std::format("Sharing {} bears on {}.",
                                                    inQuotes(table["attribute"].textAt(k)),
                                                    table["effect"].textAt(k));
                             }),
                " ");
}

void addHeldOut(Report& report, const std::optional<HeldOutGain>& gain)
{
    if (!gain) {
        report.headline += " With only one day, it cannot be tried on days that it has not seen.";
        return;
    }
    const auto said = [](double share) -> std::string {
        return share == 0 ? "no better"
                          : std::format("{} {}", describeShare(std::abs(share)),
                                        share < 0 ? "worse" : "better");
    };
    report.headline +=
        std::format(" On {} that it has not seen, against a model with no attributes, it predicts "
                    "who meets {}, and for how long {}.",
                    counted(gain->days, "day"), said(gain->links), said(gain->times));
    report.summary.push_back(
        {"held_out_links", "Gain on unseen days: who meets", Unit::Share, gain->links});
    report.summary.push_back({"held_out_times", "Gain: for how long", Unit::Share, gain->times});
}

Report fitReport(const Context& context, const FitSettings& settings)
{
    if (context.network.recording().step == Duration{0}) {
        return statement(noMinutes);
    }
    const auto fit = fitOf(context.network, settings, context.progress.slice(0, 0.5));
    const Table table = fitTable(*fit, context.progress);
    Report report;
    report.headline = describeEffects(*fit, table);
    report.warnings = fit->fitted.notes;
    if (fit->times.budget) {
        addEstimate(report, "fitted_budget", "Budget, minutes a day", Unit::Number,
                    *fit->times.budget);
    } else {
        report.headline += " There is no sign of a limit on anybody's time.";
        report.summary.push_back(
            {"fitted_budget", "Budget, minutes a day", Unit::Number, missing, "no limit seen"});
    }

    const bool converged = fit->links.converged() && fit->times.converged;
    report.summary.push_back({"converged", "", Unit::YesNo, converged ? 1.0 : 0.0});
    if (!converged) {
        report.warnings.emplace_back(
            "The fit did not converge, so these may not be the best values.");
    }
    if (fit->times.bindsEverybody) {
        report.warnings.emplace_back(
            "The budget binds everybody, so only the ratios of the times are known.");
    }
    if (!context.network.recording().hasRegularStep()) {
        report.warnings.emplace_back("The contacts have no regular step, so minutes only count "
                                     "them, at the least gap each.");
    }
    report.provenance.method =
        "The Human Communication Network model (Pichugina and Farzad, 2016) was fitted with an "
        "extension of Contactscope's: the chances of meeting by maximum likelihood, and the times "
        "and the budget by least squares on the minutes a day of the pairs who met.";
    report.tables = {table};
    const std::string subtitle =
        "our extension of the network model\n95% intervals, with pairs taken as independent";
    report.figures = {{"fit_chances", "Chance of meeting through each attribute", subtitle,
                       table.key, estimateBars(table, "probability")},
                      {"fit_times", "Time that each attribute adds", subtitle, table.key,
                       estimateBars(table, "time")}};
    if (fillsCores(context.network)) {
        context.publisher.offer([&] { return report; });
    }
    addHeldOut(report, heldOutGain(context.network, *fit, context.progress.slice(0.5, 1)));
    return report;
}

} // namespace

const Fields<FitSettings>& FitSettings::fields()
{
    static const Fields<FitSettings> table(
        field("per-cluster", &FitSettings::perCluster, "A chance for each group",
              "Fit a chance of meeting for each value of an attribute, and not one for all"));
    return table;
}

std::shared_ptr<const RecordingFit> fitOf(const ContactNetwork& network,
                                          const FitSettings& settings, const Progress& progress)
{
    return network.index<Latest<bool, RecordingFit>>().get(settings.perCluster, progress, [&] {
        return std::make_shared<const RecordingFit>(network, settings.perCluster, progress);
    });
}

HcnConfig fittedConfig(const Request& request, const FitSettings& settings,
                       const Progress& progress)
{
    if (request.datasets.empty()) {
        throw UsageError("Open a dataset first, to fit the model to it.");
    }
    const NetworkPtr network =
        fitAnalysis().narrowed(request).networkOf(*request.datasets[0], progress);
    if (network->contacts().size() == 0) {
        throw InputError("No contact is selected.");
    }
    if (network->recording().step == Duration{0}) {
        throw InputError(noMinutes);
    }
    return fitOf(*network, settings, progress)->config();
}

std::optional<Report> refusalOfTwins(const ContactNetwork& network)
{
    if (network.recording().step == Duration{0}) {
        return statement("With no fit, there is no twin.");
    }
    if (passesTakeTurns(network)) {
        return statement(
            "Twins are simulated for up to two million contacts. Select a part of the recording.");
    }
    return std::nullopt;
}

Analysis onMutualContacts(Analysis analysis)
{
    analysis.dataUse = [](const Settings&) { return DataUse::EveryAsMutual; };
    return analysis;
}

const Analysis& fitAnalysis()
{
    static const Analysis analysis = onMutualContacts(
        perDataset("fit", "The fitted model",
                   "Fit the network model: what each attribute adds to who meets, and for how long",
                   fitReport));
    return analysis;
}

} // namespace contactscope
