#pragma once

#include "core/import/layout/table_sample.h"

#include <optional>

namespace contactscope {

struct ContactColumns {
    std::optional<std::size_t> time;
    std::optional<std::size_t> source;
    std::optional<std::size_t> target;

    [[nodiscard]] bool complete() const { return time && source && target; }
    friend bool operator==(const ContactColumns&, const ContactColumns&) = default;
};

struct ColumnGuess {
    /// Incomplete if no column can be the time.
    ContactColumns best;
    /// Another reading that fits nearly as well.
    std::optional<ContactColumns> rival;
};

/// Fills in what `known` leaves open from the contents: the two columns of people draw on one
/// set of labels, and times tend to be ordered, evenly stepped, or dates.
[[nodiscard]] ColumnGuess guessColumns(const TableSample& sample, const ContactColumns& known,
                                       std::optional<std::size_t> excluded);

/// The share of two columns' distinct values that they have in common.
[[nodiscard]] double overlap(const ColumnProfile& left, const ColumnProfile& right);

/// Whether it just counts the rows.
[[nodiscard]] bool isRowNumber(const ColumnProfile& column);

} // namespace contactscope
