#include "core/files/files.h"

#include "core/base/input_error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/files/unpack.h"

#include <QFile>
#include <QSaveFile>
#include <nettle/sha2.h>
#include <nettle/version.h>

#include <filesystem>
#include <format>

namespace contactscope {
namespace {

/// Nettle uses the processor's own instructions for it, and is several times quicker than Qt.
class Sha256 {
public:
    Sha256() { sha256_init(&m_state); }

    void add(QByteArrayView bytes)
    {
        sha256_update(&m_state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    }

    std::string finish()
    {
        std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
#if NETTLE_VERSION_MAJOR >= 4
        sha256_digest(&m_state, digest.data());
#else
        sha256_digest(&m_state, digest.size(), digest.data());
#endif
        return QByteArrayView(digest).toByteArray().toHex().toStdString();
    }

private:
    sha256_ctx m_state{};
};

void openToRead(QFile& file)
{
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(std::format("{}: {}.", printable(file.fileName().toStdString()),
                                     file.errorString().toStdString()));
    }
}

} // namespace

void writeFile(const std::string& path, std::string_view bytes)
{
    QSaveFile file(QString::fromStdString(path));
    bool fine = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    // On a full disk a write comes back short with no error, and commit() would keep the stump.
    // The next write gives the cause.
    while (fine && !bytes.empty()) {
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        fine = written > 0;
        bytes.remove_prefix(fine ? written : 0);
    }
    if (!fine || !file.commit()) {
        throw InputError(std::format("Could not write {}: {}. Nothing was changed.",
                                     printable(path), file.errorString().toStdString()));
    }
}

void requireNotAnInput(const std::string& output, const std::vector<std::string>& inputs)
{
    for (const std::string& input : inputs) {
        if (std::error_code absent; std::filesystem::equivalent(output, input, absent)) {
            throw UsageError(
                printable(output)
                + " is one of the inputs, and was not overwritten. Choose another name.");
        }
    }
}

void makeFolder(const std::string& path)
{
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        throw InputError(
            std::format("Could not make the folder {}: {}.", printable(path), error.message()));
    }
}

std::string readFile(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    openToRead(file);
    return readAll(path, [&](std::span<char> buffer) {
        return static_cast<std::size_t>(
            std::max<qint64>(0, file.read(buffer.data(), std::ssize(buffer))));
    });
}

std::string checksumOf(const std::string& path, const Progress& progress)
{
    Sha256 hash;
    for (const std::string& name : filesAt(path)) {
        QFile file(QString::fromStdString(name));
        openToRead(file);
        for (QByteArray block; !(block = file.read(1 << 20)).isEmpty();) {
            hash.add(block);
            progress.checkpoint(static_cast<std::size_t>(file.pos()),
                                static_cast<std::size_t>(file.size()));
        }
    }
    return hash.finish();
}

std::string extensionOf(const std::string& path)
{
    const std::string extension = std::filesystem::path(path).extension();
    return lowercase(extension.empty() ? "" : extension.substr(1));
}

std::string changeStampOf(const std::string& path)
{
    std::error_code absent;
    // A pipe has no size, and its time moves with every write.
    if (!std::filesystem::is_regular_file(path, absent)) {
        return {};
    }
    return std::format("{} {}", std::filesystem::file_size(path, absent),
                       std::filesystem::last_write_time(path, absent).time_since_epoch().count());
}

void requireUnchanged(const std::string& path, const std::string& stamp)
{
    if (changeStampOf(path) != stamp) {
        throw InputError(printable(path)
                         + ": the file changed while it was being read. Open it again once it has "
                           "been written.");
    }
}

std::string checksumOfBytes(std::string_view bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return hash.finish();
}

} // namespace contactscope
