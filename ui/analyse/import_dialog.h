#pragma once

#include <QDialog>

#include "core/import/importer.h"
#include "ui/widgets/job.h"

class QLabel;
class QProgressBar;
class QTableWidget;

namespace banditlab {

class ImportForm;
class NoticeBar;
class TableView;

/// Reads the files in the background, again at every change of option, and shows what would be imported.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(std::vector<ImportInput> inputs, QWidget* parent);

    bool isReading() const { return job_.isBusy(); }
    void accept() override;

signals:
    void imported(const banditlab::Dataset& data);

private:
    struct Attempt {
        ImportPreview preview;
        std::optional<Dataset> data;
        std::optional<ImportQuestion::Details> question;
        QString error;
    };

    static Attempt attempt(const std::vector<ImportInput>& inputs, const ImportOptions& options,
                           const Progress& progress);
    void read();
    void present(const Attempt& attempt);
    void showRows(const ImportPreview& preview);
    void ask(const ImportQuestion::Details& question);

    std::vector<ImportInput> inputs_;
    std::optional<Dataset> data_;
    ImportForm* form_;
    QTableWidget* rows_;
    NoticeBar* notice_;
    TableView* totals_;
    QWidget* totalsCard_;
    QLabel* notes_;
    QProgressBar* progress_;
    QPushButton* import_;
    Job job_;
};

} // namespace banditlab
