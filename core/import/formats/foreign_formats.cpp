#include "core/import/formats/foreign_formats.h"

#include <array>
#include <format>

namespace contactscope {
namespace {

bool looksLikeJson(std::string_view start)
{
    start.remove_prefix(start.starts_with("\ufeff") ? 3 : 0);
    const std::size_t first = start.find_first_not_of(" \t\r\n");
    const std::size_t second =
        first < start.size() ? start.find_first_not_of(" \t\r\n", first + 1) : first;
    return second < start.size() && (start[first] == '{' || start[first] == '[')
           && std::string_view("{[\"").contains(start[second]);
}

} // namespace

std::optional<std::string> describeForeignFormat(std::string_view start)
{
    using namespace std::string_view_literals;
    struct Format {
        std::string_view mark;
        std::string_view name;
        std::string_view wayOut;
    };
    constexpr std::string_view fromR = "In R, write its table with write.csv(x, \"contacts.csv\")";
    constexpr std::string_view fromItsProgram = "Export its table as CSV";
    static constexpr auto formats = std::to_array<Format>(
        {{"PAR1\x15", "a Parquet file", "Convert it, as with pandas.read_parquet(…).to_csv(…)"},
         {"ARROW1\0"sv, "a Feather or Arrow file",
          "Convert it, as with pandas.read_feather(…).to_csv(…)"},
         {"RDX2\n", "an R data file", fromR},
         {"RDX3\n", "an R data file", fromR},
         {"X\n\0\0\0"sv, "an R data file", fromR},
         {"<stata_dta>", "a Stata file", "In Stata, use export delimited"},
         {"$FL2", "an SPSS file", fromItsProgram},
         {"SQLite format 3", "an SQLite database", fromItsProgram},
         {"\x89HDF", "an HDF5 file", fromItsProgram},
         {"MATLAB 5.0", "a MATLAB file", fromItsProgram},
         {"\xd0\xcf\x11\xe0", "an old or password-protected Office file",
          "Save it as .xlsx with no password, or as CSV"}});
    for (const Format& format : formats) {
        if (start.starts_with(format.mark)) {
            return std::format("this is {}, which is not read. {}.", format.name, format.wayOut);
        }
    }
    if (looksLikeJson(start) || start.contains("<graphml")) {
        return std::format("this is {}, which is not read. Write it as a table with a time and two "
                           "people in each row.",
                           looksLikeJson(start) ? "JSON" : "GraphML");
    }
    return std::nullopt;
}

} // namespace contactscope
