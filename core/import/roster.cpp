#include "core/import/roster.h"

#include "core/base/text.h"
#include "core/files/files.h"
#include "core/import/layout/cell_marks.h"
#include "core/import/layout/column_names.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace contactscope {
namespace {

std::string someOf(const std::vector<std::string>& labels)
{
    std::vector<std::string> shown;
    for (std::size_t i = 0; i < std::min<std::size_t>(labels.size(), 5); ++i) {
        shown.push_back(inQuotes(labels[i]));
    }
    return join(shown, ", ") + (labels.size() > shown.size() ? ", …" : "");
}

/// The label that a cell stands for. A number may be spelled in another way than in the contacts.
std::string labelIn(const TextRow& row, std::size_t column, const People& people)
{
    return people.find(row.cell(column)) ? std::string(row.cell(column))
                                         : withPlainDigits(row.cell(column));
}

/// The first row could also be somebody with no contacts, whose values would recur below.
bool startsWithHeader(const std::vector<TextRow>& rows, std::size_t labelColumn,
                      const People& people)
{
    const std::string label = labelIn(rows[0], labelColumn, people);
    if (people.find(label) || (!label.empty() && std::ranges::all_of(label, isDigit))) {
        return false;
    }
    return namesPerson(label)
           || std::none_of(rows.begin() + 1, rows.end(), [&](const TextRow& row) {
                  const std::size_t other = labelColumn == 0 ? 1 : 0;
                  return row.cell(other) == rows[0].cell(other);
              });
}

} // namespace

Roster rosterFrom(const SmallTable& table, const People& people)
{
    const std::vector<TextRow>& rows = table.rows;
    const std::size_t width = std::min<std::size_t>(
        std::ranges::max(rows, {}, [](const TextRow& row) { return row.cells.size(); })
            .cells.size(),
        64);
    std::size_t labelColumn = 0;
    std::size_t mostNamed = 0;
    for (std::size_t column = 0; column < width; ++column) {
        std::vector<bool> named(people.size());
        for (const TextRow& row : rows) {
            if (const auto person = people.find(labelIn(row, column, people))) {
                named[*person] = true;
            }
        }
        if (const auto count = static_cast<std::size_t>(std::ranges::count(named, true));
            count > mostNamed) {
            mostNamed = count;
            labelColumn = column;
        }
    }
    if (mostNamed == 0 && people.size() > 0) {
        throw InputError(std::format("{}: it names none of the people in the contacts, such as {}.",
                                     printable(withoutFolder(table.file.path)),
                                     someOf(people.labels)));
    }
    const bool hasHeader = startsWithHeader(rows, labelColumn, people);
    Roster roster;
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < width; ++column) {
        const bool used = std::ranges::any_of(
            rows, [&](const TextRow& row) { return !row.cell(column).empty(); });
        if (column != labelColumn && used && !(hasHeader && rows[0].cell(column).empty())) {
            const std::string numbered =
                columns.empty() ? unnamedAttribute : std::format("column {}", column + 1);
            roster.attributeNames.push_back(hasHeader ? std::string(rows[0].cell(column))
                                                      : numbered);
            columns.push_back(column);
        }
    }
    for (std::size_t row = hasHeader ? 1 : 0; row < rows.size(); ++row) {
        roster.labels.push_back(labelIn(rows[row], labelColumn, people));
        std::vector<std::string>& values = roster.values.emplace_back();
        for (const std::size_t column : columns) {
            values.emplace_back(isMissingMark(rows[row].cell(column))
                                    ? ""
                                    : withPlainDigits(rows[row].cell(column)));
        }
    }
    return roster;
}

RosterMismatch applyRoster(const Roster& roster, People& people)
{
    std::vector<const std::vector<std::string>*> valuesOf(people.size());
    RosterMismatch mismatch;
    for (std::size_t row = 0; row < roster.labels.size(); ++row) {
        const auto person = people.find(roster.labels[row]);
        if (!person) {
            mismatch.withoutContacts.push_back(roster.labels[row]);
        } else if (valuesOf[*person] && *valuesOf[*person] != roster.values[row]) {
            throw InputError("The roster lists " + inQuotes(roster.labels[row])
                             + " twice, with different values.");
        } else {
            valuesOf[*person] = &roster.values[row];
        }
    }
    for (std::size_t k = 0; k < roster.attributeNames.size(); ++k) {
        const std::string& name = roster.attributeNames[k];
        // Groups that came without a header are what a roster calls "class".
        const auto old = std::ranges::find_if(people.attributes, [&](const Attribute& own) {
            return own.name == name
                   || (own.name == unnamedAttribute && name == "class"
                       && !std::ranges::contains(roster.attributeNames, own.name));
        });
        std::vector<std::string> texts(people.size());
        for (PersonId person = 0; person < people.size(); ++person) {
            texts[person] = valuesOf[person] ? (*valuesOf[person])[k] : "";
            if (texts[person].empty() && old != people.attributes.end()) {
                texts[person] = old->textOf(person);
            }
        }
        (old == people.attributes.end() ? people.attributes.emplace_back() : *old) =
            Attribute::fromTexts(name, texts);
    }
    // The first attribute groups people by default.
    std::ranges::stable_partition(people.attributes, [](const Attribute& attribute) {
        return isOneOf(plainName(attribute.name),
                       "class role status group department team type category");
    });
    for (PersonId person = 0; person < people.size(); ++person) {
        if (!valuesOf[person]) {
            mismatch.unlisted.push_back(people.labels[person]);
        }
    }
    return mismatch;
}

std::vector<Note> RosterMismatch::notes() const
{
    std::vector<Note> all;
    for (const auto& [labels, what] :
         {std::pair{&withoutContacts, "On the roster but with no contact, so not counted"},
          {&unlisted, "Not on the roster"}}) {
        if (!labels->empty()) {
            all.push_back(
                {std::format("{}: {}.", what, counted(labels->size(), "person", "people")),
                 "(" + someOf(*labels) + ")"});
        }
    }
    return all;
}

void renameAttributes(People& people, const std::vector<std::string>& names)
{
    if (names.size() > people.attributes.size()) {
        throw UsageError(std::format("attribute-names: found {}, but the people have {}.",
                                     counted(names.size(), "name"),
                                     counted(people.attributes.size(), "attribute")));
    }
    for (auto [attribute, name] : std::views::zip(people.attributes, names)) {
        attribute.name = name;
    }
    for (const std::string& name : names) {
        if (std::ranges::count(people.attributes, name, &Attribute::name) > 1) {
            throw UsageError("attribute-names: two attributes would be called " + inQuotes(name)
                             + ".");
        }
    }
}

} // namespace contactscope
