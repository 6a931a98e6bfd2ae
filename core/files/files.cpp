#include "core/files/files.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <QFile>
#include <QSaveFile>

#include <cstring>
#include <fcntl.h>
#include <format>
#include <sys/stat.h>
#include <unistd.h>

namespace contactscope {
namespace {

namespace fs = std::filesystem;

/// On a full disk a write comes back short with no error. The next one gives the cause.
bool writeAll(QFileDevice& file, std::string_view bytes)
{
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), std::ssize(bytes));
        if (written <= 0) {
            return false;
        }
        bytes.remove_prefix(written);
    }
    return true;
}

void writeStream(const std::string& path, std::string_view bytes)
{
    // Opened afresh, a standard output that goes to a file would have a position of its own there.
    const int descriptor = isOneOf(path, "/dev/stdout /dev/fd/1 /proc/self/fd/1")
                               ? dup(STDOUT_FILENO)
                               : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    QFile file;
    if (descriptor < 0
        || !file.open(descriptor, QIODevice::WriteOnly | QIODevice::Unbuffered,
                      QFile::AutoCloseHandle)
        || !writeAll(file, bytes)) {
        throw InputError(
            std::format("Could not write to {}: {}.", printable(path),
                        descriptor < 0 ? std::strerror(errno) : file.errorString().toStdString()));
    }
}

bool limitAccess(int descriptor, fs::perms atMost)
{
    struct stat status{};
    if (fstat(descriptor, &status) != 0) {
        return false;
    }
    const mode_t wanted = status.st_mode & static_cast<mode_t>(atMost);
    // Some file systems refuse every change of mode, and have no private files anyway.
    return wanted == (status.st_mode & ACCESSPERMS) || fchmod(descriptor, wanted) == 0
           || errno == EPERM || errno == ENOTSUP;
}

} // namespace

void writeFile(const std::string& path, std::string_view bytes, fs::perms atMost)
{
    if (isStream(path)) {
        writeStream(path, bytes);
        return;
    }
    QSaveFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)
        || !limitAccess(file.handle(), atMost) || !writeAll(file, bytes) || !file.commit()) {
        throw InputError(std::format("Could not write {}: {}. Nothing was changed.",
                                     printable(path), file.errorString().toStdString()));
    }
}

bool isStream(const std::string& path)
{
    std::error_code absent;
    return fs::is_other(path, absent) || isOneOf(path, "/dev/stdin /dev/stdout /dev/stderr")
           || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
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

ByteStream streamOfFile(const std::string& path, const Progress& progress)
{
    const auto file = std::make_shared<QFile>(QString::fromStdString(path));
    const auto fail = [file, path] {
        throw InputError(
            std::format("{}: {}.", printable(path), file->errorString().toStdString()));
    };
    if (!file->open(QIODevice::ReadOnly)) {
        fail();
    }
    return [=](std::span<char> buffer) {
        const qint64 count = file->read(buffer.data(), std::ssize(buffer));
        if (count < 0) {
            fail();
        }
        progress.checkpoint(static_cast<std::size_t>(file->pos()),
                            static_cast<std::size_t>(file->size()));
        return static_cast<std::size_t>(count);
    };
}

std::string readFile(const std::string& path)
{
    return readAll(path, streamOfFile(path));
}

std::string withoutFolder(const std::string& path)
{
    const fs::path whole(path);
    if (!whole.is_absolute()) {
        return path;
    }
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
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

} // namespace contactscope
