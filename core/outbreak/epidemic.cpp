#include "core/outbreak/epidemic.h"
#include "core/contacts/workload.h"

namespace contactscope {
namespace {

/// The runs of a batch for each large component. Eight such batches make the thousand that are
/// shown first, and share it evenly among cores of unequal speed.
constexpr double runsPerComponent = 125;
constexpr double mostComponentsInBatch = 32;
/// The most that a batch may infect, so that the first result does not take long.
constexpr double casesInBatch = 1e6;
/// Each run of a sweep keeps a state for every person.
constexpr std::size_t peopleInSweep = 1U << 21U;

/// What the walks cost, in processor cycles.
constexpr double costOfJump = 13;
constexpr double costOfQueueing = 70;
constexpr double costOfSweptContact = 2.5;
constexpr double costOfPairedMark = 50;

/// With fewer jumps for each case, the walk by case beats any sweep.
constexpr double fewJumps = 4;
/// Most runs die out early, so only about this share of a batch meets in a sweep.
constexpr double shareThatGrows = 0.13;
/// A run changes to a sweep once the walk by case has cost this share of it.
constexpr double shareOfSweepSpent = 0.05;

/// SIZE_MAX for never. Any number gives the same distribution.
std::size_t casesWorthSweeping(const Epidemic& epidemic, std::uint32_t component, double batch)
{
    const OutbreakModel& model = epidemic.model;
    const SpreadIndex::Contacts contacts = epidemic.index->contactsOf(component);
    if (model.walk == Walk::ByCase || model.indexAlone || model.contacts != ContactModel::Recorded
        || contacts.size() == 0) {
        return SIZE_MAX;
    }
    if (model.walk != Walk::Fastest) {
        return 1;
    }
    const auto people = static_cast<double>(epidemic.components.members[component].size());
    const auto count = static_cast<double>(contacts.size());
    // In passes over the contacts: how long a case infects, and how long four generations take.
    const double pass = toSeconds(model.period.value_or(contacts.span() + Duration{1}));
    const double infectious =
        std::min(toSeconds(model.disease.infectious) / pass, model.period ? 8 : 0.5);
    const double lasts = std::min(4 * (toSeconds(model.disease.latent) / pass + infectious),
                                  model.period ? toSeconds(model.horizon) / pass : 1);

    const double arcsEach = count * (epidemic.network.isMutual() ? 2 : 1) / people;
    const double jumps = model.disease.transmission * arcsEach * infectious;
    const double ofCase = costOfQueueing + costOfJump * jumps;
    const double sharing = std::clamp(shareThatGrows * batch * people
                                          / static_cast<double>(epidemic.network.personCount()),
                                      1.0, static_cast<double>(epidemic.sweptAtOnce));
    const double ofContacts =
        costOfSweptContact * (people > peopleInCache ? 4 : 1) * count * lasts / sharing;
    const double ofMarks =
        model.isPaired ? costOfPairedMark * people / model.disease.transmission : 0;
    const double ofSweep = people + ofContacts + ofMarks;
    return jumps < fewJumps || ofSweep > ofCase * people
               ? SIZE_MAX
               : 2 + static_cast<std::size_t>(shareOfSweepSpent * ofSweep / ofCase);
}

} // namespace

Epidemic::Epidemic(const ContactNetwork& contacts, OutbreakModel itsModel, const Progress& progress)
    : network(contacts), model(std::move(itsModel)), firstContact(network.start()),
      index(network.searchIndex<SpreadIndex>(progress)),
      components(network.index<Components>(progress)), jumps(model.disease.transmission),
      sweptAtOnce(std::clamp(peopleInSweep / network.personCount(), 1UZ, 64UZ))
{
    if (model.contacts == ContactModel::Matrix || model.contacts == ContactModel::Homogeneous) {
        mixing.emplace(network,
                       model.contacts == ContactModel::Matrix ? model.groupOf
                                                              : std::vector<std::uint32_t>{},
                       progress);
    }
    const auto people = static_cast<double>(network.personCount());
    // That of a random person's component.
    const double usualSize = components.pairs() / people;
    const double largeComponents = std::min(std::floor(people / usualSize),
                                            passesTakeTurns(network) ? 2 : mostComponentsInBatch);
    const double runs =
        std::max(std::min(casesInBatch / usualSize, runsPerComponent * largeComponents), 1.0);
    for (std::uint32_t component = 0; component < components.members.size(); ++component) {
        casesToSweep.push_back(casesWorthSweeping(*this, component, runs));
    }
    if (std::ranges::min(casesToSweep) < SIZE_MAX) {
        batching = {static_cast<std::size_t>(runs),
                    static_cast<std::size_t>(std::max(casesInBatch / usualSize, 1.0))};
        sortsRuns = largeComponents > 1;
    }
}

} // namespace contactscope
