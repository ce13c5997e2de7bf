#include <QAccessible>
#include <QLabel>
#include <QScrollBar>
#include <QSlider>

#include "core/learn/lesson_file.h"
#include "core/view/value_text.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "ui/learn/game_view.h"
#include "ui/learn/learn_page.h"
#include "ui/learn/lesson_pages.h"
#include "ui/learn/presentation.h"
#include "ui/theme/colours.h"
#include "ui/widgets/table_view.h"

namespace banditlab {
namespace {

QString labelText(const QWidget* parent, const char* name) {
    return parent->findChild<QLabel*>(name)->text();
}

std::vector<std::string> chartsOnScreen(const QWidget* parent) {
    std::vector<std::string> names;
    for (const ChartView* view : parent->findChildren<ChartView*>())
        if (view->isVisible()) names.emplace_back(view->plot().chart.name);
    std::ranges::sort(names);
    return names;
}

/// Lets the step play to its end, and waits for its charts.
void playStep(const QWidget* window, const Stage& stage) {
    auto* pages = window->findChild<LessonPages*>();
    Playback& playback = pages->editor().playback();
    playback.setPace(command::Pace::flatOut);
    std::vector<std::string> charts = stage.shown;
    std::erase_if(charts,
                  [&](const std::string& name) { return std::ranges::count(chartsOf(stage.page), name) == 0; });
    std::ranges::sort(charts);
    waitUntil([&] {
        return playback.isCurrent() && !playback.isPlaying() &&
               playback.position() == std::max(stage.from, stage.to) && chartsOnScreen(pages) == charts;
    });
}

QString unnamedControls(const QWidget* parent) {
    QStringList faults;
    for (QWidget* control : parent->findChildren<QWidget*>()) {
        if (!control->isVisible() || !control->isEnabled() || control->focusProxy()) continue;
        const bool reachable = (control->focusPolicy() & Qt::TabFocus) != 0;
        const QString name = QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
        const auto* button = qobject_cast<QAbstractButton*>(control);
        const bool chartTitle =
            button != nullptr && button->parentWidget()->inherits("banditlab::ChartCard") && !reachable;
        if ((reachable && name.isEmpty()) ||
            (button && !reachable && !button->autoExclusive() && !button->group() && !chartTitle))
            faults << QString("%1 \"%2\"").arg(control->metaObject()->className(), name);
    }
    return faults.join(", ");
}

} // namespace

class LearnTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonPlaysThroughAndItsClaimsHold_data() {
        QTest::addColumn<QString>("path");
        QCOMPARE(builtInLessons().size(), 9);
        for (const QString& path : builtInLessons()) QTest::newRow(qPrintable(path)) << path;
    }

    void everyLessonPlaysThroughAndItsClaimsHold() {
        QFETCH(QString, path);
        WindowDriver window;
        window.resize(1366, 700);
        window.openPaths({path});
        auto* panel = window.findChild<LessonPanel*>();
        waitUntil([&] { return panel->isReady(); });
        QCOMPARE(labelText(panel, "error"), "");
        for (const Lesson::Step& step : openLesson(path).steps) {
            playStep(&window, step.stage);
            QVERIFY2(!labelText(panel, "lesson").contains("…"), step.title.c_str());
            QCOMPARE(window.size(), QSize(1366, 700));
            QVERIFY2(!panel->findChild<QScrollArea*>()->verticalScrollBar()->isVisible(), step.title.c_str());
            QCOMPARE(unnamedControls(&window), "");
            if (!step.choices.empty()) click(panel, QString::fromStdString(step.choices[step.answer]));
            if (step.reveals) CHECK_CONTAINS(labelText(panel, "prediction"), "You were right");
            click(panel, panel->place().step + 1 == panel->place().lesson->steps.size() ? "Finish" : "Next");
        }
        QVERIFY(!panel->isVisible());
        QVERIFY(!window.document().isModified());
    }

    void aLessonFitsAFullHdScreenAtDoubleScale() {
        WindowDriver window;
        window.resize(960, 510);
        window.openPaths({builtInLessons().at(5)});
        for (int step = 0; step < 3; ++step) click(&window, "Next");
        window.settle();
        const QWidget* finish = find<QAbstractButton>(&window, "Finish");
        QCOMPARE(window.size(), QSize(960, 510));
        QCOMPARE(finish->visibleRegion().boundingRect(), finish->rect());
    }

    void aPresentationIsWorkedByKeysAndHandsItsPlaceBack() {
        WindowDriver window;
        const QFont usual = QApplication::font();
        window.openPaths({builtInLessons().front()});
        window.settle();
        click(&window, "A coin toss: about 50%");
        trigger(&window, "Present the lessons");
        waitUntil([] { return qobject_cast<Presentation*>(QApplication::activeWindow()) != nullptr; });
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Left, Qt::Key_Escape})
            QTest::keyClick(QApplication::activeWindow(), key);
        QVERIFY(window.isVisible());
        QCOMPARE(QApplication::font(), usual);
        CHECK_CONTAINS(labelText(&window, "prediction"), "You predicted “A coin toss");
    }

    void stepActsOutOneUser() {
        WindowDriver window;
        window.goTo(40);
        QVERIFY(window.chart(2).draws.empty());
        click(&window, "Step");
        const ServedUser served = *window.settle().lastServed;
        CHECK_CONTAINS(window.chart(2).story, "User 41: ");
        QCOMPARE(window.chart(2).draws.at(1).x, served.draws.at(1));
        window.goTo(900);
        QVERIFY(window.chart(2).story.empty());
    }

    void theGameIsPlayedToItsReveal() {
        WindowDriver window;
        click(&window, "Learn");
        click(&window, "Beat the bandit");
        auto* view = window.findChild<GameView*>();
        view->setGame(Game(1));
        for (UserCount user = 0; user < Game::users; ++user) click(view, user % 2 == 0 ? "Show A" : "Show C");
        QCOMPARE(view->game().player().readings[2].seen.visitors, 30);
        CHECK_CONTAINS(labelText(view, "verdict"), "You won ");
        QCOMPARE(chartsOnScreen(view), (std::vector<std::string>{"final-regret", "regret"}));
    }

    void everyControlHasANameAndIsReachedByKeyboard() {
        WindowDriver window;
        for (const char* page : {"Simulate", "Compare", "Analyse", "Plan", "Learn", "Live"}) {
            click(&window, page);
            window.settle();
            QCOMPARE(unnamedControls(&window), "");
        }
    }

    void aChartHasASummaryAndATable() {
        WindowDriver window;
        window.goTo(1'000);
        CHECK_CONTAINS(window.chartView(0)->accessibleDescription(), "Share of all traffic so far: A ends at ");
        click(&window, "Show as a table");
        const QAbstractItemModel* model = find<TableView>(&window, "The chart as a table")->model();
        QCOMPARE(model->index(model->rowCount() - 1, 0).data().toString(), "1,000");
    }

    void theThemeAndTheLayoutAreRemembered() {
        {
            WindowDriver window;
            trigger(&window, "Dark");
            window.settle();
            QVERIFY(isDark(window.chartView(0)->plot().palette));
            trigger(window.chartView(0)->parentWidget(), "Pending outcomes");
            trigger(&window, "Time in days");
            window.close();
        }
        WindowDriver window;
        window.restoreLayout();
        QCOMPARE(chosenTheme(), Theme::Dark);
        QCOMPARE(window.chart(0).name, "pending");
        QCOMPARE(window.chart(0).x.unit, Unit::Days);
        chooseTheme(Theme::System);
    }

    void everyExampleOpens() {
        WindowDriver window;
        click(&window, "Learn");
        window.settle();
        click(&window, "Late variant");
        QCOMPARE(window.document().scenario().events.size(), 1U);
        for (const auto& [example, users] : {std::pair{"Changing winner", 40'000},
                                             {"No real winner", 5'000},
                                             {"Passkey", 52'000},
                                             {"Slow feedback", 24'000}}) {
            trigger(&window, example);
            QCOMPARE(window.document().scenario().users, users);
        }
        QCOMPARE(window.document().scenario().world.feedback.delayMinutes, 60);
    }
};

} // namespace banditlab

WINDOW_TEST_MAIN(banditlab::LearnTest)
#include "learn_test.moc"
