#include "core/io/unpack.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/io/limits.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <zlib.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

namespace contactscope {
namespace {

namespace fs = std::filesystem;
constexpr std::size_t blockBytes = 1U << 16U;
constexpr std::size_t tarBlockBytes = 512;

[[noreturn]] void reportDamage(const std::string& name, const char* cause)
{
    throw InputError(fmt::format("{}: the archive is damaged or cut short ({}). Copy or download "
                                 "it again.",
                                 printable(name), cause ? trimmed(cause) : "no cause given"));
}

bool isHidden(const std::string& name)
{
    return std::ranges::any_of(split(name, '/'), [](const std::string& part) {
        return (part.starts_with('.') && part != "." && part != "..") || part == "__MACOSX"
               || part.starts_with("~$");
    });
}

enum class Packing { None, Gzip, BzipOrXz, Zip, Tar };

Packing packingOf(std::string_view start)
{
    if (start.starts_with("\x1f\x8b")) {
        return Packing::Gzip;
    }
    if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) {
        return Packing::Zip;
    }
    if (start.starts_with("\3757zXZ") || (start.starts_with("BZh") && start.find("1AY&SY") == 4)) {
        return Packing::BzipOrXz;
    }
    const bool tar = start.size() == tarBlockBytes && start.substr(257, 5) == "ustar"
                     && start.find('\0') != std::string_view::npos;
    return tar ? Packing::Tar : Packing::None;
}

/// gzip goes through zlib, because libarchive does not check its checksum.
class Gunzip {
public:
    Gunzip(std::string name, ByteStream packed)
        : m_name(std::move(name)), m_packed(std::move(packed))
    {
        if (inflateInit2(&m_zip, MAX_WBITS + 16) != Z_OK) {
            throw std::bad_alloc{};
        }
    }
    Gunzip(const Gunzip&) = delete;
    Gunzip& operator=(const Gunzip&) = delete;
    ~Gunzip() { inflateEnd(&m_zip); }

    std::size_t read(std::span<char> buffer)
    {
        m_zip.next_out = reinterpret_cast<Bytef*>(buffer.data());
        m_zip.avail_out = static_cast<uInt>(buffer.size());
        while (m_zip.avail_out > 0) {
            if (m_zip.avail_in == 0) {
                m_zip.next_in = reinterpret_cast<Bytef*>(m_block.data());
                m_zip.avail_in = static_cast<uInt>(m_packed(m_block));
            }
            if (m_betweenMembers && m_zip.avail_in == 0) {
                break;
            }
            if (m_betweenMembers && *m_zip.next_in == 0) { // Padding, as tar leaves it.
                ++m_zip.next_in;
                --m_zip.avail_in;
                continue;
            }
            const int status = inflate(&m_zip, Z_NO_FLUSH);
            m_betweenMembers = status == Z_STREAM_END;
            if (m_betweenMembers) {
                inflateReset(&m_zip);
            } else if (status != Z_OK) {
                reportDamage(m_name, status == Z_BUF_ERROR ? "it ends too early" : m_zip.msg);
            }
        }
        return buffer.size() - m_zip.avail_out;
    }

private:
    std::string m_name;
    ByteStream m_packed;
    std::vector<char> m_block = std::vector<char>(blockBytes);
    z_stream m_zip{};
    bool m_betweenMembers = false;
};

class ArchiveReader {
public:
    /// One layer at a time: a tar within xz comes back as one unnamed file, to be opened again.
    ArchiveReader(std::string name, ByteStream packed, Packing packing)
        : m_name(std::move(name)), m_packed(std::move(packed)), m_packing(packing)
    {
        if (packing == Packing::Tar) {
            archive_read_support_format_tar(m_archive.get());
        } else if (packing == Packing::Zip) {
            archive_read_support_format_zip_streamable(m_archive.get());
        } else {
            archive_read_support_filter_bzip2(m_archive.get());
            archive_read_support_filter_xz(m_archive.get());
            archive_read_support_format_raw(m_archive.get());
        }
        require(archive_read_open(m_archive.get(), this, nullptr, supply, nullptr) == ARCHIVE_OK);
    }

    /// The next file's name, which is empty for the one unnamed file of a bzip2 or xz stream.
    std::optional<std::string> nextFile()
    {
        for (archive_entry* entry = nullptr;;) {
            const int status = archive_read_next_header(m_archive.get(), &entry);
            if (status == ARCHIVE_EOF) {
                requireEndMark();
                return std::nullopt;
            }
            require(status >= ARCHIVE_WARN); // A warning here is about the name's encoding.
            if (archive_format(m_archive.get()) == ARCHIVE_FORMAT_RAW) {
                return "";
            }
            if (archive_entry_is_encrypted(entry) != 0) {
                throw InputError(printable(m_name)
                                 + ": the archive is protected by a password. Unpack it first.");
            }
            if (archive_entry_filetype(entry) == AE_IFREG) {
                const char* const name = archive_entry_pathname_utf8(entry);
                return name && *name != 0 ? name : "unnamed";
            }
        }
    }

    std::size_t read(std::span<char> buffer)
    {
        const la_ssize_t count = archive_read_data(m_archive.get(), buffer.data(), buffer.size());
        require(count >= 0);
        return static_cast<std::size_t>(count);
    }

private:
    /// An exception must not cross libarchive's C frames, so it waits here.
    static la_ssize_t supply(archive* /*archive*/, void* context, const void** block)
    {
        auto& self = *static_cast<ArchiveReader*>(context);
        try {
            *block = self.m_block.data();
            return static_cast<la_ssize_t>(self.readBlock());
        } catch (...) {
            self.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    std::size_t readBlock()
    {
        const std::size_t count = m_packed(m_block);
        m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), blockBytes));
        m_tail.append(m_block.data(), count);
        return count;
    }

    /// libarchive takes an archive that is cut between two members for a whole one.
    void requireEndMark()
    {
        while (readBlock() > 0) {
        }
        if ((m_packing == Packing::Zip && m_tail.find("PK\5\6") == std::string::npos)
            || (m_packing == Packing::Tar && !m_tail.ends_with(std::string(tarBlockBytes, '\0')))) {
            reportDamage(m_name, "its end is missing");
        }
    }

    void require(bool fine) const
    {
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
        if (!fine) {
            reportDamage(m_name, archive_error_string(m_archive.get()));
        }
    }

    std::string m_name;
    ByteStream m_packed;
    Packing m_packing;
    std::vector<char> m_block = std::vector<char>(blockBytes);
    std::string m_tail;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(),
                                                                     archive_read_free};
};

class Unpacker {
public:
    Unpacker(const MemberVisitor& visit, std::uint64_t packedBytes, Progress progress)
        : m_visit(visit), m_progress(std::move(progress)), m_packedBytes(packedBytes)
    {
    }

    void openFile(const std::string& path, const std::string& name)
    {
        std::ifstream file(path, std::ios::binary);
        if (!file) {
            throw InputError(fmt::format("{}: {}.", printable(path), std::strerror(errno)));
        }
        const auto stamp = [&] {
            std::error_code ignored;
            return fs::is_regular_file(path, ignored)
                       ? std::pair{fs::file_size(path, ignored), fs::last_write_time(path, ignored)}
                       : std::pair<std::uintmax_t, fs::file_time_type>{};
        };
        const auto before = stamp();
        open(name, 0, [&](std::span<char> buffer) {
            file.read(buffer.data(), std::ssize(buffer));
            if (file.bad()) {
                throw InputError(printable(path) + ": the file could not be read to its end.");
            }
            m_packedRead += static_cast<std::uint64_t>(file.gcount());
            m_progress.checkpoint(m_packedRead, m_packedBytes);
            return static_cast<std::size_t>(file.gcount());
        });
        if (stamp() != before) {
            throw InputError(printable(path)
                             + ": the file changed while it was being read. Open it "
                               "again once it has been written.");
        }
    }

    void openBytes(const std::string& name, const std::string& bytes)
    {
        m_packedRead = bytes.size();
        openArchive(name, 0, streamOf(bytes), Packing::Zip);
    }

private:
    void open(const std::string& name, std::size_t depth, ByteStream bytes)
    {
        const Packing packing = packingOf(peek(bytes, tarBlockBytes));
        const bool workbook = packing == Packing::Zip && lowercase(name).ends_with(".xlsx");
        const bool packed = packing != Packing::None && !workbook;
        if (packed && depth >= limits::archiveDepth) {
            throw InputError(fmt::format("{}: archives are nested more than {} deep.",
                                         printable(name), limits::archiveDepth));
        }
        if (packing == Packing::Gzip) {
            Gunzip reader(name, bytes);
            open(name, depth + 1,
                 metered(name, [&](std::span<char> to) { return reader.read(to); }));
        } else if (packed) {
            openArchive(name, depth, bytes, packing);
        } else {
            m_visit(name, bytes);
        }
        // Checksums stand at the end.
        for (std::vector<char> rest(blockBytes); depth > 0 && bytes(rest) > 0;) {
        }
    }

    void openArchive(const std::string& name, std::size_t depth, const ByteStream& bytes,
                     Packing packing)
    {
        ArchiveReader reader(name, bytes, packing);
        while (const auto member = reader.nextFile()) {
            if (++m_members > limits::archiveMembers) {
                throw InputError(fmt::format("{}: it holds more than {}.", printable(name),
                                             counted(limits::archiveMembers, "file")));
            }
            if (!isHidden(*member)) {
                open(member->empty() ? name : name + "/" + *member, depth + 1,
                     metered(name, [&](std::span<char> to) { return reader.read(to); }));
            }
        }
    }

    ByteStream metered(const std::string& name, ByteStream bytes)
    {
        return [this, name, bytes = std::move(bytes)](std::span<char> buffer) {
            const std::size_t count = bytes(buffer);
            m_unpacked += count;
            constexpr std::uint64_t harmless = std::uint64_t{1} << 27U;
            if (m_unpacked
                > std::min(limits::unpackedBytes, harmless + m_packedRead * limits::packingRatio)) {
                throw InputError(fmt::format(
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

/// `head`, then the rest. Copies share one position, as copies of any stream do.
ByteStream prefixed(std::string head, ByteStream rest)
{
    auto state = std::make_shared<std::pair<std::string, std::size_t>>(std::move(head), 0);
    return [state, rest = std::move(rest)](std::span<char> buffer) {
        const std::size_t count = state->first.copy(buffer.data(), buffer.size(), state->second);
        state->second += count;
        return count + (rest && count < buffer.size() ? rest(buffer.subspan(count)) : 0);
    };
}

} // namespace

std::vector<std::string> filesAt(const std::string& path)
{
    try {
        if (!fs::exists(path)) {
            throw InputError(printable(path) + ": there is no such file or folder.");
        }
        if (!fs::is_directory(path)) {
            return {path};
        }
        std::vector<std::string> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            if (entry.is_regular_file() && !isHidden(entry.path().lexically_relative(path))) {
                files.push_back(entry.path());
            }
            if (files.size() > limits::archiveMembers) {
                throw InputError(fmt::format("{}: it holds more than {}.", printable(path),
                                             counted(limits::archiveMembers, "file")));
            }
        }
        std::ranges::sort(files);
        return files;
    } catch (const fs::filesystem_error& error) {
        throw InputError(fmt::format("{}: {}.", printable(path), error.code().message()));
    }
}

void forEachMember(const std::string& path, const Progress& progress, const MemberVisitor& visit)
{
    const std::vector<std::string> files = filesAt(path);
    std::uint64_t total = 0;
    for (const std::string& file : files) {
        std::error_code unknown;
        const std::uintmax_t size = fs::file_size(file, unknown);
        total += unknown ? 0 : size;
    }
    Unpacker unpacker(visit, total, progress);
    for (const std::string& file : files) {
        unpacker.openFile(file, file == path ? fs::path(file).filename()
                                             : fs::path(file).lexically_relative(path));
    }
}

void forEachMemberOf(const std::string& name, const std::string& archive,
                     const MemberVisitor& visit)
{
    Unpacker(visit, archive.size(), {}).openBytes(name, archive);
}

ByteStream streamOf(std::string bytes)
{
    return prefixed(std::move(bytes), nullptr);
}

std::string peek(ByteStream& stream, std::size_t count)
{
    std::string head(count, '\0');
    head.resize(stream(head));
    stream = prefixed(head, head.size() == count ? std::move(stream) : nullptr);
    return head;
}

std::string readAll(const std::string& name, const ByteStream& stream)
{
    std::string bytes;
    std::vector<char> block(blockBytes);
    while (const std::size_t count = stream(block)) {
        bytes.append(block.data(), count);
        if (bytes.size() > limits::wholeFileBytes) {
            throw InputError(fmt::format("{}: a file of this kind may take at most {} GiB.",
                                         printable(name), limits::wholeFileBytes >> 30U));
        }
    }
    return bytes;
}

} // namespace contactscope
