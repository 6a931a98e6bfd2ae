#include "core/settings/field_spec.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <format>

namespace contactscope {
namespace {

std::string mismatch(const FieldSpec& spec, std::string_view text)
{
    return std::format("expected {} but found {}", spec.type->expected(spec), inQuotes(text));
}

} // namespace

std::any FieldSpec::valueOf(std::string_view text) const
{
    if (text.empty()) {
        return initial;
    }
    std::any value = type->parse(text);
    if (!value.has_value() || !type->inBounds(value, *this)) {
        throw UsageError(std::format("{}: {}.", key, mismatch(*this, text)));
    }
    return value;
}

std::optional<std::string> FieldSpec::faultIn(const std::any& value) const
{
    return type->inBounds(value, *this) ? std::nullopt
                                        : std::optional{mismatch(*this, type->print(value))};
}

} // namespace contactscope
