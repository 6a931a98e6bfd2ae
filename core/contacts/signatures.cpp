#include "core/contacts/signatures.h"

#include "core/base/random.h"
#include <ranges>

namespace contactscope {
namespace {

struct TimedPair {
    std::uint32_t snapshot;
    Pair pair;
};

/// Tells apart the people who share a hash.
class Refiner {
public:
    Refiner(const ContactNetwork& network, std::vector<std::uint64_t>& hashes,
            const Progress& progress)
        : m_hashes(hashes), m_progress(progress), m_targetRole(network.isMutual() ? 0 : 1),
          m_alike(indices(hashes.size())), m_isAlike(hashes.size(), true), m_sums(hashes.size())
    {
        findAlike();
        const Timeline& contacts = network.contacts();
        for (std::uint32_t snapshot = 0; !m_alike.empty() && snapshot < contacts.snapshots();
             ++snapshot) {
            for (const Pair pair : contacts.pairs[snapshot]) {
                if (m_isAlike[pair.source] || m_isAlike[pair.target]) {
                    m_contacts.push_back({snapshot, pair});
                }
            }
        }
    }

    void run()
    {
        // Work that is counted, not timed, so that the result is the same on any machine.
        for (std::size_t work = 0; !m_alike.empty() && work < 20'000'000;
             work += m_contacts.size() + 16 * m_alike.size()) {
            const std::size_t kinds = m_kinds;
            takeInPartners();
            findAlike();
            if (m_kinds == kinds && !singleOutOne()) {
                break;
            }
            m_progress.checkpoint();
        }
        for (const auto [place, person] : m_alike | std::views::enumerate) {
            m_hashes[person] = scramble(m_hashes[person] + static_cast<std::uint64_t>(place));
        }
    }

private:
    /// Leaves in m_alike those who share a hash, in its order, and in m_contacts their contacts.
    void findAlike()
    {
        const auto hashOf = [this](PersonId person) { return m_hashes[person]; };
        std::ranges::stable_sort(m_alike, {}, hashOf);
        m_kinds = m_hashes.size() - m_alike.size();
        for (const auto same : m_alike | std::views::chunk_by([&](PersonId a, PersonId b) {
                                   return hashOf(a) == hashOf(b);
                               })) {
            ++m_kinds;
            m_isAlike[same.front()] = same.size() > 1;
        }
        std::erase_if(m_alike, [this](PersonId person) { return !m_isAlike[person]; });
        std::erase_if(m_contacts, [this](TimedPair contact) {
            return !m_isAlike[contact.pair.source] && !m_isAlike[contact.pair.target];
        });
    }

    void takeInPartners()
    {
        for (const auto [snapshot, pair] : m_contacts) {
            m_sums[pair.source] += scramble(m_hashes[pair.target] + (2 * std::uint64_t{snapshot}));
            m_sums[pair.target] +=
                scramble(m_hashes[pair.source] + (2 * std::uint64_t{snapshot}) + m_targetRole);
        }
        for (const PersonId person : m_alike) {
            m_hashes[person] = scramble(m_hashes[person]) + std::exchange(m_sums[person], 0);
        }
    }

    /// In a symmetry such as a ring, choosing any one person settles the rest. False if those who
    /// are still alike never meet each other, and so can be put in any order.
    bool singleOutOne()
    {
        std::optional<PersonId> chosen;
        for (const auto [snapshot, pair] : m_contacts) {
            if (m_isAlike[pair.source] && m_isAlike[pair.target]) {
                const PersonId lower =
                    m_hashes[pair.source] <= m_hashes[pair.target] ? pair.source : pair.target;
                chosen = chosen && m_hashes[*chosen] <= m_hashes[lower] ? chosen : lower;
            }
        }
        if (chosen) {
            m_hashes[*chosen] = scramble(~m_hashes[*chosen]);
            findAlike();
        }
        return chosen.has_value();
    }

    std::vector<std::uint64_t>& m_hashes;
    const Progress& m_progress;
    std::uint64_t m_targetRole;
    std::vector<PersonId> m_alike;
    std::vector<bool> m_isAlike;
    std::vector<std::uint64_t> m_sums;
    std::vector<TimedPair> m_contacts;
    /// How many distinct hashes there are.
    std::size_t m_kinds = 0;
};

} // namespace

Signatures::Signatures(const ContactNetwork& network, const Progress& progress)
    : ofPerson(network.personCount())
{
    const Timeline& contacts = network.contacts();
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        const std::uint64_t asSource = scramble(snapshot);
        const std::uint64_t asTarget = network.isMutual() ? asSource : scramble(asSource);
        for (const Pair pair : contacts.pairs[snapshot]) {
            ofPerson[pair.source] += asSource;
            ofPerson[pair.target] += asTarget;
        }
        pacer.advance(contacts.pairs[snapshot].size());
    }
    const Progress refining = progress.cancelOnly();
    Refiner(network, ofPerson, refining).run();
}

} // namespace contactscope
