#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/terminal.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/library/download.h"

#include <format>

namespace contactscope {
namespace {

struct LibraryArguments {
    std::vector<std::string> get;
    std::vector<std::string> add;
    bool json = false;
};

void listLibrary(bool json)
{
    const auto& entries = catalogue();
    const auto column = [&](const char* key, std::string CatalogueEntry::* field) {
        return Column(key, key,
                      tabulateText(entries.size(), [&](auto i) { return entries[i].*field; }));
    };
    Report report;
    report.provenance.analysis = "datasets";
    report.tables = {{"datasets",
                      "",
                      {column("id", &CatalogueEntry::id),
                       column("title", &CatalogueEntry::title),
                       column("description", &CatalogueEntry::description),
                       column("licence", &CatalogueEntry::licence),
                       column("citation", &CatalogueEntry::citation),
                       {"path", "path", tabulateText(entries.size(), [&](auto i) {
                            return locate(entries[i].contacts).value_or("");
                        })}}}};
    if (json) {
        Output{.json = true, .files = {}, .only = {}, .figure = {}}.deliver(report);
        return;
    }
    for (const CatalogueEntry& entry : entries) {
        printOut(std::format(
            "{} ({})\n  {}\n  {}. Cite: {}\n  {}\n\n", entry.id, entry.title, entry.description,
            entry.licence, entry.citation,
            locate(entry.contacts)
                .value_or("Not on this computer: contactscope-cli datasets --get " + entry.id)));
    }
}

void runLibrary(const LibraryArguments& arguments)
{
    for (const std::string& path : arguments.add) {
        printNote("added", adoptFile(path).title);
    }
    for (const std::string& id : arguments.get) {
        if (!catalogueEntry(id) && id != "paper") {
            throw UsageError("get: there is no dataset " + inQuotes(id)
                             + ". Run contactscope-cli datasets for the list.");
        }
        startGraphics();
        for (const CatalogueEntry& entry : catalogue()) {
            if (entry.id == id || (id == "paper" && !entry.published.empty())) {
                downloadEntry(entry, terminalProgress());
                printNote("ready", std::format("{} ({}). Cite: {}", entry.title, entry.licence,
                                               entry.citation));
            }
        }
    }
    if (arguments.add.empty() && arguments.get.empty()) {
        listLibrary(arguments.json);
    }
}

} // namespace

void addDatasetsCommand(CLI::App& app)
{
    CLI::App& command =
        *app.add_subcommand("datasets", "List the public datasets, or download some");
    const auto arguments = std::make_shared<LibraryArguments>();
    command
        .add_option("--get", arguments->get,
                    "Download these ids into your data folder; paper means the paper's six")
        ->type_name("ID");
    command.add_option("--add", arguments->add, "Take in files that were fetched by hand")
        ->type_name("FILE");
    command.add_flag("--json", arguments->json, "Print the list as JSON");
    command.callback([arguments] { runLibrary(*arguments); });
}

} // namespace contactscope
