#include "core/contacts/contact_network.h"

#include "core/base/input_error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <algorithm>
#include <numeric>

namespace contactscope {
namespace {

TimeGaps measureGaps(const std::vector<Duration>& times)
{
    if (times.size() < 2) {
        return {};
    }
    TimeGaps gaps{.least = unlimited,
                  .mean = (times.back() - times.front()) / (std::ssize(times) - 1)};
    for (std::size_t step = 1; step < times.size(); ++step) {
        const Duration gap = times[step] - times[step - 1];
        gaps.least = std::min(gaps.least, gap);
        gaps.greatest = std::max(gaps.greatest, gap);
        if (gap != gaps.resolution && (step == 1 || gap % gaps.resolution != Duration{0})) {
            gaps.resolution = Duration{std::gcd(gap.count(), gaps.resolution.count())};
        }
    }
    return gaps;
}

struct MutualArcs {
    Timeline arcs;

    MutualArcs(const ContactNetwork& network, const Progress& progress)
    {
        const Timeline& contacts = network.contacts();
        arcs.times = contacts.times;
        arcs.pairs.offsets = contacts.pairs.offsets;
        for (std::uint32_t& offset : arcs.pairs.offsets) {
            offset *= 2;
        }
        arcs.pairs.items.resize(2 * contacts.size());
        contacts.forEachStep(progress, [&](std::size_t step) {
            const std::span<const Pair> forward = contacts.pairs[step];
            const std::span<Pair> both = arcs.mutableAt(step);
            // The reversed arcs wait in the upper half, which the merge never overtakes.
            const std::span<Pair> backward = both.subspan(forward.size());
            std::ranges::transform(forward, backward.begin(), &Pair::reversed);
            sortPairs(backward);
            std::size_t back = 0;
            for (std::size_t fore = 0; fore < forward.size();) {
                const bool takeBack = back < backward.size() && backward[back] < forward[fore];
                both[fore + back] = takeBack ? backward[back] : forward[fore];
                back += takeBack ? 1 : 0;
                fore += takeBack ? 0 : 1;
            }
        });
    }
};

} // namespace

std::string nameOf(Direction direction)
{
    return direction == Direction::Mutual ? "mutual" : "one-way";
}

Direction directionNamed(std::string_view name)
{
    if (!isOneOf(name, "mutual one-way")) {
        throw UsageError("direction: expected mutual or one-way but found " + inQuotes(name) + ".");
    }
    return name == "mutual" ? Direction::Mutual : Direction::OneWay;
}

ContactNetwork::ContactNetwork(std::shared_ptr<const People> people,
                               std::shared_ptr<const Timeline> contacts, Direction direction,
                               std::optional<Duration> clockOrigin)
    : m_people(std::move(people)), m_contacts(std::move(contacts)), m_direction(direction),
      m_clockOrigin(clockOrigin), m_gaps(measureGaps(m_contacts->times))
{
}

Duration ContactNetwork::start() const
{
    return m_contacts->times.empty() ? Duration{0} : m_contacts->times.front();
}

Duration ContactNetwork::span() const
{
    return m_contacts->times.empty() ? Duration{0} : m_contacts->times.back() - start();
}

const Timeline& ContactNetwork::arcs(const Progress& progress) const
{
    return isMutual() ? index<MutualArcs>(progress).arcs : *m_contacts;
}

NetworkPtr ContactNetwork::withContacts(Timeline contacts, const Progress& progress) const
{
    contacts.tidy(progress);
    return std::make_shared<const ContactNetwork>(
        m_people, std::make_shared<const Timeline>(std::move(contacts)), m_direction,
        m_clockOrigin);
}

void ContactNetwork::forEachPass(std::size_t count, const Progress& progress,
                                 const std::function<void(std::size_t)>& work) const
{
    if (m_contacts->size() <= 2'000'000) {
        parallelFor(count, progress, work);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        work(i);
        progress.checkpoint(i + 1, count);
    }
}

const Lazy<void>& ContactNetwork::slotFor(std::type_index type) const
{
    const std::scoped_lock lock(m_slotsMutex);
    return m_slots[type];
}

} // namespace contactscope
