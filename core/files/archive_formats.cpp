#include "core/files/archive_formats.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <QScopeGuard>
#include <QString>
#include <clocale>
#include <format>
#include <memory>

namespace contactscope {
namespace {

constexpr std::size_t tarBlockBytes = 512;

[[noreturn]] void reportDamage(const std::string& name, const char* cause)
{
    throw InputError(std::format("{}: the archive is damaged or cut short ({}). Copy or download "
                                 "it again.",
                                 printable(name), cause ? trimmed(cause) : "no cause given"));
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
    std::vector<char> m_block = std::vector<char>(streamBlockBytes);
    z_stream m_zip{};
    bool m_betweenMembers = false;
};

class ArchiveReader {
public:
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
            // libarchive turns names into the locale's encoding, and drops those that it cannot.
            static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
            const auto restore = qScopeGuard([usual = uselocale(utf8)] { uselocale(usual); });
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
                // An old archive's name may be in any encoding. Its dots and slashes still count.
                const char* const name = archive_entry_pathname(entry);
                return name && *name != 0 ? QString::fromUtf8(name).toStdString() : "unnamed";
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
        m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), streamBlockBytes));
        m_tail.append(m_block.data(), count);
        return count;
    }

    /// libarchive takes an archive that is cut between two members for a whole one.
    void requireEndMark()
    {
        while (readBlock() > 0) {
        }
        if ((m_packing == Packing::Zip && !m_tail.contains("PK\5\6"))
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
    std::vector<char> m_block = std::vector<char>(streamBlockBytes);
    std::string m_tail;
    std::exception_ptr m_failure;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(),
                                                                     archive_read_free};
};

} // namespace

Packing packingOf(ByteStream& bytes)
{
    const std::string start = peek(bytes, tarBlockBytes);
    if (start.starts_with("\x1f\x8b")) {
        return Packing::Gzip;
    }
    if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) {
        return Packing::Zip;
    }
    if (start.starts_with("\3757zXZ") || (start.starts_with("BZh") && start.find("1AY&SY") == 4)) {
        return Packing::BzipOrXz;
    }
    const bool tar =
        start.size() == tarBlockBytes && start.substr(257, 5) == "ustar" && start.contains('\0');
    return tar ? Packing::Tar : Packing::None;
}

void forEachPackedFile(const std::string& name, const ByteStream& packed, Packing packing,
                       const MemberVisitor& visit)
{
    if (packing == Packing::Gzip) {
        Gunzip reader(name, packed);
        visit("", [&](std::span<char> to) { return reader.read(to); });
        return;
    }
    ArchiveReader reader(name, packed, packing);
    while (const auto member = reader.nextFile()) {
        visit(*member, [&](std::span<char> to) { return reader.read(to); });
    }
}

} // namespace contactscope
