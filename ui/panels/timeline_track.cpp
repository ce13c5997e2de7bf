#include "ui/panels/timeline_track.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "core/base/number_text.h"
#include "core/view/chart.h"
#include "ui/panels/change_dialog.h"
#include "ui/theme/colours.h"
#include "ui/widgets/label_row.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr int margin = 10;
constexpr int diamond = 6; // from an event's centre to a corner
constexpr UserCount keyPressesAcross = 100;

} // namespace

TimelineTrack::TimelineTrack(ProjectEditor& editor) : editor_(editor) {
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&editor.playback(), &Playback::updated, this, qOverload<>(&QWidget::update));
    connect(&editor, &ProjectEditor::hideTrueRatesChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.document(), &Document::changed, this, [this] { grab_.reset(); });
}

QSize TimelineTrack::sizeHint() const {
    return {200, fontMetrics().height() + 24};
}

QPoint TimelineTrack::handleAt(UserCount user) const {
    const double part =
        std::min(1.0, static_cast<double>(user) / static_cast<double>(editor_.scenario().users));
    return {margin + qRound(part * (width() - 2 * margin)), height() - 11};
}

QPoint TimelineTrack::eventAt(UserCount user) const {
    return {handleAt(user).x(), height() - 13 - 2 * diamond};
}

// Rounded to the finest round number that a pixel can tell apart.
UserCount TimelineTrack::userAt(int x) const {
    const auto users = static_cast<double>(editor_.scenario().users);
    const double perPixel = users / (width() - 2 * margin);
    const double step = std::max(1.0, roundUp(perPixel));
    return static_cast<UserCount>(std::clamp(std::round((x - margin) * perPixel / step) * step, 0.0, users));
}

std::optional<std::size_t> TimelineTrack::eventUnder(QPoint point) const {
    std::optional<std::size_t> nearest;
    int least = diamond + 2;
    const std::vector<Event>& events = editor_.scenario().events;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const QPoint away = point - eventAt(events[i].at);
        const int distance = std::abs(away.x());
        if (editor_.hides(events[i].change) || distance > least || away.y() > diamond) continue;
        nearest = i;
        least = distance;
    }
    return nearest;
}

void TimelineTrack::paintEvents(QPainter& painter) const {
    const std::vector<Event>& events = editor_.scenario().events;
    const bool dragging = grab_ && grab_->to;
    std::size_t nextVariant = editor_.scenario().experiment.variants.size();
    std::vector<RowLabel> labels;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const bool adds = std::holds_alternative<AddSimulatedVariant>(events[i].change);
        const QColor colour = variantColour(adds ? std::optional(nextVariant) : std::nullopt);
        if (adds) ++nextVariant;
        if (editor_.hides(events[i].change)) continue;
        const bool dragged = dragging && grab_->event == i;
        const UserCount at = dragged ? *grab_->to : events[i].at;
        const QPoint centre = eventAt(at);
        if (!dragged && i + 1 < events.size() && eventAt(events[i + 1].at) == centre &&
            !editor_.hides(events[i + 1].change))
            continue; // it is covered

        painter.setPen(QPen(colour, 1.4));
        painter.setBrush(at <= editor_.playback().position() ? colour : palette().color(QPalette::Base));
        painter.drawLine(centre, handleAt(at));
        painter.drawPolygon(QPolygon({centre + QPoint(0, -diamond), centre + QPoint(diamond, 0),
                                      centre + QPoint(0, diamond), centre + QPoint(-diamond, 0)}));
        // During a drag, the only label says where the event would land.
        if (dragged)
            labels.push_back({static_cast<double>(centre.x()), qt(grouped(static_cast<double>(at)))});
        else if (!dragging)
            labels.push_back({static_cast<double>(centre.x()), editor_.nameOf(events[i].change)});
    }
    const QFontMetricsF metrics(font());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (const auto& [x, text] : fitInRow(labels, 0, width(), diamond + 4, metrics))
        painter.drawText(QPointF(x, eventAt(0).y() + metrics.capHeight() / 2), text);
}

void TimelineTrack::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintEvents(painter);
    if (std::ranges::all_of(editor_.scenario().events,
                            [this](const Event& event) { return editor_.hides(event.change); })) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        const QRect room(margin, 0, width() - 2 * margin, 2 * eventAt(0).y());
        painter.drawText(
            room, Qt::AlignCenter,
            fontMetrics().elidedText(tr("Drag to rewind. Changes made during the run appear here."),
                                     Qt::ElideRight, room.width()));
    }
    const QPoint handle = handleAt(editor_.playback().position());
    painter.setPen(QPen(palette().mid(), 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handleAt(0), handleAt(editor_.scenario().users));
    painter.setPen(QPen(palette().highlight(), 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handleAt(0), handle);
    painter.setPen(QPen(hasFocus() ? palette().dark() : palette().base(), 2));
    painter.setBrush(palette().highlight());
    painter.drawEllipse(handle, 8, 8);
}

bool TimelineTrack::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = tr("User %1").arg(qt(grouped(static_cast<double>(userAt(help->x())))));
    if (const auto index = eventUnder(help->pos())) {
        const Event& under = editor_.scenario().events[*index];
        text = tr("%1, at user %2.\nDrag to move it; double-click to edit it.")
                   .arg(editor_.nameOf(under.change), qt(grouped(static_cast<double>(under.at))));
    }
    QToolTip::showText(help->globalPos(), literalTip(text), this);
    return true;
}

void TimelineTrack::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    if (const auto index = eventUnder(event->pos())) {
        grab_ = Grab{.event = *index, .from = event->pos()};
        return;
    }
    scrub_ = Scrub{.wasPlaying = editor_.playback().isPlaying()};
    editor_.playback().pause();
    mouseMoveEvent(event);
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event) {
    if (scrub_)
        editor_.playback().seek(userAt(event->pos().x()));
    else if (!grab_)
        setCursor(eventUnder(event->pos()) ? Qt::SizeHorCursor : Qt::ArrowCursor);
    else if (grab_->to || std::abs(event->pos().x() - grab_->from.x()) >= QApplication::startDragDistance() / 2)
        grab_->to = userAt(event->pos().x());
    update();
}

void TimelineTrack::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const bool resume = scrub_ && scrub_->wasPlaying;
    scrub_.reset();
    if (resume) editor_.playback().play();
    const std::optional<Grab> grab = grab_;
    grab_.reset();
    if (grab && grab->to)
        editor_.replaceEvent(grab->event, {*grab->to, editor_.scenario().events[grab->event].change});
    update();
}

void TimelineTrack::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto index = eventUnder(event->pos()))
        ChangeDialog::editEvent(editor_, *index, this);
    else
        mousePressEvent(event);
}

void TimelineTrack::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto index = eventUnder(event->pos())) {
        menu->addAction(tr("Edit…"), this, [this, index] { ChangeDialog::editEvent(editor_, *index, this); });
        menu->addAction(tr("Delete"), this, [this, index] { editor_.deleteEvent(*index); });
        menu->addAction(tr("Go there"), this,
                        [this, at = editor_.scenario().events[*index].at] { editor_.playback().seek(at); });
    } else {
        const UserCount at = userAt(event->x());
        menu->addAction(tr("Schedule an event at user %1…").arg(qt(grouped(static_cast<double>(at)))), this,
                        [this, at] { ChangeDialog::schedule(editor_, at, this); });
    }
    menu->popup(event->globalPos());
}

void TimelineTrack::keyPressEvent(QKeyEvent* event) {
    const UserCount users = editor_.scenario().users;
    const UserCount now = editor_.playback().position();
    const UserCount stride =
        event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : std::max<UserCount>(1, users / keyPressesAcross);
    const std::map<int, UserCount> targets{
        {Qt::Key_Left, now - stride}, {Qt::Key_Right, now + stride}, {Qt::Key_Home, 0}, {Qt::Key_End, users}};
    if (const auto target = targets.find(event->key()); target != targets.end())
        editor_.playback().seek(std::clamp<UserCount>(target->second, 0, users));
    else
        QWidget::keyPressEvent(event);
}

} // namespace banditlab
