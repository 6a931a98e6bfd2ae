#include "core/files/checksum.h"
#include "core/files/files.h"
#include "core/library/download.h"
#include "tests/support/loopback_server.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

class TestDownload : public QObject {
    Q_OBJECT

    LoopbackServer m_server;
    const std::string m_body = "20 1 2\n40 2 3\n";
    const CatalogueFile m_file{"set.txt", m_server.address().toStdString() + "/by-hand",
                               checksumOfBytes(m_body)};

    static QStringList kept()
    {
        return QDir(userDataFolder().c_str()).entryList(QDir::Files | QDir::Hidden);
    }

private slots:
    void init() { QDir(userDataFolder().c_str()).removeRecursively(); }

    void followsARedirectAndKeepsTheBytes()
    {
        m_server.answers = {
            {"/set.txt", LoopbackServer::reply("302 Found\r\nLocation: /moved", "")},
            {"/moved", LoopbackServer::reply("200 OK\r\nContent-Encoding: gzip", m_body)}};
        download(m_file);
        QCOMPARE(readFile(locate(m_file).value()), m_body);
        QCOMPARE(kept(), QStringList{"set.txt"});
    }

    void aFailureKeepsNothingAndSaysWhereToGo()
    {
        const std::string whole = LoopbackServer::reply("200 OK", m_body);
        for (const auto& [answer, cause] : std::vector<std::pair<std::string, std::string>>{
                 {LoopbackServer::reply("200 OK", "<html>"), "wrong checksum"},
                 {LoopbackServer::reply("404 Not Found", ""), "Not Found"},
                 {whole.substr(0, whole.size() - 3), "closed"},
                 {"", "stopped answering"},
                 {LoopbackServer::reply("302 Found\r\nLocation: /set.txt", ""), "redirect"}}) {
            m_server.answers = {{"/set.txt", answer}};
            const std::string error =
                errorOf([&] { download(m_file, {}, answer.empty() ? 100ms : 30s); });
            VERIFY_CONTAINS(error, cause);
            VERIFY_CONTAINS(error, "by hand from " + m_file.url);
            QVERIFY(kept().empty());
        }
    }

    void cancels()
    {
        m_server.answers = {{"/set.txt", ""}};
        const int before = m_server.requests;
        QVERIFY_THROWS_EXCEPTION(Cancelled, download(m_file, Progress([&](double) {
                                                         return m_server.requests == before;
                                                     })));
        QVERIFY(kept().empty());
    }

    void nothingIsFetchedUnasked() const
    {
        const int before = m_server.requests;
        VERIFY_CONTAINS(errorOf([] { return openDataset({"malawi"}); }), "is not on this computer");
        QCoreApplication::processEvents();
        QCOMPARE(m_server.requests, before);
    }

    void everyCatalogueFileIsAdoptedAndOpens()
    {
        const ScratchFolder folder;
        VERIFY_CONTAINS(errorOf([&] { return adoptFile(folder.write("x", m_body)); }),
                        "checksum is unknown");
        REQUIRE_OTHER_DATA();
        for (const CatalogueEntry& entry : catalogue()) {
            for (const std::string subfolder : {"", "other/", "more/"}) {
                if (const std::string path = realDataPath(subfolder + entry.contacts.name);
                    QFile::exists(path.c_str())) {
                    QCOMPARE(adoptFile(path).id, entry.id);
                }
            }
            QCOMPARE(openDataset({entry.id})->origin.citation, entry.citation);
        }
    }
};

CONTACTSCOPE_TEST(TestDownload);
#include "tst_download.moc"
