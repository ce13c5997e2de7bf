#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>

#include <QLineEdit>

namespace banditlab {

/// A number as typed. They are shown in English, where 1,000 is a thousand; a comma that cannot be that is a
/// decimal comma.
std::optional<double> parseTyped(QString text);

/// A typed number with a unit. Unlike a spin box, it says why it refuses something, and it keeps the exact
/// value behind a rounded display until the user types another.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    struct Format {
        double low = 0; ///< the limits, as stored
        double high = 1;
        QString unit;
        double scale = 1; ///< shown over stored
        bool whole = false;
        int digits = 6;
        /// Other units that may be typed, in the singular, and what one of each is as stored.
        std::map<QString, double> otherUnits;
        bool tenths = false; ///< shows 69.0 for 69, so that a column lines up

        static Format percent(double low = 0, double high = 1) {
            return {.low = low, .high = high, .unit = "%", .scale = 100};
        }
        static Format points(double low, double high) {
            return {.low = low, .high = high, .unit = " pt", .scale = 100};
        }
        static Format count(double low, double high, const QString& unit = {}) {
            return {.low = low, .high = high, .unit = unit, .whole = true};
        }
    };

    /// The name is what a refusal, and a screen reader, call it.
    NumberField(const QString& name, Format format);

    double value() const { return value_; }
    std::int64_t wholeValue() const { return std::llround(value_); }
    /// Leaves alone what the user is in the middle of typing.
    void setValue(double value);
    /// Takes what has been typed, as leaving the field does. Returns false if it is refused.
    bool commit();
    QSize sizeHint() const override;

signals:
    void edited();
    void refused(const QString& why);

protected:
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What the text stands for, as stored. None if it is no number that the format allows.
    std::optional<double> valueOf(const QString& typed) const;
    QString limitText(double limit) const;
    void showValue();

    Format format_;
    double value_ = 0;
};

} // namespace banditlab
