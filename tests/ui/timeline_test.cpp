#include <rapidcheck.h>

#include <QTreeWidget>

#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/timeline_track.h"

using namespace banditlab;

namespace {

void drag(QWidget* widget, QPoint from, QPoint to) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(widget, to);
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
}

void editAtRandom(ProjectEditor& editor) {
    const Scenario& scenario = editor.scenario();
    const UserCount at = pick(0, scenario.users);
    const auto events = std::ssize(scenario.events);
    const std::size_t event = events > 0 ? pick(0, events - 1) : 0;
    std::vector<std::function<void()>> edits{[&] { editor.schedule({at, pickChange(scenario, at)}); },
                                             [&] { editor.change(pickChange(scenario, 0)); },
                                             [&] { editor.setSeed(at); },
                                             [&] { editor.branch(); },
                                             [&] { editor.activate(0); },
                                             [&] { editor.deleteBranch(); },
                                             [&] { editor.deleteAllEvents(); }};
    if (events > 0) {
        edits.emplace_back([&] { editor.deleteEvent(event); });
        edits.emplace_back([&] { editor.replaceEvent(event, {at, scenario.events[event].change}); });
    }
    edits[pick(0, std::ssize(edits) - 1)]();
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void scrubbingShowsThePastAsItWas() {
        WindowDriver window;
        window.goTo(40'000);
        auto* track = window.findChild<TimelineTrack*>();
        drag(track, track->handleAt(40'000), track->handleAt(13'000));
        const RunView& view = window.settle();
        CHECK_NEAR(static_cast<double>(view.now.users()), 13'000, 100);
        QVERIFY(sameView(view, viewAt(window.document().scenario(), view.now.users())));
    }

    void eventsAreScheduledMovedEditedAndDeleted() {
        WindowDriver window;
        const auto only = [&] { return window.document().scenario().events.at(0); };
        trigger(&window, "Schedule an event");
        type(dialog(), "At user", "20,000", false);
        type(dialog(), "New true rate", "60", false);
        type(dialog(), "Over", "500");
        QCOMPARE(only(), (Event{20'000, SetRate{"A", 0.6, 500}}));

        auto* track = window.findChild<TimelineTrack*>();
        drag(track, track->eventAt(20'000), track->eventAt(30'000));
        CHECK_NEAR(static_cast<double>(only().at), 30'000, 100);
        QCOMPARE(window.document().undoStack().undoText(), "Move “A to 60% over 500 users”");

        QTest::mouseDClick(track, Qt::LeftButton, {}, track->eventAt(only().at));
        choose(dialog(), "Variant", "C");
        click(dialog(), "OK");
        QCOMPARE(only().change, Change(SetRate{"C", 0.6, 500}));

        click(&window, "Events…");
        QCOMPARE(find<QTreeWidget>(dialog(), "Events")->topLevelItem(0)->text(1), "C to 60% over 500 users");
        click(dialog(), "Delete");
        click(dialog(), "Close");
        QVERIFY(window.document().scenario().events.empty());
        trigger(&window, "Undo Delete");
        QCOMPARE(window.document().scenario().events.size(), 1U);
    }

    void aBranchKeepsThePastAndOverlaysBothFutures() {
        WindowDriver window;
        const Scenario original = window.document().scenario();
        window.goTo(5'000);
        click(&window, "Branch");
        choose(&window, "Policy", "Fixed split");
        const RunView& branch = window.goTo(10'000);
        const RunView& main = *window.playback().snapshot()->rival;
        QVERIFY(sameView(main, viewAt(original, 10'000)));
        QCOMPARE(branch.trace[4'995 / 5], main.trace[4'995 / 5]);
        QCOMPARE_NE(branch.now, main.now);

        const Series& dashed = window.chart(0).series.front();
        QCOMPARE(dashed.style, Series::Style::Dashed);
        QCOMPARE(dashed.name, "A (Main)");
        CHECK_NEAR(dashed.points.front().x, 5'000, 30);
        trigger(&window, "Work on Main");
        QCOMPARE(window.document().scenario(), original);
        QCOMPARE(window.document().project().comparedName(), "Branch 2");
    }

    void aBranchShowsTheEventsThatItKeeps() {
        WindowDriver window;
        Scenario scenario = passkey(9'000);
        scenario.events = {{1'000, AddSimulatedVariant{{"D"}, 0.7}},
                           {4'000, Set<MemoryRule>{Window{500}}},
                           {6'000, AddSimulatedVariant{{"E"}, 0.7}}};
        window.load(scenario);
        window.goTo(2'000);
        click(&window, "Branch");
        CHECK_CONTAINS(window.notice(), "“Window of 500” at user 4,000, “Add E” at user 6,000.");
        click(&window, "Delete them");
        QCOMPARE(window.document().scenario().events.size(), 1);

        trigger(&window, "Work on Main");
        click(&window, "Decay");
        QCOMPARE(window.notice(), "This holds only until “Window of 500” at user 4,000.");
    }

    void pauseEndsALongReplay() {
        WindowDriver window;
        window.load(passkey(limits::users));
        window.playback().seek(limits::users);
        waitUntil([&] { return window.playback().isReplaying(); });
        click(&window, "Pause");
        QCOMPARE_LT(window.settle().now.users(), limits::users);
        QCOMPARE(window.playback().position(), window.settle().now.users());
    }

    void changingTheStopRuleLetsAStoppedRunGoOn() {
        WindowDriver window;
        Scenario scenario = spread(2, 0.1, 0.9, 1'000);
        scenario.experiment.stop = {{{StopCondition::ProbBest, 0.95}}};
        window.load(scenario);
        QCOMPARE(window.goTo(1'000).now.users(), 100);
        click(&window, "Stop rule");
        click(&window, "Chance to be best");
        QCOMPARE(window.goTo(1'000).now.users(), 1'000);
    }

    void undoingAStopRuleBringsThePositionBack() {
        WindowDriver window;
        window.load(spread(2, 0.1, 0.9, 1'000));
        window.goTo(800);
        Scenario stopping = window.document().scenario();
        stopping.experiment.stop = {{{StopCondition::ProbBest, 0.95}}};
        window.document().edit("Stop", stopping);
        QCOMPARE(window.settle().now.users(), 100);
        window.document().undoStack().undo();
        QCOMPARE(window.settle().now.users(), 800);
    }

    void undoingEverythingRestoresTheStart() {
        QVERIFY(rc::check([] {
            const Project start = Project::of(pickScenario());
            Document document(start);
            Playback playback(document);
            ProjectEditor editor(document, playback);
            for (int edits = 0; edits < 12; ++edits) editAtRandom(editor);
            const Project end = document.project();
            for (int step = 0; step < document.undoStack().count(); ++step)
                RC_ASSERT(!document.undoStack().text(step).isEmpty());
            document.undoStack().setIndex(0);
            RC_ASSERT(document.project() == start);
            RC_ASSERT(!document.isModified());
            document.undoStack().setIndex(document.undoStack().count());
            RC_ASSERT(document.project() == end);
        }));
    }
};

WINDOW_TEST_MAIN(TimelineTest)
#include "timeline_test.moc"
