#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/project/replay.h"

#include <filesystem>

namespace contactscope {
namespace {

struct RunArguments {
    std::string project;
    std::string folder;
    std::vector<std::string> replacements;
};

void replaceInput(Project& project, const std::string& replacement)
{
    const std::size_t equals = replacement.find('=');
    const auto number = parseNumber<std::size_t>(replacement.substr(0, equals));
    const bool numbered = number && equals != std::string::npos;
    if (numbered ? *number < 1 || *number > project.inputs.size() : project.inputs.size() != 1) {
        throw UsageError("input: the project has " + counted(project.inputs.size(), "input")
                         + ". Say which, as in --input 1=FILE.");
    }
    project.inputs[numbered ? *number - 1 : 0].input.source =
        std::filesystem::absolute(numbered ? replacement.substr(equals + 1) : replacement);
}

void runProject(const RunArguments& arguments)
{
    Project project = loadProject(arguments.project);
    for (const std::string& replacement : arguments.replacements) {
        replaceInput(project, replacement);
    }
    OpenedInputs opened;
    try {
        opened = openInputs(project, terminalProgress());
    } catch (const MovedInput& moved) {
        throw InputError(std::string(moved.what())
                         + " If it has moved, give its place with --input "
                         + std::to_string(moved.input + 1) + "=FILE.");
    }
    std::vector<std::string> notes;
    notes.reserve(opened.changed.size());
    for (const auto& change : opened.changed) {
        notes.push_back(change.second);
    }
    std::vector<DatasetPtr> ticked;
    for (std::size_t i = 0; i < project.inputs.size(); ++i) {
        if (project.inputs[i].ticked) {
            notes.append_range(
                ticked.emplace_back(opened.datasets[i])->notes(project.settings.direction));
        }
    }
    printWarnings(notes);
    const std::vector<Report> reports =
        computeEverything(project.settings, ticked, project.page, terminalProgress());
    for (const Report& report : reports) {
        printWarnings(report.warnings);
    }
    writeFolder(arguments.folder, reports, notes, project.settings.figure);
}

} // namespace

void addRunCommand(CLI::App& app)
{
    CLI::App& command =
        *app.add_subcommand("run", "Remake every figure and table of a saved project");
    const auto arguments = std::make_shared<RunArguments>();
    command.add_option("PROJECT", arguments->project, "A project that the window has saved")
        ->required();
    command.add_option("--out", arguments->folder, "The folder to write to")
        ->type_name("FOLDER")
        ->required();
    command
        .add_option("--input", arguments->replacements,
                    "Use a moved or corrected file. Of several inputs, say which: 2=FILE")
        ->type_name("FILE")
        ->allow_extra_args(false);
    addThreadsFlag(command);
    command.callback([arguments] { runProject(*arguments); });
}

} // namespace contactscope
