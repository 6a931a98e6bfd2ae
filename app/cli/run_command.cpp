#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/project/replay.h"

#include "app/cli/flags.h"
#include "core/files/checksum.h"
#include <filesystem>
#include <format>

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
    const InputFile file{std::filesystem::absolute(arguments.project),
                         checksumOf(arguments.project)};
    for (const std::string& replacement : arguments.replacements) {
        replaceInput(project, replacement);
    }
    std::vector<std::string> notes;
    std::vector<DatasetPtr> ticked;
    DatasetsById open;
    std::vector<std::string> inputs;
    std::vector<std::string> absent;
    const std::vector<OpenedInput> opened = openInputs(project.inputs, terminalProgress());
    for (std::size_t i = 0; i < opened.size(); ++i) {
        const auto& [dataset, problem] = opened[i];
        const bool wanted = project.inputs[i].ticked;
        if (dataset) {
            inputs.append_range(dataset->origin.paths());
            open[project.inputs[i].id] = dataset;
        }
        if (dataset && wanted) {
            ticked.push_back(dataset);
        }
        if (!dataset && wanted) {

            absent.push_back(
                project.inputs[i].lacksRoster()
                    ? problem + " Put it back, or open the project in the window to locate it."
                    : std::format("{} If it has moved, give its place with --input {}=FILE.",
                                  problem, i + 1));
            notes.push_back(std::format(
                "Input {} of the project could not be opened, and is missing from these results.",
                i + 1));
        } else if (!problem.empty()) {
            printNote("warning", problem);
            notes.append_range(wanted ? std::vector{problem} : std::vector<std::string>{});
        }
    }
    if (absent.empty() || !ticked.empty()) {
        notes.append_range(printNotesOn({ticked, project.settings.direction}));
        std::vector<Report> reports =
            computeEverything(project.settings, ticked, project.page, open, terminalProgress());
        for (Report& report : reports) {
            printWarnings(report.warnings);
            report.provenance.otherFiles.push_back(file);
        }
        writeFolder(arguments.folder, reports, notes, project.settings.figure, inputs);
    }
    if (!absent.empty()) {
        throw InputError(join(absent, " "));
    }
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
