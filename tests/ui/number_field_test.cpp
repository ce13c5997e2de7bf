#include "tests/support/window_driver.h"
#include "ui/editors/forms.h"

using namespace banditlab;

class NumberFieldTest : public QObject {
    Q_OBJECT

private slots:
    void aUnitIsReadWholeOrRefused_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<double>("minutes");
        const auto row = [](const char* typed, double minutes) { QTest::newRow(typed) << typed << minutes; };
        row("2", 120);
        row("1.5 hours", 90);
        row("1 hour", 60);
        row("45m", 45);
        row("45 mins", 45);
        row("2 days", 2'880);
        for (const char* unknown : {"1h30m", "2 months", "500 ms", "3 dozen"}) row(unknown, 7);
    }
    void aUnitIsReadWholeOrRefused() {
        QFETCH(QString, typed);
        QFETCH(double, minutes);
        const std::unique_ptr<ChangeForm> form(makeFeedbackForm());
        form->present(Set<Feedback>{{.delayMinutes = 7}}, {});
        form->show();
        type(form.get(), "Delay", typed);
        QCOMPARE(std::get<Set<Feedback>>(form->change()).value.delayMinutes, minutes);
    }
};

WINDOW_TEST_MAIN(NumberFieldTest)
#include "number_field_test.moc"
