#pragma once

#include <QDialog>

#include "core/service/test_spec.h"

class QCheckBox;
class QLineEdit;

namespace banditlab {

class ErrorLabel;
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

    TestSpec spec_;
    ServerLink* link_;
    QLineEdit* name_;
    NumberField* window_;
    QCheckBox* failures_;
    ErrorLabel* error_;
};

} // namespace banditlab
