#include "ui/live/server_link.h"

#include <nlohmann/json.hpp>

#include <QHostAddress>
#include <QNetworkProxy>
#include <QNetworkReply>

#include "core/base/input_error.h"

namespace banditlab {
namespace {

constexpr int timeoutMilliseconds = 10'000;
constexpr qint64 mostBytes = 64 << 20;

QString errorMessageOf(QNetworkReply& reply) {
    const auto body = nlohmann::json::parse(reply.readAll().toStdString(), nullptr, /*allow_exceptions=*/false);
    const auto error = body.find("error");
    if (reply.error() == QNetworkReply::AuthenticationRequiredError)
        return ServerLink::tr("the server wants its admin token");
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return ServerLink::tr("the server does not answer");
    return error != body.end() && error->is_string() ? QString::fromStdString(*error) : reply.errorString();
}

} // namespace

ServerLink::ServerLink(const QString& address, const QString& token)
    : base_(QUrl::fromUserInput(address).adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery |
                                                  QUrl::RemoveFragment)),
      token_(token.trimmed().toUtf8()) {
    if ((base_.scheme() != "http" && base_.scheme() != "https") || base_.host().isEmpty())
        throw InputError("", "give the server's address, such as http://127.0.0.1:8750");
    const bool onThisMachine = base_.host() == "localhost" || QHostAddress(base_.host()).isLoopback();
    if (!token_.isEmpty() && !onThisMachine && base_.scheme() != "https")
        throw InputError(
            "",
            "anyone on the way could read the token, so it was not sent; give an https:// address, "
            "or a tunnel's address on this machine");
    if (onThisMachine) network_.setProxy(QNetworkProxy::NoProxy);
    network_.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy); // or the token would follow it
    network_.setTransferTimeout(timeoutMilliseconds);
}

QNetworkRequest ServerLink::requestFor(const QString& path) const {
    QString root = address();
    if (root.endsWith('/')) root.chop(1);
    QNetworkRequest request(QUrl(root + path));
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    if (!token_.isEmpty()) request.setRawHeader("Authorization", "Bearer " + token_);
    return request;
}

void ServerLink::get(const QString& path, Answered answered, Failed failed) {
    await(network_.get(requestFor(path)), std::move(answered), std::move(failed));
}

void ServerLink::post(const QString& path, const Json& body, Answered answered, Failed failed) {
    await(network_.post(requestFor(path), QByteArray::fromStdString(body.dump())), std::move(answered),
          std::move(failed));
}

void ServerLink::await(QNetworkReply* reply, Answered answered, Failed failed) {
    connect(reply, &QNetworkReply::downloadProgress, reply, [reply](qint64 bytes) {
        if (bytes > mostBytes) reply->abort();
    });
    // Queued, so that nothing is heard from a link that is being destroyed.
    connect(
        reply, &QNetworkReply::finished, reply,
        [reply, answered = std::move(answered), failed = std::move(failed)] {
            reply->deleteLater();
            if (reply->error() != QNetworkReply::NoError) return failed(errorMessageOf(*reply));
            try {
                answered(JsonNode(parseJson(reply->readAll().toStdString())));
            } catch (const InputError&) {
                failed(tr("this does not answer as a Banditlab server does"));
            }
        },
        Qt::QueuedConnection);
}

} // namespace banditlab
