#include "core/project/project_file.h"

#include "core/files/files.h"
#include "core/files/json_fields.h"
#include "core/library/catalogue.h"

#include <filesystem>

namespace contactscope {
namespace {

namespace fs = std::filesystem;
const std::string projectFormat = "contactscope-project";
constexpr unsigned projectVersion = 1;

bool isCatalogueId(const std::string& source)
{
    return source == sampleId || catalogueEntry(source) != nullptr;
}

using PathChange = std::function<std::string(const std::string&)>;

/// The settings that differ from their defaults, with each file's path changed by `move`.
SettingTexts textsToStore(const Settings& settings, const PathChange& move)
{
    SettingTexts texts = settings.changedTexts();
    for (auto& [key, text] : texts) {
        text = settings.at(key).spec->kind == FieldKind::File ? move(text) : text;
    }
    return texts;
}

/// The way back. Errors name the setting after `place`, as in "selection.drop-class".
Settings settingsFrom(Settings settings, const SettingTexts& texts, const std::string& place,
                      const PathChange& move)
{
    try {
        for (const auto& [key, text] : texts) {
            const bool isPath = settings.at(key).spec->kind == FieldKind::File && !text.empty();
            settings.setText(key, isPath ? move(text) : text);
        }
    } catch (const InputError& error) {
        throw InputError(place + error.what());
    }
    return settings;
}

template <HasFields Own>
Own settingsAt(const JsonFields& fields, const char* key, const PathChange& move)
{
    SettingTexts texts;
    fields.read(key, texts);
    return settingsFrom(Own{}, texts, fields.placeOf(key) + ".", move).template as<Own>();
}

fs::path folderOf(const std::string& path)
{
    return fs::weakly_canonical(fs::absolute(path).parent_path());
}

ProjectInput inputFrom(const JsonFields& fields, const PathChange& locateFile)
{
    ProjectInput entry;
    std::string path;
    fields.read("catalogue", entry.input.source);
    fields.read("path", path);
    fields.read("sha256", entry.sha256);
    fields.read("ticked", entry.ticked);

    if (path.empty() && !isCatalogueId(entry.input.source)) {
        throw InputError("inputs: each needs a path, or an id from the catalogue.");
    }
    entry.input.source = path.empty() ? entry.input.source : locateFile(path);
    entry.input.options = settingsAt<ImportOptions>(fields, "options", locateFile);
    return entry;
}

Project projectFrom(const OrderedJson& json, const fs::path& folder)
{
    if (!json.contains("format")) {
        throw InputError("format: expected " + inQuotes(projectFormat)
                         + ". This is another kind of file.");
    }
    const auto locateFile = [&](const std::string& path) {
        return (folder / path).lexically_normal().string();
    };
    const JsonFields fields(
        json, "", "format version inputs page direction delta selection pages hcn figure");
    Project project;
    ViewSettings& settings = project.settings;
    std::vector<OrderedJson> inputs;
    SettingTexts shared;
    std::map<std::string, SettingTexts> pages;
    fields.read("inputs", inputs);
    fields.read("page", project.page);
    fields.read("direction", shared["direction"]);
    fields.read("delta", shared["delta"]);
    fields.read("pages", pages);
    settings = settingsFrom(settings, shared, "", locateFile).as<ViewSettings>();
    settings.selection = settingsAt<SelectionSettings>(fields, "selection", locateFile);
    settings.figure = settingsAt<FigureOptions>(fields, "figure", locateFile);
    for (const OrderedJson& input : inputs) {
        project.inputs.push_back(
            inputFrom({input, std::format("inputs[{}].", project.inputs.size()),
                       "path catalogue sha256 ticked options"},
                      locateFile));
    }
    (void)pageNamed(project.page);
    if (json.contains("hcn")) {
        pages["hcn"]["config"] = json["hcn"].dump();
    }
    for (const auto& [id, texts] : pages) {
        const std::string place = id == "hcn" ? "hcn." : std::format("pages.{}.", id);
        settings.pages[id] = settingsFrom(pageNamed(id).defaults(), texts, place, locateFile);
    }
    return project;
}

} // namespace

ProjectInput projectInputOf(const Dataset& dataset, bool ticked)
{
    InputSpec input = dataset.input;
    if (!isCatalogueId(input.source) || fs::path(dataset.origin.path).filename() == input.source) {
        input.source = dataset.origin.path;
    }
    if (std::string& roster = input.options.roster; !roster.empty()) {
        roster = fs::absolute(roster).lexically_normal();
    }
    return {input, dataset.origin.sha256, ticked};
}

void saveProject(const Project& project, const std::string& path)
{
    const auto relative = [folder = folderOf(path)](const std::string& file) {
        const std::string near =
            fs::weakly_canonical(fs::absolute(file)).lexically_proximate(folder);
        return near + (file.ends_with('/') && !near.ends_with('/') ? "/" : "");
    };
    const ViewSettings& settings = project.settings;
    OrderedJson json{{"format", projectFormat},
                     {"version", projectVersion},
                     {"inputs", OrderedJson::array()},
                     {"page", project.page},
                     {"direction", nameOf(settings.direction)},
                     {"delta", textOf(settings.delta)},
                     {"selection", textsToStore(settings.selection, relative)},
                     {"pages", OrderedJson::object()},
                     {"figure", textsToStore(settings.figure, relative)}};
    for (const auto& [input, sha256, ticked] : project.inputs) {
        const bool byId = isCatalogueId(input.source);
        json["inputs"].push_back(
            {{byId ? "catalogue" : "path", byId ? input.source : relative(input.source)},
             {"sha256", sha256},
             {"ticked", ticked},
             {"options", textsToStore(input.options, relative)}});
    }
    for (const auto& [id, stored] : settings.pages) {
        SettingTexts texts = textsToStore(stored, relative);
        if (id == "hcn") { // The configuration is a document of its own, with its own version.
            json["hcn"] = OrderedJson::parse(stored.at("config").text());
            texts.erase("config");
        }
        json["pages"][id] = texts;
    }
    writeFile(path, json.dump(2) + "\n");
}

Project loadProject(const std::string& path)
{
    const std::string text = readFile(path);
    return readingFile(path, [&] {
        return projectFrom(parseDocument(text, projectFormat, projectVersion), folderOf(path));
    });
}

OpenedInputs openInputs(const Project& project, const Progress& progress)
{
    OpenedInputs opened;
    for (const auto& [input, sha256, ticked] : project.inputs) {
        const std::size_t position = opened.datasets.size();
        const CatalogueEntry* const entry = catalogueEntry(input.source);
        std::error_code absent;
        if (entry ? !locate(entry->contacts)
                  : input.source != sampleId && !fs::exists(input.source, absent)) {
            throw MovedInput(std::format("The project's input {} is not there.{}",
                                         printable(input.source),
                                         entry ? " " + howToGet(*entry) : ""),
                             position);
        }
        opened.datasets.push_back(
            openDataset(input, progress.part(position, project.inputs.size()), true));
        if (!sha256.empty() && opened.datasets.back()->origin.sha256 != sha256) {
            opened.changed.emplace_back(
                position,
                printable(input.source)
                    + " is not the file that the project was saved with, so results may differ.");
        }
    }
    return opened;
}

} // namespace contactscope
