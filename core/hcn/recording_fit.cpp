#include "core/hcn/recording_fit.h"

#include "core/activity/daily_contacts.h"
#include "core/base/input_error.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {
namespace {

/// On `count` of the days with contacts: `first`, and every `stride`-th after it.
Observed observe(const ContactNetwork& recording, const People& people, std::size_t first,
                 std::size_t stride, std::size_t count)
{
    const std::vector<Pair>& edges = recording.index<AggregatedGraph>().edges;
    std::vector<double> minutes(edges.size());
    for (std::size_t day = 0; day < count; ++day) {
        for (const PairDay& each : recording.index<DailyContacts>().pairs[first + day * stride]) {
            minutes[each.edge] +=
                recording.recording().minutesIn(each.steps) / static_cast<double>(count);
        }
    }
    Observed observed{{people, {people.size(), {}}, {}}, {}};
    for (const auto [edge, time] : std::views::zip(edges, minutes)) {
        if (time > 0) {
            observed.network.graph.edges.push_back(edge);
            observed.minutesADay.push_back(time);
        }
    }
    observed.network.shareLayers();
    return observed;
}

Observed observeAll(const ContactNetwork& recording, const People& people, bool perCluster,
                    const Progress& progress)
{

    const std::size_t clusters = std::ranges::fold_left(
        people.attributes, 0UZ,
        [](std::size_t sum, const Attribute& attribute) { return sum + attribute.values.size(); });
    if (perCluster && clusters > RecordingFit::mostOwnChances) {
        throw UsageError(std::format(
            "per-cluster: there are {} clusters, and at most {} can have a chance of their own.",
            clusters, RecordingFit::mostOwnChances));
    }
    return observe(recording, people, 0, 1,
                   recording.index<DailyContacts>(progress.cancelOnly()).days.size());
}

double squaredError(const std::vector<double>& predicted, const std::vector<double>& observed)
{
    return std::transform_reduce(predicted.begin(), predicted.end(), observed.begin(), 0.0,
                                 std::plus{}, [](double a, double b) { return (a - b) * (a - b); });
}

double shareRemoved(double error, double plainError)
{
    return plainError > 1e-12 && std::abs(1 - error / plainError) > 1e-6 ? 1 - error / plainError
                                                                         : 0;
}

} // namespace

RecordingFit::RecordingFit(const ContactNetwork& recording, bool perCluster,
                           const Progress& progress)
    : fitted(peopleToFit(recording.people())), hasOwnChances(perCluster),
      observed(observeAll(recording, fitted.people, perCluster, progress)),
      links(observed.network, perCluster, progress.cancelOnly()),
      times(fitTimes(observed.network, observed.minutesADay, progress))
{
}

HcnConfig RecordingFit::configOfPeople() const
{
    HcnConfig config{.people = static_cast<std::uint32_t>(observed.network.graph.people),
                     .budgetShare = 1,
                     .unit = HcnUnit::MinutesADay};
    if (times.budget) {
        config.budget = times.budget->mean;
    }
    for (const auto& [k, own] : fitted.people.attributes | std::views::enumerate) {
        HcnAttribute& attribute = config.attributes.emplace_back(
            HcnAttribute{.name = own.name,
                         .clusters = std::vector<std::uint32_t>(own.values.size()),
                         .time = times.times[k].mean,
                         .probability = {},
                         .names = own.values});
        for (const std::uint32_t value : own.valueOf) {
            ++attribute.clusters[value];
        }
        if (own.values.size() == 1) {
            attribute.clusters = {1};
        }
        for (std::size_t cluster = 0; cluster < (hasOwnChances ? own.values.size() : 1);
             ++cluster) {
            attribute.probability.push_back(links.chance(k, cluster));
        }
    }
    return config;
}

HcnConfig RecordingFit::config() const
{
    HcnConfig config = configOfPeople();
    const std::vector<Attribute>& own = fitted.people.attributes;
    std::vector<std::optional<std::size_t>> parentOf(own.size());
    for (std::size_t k = 0; k < own.size(); ++k) {
        for (std::size_t mostClusters = 1, other = 0; other < own.size(); ++other) {
            if (other != k && own[other].values.size() > mostClusters
                && liesWithin(own[k], own[other])) {
                mostClusters = own[other].values.size();
                parentOf[k] = other;
                config.attributes[k].within = own[other].name;
            }
        }
    }
    std::vector<std::vector<std::uint32_t>> placeOf(own.size());
    for (const std::size_t k : config.parentsFirst()) {
        std::vector<std::uint32_t> order = indices(own[k].values.size());
        std::vector<std::uint32_t> parentPlace(order.size());
        if (const auto parent = parentOf[k]) {
            for (const auto [inner, outer] :
                 std::views::zip(own[k].valueOf, own[*parent].valueOf)) {
                parentPlace[inner] = placeOf[*parent][outer];
            }
        }
        std::ranges::stable_sort(order, {},
                                 [&](std::uint32_t cluster) { return parentPlace[cluster]; });
        placeOf[k].resize(order.size());
        for (std::uint32_t place = 0; place < order.size(); ++place) {
            placeOf[k][order[place]] = place;
        }
        HcnAttribute& attribute = config.attributes[k];
        attribute.clusters = picked(attribute.clusters, order);
        attribute.names = picked(attribute.names, order);
        if (hasOwnChances) {
            attribute.probability = picked(attribute.probability, order);
        }
    }
    return config;
}

std::optional<HeldOutGain> heldOutGain(const ContactNetwork& recording, const RecordingFit& fit,
                                       const Progress& progress)
{
    const std::size_t days = recording.index<DailyContacts>().days.size() / 2;
    if (days == 0) {
        return std::nullopt;
    }
    Observed seen = observe(recording, fit.fitted.people, 0, 2, days);
    Observed unseen = observe(recording, fit.fitted.people, 1, 2, days);
    const auto linkLoss = [&] {
        return LinkFit(seen.network, fit.hasOwnChances, progress.cancelOnly())
            .lossOn(unseen.network);
    };
    const double links = linkLoss();
    const double times =
        squaredError(fitTimes(seen.network, seen.minutesADay, progress).predict(unseen.network),
                     unseen.minutesADay);
    const double plainTimes =
        squaredError(std::vector(unseen.minutesADay.size(), momentsOf(seen.minutesADay).mean),
                     unseen.minutesADay);
    // The last attribute is the one that everybody shares.
    for (LayeredGraph* const network : {&seen.network, &unseen.network}) {
        network->people.attributes = {fit.fitted.people.attributes.back()};
        network->shareLayers();
    }
    const double plainLinks = linkLoss();
    return HeldOutGain{days, shareRemoved(links, plainLinks), shareRemoved(times, plainTimes)};
}

} // namespace contactscope
