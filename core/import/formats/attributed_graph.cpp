#include "core/import/formats/attributed_graph.h"

#include "core/base/text.h"
#include "core/import/layout/column_names.h"
#include "core/import/roster.h"

#include "core/files/files.h"
#include <format>

namespace contactscope {

LayeredGraph attributedGraphFrom(SmallTable edgeList, const SmallTable& roster,
                                 std::vector<std::string>& warnings)
{
    std::vector<TextRow>& rows = edgeList.rows;
    const std::string edgePath = withoutFolder(edgeList.file.path);
    const std::vector<TwinColumns> twins = twinColumns(rows[0].cells);
    // "1 2" and "a b" would pass for headers, so one must also name nobody in the rows below.
    const auto named = std::ranges::find_if(twins, [&](const TwinColumns& pair) {
        const std::string_view word = rows[0].cell(pair.first);
        const auto mentions = [&](const TextRow& row) {
            return row.cell(pair.first) == word || row.cell(pair.second) == word;
        };
        return namesPerson(pair.stem) && !isDigit(word[0])
               && (word.size() > 1 || rows.back().cell(pair.first).find_first_of("0123456789") == 0)
               && std::none_of(rows.begin() + 1, rows.end(), mentions);
    });
    const TwinColumns ends = named == twins.end() ? TwinColumns{0, 1, ""} : *named;
    rows.erase(rows.begin(), rows.begin() + (named == twins.end() ? 0 : 1));
    for (const TextRow& row : rows) {
        if (row.cell(ends.first).empty() || row.cell(ends.second).empty()) {
            throw InputError(
                std::format("{}:{}: expected two people.", printable(edgePath), row.line));
        }
    }
    if (rows.empty()) {
        throw InputError(printable(edgePath) + ": there is a header, but no edges.");
    }
    LayeredGraph network;
    std::vector<std::string>& labels = network.people.labels;
    for (const TextRow& row : rows) {
        labels.insert(labels.end(), {row.cells[ends.first], row.cells[ends.second]});
    }
    std::ranges::sort(labels, labelBefore);
    labels.erase(std::ranges::unique(labels).begin(), labels.end());
    for (const Note& note :
         applyRoster(rosterFrom(roster, network.people), network.people).notes()) {
        warnings.push_back(note.text);
    }

    std::vector<Pair>& edges = network.graph.edges;
    network.graph.people = labels.size();
    for (const TextRow& row : rows) {
        const Pair edge = Pair{*network.people.find(row.cell(ends.first)),
                               *network.people.find(row.cell(ends.second))}
                              .ascending();
        if (edge.source != edge.target) {
            edges.push_back(edge);
        }
    }
    sortDistinctPairs(edges);
    if (edges.size() < rows.size()) {
        warnings.push_back(std::format("Of {} in the edge list, {} were repeats or loops.",
                                       counted(rows.size(), "row"), rows.size() - edges.size()));
    }
    return network;
}

} // namespace contactscope
