#include "core/analyses/common.h"
#include "core/analyses/registry.h"
#include "core/base/text.h"
#include "core/markov/order_test.h"

#include <fmt/format.h>

namespace contactscope {
namespace {

ParamSpec networkOrderParam()
{
    return {.key = "order",
            .label = "Order k of G(k)",
            .help = "The order of the higher-order network whose transitions are listed",
            .kind = ParamKind::Integer,
            .initial = "2",
            .least = 1,
            .most = highestOrder};
}

ParamSpec linkLimitParam()
{
    return {.key = "max-links",
            .label = "Most links listed",
            .help = "Of a larger network, only the links that carry the most memory are listed",
            .kind = ParamKind::Integer,
            .initial = "1000000",
            .least = 1,
            .most = 400'000'000};
}

/// What the fit finds after one first person. Each has a list of its own, so threads never meet.
struct Outgoing {
    std::vector<std::pair<PersonId, double>> firstOrder;
    /// order + 1 people for each link.
    std::vector<PersonId> people;
    std::vector<std::pair<double, double>> countAndProbability;
};

struct Link {
    const PersonId* people;
    double count;
    double probability;
    double firstOrder;
    /// Its part in the log-likelihood that the higher order gains.
    double gain;
};

std::vector<Link> linksOf(std::vector<Outgoing>& outgoing, std::size_t order,
                          const Progress& progress)
{
    for (Outgoing& from : outgoing) {
        std::ranges::sort(from.firstOrder);
    }
    std::vector<Link> links;
    for (const Outgoing& from : outgoing) {
        for (std::size_t i = 0; i < from.countAndProbability.size(); ++i) {
            const PersonId* const people = &from.people[i * (order + 1)];
            const auto [count, probability] = from.countAndProbability[i];
            const double firstOrder =
                std::ranges::lower_bound(outgoing[people[order - 1]].firstOrder,
                                         std::pair{people[order], 0.0})
                    ->second;
            links.push_back({people, count, probability, firstOrder,
                             count * std::log(probability / firstOrder)});
        }
        progress.checkpoint();
    }
    return links;
}

Report transitionsReport(const Context& context)
{
    const ChosenDelta delta(context);
    const std::size_t order = *networkOrderParam().integer(context.params);
    std::vector<Outgoing> outgoing(context.network.personCount());
    const auto collect = [&](std::span<const PersonId> people, double count, double historyCount) {
        Outgoing& from = outgoing[people[0]];
        if (people.size() == 2) {
            from.firstOrder.emplace_back(people[1], count / historyCount);
        }
        if (people.size() == order + 1) {
            from.people.insert(from.people.end(), people.begin(), people.end());
            from.countAndProbability.emplace_back(count, count / historyCount);
        }
    };
    const std::vector<OrderFit> fits =
        fitOrders(context.network, delta.value, order, context.progress.slice(0, 0.6), collect);
    const Progress listing = context.progress.slice(0.6, 1);
    std::vector<Link> links = linksOf(outgoing, order, listing);
    const std::size_t rows = std::min(links.size(), *linkLimitParam().integer(context.params));
    Pacer pacer(listing, 24 * rows);
    const auto before = [&](const Link& a, const Link& b) {
        pacer.advance();
        if (a.gain != b.gain || a.count != b.count) {
            return std::pair{a.gain, a.count} > std::pair{b.gain, b.count};
        }
        return std::ranges::lexicographical_compare(std::span(a.people, order + 1),
                                                    std::span(b.people, order + 1));
    };
    const auto listedEnd = links.begin() + static_cast<std::ptrdiff_t>(rows);
    std::nth_element(links.begin(), listedEnd, links.end(), before);
    std::sort(links.begin(), listedEnd, before);

    const auto& labels = context.network.people().labels;
    const auto sequence = [&](const PersonId* people) {
        std::string text = labels[people[0]];
        for (std::size_t i = 1; i < order; ++i) {
            text.append(" → ").append(labels[people[i]]);
        }
        pacer.advance();
        return text;
    };
    const auto column = [&](const char* key, const char* label, Unit unit, double Link::* member) {
        return Column(key, label, unit, tabulate(rows, [&](auto i) { return links[i].*member; }));
    };
    Report report;
    const std::uint64_t nodes =
        order == 1 ? context.network.personCount() : fits[order - 2].transitions;
    report.headline = fmt::format("At {}, G({}) has {} and {}.", delta.label, order,
                                  counted(nodes, "node"), counted(links.size(), "link"));
    report.summary = {countFact("nodes", fmt::format("Nodes of G({})", order), nodes),
                      countFact("links", fmt::format("Links of G({})", order), links.size())};
    delta.record(context.network, report);
    if (rows < links.size()) {
        report.warnings.push_back(fmt::format("Of the {} of G({}), the {} that carry the most "
                                              "memory are listed. Raise max-links for more.",
                                              counted(links.size(), "link"), order,
                                              describeCount(static_cast<double>(rows))));
    }
    report.tables.push_back(
        {"transitions",
         fmt::format("Transitions of G({}), as a weighted edge list", order),
         {{"source", "From", tabulateText(rows, [&](auto i) { return sequence(links[i].people); })},
          {"target", "To",
           tabulateText(rows, [&](auto i) { return sequence(links[i].people + 1); })},
          column("weight", "Paths", Unit::Count, &Link::count),
          column("probability", "Observed P", Unit::Number, &Link::probability),
          column("first_order", "First-order P", Unit::Number, &Link::firstOrder),
          column("gain", "Log-likelihood gained", Unit::Number, &Link::gain)}});
    return report;
}

} // namespace

Analysis transitionsAnalysis()
{
    return {"transitions",
            "Higher-order network",
            "The links of G(k), with their observed and first-order probabilities",
            {deltaParam(), networkOrderParam(), linkLimitParam()},
            perDataset(transitionsReport)};
}

} // namespace contactscope
