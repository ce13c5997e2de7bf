#pragma once

#include <functional>
#include <vector>

#include <QFrame>

class QHBoxLayout;
class QLabel;

namespace banditlab {

/// One message at a time, inline, so that it never blocks a run. It is hidden while there is none.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    struct Choice {
        QString caption;
        std::function<void()> act;
    };

    NoticeBar();

    void showError(const QString& text);
    /// News of the last thing done. Like an error, it goes stale.
    void showHint(const QString& text) { showOffer(text, {}); }
    void showOffer(const QString& text, const std::vector<Choice>& choices);
    /// A choice closes the bar, then acts.
    void showNotice(const QString& text, const std::vector<Choice>& choices = {});
    /// Once the user has moved on, an old error or hint only confuses. A notice stays.
    void clearStale();
    /// Empty while hidden.
    QString text() const;

private:
    QLabel* label_;
    QHBoxLayout* choices_;
    bool lasting_ = false;
};

} // namespace banditlab
