#include "core/files/inputs.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/files/checksum.h"
#include "core/files/export_record.h"
#include "core/files/files.h"
#include "core/files/unpack.h"
#include <format>
#include <sys/stat.h>
#include <unistd.h>

namespace contactscope {
namespace {

constexpr auto noGroup = static_cast<gid_t>(-1);

std::optional<struct stat> statusOf(const std::filesystem::path& path)
{
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? std::optional{status} : std::nullopt;
}

/// With every link followed, as far as it exists.
std::filesystem::path truePathOf(const std::string& path)
{
    std::error_code unreadable;
    const std::filesystem::path whole = std::filesystem::absolute(path, unreadable);
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(whole, unreadable);
    return unreadable ? whole.lexically_normal() : resolved;
}

/// The group that a new file there gets.
gid_t groupOfNewFile(const std::string& path)
{
    const auto folder = statusOf(truePathOf(path).parent_path());
    return folder && (folder->st_mode & S_ISGID) != 0 ? folder->st_gid : getegid();
}

} // namespace

Inputs::Inputs(const std::vector<std::string>& paths)
{
    for (const std::string& path : paths) {
        add(path);
        if (!statusOf(path) || isStream(path)) {
            continue;
        }
        const std::filesystem::path home = truePathOf(path).parent_path();
        if (!std::filesystem::is_directory(path)) {
            m_homes.insert(home);
        }
        for (auto folder = home; folder.has_relative_path(); folder = folder.parent_path()) {
            if (const auto status = statusOf(folder); status && (status->st_mode & S_IXOTH) == 0) {
                m_barriers[folder] = (status->st_mode & S_IXGRP) != 0 ? status->st_gid : noGroup;
            }
        }
        if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
            for (const std::string& file : filesAt(path)) {
                add(file);
            }
        }
    }
}

void Inputs::add(const std::string& path)
{
    const auto status = statusOf(path);
    if (!status || S_ISCHR(status->st_mode)) {
        return;
    }
    (S_ISDIR(status->st_mode) ? m_folders : m_files).emplace(status->st_dev, status->st_ino);
    if ((status->st_mode & S_IROTH) == 0) {
        m_barriers[truePathOf(path)] = (status->st_mode & S_IRGRP) != 0 ? status->st_gid : noGroup;
    }
}

bool Inputs::holds(const std::string& path) const
{
    const auto status = statusOf(path);
    return status && m_files.contains({status->st_dev, status->st_ino});
}

void Inputs::requireNotOverwritten(const std::string& output) const
{
    if (holds(output)) {
        throw UsageError(printable(output)
                         + " is one of the inputs, and was not overwritten. Choose another name.");
    }
}

void Inputs::requireApart(const std::string& output) const
{
    requireNotOverwritten(output);
    if (m_folders.empty()) {
        return;
    }
    for (auto place = truePathOf(output); place.has_relative_path(); place = place.parent_path()) {
        if (const auto status = statusOf(place);
            status && m_folders.contains({status->st_dev, status->st_ino})) {
            throw UsageError(printable(output)
                             + " is in a folder that is one of the inputs, where it would be read "
                               "as data next time. Choose a place outside it.");
        }
    }
}

std::filesystem::perms Inputs::accessFor(const std::string& output) const
{
    using std::filesystem::perms;
    perms atMost = perms::all;
    const std::filesystem::path target = truePathOf(output);
    const gid_t targetGroup = groupOfNewFile(output);
    for (const auto& [place, group] : m_barriers) {
        if (!std::ranges::starts_with(target, place)) { // Or it protects the output as well.
            atMost &= group == targetGroup ? perms::owner_all | perms::group_all : perms::owner_all;
        }
    }
    return atMost;
}

void Inputs::writeUnrecorded(const std::string& output, std::string_view bytes) const
{
    requireApart(output);
    writeFile(output, bytes, accessFor(output));
}

void Inputs::write(const std::string& output, std::string_view bytes) const
{
    writeUnrecorded(output, bytes);
    const std::filesystem::path place = truePathOf(output);

    if (!isStream(output) && !isOneOf(extensionOf(output), "png svg pdf")
        && m_homes.contains(place.parent_path())) {
        ExportRecord record = ExportRecord::of(place.parent_path());
        record.files[place.filename()] = {checksumOfBytes(bytes), "file", ""};
        record.saveIn(place.parent_path());
    }
}

void requireDistinctOutputs(const std::vector<std::string>& outputs)
{
    std::set<std::filesystem::path> seen;
    for (const std::string& output : outputs) {
        if (!output.empty() && !seen.insert(truePathOf(output) / "").second) {
            throw UsageError("Two outputs would both be " + printable(output)
                             + ". Give each a name of its own.");
        }
    }
}

void requireExtension(const std::string& output, std::string_view extensions, std::string_view what)
{
    if (const std::string extension = extensionOf(output);
        !extension.empty() && !isOneOf(extension, extensions)) {
        throw UsageError(std::format("{} can be written as .{}, but not as {}.", what,
                                     join(split(extensions, ' '), ", ."),
                                     inQuotes("." + extension)));
    }
}

} // namespace contactscope
