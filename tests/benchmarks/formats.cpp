#include "tests/benchmarks/formats.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/files/files.h"
#include "core/files/records.h"
#include "core/time/duration.h"
#include "tests/support/archives.h"

#include <QStringEncoder>

#include <format>

namespace contactscope::bench {
namespace {

using RowWriter =
    std::function<std::string(std::int64_t time, std::string_view i, std::string_view j)>;

std::string rewritten(const std::string& rows, const RowWriter& write)
{
    std::string text;
    RecordReader reader(rows, {','});
    for (reader.next(); reader.next();) {
        text += write(*parseNumber<std::int64_t>(reader.fields()[0]), reader.fields()[1],
                      reader.fields()[2]);
    }
    return text;
}

/// The file's name and its bytes.
std::pair<std::string, std::string> fileIn(const std::string& format, const std::string& rows)
{
    if (isOneOf(format, "gzip bzip2 xz")) {
        return {"input.packed", test::packed({{"input.csv", rows}}, "raw", format)};
    }
    if (format == "zip" || format == "tar") {
        return {"input." + format,
                test::packed({{"input.csv", rows}}, format == "zip" ? "zip" : "ustar")};
    }
    if (format == "UTF-16") {
        QStringEncoder encoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        return {"input.csv", QByteArray(encoder(QString::fromStdString(rows))).toStdString()};
    }
    if (format == "quoted, with dates") {
        return {"input.csv",
                "time;i;j\r\n" + rewritten(rows, [](auto time, auto i, auto j) {
                    return std::format("\"{}\";\"Badge {}\";\"Badge {}\"\r\n",
                                       describeClock(1.7e9 + static_cast<double>(time)), i, j);
                })};
    }
    if (format == "intervals") {
        return {"input.csv", "start,end,i,j\n" + rewritten(rows, [](auto time, auto i, auto j) {
                                 return std::format("{},{},{},{}\n", time, time + 20, i, j);
                             })};
    }
    if (format == "rows in random order") {
        std::vector<std::string> lines = split(rows.substr(rows.find('\n')), '\n');
        Random(1).shuffle(lines);
        return {"input.csv", "t,i,j\n" + join(lines, "\n")};
    }
    if (format == "xlsx") {
        return {"input.xlsx",
                test::workbookWith(
                    R"(<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>)"
                    + rewritten(rows, [](auto time, auto i, auto j) {
                          return std::format(
                              "<row><c><v>{}</v></c><c><v>{}</v></c><c><v>{}</v></c></row>", time,
                              i, j);
                      }))};
    }
    if (format == "GEXF") {
        return {"input.gexf",
                "<gexf><graph><edges>\n" + rewritten(rows, [](auto time, auto i, auto j) {
                    return std::format("<edge source=\"{}\" target=\"{}\" timestamp=\"{}\"/>\n", i,
                                       j, time);
                }) + "</edges></graph></gexf>\n"};
    }
    return {"input.csv", rows};
}

} // namespace

const std::vector<std::string>& formatNames()
{
    static const std::vector<std::string> names{"text",
                                                "UTF-16",
                                                "quoted, with dates",
                                                "rows in random order",
                                                "intervals",
                                                "100 files",
                                                "gzip",
                                                "bzip2",
                                                "xz",
                                                "zip",
                                                "tar",
                                                "xlsx",
                                                "GEXF"};
    return names;
}

std::string writeInFormat(const std::string& format, const std::string& rows,
                          const std::string& folder)
{
    if (format == "xlsx" && std::ranges::count(rows, '\n') > 1'048'576) {
        return {};
    }
    if (format == "100 files") {
        makeFolder(folder + "/files");
        const std::size_t header = rows.find('\n') + 1;
        for (std::size_t file = 0, begin = header; file < 100; ++file) {
            const std::size_t end = rows.find('\n', (rows.size() - 1) * (file + 1) / 100) + 1;
            writeFile(std::format("{}/files/{:02}.csv", folder, file),
                      rows.substr(0, header) + rows.substr(begin, end - begin));
            begin = end;
        }
        return folder + "/files";
    }
    const auto [name, bytes] = fileIn(format, rows);
    writeFile(folder + "/" + name, bytes);
    return folder + "/" + name;
}

} // namespace contactscope::bench
