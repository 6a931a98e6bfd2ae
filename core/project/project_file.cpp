#include "core/project/project_file.h"

#include "core/analyses/common.h"
#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/hcn/hcn_simulation.h"
#include "core/files/files.h"
#include "core/files/json_fields.h"
#include "core/import/import_options.h"
#include "core/library/catalogue.h"
#include "core/settings/figure_options.h"
#include "core/settings/hcn_files.h"
#include "core/settings/selection_settings.h"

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

/// Applies `move` to every setting that is a file.
ParamValues withPaths(ParamValues values, const ParamSpecs& specs,
                      const std::function<std::string(const std::string&)>& move)
{
    for (const ParamSpec& spec : specs) {
        if (spec.kind == ParamKind::File && !spec.text(values).empty()) {
            values[spec.key] = move(values[spec.key]);
        }
    }
    return values;
}

fs::path folderOf(const std::string& path)
{
    return fs::weakly_canonical(fs::absolute(path).parent_path());
}

ProjectInput inputFrom(const JsonFields& fields,
                       const std::function<std::string(const std::string&)>& locateFile)
{
    ProjectInput entry;
    std::string path;
    fields.read("catalogue", entry.input.source);
    fields.read("path", path);
    fields.read("sha256", entry.sha256);
    fields.read("ticked", entry.ticked);
    fields.read("options", entry.input.options);
    if (path.empty() && !isCatalogueId(entry.input.source)) {
        throw InputError("inputs: each needs a path, or an id from the catalogue.");
    }
    entry.input.source = path.empty() ? entry.input.source : locateFile(path);
    entry.input.options = withPaths(entry.input.options, importOptions().all(), locateFile);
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
    std::string direction = "mutual";
    fields.read("inputs", inputs);
    fields.read("page", project.page);
    fields.read("direction", direction);
    fields.read("delta", settings.delta);
    fields.read("selection", settings.selection);
    fields.read("pages", settings.pages);
    fields.read("figure", settings.figure);
    for (const OrderedJson& input : inputs) {
        project.inputs.push_back(
            inputFrom({input, std::format("inputs[{}].", project.inputs.size()),
                       "path catalogue sha256 ticked options"},
                      locateFile));
    }
    if (json.contains("hcn")) {
        settings.pages["hcn"][hcnParams().config.key] =
            hcnConfigJson(parseHcnConfig(json["hcn"].dump()));
    }
    settings.direction = directionNamed(direction);
    deltaParam().check(settings.delta);
    (void)pageNamed(project.page);
    (void)resolveParams(selectionParams(), settings.selection);
    (void)resolveParams(figureOptions().all(), settings.figure);
    (void)resolveParams(simulationParams(), settings.pageParams("hcn"));
    if (hcnConfigIn(settings.pageParams("hcn")).attributes.empty()) {
        throw InputError("hcn: expected at least one attribute.");
    }
    for (auto& [id, values] : settings.pages) {
        (void)resolveParams(pageNamed(id).params(), values);
        values = withPaths(values, pageNamed(id).params(), locateFile);
    }
    return project;
}

} // namespace

ProjectInput projectInputOf(const Origin& origin, bool ticked)
{
    const bool byId = isCatalogueId(origin.input.source)
                      && fs::path(origin.path).filename() != origin.input.source;
    const auto absolute = [](const std::string& path) {
        return fs::absolute(path).lexically_normal().string();
    };
    return {{byId ? origin.input.source : origin.path,
             withPaths(origin.input.options, importOptions().all(), absolute)},
            origin.sha256,
            ticked};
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
                     {"delta", settings.delta},
                     {"selection", settings.selection},
                     {"pages", OrderedJson::object()},
                     {"figure", settings.figure}};
    for (const auto& [input, sha256, ticked] : project.inputs) {
        const bool byId = isCatalogueId(input.source);
        json["inputs"].push_back(
            {{byId ? "catalogue" : "path", byId ? input.source : relative(input.source)},
             {"sha256", sha256},
             {"ticked", ticked},
             {"options", withPaths(input.options, importOptions().all(), relative)}});
    }
    for (const auto& [id, stored] : settings.pages) {
        ParamValues values = withPaths(stored, pageNamed(id).params(), relative);
        if (const auto config = values.extract(hcnParams().config.key)) {
            json["hcn"] = OrderedJson::parse(config.mapped());
        }
        json["pages"][id] = values;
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
