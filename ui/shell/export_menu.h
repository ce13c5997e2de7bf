#pragma once

#include <functional>

#include <QMenu>

#include "ui/charts/result_page.h"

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

    void serve(ChartCard* card);
    /// The ending picks the format.
    void saveReport(const QString& path);
    void saveCounts(const QString& path);

private:
    void openDialog(std::vector<Chart> charts);
    void askForReport();
    void askForCounts();
    void save(const QString& path, const std::function<QByteArray()>& bytes);

    std::function<Subject()> subject_;
    NoticeBar& notices_;
};

} // namespace banditlab
