#include "core/project/project_file.h"

#include "core/files/files.h"
#include "core/files/json_fields.h"

#include "core/files/inputs.h"
#include "core/project/migrations.h"
#include <filesystem>

namespace contactscope {
namespace {

namespace fs = std::filesystem;
const std::string projectFormat = "contactscope-project";
constexpr unsigned projectVersion = 2;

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

/// By the way that it was reached, if that leads there from the folder. A link inside the folder
/// then moves with the project.
std::string pathFrom(const fs::path& folder, const std::string& file)
{
    std::error_code absent;
    fs::path near = fs::absolute(file).lexically_normal().lexically_proximate(folder);
    if (*near.begin() == "..") {
        const fs::path resolved =
            fs::weakly_canonical(fs::absolute(file), absent).lexically_proximate(folder);
        near = absent || resolved.string().size() > near.string().size() ? near : resolved;
    }
    return near.string() + (file.ends_with('/') && !near.string().ends_with('/') ? "/" : "");
}

/// An HCN's configuration is a document of its own, with its own version.
OrderedJson takeConfig(SettingTexts& texts, const Settings& settings)
{
    texts.erase("config");
    return OrderedJson::parse(settings.at("config").text());
}

OrderedJson editsJson(const EditsByChart& edits)
{
    OrderedJson json = OrderedJson::object();
    for (const auto& [chart, own] : edits) {
        json[chart] = Settings(own).changedTexts();
    }
    return json;
}

EditsByChart editsAt(const JsonFields& fields)
{
    std::map<std::string, SettingTexts> texts;
    fields.read("edits", texts);
    EditsByChart edits;
    for (const auto& [chart, own] : texts) {
        (void)pageNamed(chart.substr(0, chart.find('/')));
        edits[chart] = settingsFrom(FigureEdits{}, own,
                                    std::format("{}.{}.", fields.placeOf("edits"), chart), {})
                           .as<FigureEdits>();
    }
    return edits;
}

/// Into "selection", "pages" and "edits".
void addChoices(OrderedJson& json, const DataChoices& choices, const PathChange& relative)
{
    json["selection"] = textsToStore(choices.selection, relative);
    for (const auto& [id, settings] : choices.pages) {
        json["pages"][id] = textsToStore(settings, relative);
    }
    if (!choices.edits.empty()) {
        json["edits"] = editsJson(choices.edits);
    }
}

DataChoices choicesAt(const JsonFields& fields, const PathChange& locateFile)
{
    DataChoices choices{
        settingsAt<SelectionSettings>(fields, "selection", locateFile), {}, editsAt(fields)};
    std::map<std::string, SettingTexts> pages;
    fields.read("pages", pages);
    SettingTexts trace; // Some stored projects have the Network page's choices here.
    if (fields.read("trace", trace); !trace.empty()) {
        pages["network"] = trace;
    }
    for (const auto& [id, texts] : pages) {
        choices.pages[id] =
            settingsFrom(pageNamed(id).defaults().ofData(), texts,
                         std::format("{}.{}.", fields.placeOf("pages"), id), locateFile);
    }
    return choices;
}

OrderedJson panelJson(const ComposedPanel& panel, const PathChange& relative)
{
    OrderedJson json{{"page", panel.page},
                     {"analysis", panel.analysis},
                     {"chart", panel.figure},
                     {"datasets", panel.datasets},
                     {"direction", nameOf(panel.direction)},
                     {"look", textsToStore(panel.edits, relative)},
                     {"wide", panel.isWide}};
    addChoices(json, panel.choices, relative);
    if (panel.frozen) {
        json["frozen"] = textsToStore(*panel.frozen, relative);
    }
    return json;
}

ComposedPanel panelFrom(const OrderedJson& json, const std::string& place,
                        const PathChange& locateFile)
{
    const JsonFields fields(
        json, place,
        "page analysis chart datasets direction look wide selection pages edits frozen");
    ComposedPanel panel;
    SettingTexts direction;
    SettingTexts frozen;
    fields.read("page", panel.page);
    fields.read("analysis", panel.analysis);
    fields.read("chart", panel.figure);
    fields.read("datasets", panel.datasets);
    fields.read("direction", direction["direction"]);
    fields.read("wide", panel.isWide);
    fields.read("frozen", frozen);
    (void)pageNamed(panel.page);
    const Settings values =
        settingsFrom(analysisNamed(panel.analysis).defaults, frozen, place + "frozen.", locateFile);
    panel.frozen = json.contains("frozen") ? std::optional{values} : std::nullopt;
    panel.direction =
        settingsFrom(ViewSettings{}, direction, place, locateFile).as<ViewSettings>().direction;
    panel.choices = choicesAt(fields, locateFile);
    panel.edits = settingsAt<FigureEdits>(fields, "look", locateFile);
    return panel;
}

OrderedJson inputJson(const ProjectInput& entry, const PathChange& relative)
{
    const std::string& source = entry.input.source;
    OrderedJson json = OrderedJson::object();
    if (!source.empty()) {
        json[isCatalogueId(source) ? "catalogue" : "path"] =
            isCatalogueId(source) ? source : relative(source);
    }
    json["sha256"] = entry.sha256;
    json["ticked"] = entry.ticked;
    json["options"] = textsToStore(entry.input.options, relative);
    if (entry.fromVersion1) {
        json["from_version_1"] = true;
    }
    if (entry.remembered != DataChoices{}) {
        addChoices(json, entry.remembered, relative);
    }
    if (entry.id != 0) {
        json["id"] = entry.id;
    }
    if (const std::optional<Simulation>& simulation = entry.simulation) {
        SettingTexts network = textsToStore(simulation->network, relative);
        OrderedJson& own = json["simulation"] = {{"hcn", takeConfig(network, simulation->network)}};
        own["network"] = network;
        own["contacts"] = textsToStore(simulation->contacts, relative);
        if (simulation->base) {
            own["dataset"] = inputJson(*simulation->base, relative);
            own["selection"] = textsToStore(simulation->selection, relative);
        }
    }
    return json;
}

ProjectInput inputFrom(const OrderedJson& json, const std::string& place,
                       const PathChange& locateFile);

Simulation simulationFrom(const OrderedJson& json, const std::string& place,
                          const PathChange& locateFile)
{
    const JsonFields fields(json, place, "hcn network contacts dataset selection");
    Simulation simulation{settingsAt<HcnSettings>(fields, "network", locateFile),
                          settingsAt<SimulationSettings>(fields, "contacts", locateFile),
                          {},
                          settingsAt<SelectionSettings>(fields, "selection", locateFile)};
    simulation.network.config = parseHcnConfig(json.value("hcn", OrderedJson()).dump());
    if (json.contains("dataset")) {
        simulation.base = std::make_shared<const ProjectInput>(
            inputFrom(json["dataset"], place + "dataset.", locateFile));
    }
    return simulation;
}

ProjectInput inputFrom(const OrderedJson& json, const std::string& place,
                       const PathChange& locateFile)
{
    const JsonFields fields(json, place,
                            "path catalogue sha256 ticked options id selection pages edits trace "
                            "simulation from_version_1");
    ProjectInput entry;
    std::string path;
    fields.read("catalogue", entry.input.source);
    fields.read("path", path);
    fields.read("sha256", entry.sha256);
    fields.read("ticked", entry.ticked);
    fields.read("from_version_1", entry.fromVersion1);
    if (json.contains("simulation")) {
        entry.simulation = simulationFrom(json["simulation"], place + "simulation.", locateFile);
    } else if (path.empty() && !isCatalogueId(entry.input.source)) {
        throw InputError("inputs: each needs a path, an id from the catalogue or a simulation.");
    }
    entry.input.source = path.empty() ? entry.input.source : locateFile(path);
    entry.input.options = settingsAt<ImportOptions>(fields, "options", locateFile);
    entry.remembered = choicesAt(fields, locateFile);
    fields.read("id", entry.id);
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
        json, "",
        "format version inputs page direction delta selection pages hcn figure edits panels");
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
            inputFrom(input, std::format("inputs[{}].", project.inputs.size()), locateFile));
    }
    if (project.page != figurePageId) {
        (void)pageNamed(project.page);
    }
    settings.edits = editsAt(fields);
    std::vector<OrderedJson> panels;
    fields.read("panels", panels);
    for (const OrderedJson& panel : panels) {
        settings.composed.push_back(
            panelFrom(panel, std::format("panels[{}].", settings.composed.size()), locateFile));
    }
    if (json.contains("hcn")) {
        pages["hcn"]["config"] = json["hcn"].dump();
    }
    for (const auto& [id, texts] : pages) {
        const std::string place = id == "hcn" ? "hcn." : std::format("pages.{}.", id);
        settings.pages[id] = settingsFrom(pageNamed(id).defaults(), texts, place, locateFile);
    }
    if (json.value("version", 1) == 1) {
        migrateFromVersion1(project);
    }
    return project;
}

} // namespace

void saveProject(const Project& project, const std::string& path)
{
    const auto relative = [folder = folderOf(path)](const std::string& file) {
        return pathFrom(folder, file);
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
    for (const ProjectInput& input : project.inputs) {
        json["inputs"].push_back(inputJson(input, relative));
    }
    for (const auto& [id, stored] : settings.pages) {
        SettingTexts texts = textsToStore(stored, relative);
        if (id == "hcn") {
            json["hcn"] = takeConfig(texts, stored);
        }
        json["pages"][id] = texts;
    }
    if (!settings.edits.empty()) {
        json["edits"] = editsJson(settings.edits);
    }
    for (const ComposedPanel& panel : settings.composed) {
        json["panels"].push_back(panelJson(panel, relative));
    }
    requireExtension(path, projectExtension, "A project");
    writeFile(path, json.dump(2) + "\n");
}

Project loadProject(const std::string& path)
{
    const std::string text = readFile(path);
    return readingFile(path, [&] {
        return projectFrom(parseDocument(text, projectFormat, projectVersion), folderOf(path));
    });
}

} // namespace contactscope
