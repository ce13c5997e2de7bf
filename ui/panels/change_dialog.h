#pragma once

#include <functional>

#include <QDialog>

#include "ui/document/editor.h"
#include "ui/editors/change_form.h"

class QVBoxLayout;

namespace banditlab {

class ErrorLabel;

/// Asks for one change. If that is refused it says why and stays open. A running experiment waits for it.
class ChangeDialog : public QDialog {
    Q_OBJECT

public:
    static void addVariant(Editor& editor, QWidget* parent);
    static void editVariant(Editor& editor, const AddSimulatedVariant& start, QWidget* parent);
    static void schedule(Editor& editor, UserCount at, QWidget* parent);
    static void editEvent(Editor& editor, std::size_t index, QWidget* parent);

    void accept() override;

private:
    using Apply = std::function<bool(const Event&)>;

    ChangeDialog(Editor& editor, const QString& title, Apply apply, QWidget* parent);

    void askForTime(UserCount at);
    void askForKind();
    void showForm(const Change& change);
    void putFormBeforeButtons();
    UserCount time() const;
    FormContext context() const;

    Editor& editor_;
    Apply apply_;
    QVBoxLayout* body_;
    ErrorLabel* error_;
    NumberField* at_ = nullptr;
    ChangeForm* form_ = nullptr;
};

} // namespace banditlab
