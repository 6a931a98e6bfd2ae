#include "app/cli/flags.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace contactscope {
namespace {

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
                fmt::format("{} [{}]", spec.help, spec.initial.empty() ? spec.unset : spec.initial);
            option = command.add_option_function<std::string>("--" + spec.key, store, help)
                         ->type_name(placeholderOf(spec));
        }
        option->group(heading);
    }
}

} // namespace contactscope
