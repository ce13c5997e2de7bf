#include "tests/support/servers.h"

#include <QNetworkProxy>
#include <QTcpServer>

namespace banditlab {
namespace {

constexpr int patience = 30'000;

quint16 freePort() {
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

/// Its output so far; empty if it ends without saying that.
QByteArray awaitOutput(QProcess& process, const char* words) {
    QByteArray output;
    while (!output.contains(words) && process.waitForReadyRead(patience))
        output += process.readAllStandardOutput();
    return output.contains(words) ? output : QByteArray();
}

} // namespace

RedisProcess::RedisProcess(QStringList settings) : settings_(std::move(settings)), port_(freePort()) {
    start();
}

void RedisProcess::start() {
    process_.start("redis-server",
                   QStringList{"--bind", "127.0.0.1", "--port", QString::number(port_), "--dir", folder_.path(),
                               "--save", "", "--appendonly", "yes", "--appendfsync", "always"} +
                       settings_);
    if (awaitOutput(process_, "Ready to accept connections").isEmpty())
        throw std::runtime_error("redis-server did not start");
}

void RedisProcess::kill() {
    process_.kill();
    process_.waitForFinished();
}

ServerProcess::ServerProcess(QStringList arguments, const QStringList& environment)
    : arguments_(std::move(arguments)) {
    process_.setWorkingDirectory(folder_.path());
    process_.setEnvironment(QProcess::systemEnvironment() + environment);
    start();
}

bool ServerProcess::start() {
    process_.start(SERVER, QStringList{"--port", QString::number(port_)} + arguments_);
    port_ = awaitOutput(process_, "\n").split(':').back().trimmed().toUShort();
    if (port_ == 0) process_.waitForFinished();
    return port_ != 0;
}

void ServerProcess::kill() {
    process_.kill();
    process_.waitForFinished();
}

Client::Client(const ServerProcess& server) {
    socket_.setProxy(QNetworkProxy::NoProxy);
    socket_.connectToHost(QHostAddress::LocalHost, server.port());
    if (!socket_.waitForConnected(patience)) throw std::runtime_error("the server is not there");
    socket_.setSocketOption(QTcpSocket::LowDelayOption, 1);
}

void Client::send(const QByteArray& methodAndPath, const QByteArray& body) {
    socket_.write(methodAndPath + " HTTP/1.1\r\n" + headers.join("\r\n") +
                  "\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    socket_.flush();
}

Answer Client::receive() {
    int status = 0;
    qint64 length = 0;
    for (QByteArray line; line != "\r\n";) {
        while (!socket_.canReadLine())
            if (!socket_.waitForReadyRead(patience)) return {};
        line = socket_.readLine();
        if (line.startsWith("HTTP/")) status = line.mid(9, 3).toInt();
        if (line.startsWith("Content-Length:")) length = line.mid(15).trimmed().toLongLong();
    }
    while (socket_.bytesAvailable() < length)
        if (!socket_.waitForReadyRead(patience)) return {};
    return {status, socket_.read(length)};
}

Answer Client::ask(const QByteArray& methodAndPath, const QByteArray& body) {
    send(methodAndPath, body);
    return receive();
}

} // namespace banditlab
