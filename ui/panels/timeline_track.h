#pragma once

#include <QWidget>

#include "ui/document/project_editor.h"

namespace banditlab {

/// The whole run as a line: a handle to scrub with, and a diamond for each event, to drag, open or delete.
class TimelineTrack : public QWidget {
    Q_OBJECT

public:
    explicit TimelineTrack(ProjectEditor& editor);

    /// Where the handle stands at this user. Events sit just above the line.
    QPoint handleAt(UserCount user) const;
    QPoint eventAt(UserCount user) const;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Grab {
        std::size_t event;
        QPoint from;
        std::optional<UserCount> to; ///< once it has really been dragged
    };

    struct Scrub {
        bool wasPlaying;
    };

    UserCount userAt(int x) const;
    std::optional<std::size_t> eventUnder(QPoint point) const;
    void paintEvents(QPainter& painter) const;

    ProjectEditor& editor_;
    std::optional<Grab> grab_;
    std::optional<Scrub> scrub_; ///< while the handle is held
};

} // namespace banditlab
