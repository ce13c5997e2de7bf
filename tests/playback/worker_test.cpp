#include "core/playback/worker.h"

#include <semaphore>

#include "core/sim/edits.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

class Harness {
public:
    Harness() : worker_([this] { news_.release(); }) {}

    void send(Command command) { revision_ = worker_.send(std::move(command)); }

    /// The first snapshot that reflects every command and meets the condition.
    template <class Condition>
    Snapshot await(Condition condition) {
        while (news_.try_acquire_for(std::chrono::seconds(60))) {
            const auto snapshot = worker_.take();
            if (snapshot && snapshot->revision == revision_ && !snapshot->seeking && condition(*snapshot))
                return *snapshot;
        }
        throw std::runtime_error("the worker went quiet");
    }
    Snapshot await() {
        return await([](const Snapshot& snapshot) { return !snapshot.playing; });
    }

private:
    std::counting_semaphore<> news_{0};
    std::uint64_t revision_ = 0;
    Worker worker_;
};

} // namespace

class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void thePaceChangesNothing() {
        for (const double pace : {20'000.0, 333'333.0, command::Pace::flatOut}) {
            Harness harness;
            harness.send(command::Load{shared(passkey(4'000))});
            harness.send(command::Pace{pace});
            harness.send(command::Play{});
            QVERIFY(sameView(*harness.await().run, viewAt(passkey(4'000), 4'000)));
        }
    }

    void stepsAndSeeksLandExactly() {
        Harness harness;
        harness.send(command::Load{shared(passkey(4'000))});
        harness.send(command::Seek{3'000});
        harness.send(command::Step{});
        harness.send(command::Step{});
        QCOMPARE(harness.await().run->now.users(), 3'002);
        harness.send(command::Seek{17});
        QVERIFY(sameView(*harness.await().run, viewAt(passkey(4'000), 17)));
    }

    void anEditBehindTheWorkerTakesEffectWhereItWasMade() {
        const Scenario endless = passkey(10'000'000'000);
        Harness harness;
        harness.send(command::Load{shared(endless)});
        harness.send(command::Play{});
        const UserCount seen =
            harness.await([](const Snapshot& snapshot) { return snapshot.run->now.users() > 3'000; })
                .run->now.users();
        const Scenario edited = withChange(endless, seen - 1'000, AddSimulatedVariant{{"D"}, 0.8});
        harness.send(command::Load{shared(edited)});
        harness.send(command::Pause{});
        const Snapshot paused = harness.await();
        QCOMPARE_GE(paused.run->now.users(), seen);
        QVERIFY(sameView(*paused.run, viewAt(edited, paused.run->now.users())));
    }

    void aRivalKeepsLevel() {
        const Scenario rival = withChange(passkey(4'000), 1'000, Set<Policy>{{FixedSplit()}});
        Harness harness;
        harness.send(command::Load{shared(passkey(4'000)), shared(rival)});
        harness.send(command::Seek{2'500});
        QVERIFY(sameView(*harness.await().rival, viewAt(rival, 2'500)));
    }

    // Either would take minutes if it had to finish, and the test would time out.
    void aLongSeekGivesWayToCommandsAndToClosing() {
        Harness harness;
        harness.send(command::Load{shared(passkey(10'000'000'000))});
        harness.send(command::Seek{9'000'000'000});
        harness.send(command::Seek{5});
        QCOMPARE(harness.await().run->now.users(), 5);
        harness.send(command::Seek{9'000'000'000});
    }
};

QTEST_APPLESS_MAIN(WorkerTest)
#include "worker_test.moc"
