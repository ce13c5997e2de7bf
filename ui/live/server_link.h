#pragma once

#include <functional>

#include <QNetworkAccessManager>
#include <QUrl>

#include "core/formats/json_node.h"

namespace banditlab {

/// Asks a server for things. The token lives here and nowhere else.
class ServerLink : public QObject {
    Q_OBJECT

public:
    /// It may throw InputError, which counts as a failure.
    using Answered = std::function<void(const JsonNode& answer)>;
    using Failed = std::function<void(const QString& why)>;

    /// Throws InputError for an address that makes no sense, or that would expose the token. When it goes, its
    /// requests are dropped unanswered.
    ServerLink(const QString& address, const QString& token);

    /// With no user name or password in it, so that it is fit to remember.
    QString address() const { return base_.toString(); }
    void get(const QString& path, Answered answered, Failed failed);
    void post(const QString& path, const Json& body, Answered answered, Failed failed);

private:
    QNetworkRequest requestFor(const QString& path) const;
    static void await(QNetworkReply* reply, Answered answered, Failed failed);

    QUrl base_;
    QByteArray token_;
    QNetworkAccessManager network_;
};

} // namespace banditlab
