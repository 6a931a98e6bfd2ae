#pragma once

#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/time/clock.h"

namespace contactscope {

/// What a number means, and so how it is shown to people. Files get the bare number.
enum class Unit { Count, Number, Seconds, Share, Percent, YesNo };

/// No value: null in JSON, an empty field in CSV.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

[[nodiscard]] std::string describeValue(double value, Unit unit);

using Numbers = std::shared_ptr<const std::vector<double>>;

/// A column's texts. Where they recur, as people's labels do, each can be held once.
class Texts {
public:
    explicit Texts(std::vector<std::string> cells) : m_values(std::move(cells)) {}
    /// Row r is values[picks[r]].
    Texts(std::vector<std::string> values, std::vector<std::uint32_t> picks)
        : m_values(std::move(values)), m_picks(std::move(picks))
    {
    }

    [[nodiscard]] std::size_t size() const { return m_picks ? m_picks->size() : m_values.size(); }
    [[nodiscard]] const std::string& operator[](std::size_t row) const
    {
        return m_values[m_picks ? (*m_picks)[row] : row];
    }

private:
    std::vector<std::string> m_values;
    std::optional<std::vector<std::uint32_t>> m_picks;
};

/// Numbers or texts. Copies share the data.
struct Column {
    Column(std::string columnKey, std::string columnLabel, Unit columnUnit,
           std::vector<double> values);
    Column(std::string columnKey, std::string columnLabel, std::vector<std::string> values);
    Column(std::string columnKey, std::string columnLabel, std::vector<std::string> values,
           std::vector<std::uint32_t> picks);

    std::string key;
    std::string label;
    Unit unit = Unit::Number;
    Numbers numbers;
    std::shared_ptr<const Texts> texts;
    /// With one, the numbers are elapsed seconds, and are always written as times on this clock.
    std::shared_ptr<const Clock> clock;

    /// The same seconds, written as clock times. The key "time" becomes "clock", and any other gets
    /// "_clock" added.
    [[nodiscard]] Column onClock(const Clock& itsClock) const;
    /// Whether files get the cells as text, and that text.
    [[nodiscard]] bool isText() const { return texts || clock; }
    [[nodiscard]] std::string textAt(std::size_t row) const;

    [[nodiscard]] std::size_t size() const { return numbers ? numbers->size() : texts->size(); }
    /// A cell for people to read. Times keep all their digits, so that rows can be told apart.
    [[nodiscard]] std::string shown(std::size_t row) const;
    /// The label, with the unit if the cells lack it.
    [[nodiscard]] std::string heading() const;
    /// The rows by value, with texts in label order and missing values last. Stable.
    [[nodiscard]] std::vector<std::uint32_t> sortedRows(bool descending,
                                                        const Progress& progress = {}) const;
};

struct Table {
    std::string key;
    std::string title;
    std::vector<Column> columns;

    [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }
    /// Throws std::out_of_range if there is none.
    [[nodiscard]] const Column& operator[](const std::string& columnKey) const;
    [[nodiscard]] Table withRows(const std::vector<std::uint32_t>& chosen) const;
};

/// `valueOf(i)` for each i below `count`.
template <typename ValueOf>
[[nodiscard]] std::vector<double> tabulate(std::size_t count, const ValueOf& valueOf)
{
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<double>(valueOf(i));
    }
    return values;
}

template <typename TextOf>
[[nodiscard]] std::vector<std::string> tabulateText(std::size_t count, const TextOf& textOf)
{
    std::vector<std::string> texts(count);
    for (std::size_t i = 0; i < count; ++i) {
        texts[i] = textOf(i);
    }
    return texts;
}

} // namespace contactscope
