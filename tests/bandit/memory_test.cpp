#include <rapidcheck.h>

#include "core/bandit/beliefs.h"
#include "core/base/overloaded.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"

using namespace banditlab;

namespace {

// The definition of each rule, worked out from the whole past.
Counts byDefinition(const MemoryRule& rule, const std::vector<Outcome>& past, VariantId variant,
                    UserCount oldestUser) {
    Counts kept;
    double later = 0;
    double laterOwn = 0;
    for (auto outcome = past.rbegin(); outcome != past.rend(); ++outcome, ++later) {
        if (outcome->variant() != variant) continue;
        const auto age = [&](Clock clock) { return clock == Clock::Variant ? laterOwn : later; };
        const double weight =
            std::visit(Overloaded{[](const RememberAll&) { return 1.0; },
                                  [&](const Decay& decay) { return std::pow(decay.rate, age(decay.clock)); },
                                  [&](const Window& window) {
                                      return age(window.clock) < static_cast<double>(window.size) ? 1.0 : 0.0;
                                  },
                                  [&](const TimeWindow&) { return outcome->user() >= oldestUser ? 1.0 : 0.0; }},
                       rule);
        kept = kept + Counts{outcome->kind() == Outcome::Conversion ? weight : 0, weight};
        ++laterOwn;
    }
    return kept;
}

void observeMany(Beliefs& beliefs, UserCount from, UserCount to, Outcome::Kind kind) {
    for (UserCount user = from; user < to; ++user) beliefs.observe(std::array{Outcome(user, 0, 0, kind)});
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

private slots:
    void everyRuleKeepsWhatItsDefinitionSays() {
        QVERIFY(rc::check([] {
            const Beta prior{0.3, 2};
            Beliefs beliefs(1, Beliefs::Log::Keep);
            for (int i = 0; i < 3; ++i) beliefs.addVariant(prior, {}, 0);
            std::vector<Outcome> past;
            const Stream random(pick(0, 1'000));
            for (int spell = 0; spell < 4; ++spell) {
                const MemoryRule rule = pickMemory();
                const auto oldest = [&past, length = pick(1, 200)] {
                    return std::max<UserCount>(0, std::ssize(past) - length);
                };
                beliefs.setMemory(rule, oldest());
                for (auto more = pick(0, 400); more > 0; --more) {
                    const UserCount user = std::ssize(past) ^ 7; // out of order, as with random delays
                    past.emplace_back(user, 0, random.index(2 * user, 3),
                                      static_cast<Outcome::Kind>(random.index(2 * user + 1, 2)));
                    beliefs.observe({&past.back(), 1});
                    beliefs.forgetBefore(oldest());
                }
                for (VariantId variant = 0; variant < 3; ++variant) {
                    const Beta expected = prior.after(byDefinition(rule, past, variant, oldest()));
                    const VariantReading reading = beliefs.readVariant(variant, 0);
                    RC_ASSERT(std::abs(reading.posterior.alpha - expected.alpha) < 1e-9);
                    RC_ASSERT(std::abs(reading.posterior.beta - expected.beta) < 1e-9);
                    RC_ASSERT(reading.seen == byDefinition(RememberAll(), past, variant, 0));
                }
            }
        }));
    }

    void aNewRuleIsRebuiltFromExactlyAMillionOutcomes() {
        Beliefs beliefs(1, Beliefs::Log::Keep);
        beliefs.addVariant(uniformPrior, {}, 0);
        observeMany(beliefs, 0, 34'568, Outcome::Conversion);
        observeMany(beliefs, 34'568, 1'034'567, Outcome::Failure);
        beliefs.setMemory(Window{5'000'000}, 0);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{1, 1'000'000}));
        beliefs.setMemory(RememberAll(), 0);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{34'568, 1'034'567}));
    }

    void aNewTimeWindowFindsOutcomesThatCameOutOfOrder() {
        Beliefs beliefs(1, Beliefs::Log::Keep);
        beliefs.addVariant(uniformPrior, {}, 0);
        observeMany(beliefs, 29'000, 30'000, Outcome::Conversion);
        observeMany(beliefs, 0, 29'000, Outcome::Failure);
        beliefs.setMemory(TimeWindow{1}, 28'500);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{1'000, 1'500}));
    }

    void aFaintOutcomeIsStillRemembered() { // UCB1 treats a variant with none as untried
        Beliefs beliefs(1, Beliefs::Log::Keep);
        beliefs.addVariant(uniformPrior, {}, 0);
        observeMany(beliefs, 0, 1, Outcome::Conversion);
        observeMany(beliefs, 1, 333, Outcome::Failure);
        beliefs.setMemory(Decay{0.5}, 0);
        QCOMPARE(beliefs.readVariant(0, 0).remembered.conversions, std::ldexp(1.0, -332));
    }

    void aShortMemoryReadsOnlyTheEndOfTheLog() {
        OutcomeLog log;
        for (UserCount user = 0; user < 25'000; ++user) log.append({user, 0, 0, Outcome::Failure});
        QCOMPARE(log.countSince(24'000), 1'000);
        QCOMPARE(log.latest(17'000).front().user(), 8'000);
        QCOMPARE(log.latest(17'000).back().user(), 24'999);
        QCOMPARE(log.latest(99'000).size(), 25'000);
    }

    void openingEvidenceIsForgottenLikeAnyOther() {
        Beliefs beliefs(1, Beliefs::Log::Keep);
        beliefs.setMemory(Window{10}, 0);
        beliefs.addVariant(uniformPrior, {60, 100}, 0);
        observeMany(beliefs, 0, 9, Outcome::Failure);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{60, 109}));
        observeMany(beliefs, 9, 10, Outcome::Failure);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{0, 10}));
        beliefs.setMemory(Decay{0.5}, 0);
        QCOMPARE(beliefs.readVariant(0, 0).remembered.conversions, 60.0 / 1024);
        beliefs.setMemory(TimeWindow{1}, 0);
        beliefs.forgetBefore(1);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{0, 9}));
        beliefs.setMemory(RememberAll(), 0);
        QCOMPARE(beliefs.readVariant(0, 0).remembered, (Counts{60, 110}));
    }

    void halfLifeAndRateAgree() {
        const Decay decay{Decay::rateFor(5'000)};
        CHECK_NEAR(std::pow(decay.rate, 5'000), 0.5, 1e-9);
        CHECK_NEAR(decay.halfLife(), 5'000, 1e-6);
        CHECK_NEAR(Decay{0.99}.effectiveSize(), 100, 1e-9);
    }
};

QTEST_APPLESS_MAIN(MemoryTest)
#include "memory_test.moc"
