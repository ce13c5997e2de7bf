#include "ui/widgets/number_field.h"

#include <QKeyEvent>
#include <QLocale>
#include <QRegularExpression>

#include "core/base/number_text.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {

std::optional<double> parseTyped(QString text) {
    text = text.simplified().remove(' ');
    bool ok = false;
    double value = QLocale(QLocale::English).toDouble(text, &ok);
    const bool decimalComma = !ok || text.startsWith("0,") || text.startsWith("-0,");
    if (decimalComma) value = text.replace(',', '.').toDouble(&ok);
    return ok && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

NumberField::NumberField(const QString& name, Format format) : format_(std::move(format)) {
    setAccessibleName(name);
    setAlignment(Qt::AlignRight);
    showValue();
}

QString NumberField::limitText(double limit) const {
    return qt(plain(limit * format_.scale, 12)) + format_.unit;
}

void NumberField::showValue() {
    const QString number = qt(plain(value_ * format_.scale, format_.digits));
    const QString shown = number + (format_.tenths && !number.contains('.') ? ".0" : "") + format_.unit;
    if (shown != text()) setText(shown);
    setModified(false);
}

void NumberField::setValue(double value) {
    value_ = value;
    if (!isModified()) showValue();
}

std::optional<double> NumberField::valueOf(const QString& typed) const {
    QString digits = typed;
    double scale = format_.scale;
    if (const QString own = format_.unit.trimmed(); digits.endsWith(own)) digits.chop(own.size());
    static const QRegularExpression numberAndWord(R"(^(.*[\d.])\s*([a-z]+)$)");
    if (const QRegularExpressionMatch match = numberAndWord.match(typed); match.hasMatch()) {
        const QString word = match.captured(2);
        for (const auto& [unit, size] : format_.otherUnits) {
            // A letter has no plural: "ms" is not minutes.
            if (word != unit && (unit.size() == 1 || word != unit + 's')) continue;
            digits = match.captured(1);
            scale = 1 / size;
        }
    }
    const std::optional<double> number = parseTyped(digits);
    if (!number) return std::nullopt;
    // Through text, so that 70.1% is stored as 0.701 and not as its neighbour.
    const double value = QString::number(*number / scale, 'g', 15).toDouble();
    const bool fits =
        value >= format_.low && value <= format_.high && (!format_.whole || value == std::floor(value));
    return fits ? std::optional(value) : std::nullopt;
}

bool NumberField::commit() {
    if (!isModified()) return true;
    const QString typed = text().trimmed();
    const std::optional<double> value = valueOf(typed);
    if (value) value_ = *value;
    showValue();
    if (value)
        emit edited();
    else
        emit refused(tr("%1 must be a %2 from %3 to %4, not “%5”.")
                         .arg(accessibleName(), format_.whole ? tr("whole number") : tr("number"),
                              limitText(format_.low), limitText(format_.high), typed));
    return value.has_value();
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("00,000,000") + 12, QLineEdit::sizeHint().height()};
}

bool NumberField::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return QLineEdit::event(event);
    // With nothing half typed, Undo means the project's. Any other shortcut first takes what has been typed.
    auto* key = static_cast<QKeyEvent*>(event);
    if (!isModified() && (key == QKeySequence::Undo || key == QKeySequence::Redo)) return false;
    const bool handled = QLineEdit::event(event);
    const bool functionKey = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F12;
    const bool withControl = key->modifiers().testFlag(Qt::ControlModifier) && key->key() != Qt::Key_Control;
    if (!event->isAccepted() && (functionKey || withControl)) commit();
    return handled;
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    commit();
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    // Queued, or the click that brought the focus would clear the selection again.
    if (event->reason() == Qt::MouseFocusReason)
        QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape && isModified())
        showValue();
    else if (!enter || commit()) // a refused number must not close its dialog
        QLineEdit::keyPressEvent(event);
}

} // namespace banditlab
