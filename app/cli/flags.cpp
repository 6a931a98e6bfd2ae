#include "app/cli/flags.h"

#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/import/import_options.h"
#include "core/library/catalogue.h"
#include "core/settings/selection_settings.h"

#include <format>

namespace contactscope {
namespace {

ParamSpec directionParam()
{
    return {.key = "direction",
            .label = "Contacts",
            .help = "Whether a contact works both ways, or only as listed",
            .kind = ParamKind::Choice,
            .unset = "mutual, unless the file says otherwise",
            .choices = {"mutual", "one-way"}};
}

std::string placeholderOf(const ParamSpec& spec)
{
    switch (spec.kind) {
    case ParamKind::Choice:
        return join(spec.choices, "|");
    case ParamKind::Delta:
    case ParamKind::Span:
        return "D";
    case ParamKind::Integer:
        return "N";
    case ParamKind::Real:
        return "X";
    case ParamKind::File:
        return "FILE";
    case ParamKind::Person:
        return "PERSON";
    default:
        return "TEXT";
    }
}

} // namespace

void addFlags(CLI::App& command, const ParamSpecs& specs, ParamValues& values,
              const std::string& heading)
{
    for (const ParamSpec& spec : specs) {
        CLI::Option* option = nullptr;
        if (spec.kind == ParamKind::Flag) {
            option = command.add_flag_callback(
                "--" + spec.key, [&values, spec] { values[spec.key] = "true"; }, spec.help);
        } else {
            const auto store = [&values, spec](const std::string& text) {
                spec.check(text);
                values[spec.key] = text;
            };
            const std::string help =
                std::format("{} [{}]", spec.help, spec.initial.empty() ? spec.unset : spec.initial);
            option = command.add_option_function<std::string>("--" + spec.key, store, help)
                         ->type_name(placeholderOf(spec));
        }
        option->group(heading);
    }
}

void DataArguments::addFlagsTo(CLI::App& command)
{
    addFlags(command, {directionParam()}, direction, "Analysis");
    addFlags(command, selectionParams(), selection, "Selection");
    addFlags(command, importOptions().all(), import, "Reading");
}

std::vector<std::string> DataArguments::files() const
{
    std::vector<std::string> all = inputs;
    all.push_back(importOptions().roster.text(import));
    return all;
}

Request DataArguments::open(std::vector<std::string>& notes, bool withChecksums) const
{
    Request request;
    request.selection = resolveParams(selectionParams(), selection);
    if (const std::string name = directionParam().text(direction); !name.empty()) {
        request.direction = directionNamed(name);
    }
    for (const std::string& input : inputs) {
        const Dataset& dataset = *request.datasets.emplace_back(
            openDataset({input, import}, terminalProgress(), withChecksums));
        for (const std::string& note : dataset.notes(request.direction)) {
            printNote("warning", notes.emplace_back(
                                     inputs.size() > 1 ? dataset.origin.name + ": " + note : note));
        }
    }
    return request;
}

} // namespace contactscope
