#pragma once

#include <QDialog>

#include "ui/export/chart_file.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace banditlab {

class ErrorLabel;
class FigurePreview;
class NumberField;

/// Saves or copies charts as they were when it opened, with a preview. It remembers its choices.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(std::vector<Chart> charts, QWidget* parent);

    /// Puts a picture on the clipboard, by default under the remembered choices. Throws if it cannot.
    static void copy(const Chart& chart, std::optional<ChartExport> chosen = {});
    /// One chart goes to that file; several go into that folder.
    void saveTo(const QString& path);

signals:
    void exported(const QString& news);

private:
    QFormLayout* makeForm();
    QLayout* makeButtons();
    void choosePreset(int index);
    void refresh();
    void askToSave();
    ChartExport options() const;
    ChartFormat format() const;
    Chart& shownChart();
    QString fileName(const Chart& chart) const;

    std::vector<Chart> charts_;
    FigurePreview* preview_;
    QComboBox* which_;
    QLineEdit* title_;
    QComboBox* format_;
    QComboBox* preset_;
    NumberField* width_;
    NumberField* height_;
    NumberField* dpi_;
    QComboBox* background_;
    QLabel* summary_;
    ErrorLabel* error_;
    QFormLayout* form_;
};

} // namespace banditlab
