#include "core/analyses/people_pictures.h"

#include "core/base/text.h"

#include "core/graph/ranked_edge.h"
#include <format>
#include <ranges>

namespace contactscope {

PeopleAxis::PeopleAxis(const People& people, const std::optional<Attribute>& banded)
    : rowOf(people.size()), peopleIn(std::min(people.size(), mostRows))
{
    std::vector<PersonId> order = indices(people.size());
    const auto sortBy = [&](const Attribute& attribute) {
        std::ranges::stable_sort(order, {},
                                 [&](PersonId person) { return attribute.valueOf[person]; });
    };
    std::ranges::for_each(people.attributes | std::views::reverse, sortBy);

    if (banded) {
        sortBy(*banded);
    }
    const double perPerson = static_cast<double>(rows()) / static_cast<double>(people.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        const PersonId person = order[place];
        rowOf[person] = static_cast<std::uint32_t>(place * rows() / order.size());
        if (peopleIn[rowOf[person]]++ == 0) {
            m_names.push_back(people.labels[person]);
        }
        if (banded && banded->values.size() <= 40) {
            if (place == 0 || banded->valueOf[person] != banded->valueOf[order[place - 1]]) {
                m_bands.push_back({banded->textOf(person), static_cast<double>(place) * perPerson});
            }
            m_bands.back().to = static_cast<double>(place + 1) * perPerson;
        }
    }
    for (std::size_t row = 0; row < rows(); ++row) {
        m_names[row] += peopleIn[row] > 1 ? std::format(" and {:.0f} more", peopleIn[row] - 1) : "";
    }
    m_note = "sorted by " + (banded ? banded->name : "label");
    if (rows() < people.size()) {
        m_note +=
            std::format("\nmeans over blocks of about {} people", describeNumber(1 / perPerson, 2));
    }
}

HeatMap PeopleAxis::heatMap(std::vector<double> cells, std::string rowLabel,
                            std::string columnLabel, Axis scale) const
{
    HeatMap map{share(std::move(cells)), m_names,         m_bands, std::move(rowLabel),
                std::move(columnLabel),  std::move(scale)};
    map.rowsArePeople = rows() == rowOf.size();
    return map;
}

HeatMap numberedMatrix(std::vector<double> cells, const std::vector<std::string>& names,
                       std::string rowLabel, std::string columnLabel, Axis scale)
{
    HeatMap map{share(std::move(cells)), names,           {}, std::move(rowLabel),
                std::move(columnLabel),  std::move(scale)};
    for (std::size_t row = 0; row < names.size(); ++row) {
        map.bands.push_back({names[row], static_cast<double>(row), static_cast<double>(row + 1)});
    }
    map.numbered = true;
    return map;
}

Table cellTable(const HeatMap& map, const std::string& key, const std::string& title)
{
    std::vector<std::uint32_t> cells = indices(map.cells->size());
    std::erase_if(cells, [&](std::uint32_t cell) { return std::isnan((*map.cells)[cell]); });
    const auto side = static_cast<std::uint32_t>(map.names.size());
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> columns;
    for (const std::uint32_t cell : cells) {
        rows.push_back(cell / side);
        columns.push_back(cell % side);
    }
    return {key,
            title,
            {{"row", map.rowLabel, map.names, std::move(rows)},
             {"column", (map.columnLabel == map.rowLabel ? "With " : "") + map.columnLabel,
              map.names, std::move(columns)},
             {"value", map.scale.label, map.scale.unit,
              tabulate(cells.size(), [&](auto i) { return (*map.cells)[cells[i]]; })}}};
}

std::vector<Column> personColumns(const People& people)
{
    std::vector<Column> columns{{"person", "Person", people.labels}};
    for (const Attribute& attribute : people.attributes) {
        // Prefixed, so that no attribute can take the key of a computed column.
        columns.emplace_back(isOneOf(attribute.name, "class group") ? attribute.name
                                                                    : "attribute_" + attribute.name,
                             attribute.name, tabulateText(people.size(), [&](auto i) {
                                 return attribute.textOf(static_cast<PersonId>(i));
                             }));
    }
    return columns;
}

Column groupColumn(const Grouping& groups, std::span<const PersonId> people)
{
    return {"group", groups.name, groups.names, picked(groups.groupOf, people)};
}

std::vector<Column> groupSizeColumns(const Grouping& groups)
{
    return {{"group", groups.name, groups.names},
            {"people", "People", Unit::Count, {groups.sizes.begin(), groups.sizes.end()}}};
}

std::vector<std::uint32_t> largestGroups(const Grouping& groups, std::size_t most)
{
    std::vector<std::uint32_t> largest = indices(groups.count());
    std::ranges::stable_sort(largest, std::greater{},
                             [&](std::uint32_t group) { return groups.sizes[group]; });
    largest.resize(std::min(most, largest.size()));
    std::ranges::sort(largest);
    return largest;
}

std::string largestGroupsNote(const Grouping& groups, std::size_t shown)
{
    return shown < groups.count()
               ? std::format("the {} largest of {}", shown, counted(groups.count(), "group"))
               : "";
}

std::vector<Column> pairColumns(const People& people, const std::vector<Pair>& pairs)
{
    const auto ends = [&](PersonId Pair::* end) {
        return pairs | std::views::transform(end) | std::ranges::to<std::vector>();
    };
    return {{"source", "From", people.labels, ends(&Pair::source)},
            {"target", "To", people.labels, ends(&Pair::target)}};
}

void colourByAttribute(NetworkDrawing& drawing, const Attribute& attribute)
{
    drawing.groups = share(attribute.valueOf);
    drawing.groupNames = attribute.values;
}

std::string setEdges(NetworkDrawing& drawing, const std::vector<Pair>& edges,
                     const std::vector<double>& widths, const std::vector<double>& targetWidths)
{
    constexpr std::size_t mostDrawn = 60'000;
    std::vector<RankedEdge> strongest;
    RankedEdge bar;
    const auto dropWeakest = [&] {
        std::ranges::nth_element(strongest, strongest.begin() + mostDrawn, std::greater{});
        bar = strongest[mostDrawn];
        strongest.resize(mostDrawn);
    };
    for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        if (const auto own = RankedEdge::of(edge, widths[edge]); own > bar) {
            strongest.push_back(own);
            if (strongest.size() == 3 * mostDrawn) {
                dropWeakest();
            }
        }
    }
    if (strongest.size() > mostDrawn) {
        dropWeakest();
    }
    const std::vector<std::uint32_t> kept(std::from_range,
                                          strongest | std::views::transform(&RankedEdge::edge));

    drawing.edges = share(picked(edges, kept));
    drawing.widths = share(picked(widths, kept));
    drawing.targetWidths = targetWidths.empty() ? nullptr : share(picked(targetWidths, kept));
    const auto present = std::ranges::count_if(widths, [](double width) { return width > 0; });
    return std::cmp_greater(present, mostDrawn)
               ? std::format("the {} strongest of {}", describeCount(mostDrawn),
                             counted(present, "edge"))
               : "";
}

} // namespace contactscope
