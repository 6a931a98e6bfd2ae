#include "tests/support/archives.h"

#include <archive.h>
#include <archive_entry.h>

#include <format>

namespace contactscope::test {

std::string packed(const Members& members, const std::string& format, const std::string& filter)
{
    std::string bytes;
    archive* const writer = archive_write_new();
    archive_write_set_format_by_name(writer, format.c_str());
    if (!filter.empty()) {
        archive_write_add_filter_by_name(writer, filter.c_str());
        // At its usual level, xz takes minutes over a benchmark's input.
        archive_write_set_options(writer, filter == "xz" ? "compression-level=1" : "");
    }
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, contents] : members) {
        archive_entry* const entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, std::ssize(contents));
        archive_write_header(writer, entry);
        archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

std::string workbookWith(const std::string& rows)
{
    const std::string space =
        R"( xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
    const std::string kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    const auto links = [&](const Members& targets) {
        std::string xml =
            R"(<?xml version="1.0"?><Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
        for (const auto& [type, target] : targets) {
            xml += std::format(R"(<Relationship Id="{0}" Type="{1}/{0}" Target="{2}"/>)", type,
                               kind, target);
        }
        return xml + "</Relationships>";
    };
    const std::string head = R"(<?xml version="1.0"?>)";
    const Members parts{
        {"[Content_Types].xml",
         head + R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>)"},
        {"_rels/.rels", links({{"officeDocument", "xl/workbook.xml"}})},
        {"xl/workbook.xml",
         std::format(
             R"({}<workbook{} xmlns:r="{}"><sheets><sheet name="Ward" sheetId="1" r:id="worksheet"/></sheets></workbook>)",
             head, space, kind)},
        {"xl/_rels/workbook.xml.rels",
         links({{"worksheet", "/xl/sheet1.xml"}, {"sharedStrings", "sharedStrings.xml"}})},
        {"xl/styles.xml",
         head
             + R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/></cellXfs></styleSheet>)"},
        {"xl/sharedStrings.xml", head + "<sst" + space
                                     + "><si><t>time</t></si><si><t>i</t></si><si><t>j</t></"
                                       "si><si><t>007</t></si></sst>"},
        {"xl/sheet1.xml",
         head + "<worksheet" + space + "><sheetData>" + rows + "</sheetData></worksheet>"}};
    return packed(parts, "zip");
}

} // namespace contactscope::test
