#pragma once

#include "core/contacts/groups.h"
#include "core/report/pictures.h"

/// What the pictures of the HCN and of contact data have in common.
namespace contactscope {

/// The rows of a matrix of people: sorted by their attributes, and pooled if there are too many.
struct PeopleAxis {
    static constexpr std::size_t mostRows = 400;

    /// `banded` sorts first, and names the bands.
    PeopleAxis(const People& people, const std::optional<Attribute>& banded);

    [[nodiscard]] std::size_t rows() const { return peopleIn.size(); }
    [[nodiscard]] std::size_t cellOf(PersonId row, PersonId column) const
    {
        return rowOf[row] * rows() + rowOf[column];
    }
    /// How they were sorted and pooled, for the subtitle.
    [[nodiscard]] const std::string& note() const { return m_note; }
    [[nodiscard]] HeatMap heatMap(std::vector<double> cells, std::string rowLabel,
                                  std::string columnLabel, Axis scale) const;

    std::vector<std::uint32_t> rowOf;
    std::vector<double> peopleIn;

private:
    std::vector<std::string> m_names;
    std::vector<Band> m_bands;
    std::string m_note;
};

/// A square matrix with a name for each row, and numbers in its cells.
[[nodiscard]] HeatMap numberedMatrix(std::vector<double> cells,
                                     const std::vector<std::string>& names, std::string rowLabel,
                                     std::string columnLabel, Axis scale);

/// A heat map's filled cells, one in each row.
[[nodiscard]] Table cellTable(const HeatMap& map, const std::string& key, const std::string& title);

/// The label and attribute columns of a table with one row for each person.
[[nodiscard]] std::vector<Column> personColumns(const People& people);

/// Each of these people's group, as a column "group".
[[nodiscard]] Column groupColumn(const Grouping& groups, std::span<const PersonId> people);

/// The name and size columns of a table with one row for each group.
[[nodiscard]] std::vector<Column> groupSizeColumns(const Grouping& groups);

/// At most `most` groups, the largest ones, in their own order.
[[nodiscard]] std::vector<std::uint32_t> largestGroups(const Grouping& groups, std::size_t most);
/// "the 12 largest of 40 groups", or nothing if those are all.
[[nodiscard]] std::string largestGroupsNote(const Grouping& groups, std::size_t shown);

/// The two ends of each pair, by label.
[[nodiscard]] std::vector<Column> pairColumns(const People& people, const std::vector<Pair>& pairs);

void colourByAttribute(NetworkDrawing& drawing, const Attribute& attribute);

/// Sets the edges with a positive width. Of more than can be drawn it keeps the widest, and returns
/// a note that says so.
std::string setEdges(NetworkDrawing& drawing, const std::vector<Pair>& edges,
                     const std::vector<double>& widths,
                     const std::vector<double>& targetWidths = {});

} // namespace contactscope
