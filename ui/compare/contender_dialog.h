#pragma once

#include <QDialog>

#include "ui/document/editor.h"
#include "ui/editors/change_form.h"

namespace banditlab {

/// Edits one side of the comparison: its branch, and the settings in which it differs from that.
class ContenderDialog : public QDialog {
    Q_OBJECT

public:
    /// One past the last contender adds another.
    ContenderDialog(Editor& editor, std::size_t index, QWidget* parent);

    void accept() override;

private:
    void showError(const QString& why);

    Editor& editor_;
    std::size_t index_;
    QComboBox* branch_;
    std::vector<std::pair<QCheckBox*, ChangeForm*>> settings_;
    QLabel* error_;
};

} // namespace banditlab
