#pragma once

#include <functional>

#include <QDialog>

#include "ui/document/project_editor.h"
#include "ui/editors/change_form.h"

class QVBoxLayout;

namespace banditlab {

class ErrorLabel;

/// Asks for one change. If that is refused it says why and stays open. A running experiment waits for it.
class ChangeDialog : public QDialog {
    Q_OBJECT

public:
    static void addVariant(ProjectEditor& editor, QWidget* parent);
    static void editVariant(ProjectEditor& editor, const AddSimulatedVariant& start, QWidget* parent);
    static void schedule(ProjectEditor& editor, UserCount at, QWidget* parent);
    static void editEvent(ProjectEditor& editor, std::size_t index, QWidget* parent);

    void accept() override;

private:
    using Apply = std::function<bool(const Event&)>;

    ChangeDialog(ProjectEditor& editor, const QString& title, Apply apply, QWidget* parent);

    void askForTime(UserCount at);
    void askForKind();
    void showForm(const Change& change);
    void putFormBeforeButtons();
    UserCount time() const;
    FormContext context() const;

    ProjectEditor& editor_;
    Apply apply_;
    QVBoxLayout* body_;
    ErrorLabel* error_;
    NumberField* at_ = nullptr;
    ChangeForm* form_ = nullptr;
};

} // namespace banditlab
