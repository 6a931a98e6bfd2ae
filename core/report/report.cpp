#include "core/report/report.h"

#include <algorithm>
#include <stdexcept>

namespace contactscope {
namespace {

template <typename Item>
const Item& withKey(const std::vector<Item>& items, const std::string& key)
{
    const auto found = std::ranges::find(items, key, &Item::key);
    if (found == items.end()) {
        throw std::out_of_range("The report has nothing called " + key + ".");
    }
    return *found;
}

} // namespace

const Fact& Report::fact(const std::string& key) const
{
    return withKey(summary, key);
}

const Table& Report::table(const std::string& key) const
{
    return withKey(tables, key);
}

void Report::append(const Report& other)
{
    summary.insert(summary.end(), other.summary.begin(), other.summary.end());
    tables.insert(tables.end(), other.tables.begin(), other.tables.end());
    figures.insert(figures.end(), other.figures.begin(), other.figures.end());
    warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
    provenance.settings.insert(other.provenance.settings.begin(), other.provenance.settings.end());
}

} // namespace contactscope
