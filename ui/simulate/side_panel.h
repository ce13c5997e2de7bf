#pragma once

#include <QFrame>

#include "ui/document/project_editor.h"
#include "ui/editors/change_form.h"

class QVBoxLayout;

namespace banditlab {

class Section;

/// The variants and the settings in force at the user on screen. Changing one makes an event there.
class SidePanel : public QFrame {
    Q_OBJECT

public:
    explicit SidePanel(ProjectEditor& editor);

    /// Opens the named parts and hides the rest; with none, it hides itself.
    void showOnly(const std::vector<std::string>& names);

private:
    void beginPart(const char* name);
    void addHeading(const QString& title, const QString& aside = {});
    void addVariants();
    void addOpenPart(const char* name, const QString& title, ChangeForm* form);
    Section* addSection(const char* name, const QString& title, const QList<QWidget*>& parts);
    ChangeForm* connected(ChangeForm* form);
    QWidget* makeRunRows();
    std::ptrdiff_t countEventsPassed() const;
    void refresh();

    ProjectEditor& editor_;
    QVBoxLayout* allParts_;
    std::vector<QWidget*> parts_;   ///< each has its name in a lesson as its object name
    QVBoxLayout* column_ = nullptr; ///< of the part that is being built
    ChangeForm* policy_;
    ChangeForm* memory_;
    ChangeForm* prior_;
    ChangeForm* feedback_;
    ChangeForm* cycles_;
    ChangeForm* traffic_;
    ChangeForm* stop_;
    NumberField* users_;
    NumberField* seed_;
    Section* priorSection_;
    Section* feedbackSection_;
    Section* driftSection_;
    Section* stopSection_;
    Section* runSection_;
    std::ptrdiff_t eventsPassed_ = 0;
};

} // namespace banditlab
