#include "core/import/rows/people_numbering.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <format>
#include <map>

namespace contactscope {
namespace {

Attribute settleAttribute(const std::string& name, const std::vector<StatedValues>& stated,
                          const People& people, std::vector<std::string>& warnings)
{
    const auto isDisputed = [](const StatedValues& own) { return own.least != own.greatest; };
    if (const auto first = std::ranges::find_if(stated, isDisputed); first != stated.end()) {
        warnings.push_back(std::format(
            "The rows disagree on {} for {}: {} is {} and {}. The first in text order was kept.",
            inQuotes(name), counted(std::ranges::count_if(stated, isDisputed), "person", "people"),
            inQuotes(people.labels[first - stated.begin()]), inQuotes(first->least),
            inQuotes(first->greatest)));
    }
    std::vector<std::string> texts(stated.size());
    std::ranges::transform(stated, texts.begin(), &StatedValues::least);
    return Attribute::fromTexts(name, texts);
}

} // namespace

People numberPeople(const std::string& name, const std::vector<TableRows>& tables,
                    const std::vector<PlacedBatch>& batches, std::vector<std::string>& warnings,
                    const Progress& progress)
{
    struct Renumbering {
        const TableLayout* layout = nullptr;
        std::vector<PersonId> ids;
    };
    constexpr PersonId absent = UINT32_MAX;
    std::map<const SeenPeople*, Renumbering> renumberings;
    for (const auto [batch, table] : batches) {
        Renumbering& renumbering = renumberings[batch->people.get()];
        renumbering.layout = &tables[table].layout;
        renumbering.ids.resize(batch->people->labels.labels().size(), absent);
        for (const Pair pair : batch->pairs) {
            renumbering.ids[pair.source] = renumbering.ids[pair.target] = 0;
        }
    }
    LabelTable everyone;
    for (auto& [seen, renumbering] : renumberings) {
        for (std::size_t id = 0; id < renumbering.ids.size(); ++id) {
            if (renumbering.ids[id] != absent) {
                renumbering.ids[id] = everyone.idOf(seen->labels.labels()[id]);
            }
        }
        progress.checkpoint();
    }
    requirePeopleWithinLimit(name, everyone.labels().size());
    std::vector<PersonId> order = indices(everyone.labels().size());
    boost::sort::pdqsort(order.begin(), order.end(), [&](PersonId left, PersonId right) {
        return labelBefore(everyone.labels()[left], everyone.labels()[right]);
    });
    People people;
    std::vector<PersonId> rank(order.size());
    for (const PersonId id : order) {
        rank[id] = static_cast<PersonId>(people.size());
        people.labels.push_back(everyone.labels()[id]);
    }

    std::vector<std::string> attributeNames;
    std::map<std::string, std::vector<StatedValues>> stated;
    for (const TableRows& table : tables) {
        for (const TwinColumns& attribute : table.layout.attributes) {
            if (stated.try_emplace(attribute.stem, people.size()).second) {
                attributeNames.push_back(attribute.stem);
            }
        }
    }
    for (auto& [seen, renumbering] : renumberings) {
        const auto& attributes = renumbering.layout->attributes;
        for (std::size_t id = 0; id < renumbering.ids.size(); ++id) {
            if (PersonId& person = renumbering.ids[id]; person != absent) {
                person = rank[person];
                for (std::size_t k = 0; k < attributes.size(); ++k) {
                    const StatedValues& own = seen->values[id * attributes.size() + k];
                    StatedValues& all = stated[attributes[k].stem][person];
                    all.add(own.least);
                    all.add(own.greatest);
                }
            }
        }
    }
    for (const std::string& attribute : attributeNames) {
        people.attributes.push_back(
            settleAttribute(attribute, stated[attribute], people, warnings));
    }
    parallelFor(batches.size(), progress, [&](std::size_t i) {
        const std::vector<PersonId>& ids = renumberings.at(batches[i].batch->people.get()).ids;
        for (Pair& pair : batches[i].batch->pairs) {
            pair = {ids[pair.source], ids[pair.target]};
        }
    });
    return people;
}

} // namespace contactscope
