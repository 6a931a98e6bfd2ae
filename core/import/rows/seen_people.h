#pragma once

#include "core/base/label_table.h"
#include "core/contacts/people.h"
#include <map>

namespace contactscope {

/// What the rows say of one person's attribute, and how often.
class StatedValues {
public:
    void add(std::string_view value, std::uint64_t rows = 1);
    /// The commonest first, and equally common ones in text order. 2.0 counts as 2.
    [[nodiscard]] std::vector<std::pair<std::string, std::uint64_t>> ranked() const;

private:
    /// Nearly always the only one, so it is kept apart, where it is quick to compare.
    std::string m_first;
    std::uint64_t m_firstRows = 0;
    std::map<std::string, std::uint64_t> m_others;
};

/// The people that one thread has met in a table.
class SeenPeople {
public:
    static constexpr PersonId nobody = UINT32_MAX;

    /// See TableLayout::wholeNumberLabels.
    explicit SeenPeople(bool wholeNumbers) : m_wholeNumbers(wholeNumbers) {}

    /// Whom a cell names, or `nobody` if it is empty or marks a missing value.
    [[nodiscard]] PersonId personIn(std::string_view cell)
    {
        if (cell.empty()) {
            return nobody;
        }
        const PersonId spelling = m_spellings.idOf(cell);
        return spelling < m_meanings.size() ? m_meanings[spelling] : learn(cell);
    }

    /// Frees what only personIn() needs.
    void finish()
    {
        m_spellings = {};
        m_meanings = std::vector<PersonId>{};
    }

    /// By id.
    [[nodiscard]] const std::vector<std::string>& labels() const { return m_labels.labels(); }

    /// For each person, one for each of the layout's attributes.
    std::vector<StatedValues> values;

private:
    /// Each spelling is examined once, so that a row costs one look-up.
    PersonId learn(std::string_view cell);

    bool m_wholeNumbers;
    LabelTable m_labels;
    LabelTable m_spellings;
    std::vector<PersonId> m_meanings;
};

} // namespace contactscope
