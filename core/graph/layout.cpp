#include "core/graph/layout.h"

#include "core/base/statistics.h"
#include <cmath>
#include <map>
#include <numbers>
#include <ranges>

namespace contactscope {
namespace {

/// The i-th seed of a sunflower: points of even density that fill a disc of radius √(i + 1).
Point sunflower(std::size_t i)
{
    constexpr double goldenAngle = 2.399963229728653;
    const auto index = static_cast<double>(i);
    return {std::sqrt(index + 0.5) * std::cos(goldenAngle * index),
            std::sqrt(index + 0.5) * std::sin(goldenAngle * index)};
}

/// Scales the points, keeping their shape, into the middle of a square.
void fitInto(std::vector<Point>& points, Point corner, double side)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    const double scale = side / std::max({right.x - left.x, bottom.y - top.y, 1e-9});
    for (Point& point : points) {
        point = {corner.x + side / 2 + (point.x - (left.x + right.x) / 2) * scale,
                 corner.y + side / 2 + (point.y - (top.y + bottom.y) / 2) * scale};
    }
}

/// A few people who are flung far out would leave the rest a knot in the middle.
void pullInOutliers(std::vector<Point>& points)
{
    const auto quantile = [&](const auto& valueOf, double share) {
        auto values = points | std::views::transform(valueOf) | std::ranges::to<std::vector>();
        std::ranges::sort(values);
        return quantileOf(values, share);
    };
    const Point centre{quantile(&Point::x, 0.5), quantile(&Point::y, 0.5)};
    const auto distanceOf = [&](Point point) {
        return std::hypot(point.x - centre.x, point.y - centre.y);
    };
    const double edge = quantile(distanceOf, 0.85);
    for (Point& point : points) {
        if (const double beyond = distanceOf(point) - edge; beyond > 0 && edge > 0) {
            const double factor = (edge + beyond / (1 + beyond / (0.3 * edge))) / (edge + beyond);
            point = {centre.x + factor * (point.x - centre.x),
                     centre.y + factor * (point.y - centre.y)};
        }
    }
}

std::vector<Point> layOutComponent(const Graph& part, const Partition& groups,
                                   const Progress& progress)
{
    std::map<std::uint32_t, std::vector<PersonId>> members;
    for (PersonId person = 0; person < part.people; ++person) {
        members[groups[person]].push_back(person);
    }
    const double spacing =
        1.3 * std::sqrt(static_cast<double>(part.people) / static_cast<double>(members.size()));
    std::vector<Point> points(part.people);
    std::size_t groupsPlaced = 0;
    for (const auto& [group, people] : members) {
        const Point centre = sunflower(groupsPlaced++);
        for (std::size_t i = 0; i < people.size(); ++i) {
            points[people[i]] = {0.4 * (spacing * centre.x + 0.8 * sunflower(i).x),
                                 0.4 * (spacing * centre.y + 0.8 * sunflower(i).y)};
        }
    }
    if (part.people > 2) {
        // With full-strength springs, a dense graph would collapse into a knot.
        const double degree =
            2 * static_cast<double>(part.edges.size()) / static_cast<double>(part.people);
        std::vector<double> springs;
        springs.reserve(part.edges.size());
        for (const auto [i, j] : part.edges) {
            const double length =
                part.people > 500 ? std::sqrt(static_cast<double>(part.people)) : 1;
            springs.push_back((groups[i] == groups[j] ? 3 : 1 / length)
                              / (degree * std::sqrt(length)));
        }
        // In a crowd, no eye could tell what further rounds improve.
        const std::size_t rounds =
            part.people > 100 ? std::clamp(1'600'000 / part.people, 8UZ, 40UZ) : 200;
        relaxLayout(part, springs, points, static_cast<int>(rounds), progress);
        pullInOutliers(points);
    }
    return points;
}

} // namespace

std::vector<Point> forceLayout(const Graph& graph, const Partition& groups,
                               const Progress& progress)
{
    Partition componentOf = connectedComponents(graph.people, graph.edges, progress.cancelOnly());
    const std::size_t count = renumberBySize(componentOf);
    const Groups<PersonId> members = membersByGroup(componentOf, count);
    std::vector<Graph> parts(count);
    std::vector<PersonId> local(graph.people);
    for (PersonId person = 0; person < graph.people; ++person) {
        local[person] = static_cast<PersonId>(parts[componentOf[person]].people++);
    }
    for (const auto [i, j] : graph.edges) {
        parts[componentOf[i]].edges.push_back({local[i], local[j]});
    }
    const auto sideOf = [](const Graph& part) {
        return std::sqrt(static_cast<double>(part.people));
    };
    const double rowWidth = 1.1 * sideOf(graph);
    std::vector<Point> points(graph.people);
    Point corner;
    double rowHeight = 0;
    for (std::size_t c = 0; c < count; ++c) {
        Partition ownGroups;
        for (const PersonId person : members[c]) {
            ownGroups.push_back(groups.empty() ? 0 : groups[person]);
        }
        std::vector<Point> own = layOutComponent(parts[c], ownGroups, progress.part(c, count));
        const double side = sideOf(parts[c]);
        if (corner.x > 0 && corner.x + side > rowWidth) {
            corner = {0, corner.y + std::exchange(rowHeight, 0)};
        }
        fitInto(own, {corner.x + 0.08 * side, corner.y + 0.08 * side}, 0.84 * side);
        corner.x += side;
        rowHeight = std::max(rowHeight, side);
        for (const PersonId person : members[c]) {
            points[person] = own[local[person]];
        }
    }
    fitInto(points, {}, 1);
    return points;
}

std::vector<Point> groupLayout(const Partition& groups, const std::vector<double>& weights)
{
    std::vector<PersonId> order = indices(groups.size());
    std::ranges::stable_sort(order, std::greater{},
                             [&](PersonId person) { return weights[person]; });
    const auto members = groupBy(
        order.size(), std::ranges::max(groups) + 1, [&](std::size_t i) { return groups[order[i]]; },
        [&](std::size_t i) { return order[i]; });
    const auto count = static_cast<double>(members.size());
    double widest = 0;
    for (std::size_t group = 0; group < members.size(); ++group) {
        widest = std::max(widest, std::sqrt(static_cast<double>(members[group].size())));
    }
    std::vector<Point> points(groups.size());
    for (std::size_t group = 0; group < members.size(); ++group) {
        // On a ring no group hides the edges between two others, but many would leave it hollow.
        const double angle = 2 * std::numbers::pi * static_cast<double>(group) / count;
        const double ring = 1.25 / std::sin(std::numbers::pi / std::max(count, 2.0));
        const Point centre = count <= 16
                                 ? Point{ring * std::sin(angle), -ring * std::cos(angle)}
                                 : Point{1.5 * sunflower(group).x, 1.5 * sunflower(group).y};
        for (const auto [i, person] : members[group] | std::views::enumerate) {
            points[person] = {widest * centre.x + sunflower(i).x,
                              widest * centre.y + sunflower(i).y};
        }
    }
    fitInto(points, {}, 1);
    return points;
}

} // namespace contactscope
