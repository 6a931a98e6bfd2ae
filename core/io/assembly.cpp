#include "core/io/assembly.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/limits.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <fmt/format.h>

#include <numeric>
#include <set>

namespace contactscope {
namespace {

struct PlacedBatch {
    RowBatch* batch;
    std::uint32_t table;

    [[nodiscard]] RowPlace placeOf(std::size_t row) const
    {
        return {table, batch->linesBefore + batch->lines[row]};
    }
};

/// Calls `visit(time, firstRow, rowCount)` for each run.
template <typename Visit>
void forEachRun(const RowBatch& batch, const Visit& visit)
{
    std::size_t row = 0;
    for (const TimeRun run : batch.runs) {
        visit(run.time, row, run.rows);
        row += run.rows;
    }
}

/// Gives the people ids in label order, and renumbers the batches. Those who appear only in rows
/// that were left out get none.
People numberPeople(const std::string& name, const std::vector<TableRows>& tables,
                    const std::vector<PlacedBatch>& batches, const Progress& progress)
{
    struct Renumbering {
        const TableLayout* layout = nullptr;
        std::vector<PersonId> ids;
    };
    constexpr PersonId absent = UINT32_MAX;
    std::map<const SeenPeople*, Renumbering> renumberings;
    for (const auto [batch, table] : batches) {
        Renumbering& renumbering = renumberings[batch->people.get()];
        renumbering.layout = &tables[table].layout;
        renumbering.ids.resize(batch->people->labels.labels().size(), absent);
        for (const Pair pair : batch->pairs) {
            renumbering.ids[pair.source] = renumbering.ids[pair.target] = 0;
        }
    }
    LabelTable everyone;
    for (auto& [seen, renumbering] : renumberings) {
        for (std::size_t id = 0; id < renumbering.ids.size(); ++id) {
            if (renumbering.ids[id] != absent) {
                renumbering.ids[id] = everyone.idOf(seen->labels.labels()[id]);
            }
        }
        progress.checkpoint();
    }
    requirePeopleWithinLimit(name, everyone.labels().size());
    std::vector<PersonId> order = indices(everyone.labels().size());
    boost::sort::pdqsort(order.begin(), order.end(), [&](PersonId left, PersonId right) {
        return labelBefore(everyone.labels()[left], everyone.labels()[right]);
    });
    People people;
    std::vector<PersonId> rank(order.size());
    for (const PersonId id : order) {
        rank[id] = static_cast<PersonId>(people.size());
        people.labels.push_back(everyone.labels()[id]);
    }

    std::vector<std::string> attributeNames;
    std::map<std::string, std::vector<std::string>> texts;
    for (const TableRows& table : tables) {
        for (const TwinColumns& attribute : table.layout.attributes) {
            if (texts.try_emplace(attribute.stem, people.size()).second) {
                attributeNames.push_back(attribute.stem);
            }
        }
    }
    for (auto& [seen, renumbering] : renumberings) {
        const auto& attributes = renumbering.layout->attributes;
        for (std::size_t id = 0; id < renumbering.ids.size(); ++id) {
            if (PersonId& person = renumbering.ids[id]; person != absent) {
                person = rank[person];
                for (std::size_t k = 0; k < attributes.size(); ++k) {
                    keepLeast(texts[attributes[k].stem][person],
                              seen->values[id * attributes.size() + k]);
                }
            }
        }
    }
    for (const std::string& attribute : attributeNames) {
        people.attributes.push_back(Attribute::fromTexts(attribute, texts[attribute]));
    }
    parallelFor(batches.size(), progress, [&](std::size_t i) {
        const std::vector<PersonId>& ids = renumberings.at(batches[i].batch->people.get()).ids;
        for (Pair& pair : batches[i].batch->pairs) {
            pair = {ids[pair.source], ids[pair.target]};
        }
    });
    return people;
}

/// Makes all times count from the first one, and returns it.
Duration startAtZero(const std::string& name, const std::vector<PlacedBatch>& batches)
{
    Duration first = Duration::max();
    Duration last = Duration::min();
    for (const PlacedBatch& placed : batches) {
        for (const TimeRun run : placed.batch->runs) {
            first = std::min(first, run.time);
            last = std::max(last, run.time);
        }
        for (const Duration end : placed.batch->ends) {
            last = std::max(last, end);
        }
    }
    if (last / 2 - first / 2 > limits::span / 2) {
        throw AmbiguousInput(fmt::format("{}: the times span more than {} years. If they are not "
                                         "seconds, give their unit with --time-unit.",
                                         printable(name), limits::span.count()));
    }
    for (const PlacedBatch& placed : batches) {
        for (TimeRun& run : placed.batch->runs) {
            run.time -= first;
        }
        for (Duration& end : placed.batch->ends) {
            end -= first;
        }
    }
    return first;
}

/// Consecutive pairs that share a time.
struct Stretch {
    Duration time;
    const Pair* pairs;
    std::uint32_t count;
};

Timeline gather(std::vector<Stretch> stretches, const Progress& progress)
{
    if (!std::ranges::is_sorted(stretches, {}, &Stretch::time)) {
        std::size_t comparisons = 0;
        boost::sort::pdqsort_branchless(stretches.begin(), stretches.end(),
                                        [&](const Stretch& a, const Stretch& b) {
                                            if (++comparisons % (1U << 22U) == 0) {
                                                progress.checkpoint();
                                            }
                                            return a.time < b.time;
                                        });
    }
    Timeline timeline;
    timeline.pairs.items.reserve(std::transform_reduce(stretches.begin(), stretches.end(),
                                                       std::size_t{0}, std::plus{},
                                                       [](const Stretch& s) { return s.count; }));
    Pacer pacer(progress, timeline.pairs.items.capacity());
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        const Stretch& stretch = stretches[i];
        timeline.pairs.items.insert(timeline.pairs.items.end(), stretch.pairs,
                                    stretch.pairs + stretch.count);
        if (i + 1 == stretches.size() || stretches[i + 1].time != stretch.time) {
            timeline.closeStep(stretch.time);
        }
        pacer.advance(stretch.count);
    }
    return timeline;
}

struct Interval {
    Duration start;
    Pair pair;
    Duration end;
    RowPlace place;
};

std::vector<Interval> intervalsOf(const std::vector<PlacedBatch>& batches)
{
    std::vector<Interval> intervals;
    for (const PlacedBatch& placed : batches) {
        const RowBatch& batch = *placed.batch;
        forEachRun(batch, [&](Duration time, std::size_t first, std::size_t count) {
            for (std::size_t row = first; row < first + count; ++row) {
                intervals.push_back({time, batch.pairs[row],
                                     batch.ends.empty() ? time : batch.ends[row],
                                     placed.placeOf(row)});
            }
        });
    }
    return intervals;
}

/// Sorts the intervals by start, drops the repeated ones, and tallies those and the mirrored.
void accountForIntervals(std::vector<Interval>& intervals, RowAccount& rows)
{
    const auto mutualKey = [](const Interval& i) {
        return std::tuple{i.start, i.pair.ascending(), i.end};
    };
    std::ranges::sort(intervals, {},
                      [&](const Interval& i) { return std::tuple{mutualKey(i), i.pair, i.place}; });
    std::size_t kept = 0;
    for (const Interval interval : intervals) {
        if (kept > 0 && mutualKey(intervals[kept - 1]) == mutualKey(interval)) {
            if (intervals[kept - 1].pair == interval.pair) {
                rows[Omission::Repeat].add(interval.place);
                continue;
            }
            rows[Omission::Mirrored].add(std::max(interval.place, intervals[kept - 1].place));
        }
        intervals[kept++] = interval;
    }
    intervals.resize(kept);
}

Timeline expand(const std::string& name, const std::vector<Interval>& intervals, Duration step,
                const Progress& progress)
{
    double total = 0;
    for (const Interval& interval : intervals) {
        total += static_cast<double>(
            std::max<std::int64_t>(1, (interval.end - interval.start - Duration{1}) / step + 1));
    }
    if (total > limits::contacts) {
        throw AmbiguousInput(
            fmt::format("{}: at a resolution of {} the intervals would give {} contacts; the "
                        "limit is {}. Give a coarser one, such as --resolution 20s.",
                        printable(name), describe(step), describeCount(total),
                        describeCount(limits::contacts)));
    }
    // All open intervals advance by the same step, so a queue keeps them in time order.
    Timeline timeline;
    timeline.pairs.items.reserve(static_cast<std::size_t>(total));
    std::deque<Interval> open;
    Pacer pacer(progress, static_cast<std::size_t>(total));
    for (auto next = intervals.begin(); next != intervals.end() || !open.empty();) {
        const Duration now = std::min(next == intervals.end() ? unlimited : next->start,
                                      open.empty() ? unlimited : open.front().start);
        for (; next != intervals.end() && next->start == now; ++next) {
            open.push_front(*next);
        }
        for (; !open.empty() && open.front().start == now; open.pop_front()) {
            Interval interval = open.front();
            timeline.pairs.items.push_back(interval.pair);
            if (interval.end - now > step) {
                interval.start += step;
                open.push_back(interval);
            }
            pacer.advance();
        }
        timeline.closeStep(now);
    }
    return timeline;
}

/// Notes the first few contacts that occur twice, and later finds the rows that they came from.
class Duplicates {
public:
    void note(Duration time, Pair pair)
    {
        if (++m_count <= RowTally::placesKept) {
            m_noted.emplace(time, pair);
        }
    }

    [[nodiscard]] RowTally tally(const std::vector<PlacedBatch>& batches, bool mirrored) const
    {
        RowTally found;
        std::set<std::pair<Duration, Pair>> seen;
        for (std::size_t i = 0; !m_noted.empty() && i < batches.size(); ++i) {
            forEachRun(*batches[i].batch, [&](Duration time, std::size_t first, std::size_t count) {
                for (auto row = first; time <= m_noted.rbegin()->first && row < first + count;
                     ++row) {
                    const Pair pair = batches[i].batch->pairs[row];
                    if (m_noted.contains({time, mirrored ? pair.ascending() : pair})) {
                        const bool isNew = seen.emplace(time, pair).second;
                        if (mirrored ? isNew && seen.contains({time, pair.reversed()}) : !isNew) {
                            found.add(batches[i].placeOf(row));
                        }
                    }
                }
            });
        }
        found.count = m_count;
        return found;
    }

private:
    std::uint64_t m_count = 0;
    std::set<std::pair<Duration, Pair>> m_noted;
};

} // namespace

Assembly assemble(const std::string& name, std::vector<TableRows> tables,
                  std::optional<Duration> resolution, const Progress& progress)
{
    Assembly result;
    std::vector<PlacedBatch> batches;
    bool anyIntervals = false;
    for (std::uint32_t i = 0; i < tables.size(); ++i) {
        result.rows.tables.push_back(tables[i].name);
        result.rows.absorb(tables[i].account, {i, 0});
        anyIntervals |= tables[i].layout.hasIntervals();
        for (RowBatch& batch : tables[i].batches) {
            batches.push_back({&batch, i});
        }
    }
    result.people = numberPeople(name, tables, batches, progress.slice(0, 0.2));
    result.origin = startAtZero(name, batches);

    Timeline listed;
    if (anyIntervals) {
        std::vector<Interval> intervals = intervalsOf(batches);
        accountForIntervals(intervals, result.rows);
        std::int64_t common = 0;
        for (const Interval& interval : intervals) {
            common = std::gcd(std::gcd(common, interval.start.count()), interval.end.count());
        }
        result.resolution = resolution.value_or(common > 0 ? Duration{common} : oneSecond);
        listed = expand(name, intervals, *result.resolution, progress.slice(0.2, 0.5));
    } else {
        std::vector<Stretch> stretches;
        for (const PlacedBatch& placed : batches) {
            forEachRun(*placed.batch, [&](Duration time, std::size_t first, std::uint32_t count) {
                stretches.push_back({time, &placed.batch->pairs[first], count});
            });
        }
        listed = gather(std::move(stretches), progress.slice(0.2, 0.5));
    }
    Duplicates repeats;
    listed.tidy(progress.slice(0.5, 0.75),
                [&](Duration time, Pair pair) { repeats.note(time, pair); });
    result.mutual = result.asListed = std::make_shared<const Timeline>(std::move(listed));

    Duplicates mirrored;
    const auto& pairs = result.asListed->pairs.items;
    if (std::ranges::any_of(pairs, [](Pair pair) { return pair.source > pair.target; })) {
        Timeline mutual = *result.asListed;
        std::ranges::transform(pairs, mutual.pairs.items.begin(), &Pair::ascending);
        mutual.tidy(progress.slice(0.75, 1),
                    [&](Duration time, Pair pair) { mirrored.note(time, pair); });
        result.mutual = std::make_shared<const Timeline>(std::move(mutual));
    }
    if (!anyIntervals) {
        result.rows[Omission::Repeat] = repeats.tally(batches, false);
        result.rows[Omission::Mirrored] = mirrored.tally(batches, true);
    }
    for (RowTally& tally : result.rows.omitted) {
        std::ranges::sort(tally.places);
    }
    return result;
}

} // namespace contactscope
