#include "app/cli/commands.h"
#include "app/cli/flags.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/analyses/hcn/fit_analyses.h"
#include "core/analyses/hcn/hcn_analyses.h"
#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/hcn/hcn_simulation.h"
#include "core/analyses/registry.h"
#include "core/files/checksum.h"
#include "core/files/files.h"
#include "core/files/inputs.h"
#include "core/report/graphml.h"
#include "core/report/writers.h"
#include "core/settings/hcn_fields.h"
#include "core/settings/hcn_files.h"

namespace contactscope {
namespace {

struct HcnArguments {
    std::string configFile;
    std::string preset = hcnPresetNames().front();
    SettingTexts overrides;
    SettingTexts settings;
    SettingTexts simulation;
    DataArguments data;
    bool fits = false;
    SettingTexts fit;
    bool statistics = false;
    bool communities = false;
    bool withAttributes = false;
    std::string contacts;
    std::string graphMl;
    std::string edges;
    std::string savedConfig;
    Output output;
};

HcnConfig chosenConfig(const HcnArguments& arguments, HcnConfig config, const HcnSettings& given)
{
    if (arguments.settings.contains("config")) {
        config = given.config;
    }
    if (arguments.overrides.contains("budget-share")) { // Or a file's budget would override it.
        config.budget.reset();
    }
    return withGeneralFields(config, Settings(config, hcnConfigFields()).with(arguments.overrides));
}

Request hcnRequest(const HcnArguments& arguments, const HcnConfig& start, Settings settings)
{
    settings.edit<HcnSettings>([&](HcnSettings& network) {
        network.config = chosenConfig(arguments, start, network);
        if (arguments.settings.contains("source")) {
            return;
        }
        if (!arguments.data.inputs.empty()) {
            network.source = HcnSource::Dataset;
        } else if (!network.edgeList.empty()) {
            network.source = HcnSource::Files;
        }
    });
    Request request = arguments.data.open(arguments.output.wantsProvenance());
    if (arguments.fits) {
        const HcnConfig fitted =
            fittedConfig(request, parseSettings<FitSettings>(arguments.fit), terminalProgress());
        settings.edit<HcnSettings>([&](HcnSettings& network) {
            network.config = chosenConfig(arguments, fitted, network);
        });
    }
    request.settings = std::move(settings);
    return request;
}

void runHcn(const HcnArguments& arguments)
{
    const Settings settings = pageNamed("hcn").analysisDefaults().with(arguments.settings);
    const auto given = settings.as<HcnCommunitySettings>();
    std::vector<std::string> inputs = arguments.data.files();
    inputs.insert(inputs.end(),
                  {arguments.configFile, given.network.edgeList, given.network.attributeTable});
    arguments.output.check(
        inputs, {arguments.contacts, arguments.graphMl, arguments.edges, arguments.savedConfig});
    const char separator = separatorFor(arguments.contacts);
    requireExtension(arguments.graphMl, "graphml xml", "GraphML");
    requireExtension(arguments.edges, "csv", "The edges");
    requireExtension(arguments.savedConfig, "json", "A configuration");

    const std::string& configFile = arguments.configFile;
    const std::string configText = configFile.empty() ? "" : readFile(configFile);
    const Request request = hcnRequest(arguments,
                                       configFile.empty() ? hcnPreset(arguments.preset)
                                                          : hcnConfigFrom(configFile, configText),
                                       settings);
    const Request narrowed = hcnAnalysis().narrowed(request);
    printNotesOn(narrowed);
    Report report = hcnAnalysis().run(request, terminalProgress());
    if (arguments.fits) {
        Request fitting = request;
        fitting.settings = parseSettings<FitSettings>(arguments.fit);
        Report fit = fitAnalysis().run(fitting, terminalProgress());
        fit.append(report);
        report = std::move(fit);
    }
    if (!configFile.empty()) {
        report.provenance.otherFiles.push_back(
            {std::filesystem::absolute(configFile), checksumOfBytes(configText)});
    }
    if (request.direction == Direction::OneWay && !narrowed.datasets.empty()) {
        report.warnings.emplace_back(
            "An HCN's edges have no direction, so the contacts were read as mutual.");
    }
    // Only what is asked for is computed: on a large network the rest takes far longer.
    const Output& output = arguments.output;
    const bool everything = output.wantsFolder() || !output.only.empty();
    for (const auto& [part, wanted] :
         {std::pair{&hcnDrawingAnalysis(), everything || output.wantsFigures()},
          {&hcnStatisticsAnalysis(),
           everything || arguments.statistics || (!request.datasets.empty() && !arguments.fits)},
          {&hcnCommunitiesAnalysis(),
           everything || arguments.communities || given.multilayer.has_value()},
          {&hcnSeedsAnalysis(), true},
          {&hcnListsAnalysis(), everything}}) {
        if (wanted) {
            report.append(part->run(request, terminalProgress()));
        }
    }
    const auto model = [&] { return HcnModel(narrowed, terminalProgress()); };
    SimulationText simulated;
    if (!arguments.contacts.empty()) {
        simulated =
            simulationText(model(), parseSettings<SimulationSettings>(arguments.simulation),
                           {.withAttributes = arguments.withAttributes, .separator = separator},
                           terminalProgress());
        report.warnings.append_range(split(simulated.warning, '\n'));
    }
    const auto graphMl = [&] {
        const HcnModel weighted = model();
        return toGraphMl(weighted.network(), weighted.weights);
    };
    const auto edges = [&] {
        return toCsv(hcnListsAnalysis().run(request, terminalProgress()).table("edges"));
    };
    const auto config = [&] { return hcnConfigJson(request.settings.as<HcnSettings>().config); };
    output.deliver(report, {},
                   {{arguments.contacts, [&] { return std::move(simulated.rows); }},
                    {arguments.graphMl, graphMl},
                    {arguments.edges, edges},
                    {arguments.savedConfig, config}});
}

} // namespace

void addHcnCommand(CLI::App& app)
{
    CLI::App& command = *app.add_subcommand("hcn", hcnAnalysis().description);
    const auto arguments = std::make_shared<HcnArguments>();
    CLI::Option* const file = command.add_option(
        "CONFIG", arguments->configFile, "A configuration file; the flags below override it");
    command
        .add_option("--preset", arguments->preset,
                    "A built-in configuration [" + arguments->preset + "]")
        ->check(CLI::IsMember(hcnPresetNames()))
        ->excludes(file);
    addFlags(command, {HcnConfig{}, hcnConfigFields()}, arguments->overrides, "Model");
    addFlags(command, pageNamed("hcn").analysisDefaults(), arguments->settings, "Analysis");
    command
        .add_flag("--statistics", arguments->statistics,
                  "Add the distributions, clustering and mean path length")
        ->group("Analysis");
    command
        .add_flag("--communities", arguments->communities,
                  "Add the communities, scored against the attributes")
        ->group("Analysis");
    command
        .add_option("--dataset", arguments->data.inputs, "Weight this dataset's aggregated graph")
        ->expected(1)
        ->type_name("INPUT")
        ->group("Analysis");
    command.add_flag("--fit", arguments->fits, "Fit the configuration to that dataset")
        ->needs("--dataset")
        ->excludes(file)
        ->excludes("--preset")
        ->group("Analysis");
    addFlags(command, FitSettings{}, arguments->fit, "Analysis");
    arguments->data.addFlagsTo(command);
    addFlags(command, SimulationSettings{}, arguments->simulation, "Simulation");
    command
        .add_flag("--with-attributes", arguments->withAttributes,
                  "Give the contacts a header and the people's attributes")
        ->group("Simulation");
    for (const auto& [flag, path, help] :
         {std::tuple{"--contacts", &arguments->contacts,
                     "Simulate contacts, and write them as t i j"},
          {"--graphml", &arguments->graphMl, "Write the weighted network as GraphML"},
          {"--edges", &arguments->edges, "Write the weighted network as CSV"},
          {"--save-config", &arguments->savedConfig, "Write the configuration as JSON"}}) {
        command.add_option(flag, *path, help)
            ->type_name("FILE")
            ->transform(outputPath)
            ->group("Output");
    }
    arguments->output.addFlagsTo(command);
    command.callback([arguments] { runHcn(*arguments); });
}

} // namespace contactscope
