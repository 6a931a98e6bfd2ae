#include "core/import/rows/recording_clock.h"

#include <format>

namespace contactscope {
namespace {

void settleRepeatedHoursOf(TableRows& table, const TimeZone& zone)
{
    Duration previous = Duration::min();
    bool ordered = true;
    std::optional<std::uint64_t> firstInDoubt;
    for (RowBatch& batch : table.batches) {
        std::size_t row = 0;
        for (TimeRun& run : batch.runs) {
            const auto showings = zone.when(WallTime{run.time + zone.offsetAt(DateTime{run.time})});
            const Duration shift = showings.last - showings.first;
            if (shift > Duration{0}) {
                firstInDoubt = firstInDoubt.value_or(batch.linesBefore + batch.lines[row]);
                if (run.time < previous) {
                    run.time += shift;
                    for (std::size_t i = row; i < std::min(row + run.rows, batch.ends.size());
                         ++i) {
                        const auto end = zone.when(
                            WallTime{batch.ends[i] + zone.offsetAt(DateTime{batch.ends[i]})});
                        batch.ends[i] = table.layout.duration ? batch.ends[i] + shift
                                                              : end.last.time_since_epoch();
                    }
                }
            }
            ordered &= std::exchange(previous, run.time) <= run.time;
            row += run.rows;
        }
    }
    if (firstInDoubt && !ordered) {
        throw AmbiguousInput(std::format("{}:{}: this time came twice in {}, when the clocks were "
                                         "put back, and the rows are in no order that "
                                         "would tell which is meant. Give the times their offsets, "
                                         "or leave out --time-zone to read them as written.",
                                         printable(table.name), *firstInDoubt, zone.name()));
    }
}

} // namespace

void settleRepeatedHours(std::vector<TableRows>& tables)
{
    for (TableRows& table : tables) {
        if (table.layout.wallZone && !table.evidence.has(TimeEvidence::WithZone)) {
            settleRepeatedHoursOf(table, *table.layout.wallZone);
        }
    }
}

std::optional<Clock> clockOf(const std::vector<TableRows>& tables, const ImportOptions& options)
{
    const TimeEvidence evidence = evidenceOf(tables);
    if (evidence.has(TimeEvidence::WithZone) && evidence.has(TimeEvidence::WithoutZone)
        && !options.timeZone) {
        throw MixedOffsets(
            std::format("{}: some times have an offset from UTC and others have none. Say where "
                        "those without were taken, as in --time-zone UTC{}.",
                        printable(tables.front().name),
                        spellOffset(evidence.firstOffset.value_or(Duration{0}))));
    }
    const TableLayout& layout = tables.front().layout;
    if (const auto zero = options.timeZero && !layout.dated ? options.timeZero : layout.timeZero) {
        return Clock::startingAt(*zero, options.timeZone);
    }
    if (!layout.dated) {
        if (options.timeZone) {
            throw AmbiguousInput(printable(tables.front().name)
                                 + ": it has no dates, so a time zone alone gives it no clock. Say "
                                   "when time 0 was, with --time-zero.");
        }
        return std::nullopt;
    }
    std::optional<TimeZone> zone = options.timeZone;
    if (!zone && (layout.hasUnixTimes() || evidence.firstOffset)) {
        zone = TimeZone(evidence.firstOffset.value_or(Duration{0}));
    }
    return Clock(DateTime{}, zone);
}

} // namespace contactscope
