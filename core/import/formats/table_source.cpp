#include "core/import/formats/table_source.h"

#include "core/base/text.h"
#include "core/import/formats/gexf.h"
#include "core/import/formats/workbook.h"
#include "core/import/import_options.h"

#include <fnmatch.h>

#include "core/import/formats/foreign_formats.h"
#include <algorithm>
#include <filesystem>

namespace contactscope {

ImportOptions TableSource::options(ImportOptions chosen) const
{
    chosen.timeUnit = chosen.timeUnit ? chosen.timeUnit : timeUnit;
    if (converted) {
        chosen.encoding.clear();
        chosen.separator = Separator::Comma;
    }
    return chosen;
}

void forEachTableIn(const std::string& name, ByteStream bytes, const Progress& progress,
                    const TableVisitor& visit)
{
    const std::string start = peek(bytes, 1024);
    if (start.starts_with("PK\3\4") && isNamedAsWorkbook(name)) {
        for (SheetText& sheet : readWorkbook(name, readAll(name, bytes), progress)) {
            visit({.name = name + "/" + sheet.name,
                   .bytes = cancellable(streamOf(std::move(sheet.csv)), progress),
                   .converted = true,
                   .hidden = sheet.hidden});
        }
    } else if (start.contains("<gexf") || (isNamedWith(name, ".gexf") && start.find('<') < 4)) {
        TableSource graph = readGexf(name, bytes);
        graph.bytes = cancellable(std::move(graph.bytes), progress);
        visit(graph);
    } else {
        visit({.name = name, .bytes = std::move(bytes), .foreign = describeForeignFormat(start)});
    }
}

void forEachTable(const std::string& path, const Progress& progress, const TableVisitor& visit,
                  std::string* checksum)
{
    forEachMember(
        path, progress,
        [&](const std::string& name, const ByteStream& bytes) {
            forEachTableIn(name, bytes, progress, visit);
        },
        checksum);
}

bool matchesTableOption(const std::string& name, const ImportOptions& options)
{
    const std::string& wanted = options.table;
    return wanted.empty() || name == wanted || name.ends_with("/" + wanted)
           || fnmatch(wanted.c_str(), name.c_str(), 0) == 0
           || fnmatch(("*/" + wanted).c_str(), name.c_str(), 0) == 0;
}

bool isNamedAsDocument(const std::string& name)
{
    const std::string file = lowercase(std::filesystem::path(name).filename().string());
    const auto words = split("readme licence license metadata roster codebook citation", ' ');
    return file.starts_with("meta.") || file.ends_with(".md")
           || std::ranges::any_of(words, [&](const auto& word) { return file.contains(word); });
}

} // namespace contactscope
