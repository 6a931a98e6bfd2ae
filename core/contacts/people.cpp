#include "core/contacts/people.h"

#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace contactscope {

bool labelBefore(std::string_view left, std::string_view right)
{
    const bool leftIsNumber = std::ranges::all_of(left, isDigit);
    if (leftIsNumber != std::ranges::all_of(right, isDigit)) {
        return leftIsNumber;
    }
    if (leftIsNumber) {
        // Compared as digits, because a badge number may not fit any integer type.
        const auto value = [](std::string_view digits) {
            digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
            return std::pair{digits.size(), digits};
        };
        if (const auto order = value(left) <=> value(right); std::is_neq(order)) {
            return std::is_lt(order);
        }
    }
    return left < right;
}

Attribute Attribute::fromTexts(std::string name, const std::vector<std::string>& texts)
{
    Attribute attribute{.name = std::move(name), .values = {}, .valueOf = {}};
    std::unordered_map<std::string_view, std::uint32_t> position{{"", unknown}};
    for (const std::string& text : texts) {
        if (position.try_emplace(text, 0).second) {
            attribute.values.push_back(text);
        }
    }
    std::ranges::sort(attribute.values, labelBefore);
    for (const auto [value, text] : attribute.values | std::views::enumerate) {
        position[text] = static_cast<std::uint32_t>(value);
    }
    for (const std::string& text : texts) {
        attribute.valueOf.push_back(position[text]);
    }
    return attribute;
}

std::string Attribute::textOf(PersonId person) const
{
    return valueOf[person] == unknown ? std::string{} : values[valueOf[person]];
}

std::optional<PersonId> People::find(std::string_view label) const
{
    const auto found = std::ranges::lower_bound(labels, label, labelBefore);
    if (found == labels.end() || *found != label) {
        return std::nullopt;
    }
    return static_cast<PersonId>(found - labels.begin());
}

People People::subset(const std::vector<PersonId>& kept) const
{
    People part;
    for (const PersonId person : kept) {
        part.labels.push_back(labels[person]);
    }
    for (const Attribute& attribute : attributes) {
        const auto textOf = [&](PersonId person) { return attribute.textOf(person); };
        part.attributes.push_back(Attribute::fromTexts(
            attribute.name, kept | std::views::transform(textOf) | std::ranges::to<std::vector>()));
    }
    return part;
}

} // namespace contactscope
