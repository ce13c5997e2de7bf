#pragma once

#include <functional>

#include <QMenu>

#include "ui/panels/result_page.h"
#include "ui/widgets/file_writer.h"

namespace banditlab {

class NoticeBar;

/// Exports from the page on screen, and from any one chart.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    struct Subject {
        const ResultPage* page = nullptr;
        QString source; ///< the name of the file that it shows
    };

    ExportMenu(std::function<Subject()> subject, NoticeBar& notices);

    /// Answers the requests of the charts in that window.
    void serve(QWidget* window) { window->installEventFilter(this); }
    /// The ending picks the format. The file is made in the background, and a notice says when it is there.
    void saveReport(const QString& path);
    void saveCounts(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// If not, it says so.
    bool pageIsFinished();
    void openDialog(std::vector<Chart> charts, QWidget* parent);
    void askForReport();
    void askForCounts();
    void save(const QString& path, const std::function<QByteArray()>& bytes);

    std::function<Subject()> subject_;
    NoticeBar& notices_;
    FileWriter writer_;
};

} // namespace banditlab
