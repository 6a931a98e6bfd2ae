#include "tests/support/conversations.h"

#include <format>

namespace contactscope::test {

std::vector<Row> scatteredConversations(Random& random, std::size_t people,
                                        std::size_t conversations, std::size_t scans)
{
    std::vector<Row> rows;
    for (std::size_t i = 0; i < conversations; ++i) {
        const std::uint64_t first = random.below(people);
        const std::uint64_t second = (first + 1 + random.below(people - 1)) % people;
        Duration time = std::chrono::seconds(20 * (1 + random.below(scans)));
        do {
            rows.push_back({time += std::chrono::seconds(20), first, second});
        } while (random.below(3) != 0);
    }
    return rows;
}

std::string endlessConversation(int seconds)
{
    std::string text = "start,end,i,j\n1,2,b,c\n";
    for (int start = 0; start < seconds; start += 1000) {
        text += std::format("{},{},a,b\n", start, start + 1000);
    }
    return text;
}

std::string textOfRows(const std::vector<Row>& rows)
{
    std::string text;
    for (const auto& [time, first, second] : rows) {
        text += std::format("{} {} {}\n", spellSeconds(time), first, second);
    }
    return text;
}

} // namespace contactscope::test
