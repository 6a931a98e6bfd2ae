#include "core/settings/selection_settings.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/files/records.h"
#include "core/time/time_parser.h"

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
    throw InputError(std::format("There is no {} {}. {}", kind, inQuotes(wanted),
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

} // namespace

const ParamSpecs& selectionParams()
{
    static const ParamSpecs specs{
        {.key = "from",
         .label = "From",
         .help = "Keep contacts from this time on: 6h after the first contact, or 2024-03-31 09:00 "
                 "in UTC",
         .unset = "the start"},
        {.key = "until",
         .label = "Until",
         .help = "Keep contacts before this time",
         .unset = "the end"},
        {.key = "keep-classes",
         .label = "Keep classes",
         .help = "Keep only people of these classes, as in NUR,PAT. For another attribute: sex=F",
         .unset = "all"},
        {.key = "drop-classes",
         .label = "Drop classes",
         .help = "Leave out people of these classes",
         .unset = "none"},
        {.key = "keep-people",
         .label = "Keep people",
         .help = "Keep only these people, and those of any kept classes",
         .unset = "all"},
        {.key = "drop-people",
         .label = "Drop people",
         .help = "Leave out these people",
         .unset = "none"},
        {.key = "min-duration",
         .label = "Least duration",
         .help = "Keep only contacts in spells at least this long",
         .kind = ParamKind::Span,
         .unset = "any"}};
    return specs;
}

PersonId personNamed(const std::string& label, const People& people)
{
    if (const auto person = people.find(label)) {
        return *person;
    }
    reportUnknown("person", label, people.labels);
}

std::optional<Duration> momentFrom(const ParamSpec& spec, const ParamValues& values,
                                   const ContactNetwork& network)
{
    const std::string text = spec.text(values);
    if (const auto elapsed = parseDuration(text); elapsed || text.empty()) {
        return elapsed;
    }
    TimeEvidence evidence;
    const auto date = parseTime(text, {TimeKind::Date}, evidence);
    if (!date || !network.clockOrigin() || evidence.has(TimeEvidence::EitherOrder)) {
        throw UsageError(std::format(
            "{}: expected a time since the first contact, such as 31h{}, but found {}.", spec.key,
            network.clockOrigin() ? ", or a date such as 2024-03-31 09:00"
                                  : " or 1d 7h (to use dates, give the file a clock with the "
                                    "import option time-zero)",
            inQuotes(text)));
    }
    std::int64_t since = 0;
    if (__builtin_sub_overflow(date->count(), network.clockOrigin()->count(), &since)) {
        return *date > Duration{0} ? unlimited : Duration{0};
    }
    return std::max(Duration{since}, Duration{0});
}

std::string spellMoment(Duration time, const ContactNetwork& network)
{
    const auto origin = network.clockOrigin();
    if (origin && (*origin + time) % oneSecond == Duration{0}) {
        return describeClock(toSeconds(*origin + time));
    }
    using namespace std::chrono_literals;
    std::string plain = spellDuration(time);
    if (time < 1h || !plain.ends_with(" s") || time % oneSecond != 0s) {
        return plain;
    }
    return std::format("{} h {} min", time / 1h, time % 1h / 1min)
           + (time % 1min == 0s ? "" : std::format(" {} s", time % 1min / 1s));
}

Selection selectionFrom(const ParamValues& values, const ContactNetwork& network)
{
    const auto spec = [](const char* key) {
        return *std::ranges::find(selectionParams(), key, &ParamSpec::key);
    };
    const People& people = network.people();
    const auto named = [&](const char* classes, const char* labels, bool ifNone) {
        std::vector<bool> marked(people.size(), spec(classes).text(values).empty()
                                                    && spec(labels).text(values).empty() && ifNone);
        for (const std::string& name : itemsOf(spec(classes).text(values))) {
            markClass(name, people, marked);
        }
        for (const std::string& label : itemsOf(spec(labels).text(values))) {
            marked[personNamed(label, people)] = true;
        }
        return marked;
    };
    Selection selection{momentFrom(spec("from"), values, network).value_or(Duration{0}),
                        momentFrom(spec("until"), values, network).value_or(unlimited),
                        named("keep-classes", "keep-people", true),
                        spec("min-duration").duration(values).value_or(Duration{0})};
    const std::vector<bool> dropped = named("drop-classes", "drop-people", false);
    for (PersonId person = 0; person < people.size(); ++person) {
        selection.people[person] = selection.people[person] && !dropped[person];
    }
    return selection;
}

std::string describeSelection(const ParamValues& values)
{
    static constexpr std::array openings{
        "from", "until", "only", "without", "only", "without", "spells of at least"};
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < openings.size(); ++i) {
        if (const std::string text = selectionParams()[i].text(values); !text.empty()) {
            parts.push_back(std::format(
                "{} {}", openings.at(i),
                text.size() > 80 ? counted(itemsOf(text).size(), "named item") : printable(text)));
        }
    }
    return join(parts, ", ");
}

std::vector<std::string> itemsOf(const std::string& list)
{
    std::vector<TextRow> rows = firstRows(list + "\n", {','}, 1);
    std::vector<std::string> items = rows.empty() ? split(list, ',') : rows[0].cells;
    std::erase(items, "");
    return items;
}

} // namespace contactscope
