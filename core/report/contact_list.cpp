#include "core/report/contact_list.h"

#include "core/files/records.h"

#include <algorithm>
#include <iterator>

namespace contactscope {

std::string contactListText(const Timeline& contacts, const People& people,
                            const ContactListStyle& style, const Progress& progress)
{
    const auto field = [](const std::string& text) { return "\t" + spreadsheetField(text); };
    std::string text;
    std::vector<std::vector<std::string>> columns(1);
    std::ranges::transform(people.labels, std::back_inserter(columns[0]), field);
    if (style.withAttributes) {
        text = style.oneWay ? "t\tsender\trecipient" : "t\ti\tj";
        for (const Attribute& attribute : people.attributes) {
            text += field(attribute.name + "_i") + field(attribute.name + "_j");
            std::ranges::transform(
                indices(people.size()), std::back_inserter(columns.emplace_back()),
                [&](PersonId person) { return field(attribute.textOf(person)); });
        }
        text += '\n';
    }
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        const std::string time = spellSeconds(style.origin + contacts.times[snapshot]);
        for (const Pair pair : contacts.pairs[snapshot]) {
            text += time;
            for (const std::vector<std::string>& column : columns) {
                text.append(column[pair.source]).append(column[pair.target]);
            }
            text += '\n';
        }
        pacer.advance(contacts.pairs[snapshot].size());
    }
    return text;
}

} // namespace contactscope
