#include "core/import/rows/seen_people.h"

#include "core/import/layout/cell_marks.h"
#include "core/import/layout/table_sample.h"

namespace contactscope {

void StatedValues::add(std::string_view value, std::uint64_t rows)
{
    if (value == m_first) {
        m_firstRows += value.empty() ? 0 : rows;
    } else if (value.empty() || isMissingMark(value)) {
        return;
    } else if (m_first.empty()) {
        m_first = value;
        m_firstRows = rows;
    } else {
        m_others[std::string(value)] += rows;
    }
}

std::vector<std::pair<std::string, std::uint64_t>> StatedValues::ranked() const
{
    std::map<std::string, std::uint64_t> rowsOf;
    if (!m_first.empty()) {
        rowsOf[withPlainDigits(m_first)] = m_firstRows;
    }
    for (const auto& [value, rows] : m_others) {
        rowsOf[withPlainDigits(value)] += rows;
    }
    std::vector<std::pair<std::string, std::uint64_t>> all(rowsOf.begin(), rowsOf.end());
    std::ranges::stable_sort(all, std::greater{}, [](const auto& entry) { return entry.second; });
    return all;
}

PersonId SeenPeople::meaningOf(std::string_view cell, std::size_t side)
{
    const std::string_view bare = withoutFormulaGuard(cell);
    const std::string label =
        m_wholeNumbers || bare.starts_with("\xef\xbc") ? withPlainDigits(bare) : std::string(bare);
    if (isMissingMark(cell) || std::ranges::contains(m_missing, label)) {
        return nobody;
    }
    return m_labels.idOf(m_kinds.empty() ? label : m_kinds[side] + " " + label);
}

} // namespace contactscope
