#pragma once

#include <functional>
#include <memory>

#include <QWidget>

#include "core/sim/scenario.h"
#include "ui/widgets/number_field.h"

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;

namespace banditlab {

/// What a form needs to know of the scenario, at the user where its change would happen.
struct FormContext {
    std::vector<std::string> names; ///< of the live variants
    UserCount users = 1;            ///< in the whole run
    Traffic traffic;
    double typicalRate = 0.5;
    bool hideTrueRates = false;
    std::shared_ptr<const Scenario> scenario; ///< for trying a stop rule out
    std::function<UserCount()> user;          ///< where the change would happen, which moves with a live run

    static FormContext at(const Scenario& scenario, UserCount user, bool hideTrueRates);
};

/// The controls for one kind of Change. The side panel and the event dialog use the same forms.
class ChangeForm : public QWidget {
    Q_OBJECT

public:
    /// The change must be of this form's kind.
    void present(const Change& change, const FormContext& context);
    virtual Change change() const = 0;

signals:
    void edited();
    void refused(const QString& why);

protected:
    ChangeForm();

    /// Puts the change into the controls.
    virtual void fill(const Change& change) = 0;
    /// Shows the rows and the notes that suit what the controls now say.
    virtual void arrange() {}

    const FormContext& context() const { return context_; }
    /// Reports an edit by the user.
    void touch();

    /// A field that reports its edits, for the caller to place.
    NumberField* makeNumber(const QString& name, const NumberField::Format& format);
    QComboBox* makeChoice(const QString& name, const QStringList& options);
    QCheckBox* makeCheck(const QString& caption);

    /// With no label, the control takes the whole row.
    template <class Control>
    Control* addRow(const QString& label, Control* control) {
        place(label, control);
        return control;
    }
    NumberField* addNumber(const QString& label, const NumberField::Format& format);
    QLabel* addNote(const QString& text = {});
    void addForm(ChangeForm* inner);
    void showRow(QWidget* control, bool visible);

private:
    void place(const QString& label, QWidget* control);

    QGridLayout* grid_;
    FormContext context_;
};

} // namespace banditlab
