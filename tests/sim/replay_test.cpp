#include <rapidcheck.h>

#include "core/base/input_error.h"
#include "core/sim/edits.h"
#include "core/sim/seekable_run.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

class ReplayTest : public QObject {
    Q_OBJECT

private slots:
    void seekingAndEditingEqualAFreshRun() {
        QVERIFY(rc::check([] {
            Scenario scenario = pickScenario();
            SeekableRun replay(shared(scenario));
            UserCount position = 0;
            for (int move = 0; move < 6; ++move) {
                const UserCount at = pick(0, 1) == 0 ? replay.run().position() : pick(0, scenario.users);
                try {
                    if (pick(0, 4) == 0) scenario.users = pick(1, 2'500);
                    if (pick(0, 1) == 0) scenario = withChange(scenario, at, pickChange(scenario, at));
                } catch (const InputError&) {
                    continue;
                }
                replay.setScenario(shared(scenario));
                position = pick(0, 2) == 0 ? position : pick(0, scenario.users);
                replay.seek(position);
            }
            replay.setScenario(shared(scenario));
            replay.seek(position);
            RC_ASSERT(sameView(replay.run().view(), viewAt(scenario, position)));
        }));
    }

    void aMissedDeadlineOnlyPausesTheSeek() {
        SeekableRun replay(shared(passkey(30'000)));
        int slices = 1;
        while (!replay.seek(25'000, SeekableRun::Deadline::min())) ++slices;
        QCOMPARE_GT(slices, 100);
        QVERIFY(sameView(replay.run().view(), viewAt(passkey(30'000), 25'000)));
    }

    void theTraceIsBoundedAndFallsOnRoundUsers() {
        const Trace trace = viewAt(passkey(300'000), 300'000).trace;
        QCOMPARE(trace.spacing(), 500);
        QCOMPARE(trace.size(), 601U);
        for (std::size_t i = 0; i < trace.size(); ++i)
            QCOMPARE(trace[i].users(), 500 * static_cast<UserCount>(i));
    }

    void aChangeAtTheStartIsNoEvent() {
        Scenario scenario = withChange(passkey(100), 0, AddSimulatedVariant{{"D"}, 0.5});
        scenario = withChange(scenario, 0, SetRate{"A", 0.1});
        scenario = withChange(scenario, 0, RemoveVariant{"B"});
        scenario = withChange(scenario, 0, Set<MemoryRule>{Window{9}});
        QVERIFY(scenario.events.empty());
        QCOMPARE(scenario.experiment.memory, MemoryRule(Window{9}));
        QCOMPARE(scenario.experiment.names(), (std::vector<std::string>{"A", "C", "D"}));
        QCOMPARE(scenario.world.rates, (std::vector{0.1, passkey(1).world.rates[2], 0.5}));
    }

    void togglingBackLeavesNoEvent() {
        const Scenario decaying = withChange(passkey(100), 50, Set<MemoryRule>{Decay{0.9}});
        QCOMPARE(decaying.events.size(), 1U);
        QCOMPARE(withChange(decaying, 50, Set<MemoryRule>{}), passkey(100));
    }

    void aVariantsEventsFollowItsFate() {
        Scenario scenario = passkey(100);
        scenario.world.cycles = {{"D", 0.1}};
        scenario.events = {{10, AddSimulatedVariant{{"D"}, 0.5}},
                           {20, SetRate{"D", 0.6}},
                           {30, Set<Policy>{{FixedSplit{{{"A", 1}, {"D", 2}}}}}}};
        const Scenario renamed = withVariant(scenario, "D", {{"New"}, 0.5});
        QCOMPARE(renamed.world.cycles[0].name, "New");
        QCOMPARE(renamed.events[1].change, Change(SetRate{"New", 0.6}));
        const Scenario deleted = withoutEvent(scenario, 0);
        QVERIFY(deleted.world.cycles.empty());
        QCOMPARE(deleted.events, (std::vector<Event>{{30, Set<Policy>{{FixedSplit{{{"A", 1}}}}}}}));
        QCOMPARE(withChange(scenario, 15, RemoveVariant{"D"}).events[1].change, Change(RemoveVariant{"D"}));
        CHECK_CONTAINS(refusalOf([&] { withEventReplaced(scenario, 0, {25, scenario.events[0].change}); }),
                       "not added until later");
        CHECK_CONTAINS(refusalOf([&] { withVariant(scenario, "D", {{"A"}, 0.5}); }),
                       "taken by another variant");
    }
};

QTEST_APPLESS_MAIN(ReplayTest)
#include "replay_test.moc"
