#pragma once

#include <QDialog>

#include "core/splitter/test_spec.h"

class QCheckBox;
class QLabel;
class QLineEdit;

namespace banditlab {

class NumberField;
class ServerLink;

/// Turns a rehearsal into a real test: it asks for what a simulation does not know, then sends it or saves it.
class SendDialog : public QDialog {
    Q_OBJECT

public:
    /// With no link, it can only save.
    SendDialog(TestSpec spec, ServerLink* link, QWidget* parent);

    void saveTo(const QString& path);

signals:
    void sent(const QString& name);

private:
    std::optional<Json> filledIn();
    void send();
    void showError(const QString& why);

    TestSpec spec_;
    ServerLink* link_;
    QLineEdit* name_;
    NumberField* window_;
    QCheckBox* failures_;
    QLabel* error_;
};

} // namespace banditlab
