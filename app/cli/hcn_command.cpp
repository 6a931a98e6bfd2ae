#include "app/cli/commands.h"
#include "app/cli/flags.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/hcn/hcn_simulation.h"
#include "core/analyses/registry.h"
#include "core/files/files.h"
#include "core/report/graphml.h"
#include "core/report/writers.h"
#include "core/settings/hcn_fields.h"
#include "core/settings/hcn_files.h"

namespace contactscope {
namespace {

struct HcnArguments {
    std::string configFile;
    std::string preset = hcnPresetNames().front();
    ParamValues overrides;
    ParamValues params;
    DataArguments data;
    bool statistics = false;
    bool communities = false;
    bool withAttributes = false;
    std::string contacts;
    std::string graphMl;
    std::string edges;
    std::string savedConfig;
    Output output;
};

Request hcnRequest(const HcnArguments& arguments)
{
    const HcnParams& specs = hcnParams();
    HcnConfig config = arguments.configFile.empty() ? hcnPreset(arguments.preset)
                                                    : loadHcnConfig(arguments.configFile);
    if (arguments.params.contains(specs.config.key)) {
        config = hcnConfigIn(arguments.params);
    }
    applyValues(arguments.overrides, config);
    std::vector<std::string> notes;
    Request request = arguments.data.open(notes);
    request.params = arguments.params;
    request.params[specs.config.key] = hcnConfigJson(config);
    if (!request.datasets.empty() || request.params.contains(specs.edgeFile.key)) {
        request.params.try_emplace(specs.source.key,
                                   request.datasets.empty() ? "files" : "dataset");
    }
    return request;
}

void runHcn(const HcnArguments& arguments)
{
    std::vector<std::string> inputs = arguments.data.files();
    inputs.insert(inputs.end(), {arguments.configFile, hcnParams().edgeFile.text(arguments.params),
                                 hcnParams().attributeFile.text(arguments.params)});
    arguments.output.check(inputs);
    for (const std::string& input : inputs) {
        for (const std::string& file : {arguments.contacts, arguments.graphMl, arguments.edges}) {
            requireDistinctFiles(file, input);
        }
    }
    const Request request = hcnRequest(arguments);
    Report report = analysisNamed("hcn").run(request, terminalProgress());
    // Only what is asked for is computed: on a large network the rest takes far longer.
    const Output& output = arguments.output;
    const bool everything = output.wantsFolder() || !output.only.empty();
    for (const auto& [id, wanted] :
         {std::pair{"hcn-drawing", everything || output.wantsFigures()},
          {"hcn-statistics", everything || arguments.statistics || !request.datasets.empty()},
          {"hcn-communities",
           everything || arguments.communities || request.params.contains("multilayer")},
          {"hcn-seeds", true},
          {"hcn-lists", everything}}) {
        if (wanted) {
            report.append(analysisNamed(id).run(request, terminalProgress()));
        }
    }
    const auto write = [&](const std::string& path,
                           const std::function<std::string(const HcnModel&)>& contentsOf) {
        if (!path.empty()) {
            writeFile(path, contentsOf(HcnModel(request, terminalProgress())));
            printNote("wrote", path);
        }
    };
    write(arguments.contacts, [&](const HcnModel& model) {
        SimulationText simulated =
            simulationText(model, arguments.params, arguments.withAttributes, terminalProgress());
        if (!simulated.warning.empty()) {
            report.warnings.push_back(simulated.warning);
        }
        return std::move(simulated.rows);
    });
    write(arguments.graphMl,
          [](const HcnModel& model) { return toGraphMl(model.network(), model.weights); });
    write(arguments.edges, [&](const HcnModel&) {
        return toCsv(analysisNamed("hcn-lists").run(request, terminalProgress()).table("edges"));
    });
    write(arguments.savedConfig,
          [&](const HcnModel&) { return hcnParams().config.text(request.params); });
    output.deliver(report);
}

} // namespace

void addHcnCommand(CLI::App& app)
{
    CLI::App& command = *app.add_subcommand("hcn", analysisNamed("hcn").description);
    const auto arguments = std::make_shared<HcnArguments>();
    CLI::Option* const file = command.add_option(
        "CONFIG", arguments->configFile, "A configuration file; the flags below override it");
    command.add_option("--preset", arguments->preset, "A built-in configuration [paper-printed]")
        ->check(CLI::IsMember(hcnPresetNames()))
        ->excludes(file);
    addFlags(command, hcnConfigParams(), arguments->overrides, "Model");
    addFlags(command, pageNamed("hcn").params(), arguments->params, "Analysis");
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
    arguments->data.addFlagsTo(command);
    addFlags(command, simulationParams(), arguments->params, "Simulation");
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
        command.add_option(flag, *path, help)->type_name("FILE")->group("Output");
    }
    arguments->output.addFlagsTo(command);
    command.callback([arguments] { runHcn(*arguments); });
}

} // namespace contactscope
