#include "core/contacts/period_sample.h"

#include "core/base/random.h"
#include "core/contacts/encounters.h"

namespace contactscope {

NetworkPtr sampleOfPeriods(const ContactNetwork& network, std::size_t contacts, std::uint64_t seed,
                           const Progress& progress)
{
    constexpr std::size_t periods = 8;
    const Timeline& all = network.contacts();
    const std::size_t stretch = all.size() / periods;
    const std::size_t length = std::min(contacts / periods, stretch);
    Random random(seed, UINT64_MAX);
    std::vector<bool> isChosen(all.snapshots());
    for (std::size_t period = 0; period < periods; ++period) {
        const std::size_t first = period * stretch + random.below(stretch - length + 1);
        // From the snapshot that holds the first contact, so that no period is empty.
        for (std::size_t snapshot = all.pairs.firstFrom(first + 1) - 1;
             all.pairs.offsets[snapshot] < first + length; ++snapshot) {
            isChosen[snapshot] = true;
        }
    }
    const Encounters encounters(network, progress);
    Timeline sample;
    for (std::size_t snapshot = 0, contact = 0; snapshot < all.snapshots(); ++snapshot) {
        for (const Pair pair : all.pairs[snapshot]) {
            if (isChosen[encounters.all[encounters.ofContact[contact++]].first]) {
                sample.pairs.items.push_back(pair);
            }
        }
        sample.closeSnapshot(all.times[snapshot]);
    }
    return network.withContacts(std::move(sample), progress);
}

} // namespace contactscope
