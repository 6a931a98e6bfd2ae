#include "app/cli/commands.h"
#include "app/cli/flags.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/analyses/registry.h"
#include "core/io/catalogue.h"
#include "core/io/import_options.h"

namespace contactscope {
namespace {

struct Arguments {
    std::vector<std::string> inputs;
    ParamValues params;
    ParamValues direction;
    ParamValues import;
    Output output;
};

ParamSpec directionParam()
{
    return {.key = "direction",
            .label = "Contacts",
            .help = "Whether a contact works both ways, or only as listed",
            .kind = ParamKind::Choice,
            .unset = "mutual, unless the file says otherwise",
            .choices = {"mutual", "one-way"}};
}

void runCommand(const Analysis& analysis, const Arguments& arguments)
{
    arguments.output.check(arguments.inputs);
    Request request{.datasets = {}, .params = arguments.params};
    if (const std::string direction = directionParam().text(arguments.direction);
        !direction.empty()) {
        request.direction = directionNamed(direction);
    }
    std::vector<std::string> notes;
    for (const std::string& input : arguments.inputs) {
        request.datasets.push_back(openDataset({input, arguments.import}, terminalProgress()));
        for (const std::string& note : request.datasets.back()->notes(request.direction)) {
            notes.push_back(arguments.inputs.size() > 1
                                ? request.datasets.back()->origin.name + ": " + note
                                : note);
            printNote("warning", notes.back());
        }
    }
    Report report = analysis.run(request, terminalProgress());
    for (const std::string& warning : report.warnings) {
        printNote("warning", warning);
    }
    report.warnings.insert(report.warnings.begin(), notes.begin(), notes.end());
    arguments.output.deliver(report);
}

} // namespace

void addAnalysisCommands(CLI::App& app)
{
    for (const Analysis& analysis : analyses()) {
        CLI::App& command = *app.add_subcommand(analysis.id, analysis.description);
        const auto arguments = std::make_shared<Arguments>();
        addFlags(command, analysis.params, arguments->params, "Analysis");
        if (analysis.needsData) {
            command
                .add_option("INPUT", arguments->inputs,
                            "Files, archives, folders or catalogue ids; several are compared")
                ->required();
            addFlags(command, {directionParam()}, arguments->direction, "Analysis");
            addFlags(command, importOptions().all(), arguments->import, "Reading");
        }
        arguments->output.addFlagsTo(command);
        command.callback([&analysis, arguments] { runCommand(analysis, *arguments); });
    }
}

} // namespace contactscope
