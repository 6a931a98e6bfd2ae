#include "tests/support/archives.h"

#include <archive.h>
#include <archive_entry.h>

namespace contactscope::test {

std::string packed(const Members& members, const std::string& format, const std::string& filter)
{
    std::string bytes;
    archive* const writer = archive_write_new();
    archive_write_set_format_by_name(writer, format.c_str());
    if (!filter.empty()) {
        archive_write_add_filter_by_name(writer, filter.c_str());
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

} // namespace contactscope::test
