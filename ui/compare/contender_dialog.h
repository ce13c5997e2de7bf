#pragma once

#include <QDialog>

#include "ui/document/project_editor.h"
#include "ui/editors/change_form.h"

namespace banditlab {

class ErrorLabel;

/// Edits one side of the comparison: its branch, and the settings in which it differs from that.
class ContenderDialog : public QDialog {
    Q_OBJECT

public:
    /// One past the last contender adds another.
    ContenderDialog(ProjectEditor& editor, std::size_t index, QWidget* parent);

    void accept() override;

private:
    struct Setting {
        QCheckBox* own; ///< whether the contender has its own, or keeps the branch's
        ChangeForm* form;
    };

    ProjectEditor& editor_;
    std::size_t index_;
    QComboBox* branch_;
    std::vector<Setting> settings_;
    ErrorLabel* error_;
};

} // namespace banditlab
