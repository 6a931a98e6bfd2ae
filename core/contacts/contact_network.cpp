#include "core/contacts/contact_network.h"

#include <algorithm>
#include <numeric>

namespace contactscope {

TimeGaps measureGaps(std::span<const Duration> times)
{
    if (times.size() < 2) {
        return {};
    }
    TimeGaps gaps{.least = unlimited,
                  .mean = (times.back() - times.front()) / (std::ssize(times) - 1)};
    for (std::size_t snapshot = 1; snapshot < times.size(); ++snapshot) {
        const Duration gap = times[snapshot] - times[snapshot - 1];
        gaps.least = std::min(gaps.least, gap);
        gaps.greatest = std::max(gaps.greatest, gap);
        if (gap != gaps.resolution && (snapshot == 1 || gap % gaps.resolution != Duration{0})) {
            gaps.resolution = Duration{std::gcd(gap.count(), gaps.resolution.count())};
        }
    }
    return gaps;
}

ContactNetwork::ContactNetwork(std::shared_ptr<const People> people,
                               std::shared_ptr<const Timeline> contacts, Direction direction,
                               const Recording& recording)
    : m_people(std::move(people)), m_contacts(std::move(contacts)), m_direction(direction),
      m_recording(recording), m_gaps(measureGaps(m_contacts->times))
{
    if (m_contacts->snapshots() > 1) {
        const bool runsFreely = recording.sampling == Sampling::FreeRunning;
        m_gaps.usualDelta =
            std::max(m_gaps.mean, runsFreely ? recording.longestPause() : recording.step);
    }
}

Duration ContactNetwork::start() const
{
    return m_contacts->times.empty() ? Duration{0} : m_contacts->times.front();
}

Duration ContactNetwork::span() const
{
    return m_contacts->times.empty() ? Duration{0} : m_contacts->times.back() - start();
}

NetworkPtr ContactNetwork::withContacts(Timeline contacts, const Progress& progress) const
{
    contacts.tidy(progress);
    return std::make_shared<const ContactNetwork>(
        m_people, std::make_shared<const Timeline>(std::move(contacts)), m_direction, m_recording);
}

std::shared_ptr<const void> ContactNetwork::releaseSearchIndexes() const
{
    const std::scoped_lock lock(m_slotsMutex);
    return std::make_shared<Slots>(std::exchange(m_searchSlots, {}));
}

std::shared_ptr<const Lazy<void>> ContactNetwork::slotFor(Slots& among, std::type_index type) const
{
    const std::scoped_lock lock(m_slotsMutex);
    std::shared_ptr<const Lazy<void>>& slot = among[type];
    if (!slot) {
        slot = std::make_shared<Lazy<void>>();
    }
    return slot;
}

} // namespace contactscope
