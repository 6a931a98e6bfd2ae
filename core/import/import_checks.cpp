#include "core/import/import_checks.h"

#include "core/base/text.h"

#include "core/import/layout/label_forms.h"
#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

namespace contactscope {
namespace {

/// With `byUnreadable`, rows that were left out on purpose are not the cause.
[[noreturn]] void refuse(const TableRows& table, bool byUnreadable)
{
    const RowAccount& rows = table.account;
    const Omission why = std::ranges::max(allOmissions, {}, [&](Omission o) {
        if (byUnreadable && o == Omission::Filtered) {
            return std::uint64_t{0};
        }
        return rows[o].count
               - (byUnreadable && o == Omission::MissingField ? table.withoutPartner : 0);
    });
    std::string cause = "the same person twice. Check which columns hold the people (--columns)";
    if (why == Omission::Filtered) {
        cause = "values that --keep-rows leaves out, and no other row gives a contact";
    } else if (why == Omission::MissingField && !byUnreadable
               && 2 * table.withoutPartner > rows[why].count) {
        cause = "no second person. Check which columns hold the people (--columns)";
    } else if (why == Omission::BadTime) {
        cause = table.badTime.empty()
                    ? "an end before their start. Check the columns (--columns)"
                    : std::format(
                          "a time that cannot be read, such as {}. Check which column holds the "
                          "time (--columns) and its unit (--time-unit)",
                          inQuotes(table.badTime));
    } else if (why != Omission::SelfContact) {
        cause =
            std::format("{} fields. Check the separator (--separator) and the columns (--columns)",
                        why == Omission::MissingField ? "too few" : "too many");
    }
    const std::uint64_t line =
        rows[why].places.empty() ? table.layout.firstLine : rows[why].places.front().line;
    throw AmbiguousInput(std::format("{}:{}: {} of {} {} {}.", printable(table.name), line,
                                     describeCount(static_cast<double>(rows[why].count)),
                                     counted(rows.read, "row"),
                                     rows[why].count == 1 ? "has" : "have", cause));
}

void warnOfStrayTimes(const ContactNetwork& network, std::vector<Note>& notes)
{
    const Timeline& contacts = network.contacts();
    const Duration widest = network.gaps().greatest;
    if (widest < 30 * oneDay || contacts.snapshots() < 3) {
        return;
    }
    // Strays may lie on both sides, so every gap of the widest one's order is set aside.
    Duration rest{0};
    std::size_t wide = 0;
    std::size_t after = 0;
    for (std::size_t snapshot = 1; snapshot < contacts.snapshots(); ++snapshot) {
        const Duration gap = contacts.times[snapshot] - contacts.times[snapshot - 1];
        after = gap == widest ? snapshot : after;
        wide += gap > widest / 10 ? 1 : 0;
        rest += gap > widest / 10 ? Duration{0} : gap;
    }
    if (wide > 2 || rest > widest / 10 || rest == Duration{0}) {
        return;
    }
    const std::size_t before = contacts.pairs.offsets[after];
    const bool early = 2 * before < contacts.size();
    const Duration edge = contacts.times[early ? after - 1 : after];
    const std::optional<Clock>& clock = network.clock();
    const std::size_t strays = early ? before : contacts.size() - before;
    notes.emplace_back(std::format(
        "{} {} {} or more {} all the rest ({} {}). A badge's clock may have been wrong; this "
        "stretches the duration, and the mean and longest gaps.",
        counted(strays, "contact"), strays == 1 ? "lies" : "lie", describe(widest),
        early ? "before" : "after", early ? "up to" : "from",
        clock ? clock->describe(edge) : describe(edge)));
}

void warnOfLabelSlips(const People& people, std::vector<Note>& notes)
{
    std::unordered_map<std::string, const std::string*> spellings;
    bool caseReported = false;
    for (const std::string& label : people.labels) {
        if (!caseReported && !std::ranges::all_of(label, isDigit)) {
            const auto [other, isNew] = spellings.try_emplace(lowercase(label), &label);
            if (!isNew) {
                notes.push_back(
                    {"Two labels differ only in letter case, and were read as two people.",
                     std::format("They are {} and {}.", inQuotes(*other->second),
                                 inQuotes(label))});
                caseReported = true;
            }
        }
    }
}

} // namespace

void requireUsableRows(const std::vector<TableRows>& tables)
{
    for (const TableRows& table : tables) {
        const RowAccount& rows = table.account;
        const std::uint64_t unreadable = rows.leftOut() - rows[Omission::SelfContact].count
                                         - rows[Omission::Filtered].count - table.withoutPartner;
        const std::uint64_t tried = rows.kept() + rows[Omission::SelfContact].count + unreadable;
        if (tried > 20 && 2 * unreadable > tried) {
            refuse(table, true);
        }
    }
    if (std::ranges::all_of(tables, [](const TableRows& table) { return table.batches.empty(); })) {
        refuse(tables.front(), false);
    }
}

ImportOptions optionsFromLabels(const std::vector<TableRows>& tables, ImportOptions options)
{
    std::set<const SeenPeople*> readers;
    for (const TableRows& table : tables) {
        readers.insert_range(table.batches | std::views::transform([](const RowBatch& batch) {
                                 return batch.people.get();
                             }));
    }
    auto written =
        readers | std::views::transform([](const SeenPeople* seen) {
            return seen->labels() | std::views::transform([seen](const std::string& label) {
                       return seen->asWritten(label);
                   });
        })
        | std::views::join;
    if (std::ranges::none_of(written, mayBeListOrMarker)) {
        return options;
    }
    const auto labels = std::ranges::to<LabelSet>(written);
    if (const ListMark mark =
            options.listMark ? ListMark::None : findListMark(tables[0].name, labels);
        mark != ListMark::None
        && std::ranges::contains(tables, ListMark::None,
                                 [](const TableRows& table) { return table.layout.listMark; })) {
        options.listMark = mark;
    } else if (options.missing.empty()) {
        requireNoMarkers(tables[0].name, labels);
    }
    return options;
}

void settleMidnight(std::vector<TableRows>& tables, std::optional<Midnight> option)
{
    if (tables[0].layout.time.format.kind != TimeKind::Clock || tables[0].layout.date
        || option == Midnight::SameDay || evidenceOf(tables).has(TimeEvidence::CountsDays)) {
        return;
    }
    const bool advance = option == Midnight::NextDay;
    std::string firstStepBack;
    bool otherwiseOrdered = true;
    Duration day{0};
    std::optional<Duration> previous;
    for (TableRows& table : tables) {
        bool startsTable = true;
        for (RowBatch& batch : table.batches) {
            std::size_t row = 0;
            for (TimeRun& run : batch.runs) {
                const bool newDay = previous && (run.time < *previous - oneDay / 4 || startsTable);
                otherwiseOrdered &=
                    newDay || !previous || run.time >= *previous || tables.size() > 1;
                if (newDay && firstStepBack.empty()) {
                    firstStepBack = std::format("{}:{}", printable(table.name),
                                                batch.linesBefore + batch.lines[row]);
                }
                day += newDay && advance && day < 36'500 * oneDay ? oneDay : Duration{0};
                previous = std::exchange(run.time, run.time + day);
                startsTable = false;
                for (const std::size_t end = row + run.rows; row < end; ++row) {
                    if (!batch.ends.empty()) {
                        batch.ends[row] += day;
                    }
                }
            }
        }
    }
    if (!advance && otherwiseOrdered && !firstStepBack.empty()) {
        throw Question(firstStepBack + ": the times have no date, and a new day may begin here.",
                       readingsFor("midnight", {"next-day", "same-day"}));
    }
}

void addReadingWarnings(const std::vector<TableRows>& tables, std::vector<Note>& notes)
{
    if (!tables.front().layout.warning.empty()) {
        notes.emplace_back(tables.front().layout.warning);
    }
    const auto startsAtOnce = [](const TableRows& table) {
        return !table.batches.empty() && !table.layout.dated
               && table.layout.time.format.kind == TimeKind::Number
               && table.batches[0].runs[0].time < oneDay;
    };
    if (tables.size() > 1 && std::ranges::all_of(tables, startsAtOnce)
        && tables[1].batches[0].runs[0].time < tables[0].batches.back().runs.back().time) {
        notes.emplace_back(
            "The files' times overlap, and were taken to be on one clock. If each file starts its "
            "own, open them one by one, or give them a common clock.");
    }

    if (evidenceOf(tables).has(TimeEvidence::Rounded)) {
        notes.emplace_back(
            "Some times are written like 1.70001E+12. A spreadsheet may have rounded "
            "them; if so, export them again as whole numbers.");
    }
}

void addNetworkWarnings(const ContactNetwork& network, std::vector<Note>& notes)
{
    warnOfStrayTimes(network, notes);
    warnOfLabelSlips(network.people(), notes);
}

} // namespace contactscope
