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
    summary.append_range(other.summary);
    tables.append_range(other.tables);
    figures.append_range(other.figures);
    warnings.append_range(other.warnings);
    provenance.settings.insert(other.provenance.settings.begin(), other.provenance.settings.end());
}

} // namespace contactscope
