#pragma once

#include <QLabel>

#include "ui/widgets/literal_text.h"

namespace banditlab {

/// Why a form cannot go on: in red, and hidden until there is something to say.
class ErrorLabel : public QLabel {
public:
    ErrorLabel() {
        setObjectName("error");
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        hide();
    }

    void say(const QString& why) {
        setText(sentence(why));
        show();
    }
};

} // namespace banditlab
