#include "core/files/unpack.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/files/archive_formats.h"
#include "core/files/files.h"
#include "core/files/limits.h"

#include "core/files/checksum.h"
#include "core/files/export_record.h"
#include <cstring>
#include <filesystem>
#include <format>
#include <fstream>
#include <set>

namespace contactscope {
namespace {

namespace fs = std::filesystem;

bool isHidden(const std::string& name)
{
    return std::ranges::any_of(split(name, '/'), [](const std::string& part) {
        return (part.starts_with('.') && part != "." && part != "..") || part == "__MACOSX"
               || part.starts_with("~$");
    });
}

void requireFewEnoughFiles(const std::string& name, std::size_t files)
{
    if (files > limits::archiveMembers) {
        throw InputError(std::format("{}: it holds more than {}.", printable(name),
                                     counted(limits::archiveMembers, "file")));
    }
}

class Unpacker {
public:
    Unpacker(const MemberVisitor& visit, std::uint64_t packedBytes, Progress progress)
        : m_visit(visit), m_progress(std::move(progress)), m_packedBytes(packedBytes)
    {
    }

    void openFile(const std::string& path, const std::string& name, Checksum* checksum)
    {
        std::ifstream file(path, std::ios::binary);
        if (!file) {
            throw InputError(std::format("{}: {}.", printable(path), std::strerror(errno)));
        }
        const std::string stamp = changeStampOf(path);
        const ByteStream bytes = [&](std::span<char> buffer) {
            file.read(buffer.data(), std::ssize(buffer));
            if (file.bad()) {
                throw InputError(printable(path) + ": the file could not be read to its end.");
            }
            m_packedRead += static_cast<std::uint64_t>(file.gcount());
            m_progress.checkpoint(m_packedRead, m_packedBytes);
            const auto count = static_cast<std::size_t>(file.gcount());
            if (checksum) {
                checksum->add({buffer.data(), count});
            }
            return count;
        };
        open(name, 0, bytes);
        for (std::vector<char> rest(streamBlockBytes); checksum && bytes(rest) > 0;) {
        }
        requireUnchanged(path, stamp);
    }

    void openBytes(const std::string& name, const std::string& bytes)
    {
        m_packedRead = bytes.size();
        openArchive(name, 0, streamOf(bytes), Packing::Zip);
    }

private:
    void open(const std::string& name, std::size_t depth, ByteStream bytes)
    {
        const Packing packing = packingOf(bytes);
        const bool workbook = packing == Packing::Zip && isNamedAsWorkbook(name);
        const bool packed = packing != Packing::None && !workbook;
        if (packed && depth >= limits::archiveDepth) {
            throw InputError(std::format("{}: archives are nested more than {} deep.",
                                         printable(name), limits::archiveDepth));
        }
        if (packed) {
            openArchive(name, depth, bytes, packing);
        } else {
            m_visit(name, bytes);
        }
        // Checksums stand at the end.
        for (std::vector<char> rest(streamBlockBytes); depth > 0 && bytes(rest) > 0;) {
        }
    }

    void openArchive(const std::string& name, std::size_t depth, const ByteStream& bytes,
                     Packing packing)
    {
        forEachPackedFile(name, bytes, packing,
                          [&](const std::string& member, const ByteStream& contents) {
                              if (!member.empty()) {
                                  requireFewEnoughFiles(name, ++m_members);
                              }
                              if (!isHidden(member) || member.ends_with(exportRecordName)) {
                                  open(member.empty() ? name : name + "/" + member, depth + 1,
                                       metered(name, contents));
                              }
                          });
    }

    ByteStream metered(const std::string& name, ByteStream bytes)
    {
        return [this, name, bytes = std::move(bytes)](std::span<char> buffer) {
            const std::size_t count = bytes(buffer);
            m_unpacked += count;
            constexpr std::uint64_t harmless = std::uint64_t{1} << 27U;
            if (m_unpacked
                > std::min(limits::unpackedBytes, harmless + m_packedRead * limits::packingRatio)) {
                throw InputError(std::format(
                    "{}: it unpacks to more than {} GiB, or to more than {} times its size, which "
                    "is past the limit. If it is genuine, unpack it first.",
                    printable(name), limits::unpackedBytes >> 30U, limits::packingRatio));
            }
            m_progress.checkpoint(m_packedRead, m_packedBytes);
            return count;
        };
    }

    const MemberVisitor& m_visit;
    Progress m_progress;
    std::uint64_t m_packedBytes;
    std::uint64_t m_packedRead = 0;
    std::uint64_t m_unpacked = 0;
    std::size_t m_members = 0;
};

} // namespace

bool isNamedWith(const std::string& name, std::string_view ending)
{
    fs::path path = lowercase(name);
    while (isOneOf(path.extension().string(), ".gz .bz2 .xz")) {
        path = path.stem();
    }
    return path.string().ends_with(ending);
}

bool isNamedAsWorkbook(const std::string& name)
{
    return isNamedWith(name, ".xlsx") || isNamedWith(name, ".xlsm");
}

std::vector<std::string> filesAt(const std::string& path, std::vector<std::string>* passedOver)
{
    try {
        if (!fs::exists(path)) {
            throw InputError(printable(path) + ": there is no such file or folder.");
        }
        if (!fs::is_directory(path)) {
            return {path};
        }
        std::vector<std::string> files;
        std::set<std::string> exported;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            if (entry.path().filename() == exportRecordName) {
                const fs::path folder = entry.path().parent_path();
                const ExportRecord record = ExportRecord::of(folder);
                for (const std::string& name : record.files | std::views::keys) {
                    if (record.isOurs(folder, name)) {
                        exported.insert(folder / name);
                    }
                }
            } else if (entry.is_regular_file() && entry.path().extension() != ".contactscope"
                       && !isHidden(entry.path().lexically_relative(path))) {
                files.push_back(entry.path());
            }
            requireFewEnoughFiles(path, files.size());
        }
        std::erase_if(files, [&](const std::string& file) { return exported.contains(file); });
        if (passedOver) {
            passedOver->assign_range(exported);
        }
        std::ranges::sort(files);
        return files;
    } catch (const fs::filesystem_error& error) {
        throw InputError(std::format("{}: {}.", printable(path), error.code().message()));
    }
}

void forEachMember(const std::string& path, const Progress& progress, const MemberVisitor& visit,
                   std::string* checksum)
{
    const std::vector<std::string> files = filesAt(path);
    std::uint64_t total = 0;
    for (const std::string& file : files) {
        std::error_code unknown;
        const std::uintmax_t size = fs::file_size(file, unknown);
        total += unknown ? 0 : size;
    }
    Unpacker unpacker(visit, total, progress);
    Checksum sum;
    for (const std::string& file : files) {
        unpacker.openFile(file,
                          file == path ? fs::path(file).filename()
                                       : fs::path(file).lexically_relative(path),
                          checksum ? &sum : nullptr);
    }
    if (checksum) {
        *checksum = sum.finish();
    }
}

void forEachMemberOf(const std::string& name, const std::string& archive,
                     const MemberVisitor& visit)
{
    Unpacker(visit, archive.size(), {}).openBytes(name, archive);
}

} // namespace contactscope
