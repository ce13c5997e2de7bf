#pragma once

#include <QWidget>

#include "ui/document/project_editor.h"

class QCheckBox;
class QFormLayout;

namespace banditlab {

class NumberField;

/// The controls for the project's PlanRequest. Each edit goes straight to the editor.
class PlanForm : public QWidget {
    Q_OBJECT

public:
    explicit PlanForm(ProjectEditor& editor);

    void present(const PlanRequest& request);

private:
    void readNumbersInto(PlanRequest& request) const;

    QFormLayout* rows_;
    NumberField* baseRate_;
    NumberField* lift_;
    NumberField* variants_;
    NumberField* dailyUsers_;
    NumberField* power_;
    QCheckBox* lowerIsBetter_;
    QCheckBox* fromCounts_;
};

} // namespace banditlab
