#include "core/library/download.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/files/checksum.h"
#include "core/files/files.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

#include <format>

namespace contactscope {
namespace {

/// The catalogue's files are a few megabytes.
constexpr qint64 mostDownloadBytes = qint64{256} << 20U;

std::vector<CatalogueFile> filesOfEntry(const CatalogueEntry& entry)
{
    std::vector files{entry.contacts};
    if (entry.roster) {
        files.push_back(*entry.roster);
    }
    return files;
}

void keepInDataFolder(const CatalogueFile& file, const std::string& bytes)
{
    makeFolder(userDataFolder());
    writeFile(userDataFolder() + "/" + file.name, bytes);
}

} // namespace

void download(const CatalogueFile& file, const Progress& progress,
              std::chrono::milliseconds patience)
{
    const QString mirror = qEnvironmentVariable("CONTACTSCOPE_MIRROR");
    const QUrl url(mirror.isEmpty() ? QString::fromStdString(file.url)
                                    : mirror + "/" + QString::fromStdString(file.name));
    QNetworkRequest request(url);
    request.setTransferTimeout(static_cast<int>(patience.count()));
    request.setMaximumRedirectsAllowed(8);
    // Some servers label a .gz file as compressed in transit, and it must not be unpacked.
    request.setRawHeader("Accept-Encoding", "identity");
    QNetworkAccessManager network;
    const std::unique_ptr<QNetworkReply> reply(network.get(request));
    QEventLoop loop;
    QTimer ticker;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&ticker, &QTimer::timeout, &loop, &QEventLoop::quit);
    ticker.start(20);
    std::string cause;
    while (!reply->isFinished() && cause.empty()) {
        const qint64 expected = reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
        progress.checkpoint(expected > 0 ? static_cast<std::size_t>(reply->bytesAvailable()) : 0,
                            static_cast<std::size_t>(expected));
        cause = std::max(expected, reply->bytesAvailable()) > mostDownloadBytes
                    ? "it is far larger than the dataset"
                    : "";
        loop.exec();
    }
    if (cause.empty() && reply->error() != QNetworkReply::NoError) {
        cause = reply->error() == QNetworkReply::OperationCanceledError
                        || reply->error() == QNetworkReply::TimeoutError
                    ? "the server stopped answering"
                    : printable(reply->errorString().toStdString());
    }
    const std::string bytes = cause.empty() ? reply->readAll().toStdString() : "";
    if (cause.empty() && checksumOfBytes(bytes) != file.sha256) {
        cause = "what arrived has the wrong checksum";
    }
    if (!cause.empty()) {
        throw InputError(std::format(
            "Could not download {}: {}. You can fetch it by hand from {}, "
            "and drop it on the dataset library or run: contactscope-cli datasets --add FILE",
            file.name, cause, file.url));
    }
    keepInDataFolder(file, bytes);
}

void downloadEntry(const CatalogueEntry& entry, const Progress& progress)
{
    for (const CatalogueFile& file : filesOfEntry(entry)) {
        const auto present = locate(file);
        if (!present || checksumOf(*present) != file.sha256) {
            download(file, progress);
        }
    }
}

const CatalogueEntry& adoptFile(const std::string& path)
{
    const std::string checksum = checksumOf(path);
    for (const CatalogueEntry& entry : catalogue()) {
        for (const CatalogueFile& file : filesOfEntry(entry)) {
            if (file.sha256 == checksum) {
                keepInDataFolder(file, readFile(path));
                return entry;
            }
        }
    }
    throw InputError(
        printable(path)
        + " is none of the library's files: its checksum is unknown. If a browser unpacked it, "
          "fetch it again as it is, or open it as an ordinary file.");
}

} // namespace contactscope
