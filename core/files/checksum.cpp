#include "core/files/checksum.h"

#include "core/files/files.h"
#include "core/files/unpack.h"
#include <QByteArray>
#include <nettle/sha2.h>
#include <nettle/version.h>

namespace contactscope {

/// Nettle uses the processor's own instructions for it, and is several times quicker than Qt.
struct Checksum::State : sha256_ctx {};

Checksum::Checksum() : m_state(std::make_unique<State>())
{
    sha256_init(m_state.get());
}

Checksum::~Checksum() = default;

void Checksum::add(std::string_view bytes)
{
    sha256_update(m_state.get(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

std::string Checksum::finish()
{
    std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(m_state.get(), digest.data());
#else
    sha256_digest(m_state.get(), digest.size(), digest.data());
#endif
    return QByteArrayView(digest).toByteArray().toHex().toStdString();
}

std::string checksumOfBytes(std::string_view bytes)
{
    Checksum checksum;
    checksum.add(bytes);
    return checksum.finish();
}

std::string checksumOf(const std::string& path, const Progress& progress)
{
    Checksum checksum;
    std::string block(1U << 20U, '\0');
    for (const std::string& name : filesAt(path)) {
        const ByteStream bytes = streamOfFile(name, progress);
        while (const std::size_t count = bytes(block)) {
            checksum.add({block.data(), count});
        }
    }
    return checksum.finish();
}

} // namespace contactscope
