#include "app/cli/commands.h"
#include "app/cli/flags.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/analyses/registry.h"
#include "core/files/files.h"

namespace contactscope {
namespace {

struct Arguments {
    DataArguments data;
    ParamValues params;
    Output output;
};

void runCommand(const Analysis& analysis, const Arguments& arguments)
{
    arguments.output.check(arguments.data.files());
    std::vector<std::string> notes;
    Request request = arguments.data.open(notes, arguments.output.wantsFolder());
    request.params = arguments.params;
    arguments.output.deliver(analysis.run(request, terminalProgress()), notes);
}

} // namespace

void addAnalysisCommands(CLI::App& app)
{
    for (const Analysis& analysis : analyses()) {
        if (analysis.description.empty() || analysis.id == "hcn") {
            continue;
        }
        CLI::App& command = *app.add_subcommand(analysis.id, analysis.description);
        const auto arguments = std::make_shared<Arguments>();
        addFlags(command, analysis.params, arguments->params, "Analysis");
        if (analysis.needsData) {
            command
                .add_option("INPUT", arguments->data.inputs,
                            "Files, archives, folders or catalogue ids; several are compared")
                ->required();
            arguments->data.addFlagsTo(command);
        }
        arguments->output.addFlagsTo(command);
        command.callback([&analysis, arguments] { runCommand(analysis, *arguments); });
    }
}

void addContactsCommand(CLI::App& app)
{
    CLI::App& command =
        *app.add_subcommand("contacts", "Write the cleaned, selected contacts as a table");
    const auto data = std::make_shared<DataArguments>();
    const auto path = std::make_shared<std::string>();
    command.add_option("INPUT", data->inputs, "A file, an archive, a folder or a catalogue id")
        ->required()
        ->expected(1);
    command.add_option("--out", *path, "Where to write them [standard output]")->type_name("FILE");
    data->addFlagsTo(command);
    command.callback([data, path] {
        for (const std::string& input : data->files()) {
            requireDistinctFiles(*path, input);
        }
        std::vector<std::string> notes;
        const std::string text = selectedContactsText(data->open(notes), terminalProgress());
        if (path->empty()) {
            printOut(text);
        } else {
            writeFile(*path, text);
        }
    });
}

} // namespace contactscope
