#include "core/settings/selection_settings.h"

#include "core/base/input_error.h"

#include <format>

namespace contactscope {
namespace {

std::size_t editDistance(std::string_view left, std::string_view right)
{
    std::vector<std::uint32_t> row = indices(right.size() + 1);
    for (const char c : left) {
        std::uint32_t diagonal = row[0]++;
        for (std::size_t j = 0; j < right.size(); ++j) {
            diagonal = std::exchange(row[j + 1], std::min({row[j] + 1, row[j + 1] + 1,
                                                           diagonal + (c == right[j] ? 0U : 1U)}));
        }
    }
    return row.back();
}

[[noreturn]] void reportUnknown(const char* kind, const std::string& wanted,
                                const std::vector<std::string>& known)
{
    std::vector<std::pair<std::size_t, std::size_t>> nearest;
    nearest.reserve(known.size());
    for (std::size_t i = 0; i < known.size(); ++i) {
        nearest.emplace_back(
            editDistance(lowercase(wanted.substr(0, 40)), lowercase(known[i].substr(0, 40))), i);
    }
    std::ranges::sort(nearest);
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min<std::size_t>(nearest.size(), 4); ++i) {
        shown.push_back(inQuotes(known[nearest[i].second]));
    }
    throw UnknownName(std::format("There is no {} {}. {}", kind, inQuotes(wanted),
                                  shown.empty()
                                      ? "These people have no classes; a roster can give them some."
                                      : "The nearest: " + join(shown, ", ") + "."));
}

/// A class is a value of the first attribute, or "attribute=value".
void markClass(const std::string& name, const People& people, std::vector<bool>& marked)
{
    std::vector<std::string> known;
    for (const Attribute& attribute : people.attributes) {
        for (std::uint32_t value = 0; value < attribute.values.size(); ++value) {
            const std::string full = attribute.name + "=" + attribute.values[value];
            if (name
                    == known.emplace_back(
                        &attribute == people.attributes.data() ? attribute.values[value] : full)
                || name == full) {
                for (PersonId person = 0; person < people.size(); ++person) {
                    marked[person] = marked[person] || attribute.valueOf[person] == value;
                }
                return;
            }
        }
    }
    reportUnknown("class", name, known);
}

std::vector<bool> peopleAmong(const std::vector<std::string>& classes,
                              const std::vector<std::string>& labels, const People& people)
{
    std::vector<bool> marked(people.size());
    for (const std::string& name : classes) {
        markClass(name, people, marked);
    }
    for (const std::string& label : labels) {
        marked[personNamed(label, people)] = true;
    }
    return marked;
}

std::vector<std::string> countedOnly(const std::vector<std::string>& labels)
{
    return labels.empty() ? labels : std::vector{counted(labels.size(), "person", "people")};
}

/// Some of those who are named as kept may be dropped all the same.
std::vector<std::string> keptInPublic(const SelectionSettings& selection)
{
    return selection.droppedPeople.empty() && selection.droppedClasses.empty()
               ? selection.keptPeople
               : countedOnly(selection.keptPeople);
}

} // namespace

SettingTexts SelectionSettings::publicTexts() const
{
    SelectionSettings shown = *this;
    shown.keptPeople = keptInPublic(*this);
    shown.droppedPeople = countedOnly(droppedPeople);
    return Settings(shown).texts();
}

const Fields<SelectionSettings>& SelectionSettings::fields()
{
    static const Fields<SelectionSettings> table(
        field("from", &SelectionSettings::from, "From",
              "Keep contacts from this time on: 6h after the first contact, 2024-03-31 09:00 on "
              "the recording's clock, or a Unix time")
            .unsetMeans("the start"),
        field("until", &SelectionSettings::until, "Until", "Keep contacts before this time")
            .unsetMeans("the end"),
        field("keep-classes", &SelectionSettings::keptClasses, "Keep classes",
              "Keep only people of these classes, as in NUR,PAT. For another attribute: sex=F")
            .unsetMeans("all"),
        field("drop-classes", &SelectionSettings::droppedClasses, "Drop classes",
              "Leave out people of these classes")
            .unsetMeans("none"),
        field("keep-people", &SelectionSettings::keptPeople, "Keep people",
              "Keep only these people, and those of any kept classes")
            .unsetMeans("all"),
        field("drop-people", &SelectionSettings::droppedPeople, "Drop people",
              "Leave out these people")

            .unsetMeans("none"),
        field("min-duration", &SelectionSettings::leastDuration, "Least duration",
              "Keep only contacts in encounters at least this long")
            .unsetMeans("any"));
    return table;
}

std::string SelectionSettings::describe(bool namesTheDropped) const
{
    std::vector<std::string> parts;
    const auto add = [&](std::string_view opening, const std::string& text) {
        if (!text.empty()) {
            parts.push_back(std::format("{} {}", opening, printable(text)));
        }
    };
    const auto listed = [](const std::vector<std::string>& names) {
        const std::string text = textOf(names);
        return text.size() > 80 ? counted(names.size(), "named item") : text;
    };
    add("from", textOf(from));
    add("until", textOf(until));
    add("only", listed(keptClasses));
    add("without", listed(droppedClasses));
    add("only", namesTheDropped ? listed(keptPeople) : listed(keptInPublic(*this)));
    add("without", namesTheDropped ? listed(droppedPeople) : listed(countedOnly(droppedPeople)));
    add("encounters of at least", textOf(leastDuration));
    return join(parts, ", ");
}

NetworkPtr SelectionSettings::applyTo(const NetworkPtr& whole, const Progress& progress) const
{
    if (keepsAll()) {
        return whole;
    }
    Selection selection{timeOf(from.value_or(Duration{0}), *whole, "from"),
                        timeOf(until.value_or(unlimited), *whole, "until"),
                        peopleAmong(keptClasses, keptPeople, whole->people()),
                        leastDuration.value_or(Duration{0})};
    const bool keepsEveryone = keptClasses.empty() && keptPeople.empty();
    const std::vector<bool> dropped = peopleAmong(droppedClasses, droppedPeople, whole->people());
    for (PersonId person = 0; person < dropped.size(); ++person) {
        selection.people[person] = (keepsEveryone || selection.people[person]) && !dropped[person];
    }
    return select(*whole, selection, progress);
}

const Attribute& attributeNamed(const std::string& name, const People& people)
{
    const auto& all = people.attributes;
    const auto found = std::ranges::find(all, name, &Attribute::name);
    if (found != all.end() || (name == "class" && !all.empty())) {
        return found != all.end() ? *found : all.front();
    }
    reportUnknown("attribute", name,
                  all | std::views::transform(&Attribute::name) | std::ranges::to<std::vector>());
}

PersonId personNamed(const std::string& label, const People& people)
{
    if (const auto person = people.find(label)) {
        return *person;
    }
    reportUnknown("person", label, people.labels);
}

} // namespace contactscope
