#include "core/hcn/twin.h"

#include "core/activity/daily_contacts.h"
#include "core/base/random.h"
#include "core/contacts/encounters.h"
#include "core/hcn/weights.h"

#include <format>

namespace contactscope {

PeopledModel PeopledModel::of(const RecordingFit& fit, std::uint64_t seed)
{
    PeopledModel model{fit.fitted.people, fit.configOfPeople()};
    model.config.seed = seed;
    model.config.budget = weighHcn(fit.observed.network, model.config).budget;
    return model;
}

void PeopledModel::scaleBudget(double factor)
{
    config.budget = config.budget.value() * factor;
}

void PeopledModel::split(std::size_t layer, std::uint32_t parts)
{
    Attribute& own = people.attributes[layer];
    HcnAttribute& attribute = config.attributes[layer];
    std::vector<std::uint32_t> dealt(own.values.size());
    attribute.clusters.assign(dealt.size() * parts, 0);
    for (const PersonId person : Random(config.seed).permutation(people.size())) {
        std::uint32_t& value = own.valueOf[person];
        value = value * parts + dealt[value]++ % parts;
        ++attribute.clusters[value];
    }
    std::vector<std::string> values;
    std::vector<double> chances;
    for (std::size_t cluster = 0; cluster < attribute.clusters.size(); ++cluster) {
        values.push_back(std::format("{} {}", own.values[cluster / parts], cluster % parts + 1));
        chances.push_back(valueFor(attribute.probability, cluster / parts));
    }
    attribute.names = own.values = std::move(values);
    attribute.probability = std::move(chances);
}

void PeopledModel::remove(std::size_t layer)
{
    config.attributes[layer].probability = {0};
    config.attributes[layer].time = 0;
}

NetworkPtr simulateTwin(const ContactNetwork& recording, const PeopledModel& model,
                        std::uint64_t replicate, const Progress& progress)
{
    HcnConfig config = model.config;
    config.seed = scramble(config.seed) + replicate;
    const LayeredGraph network = generateHcnAmong(model.people, config, progress.cancelOnly());
    if (network.graph.edges.empty()) {
        return nullptr;
    }
    const std::vector<double> minutes = weighHcn(network, config).agreed;
    const std::vector<Encounter>& encounters =
        recording.index<Encounters>(progress.cancelOnly()).all;
    const EncounterTotals totals = totalEncounters(recording, progress.cancelOnly());
    const double perMinute =
        60 * static_cast<double>(recording.index<DailyContacts>().days.size() * totals.count)
        / totals.seconds;
    const Duration step = recording.recording().step;
    Random random(config.seed);
    std::vector<std::pair<Duration, Pair>> contacts;
    Pacer pacer(progress, recording.contacts().size());
    for (const auto [edge, time] : std::views::zip(network.graph.edges, minutes)) {
        for (auto left = std::max(1UZ, static_cast<std::size_t>(time * perMinute + random.unit()));
             left > 0; --left) {
            const Encounter& copied = encounters[random.below(encounters.size())];
            const Duration first = recording.contacts().times[copied.first];
            const Duration last = recording.contacts().times[copied.last];
            for (Duration since{0}; since < lengthOf(copied, recording); since += step) {
                contacts.emplace_back(std::min(first + since, last), edge);
                pacer.advance();
            }
        }
    }
    std::ranges::sort(contacts, {}, &std::pair<Duration, Pair>::first);
    Timeline timeline;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        timeline.pairs.items.push_back(contacts[i].second);
        if (i + 1 == contacts.size() || contacts[i + 1].first != contacts[i].first) {
            timeline.closeSnapshot(contacts[i].first);
        }
    }
    return recording.withContacts(std::move(timeline), progress.cancelOnly());
}

} // namespace contactscope
