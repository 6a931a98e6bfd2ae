#pragma once

#include "core/contacts/contact_network.h"

#include <span>
#include <vector>

namespace contactscope {

/// People who are connected, ignoring time and direction. No path leaves a component, so each is
/// searched on its own with small rows.
struct Components {
    Components(const ContactNetwork& network, const Progress& progress);

    /// The ordered pairs that share a component, each person with themselves included.
    [[nodiscard]] double pairs() const;

    Groups<PersonId> members;
    std::vector<std::uint32_t> componentOf;
    /// For each person, their position among their component's members.
    std::vector<std::uint32_t> localId;
};

/// One component's contacts in time order, with its members numbered from 0.
struct LocalContacts {
    struct Snapshot {
        /// In the whole network's timeline.
        std::uint32_t snapshot;
        /// Where its pairs end.
        std::uint32_t end;
    };

    std::vector<Snapshot> snapshots;
    std::vector<Pair> pairs;
};

struct ContactsByComponent {
    std::vector<LocalContacts> byComponent;
};

/// Every contact. Cost: O(contacts).
struct ComponentContacts : ContactsByComponent {
    ComponentContacts(const ContactNetwork& network, const Progress& progress);
};

/// The same without the repeats that cannot carry anything new when waiting is unlimited: those
/// whose sender has met nobody else since the pair's last contact. That is most of a conversation.
struct InformativeContacts : ContactsByComponent {
    InformativeContacts(const ContactNetwork& network, const Progress& progress);
};

/// One search: from some consecutive sources in a component.
struct SourceBlock {
    std::uint32_t component;
    std::uint32_t first;
    std::uint32_t count;
};

/// Cuts every component's sources into blocks of at most `width`.
[[nodiscard]] std::vector<SourceBlock> sourceBlocks(const Groups<PersonId>& sources,
                                                    std::uint32_t width);

} // namespace contactscope
