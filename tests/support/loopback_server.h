#pragma once

#include <QTcpServer>
#include <QTcpSocket>

#include <map>

namespace contactscope::test {

/// A web server on this machine. While it lives, every download is directed to it.
class LoopbackServer {
public:
    LoopbackServer()
    {
        m_server.listen(QHostAddress::LocalHost);
        qputenv("CONTACTSCOPE_MIRROR", address().toUtf8());
        qputenv("no_proxy", "127.0.0.1");
        QObject::connect(&m_server, &QTcpServer::newConnection, [this] {
            QTcpSocket* const socket = m_server.nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
                const std::string path = socket->readAll().split(' ').value(1).toStdString();
                ++requests;
                const std::string answer =
                    answers.contains(path) ? answers[path] : reply("404 Not Found", "");
                socket->write(answer.data(), std::ssize(answer));
                if (!answer.empty()) {
                    socket->disconnectFromHost();
                }
            });
        });
    }

    [[nodiscard]] QString address() const
    {
        return QString("http://127.0.0.1:%1").arg(m_server.serverPort());
    }

    static std::string reply(const std::string& statusAndHeaders, const std::string& body)
    {
        return "HTTP/1.1 " + statusAndHeaders + "\r\nConnection: close\r\nContent-Length: "
               + std::to_string(body.size()) + "\r\n\r\n" + body;
    }

    /// By path. An empty answer is a server that hangs.
    std::map<std::string, std::string> answers;
    int requests = 0;

private:
    QTcpServer m_server;
};

} // namespace contactscope::test
