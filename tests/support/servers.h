#pragma once

#include <nlohmann/json.hpp>

#include <QProcess>
#include <QTcpSocket>
#include <QTemporaryDir>

namespace banditlab {

/// A Redis of the test's own on a loopback port, which syncs every write.
class RedisProcess {
public:
    explicit RedisProcess(QStringList settings = {});
    ~RedisProcess() { kill(); }

    QString url() const { return QString("redis://127.0.0.1:%1").arg(port_); }
    void start();
    void kill();
    QString folder() const { return folder_.path(); }

private:
    QTemporaryDir folder_;
    QStringList settings_;
    quint16 port_;
    QProcess process_;
};

/// The built server, on a free loopback port that it keeps across restarts.
class ServerProcess {
public:
    /// `environment` has entries such as NAME=value.
    explicit ServerProcess(QStringList arguments = {}, const QStringList& environment = {});
    ~ServerProcess() { kill(); }

    /// Returns false if it refused to start.
    bool start();
    /// With SIGKILL.
    void kill();
    quint16 port() const { return port_; }
    QProcess& process() { return process_; }

private:
    QTemporaryDir folder_;
    QStringList arguments_;
    quint16 port_ = 0;
    QProcess process_;
};

struct Answer {
    int status = 0; ///< 0 if the connection closed first
    QByteArray body;

    nlohmann::json json() const { return nlohmann::json::parse(body.toStdString()); }
};

/// One connection, kept alive.
class Client {
public:
    explicit Client(const ServerProcess& server);

    QList<QByteArray> headers{"Host: localhost", "Content-Type: application/json"};

    Answer get(const QByteArray& path) { return ask("GET " + path); }
    Answer post(const QByteArray& path, const nlohmann::json& body) {
        return ask("POST " + path, QByteArray::fromStdString(body.dump()));
    }
    Answer ask(const QByteArray& methodAndPath, const QByteArray& body = {});
    void send(const QByteArray& methodAndPath, const QByteArray& body);
    Answer receive();
    QTcpSocket& socket() { return socket_; }

private:
    QTcpSocket socket_;
};

} // namespace banditlab
