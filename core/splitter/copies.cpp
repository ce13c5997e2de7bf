#include "core/splitter/copies.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {
namespace {

// Servers' clocks differ a little. If each made up every gap, they would push each other ahead for ever.
constexpr std::chrono::seconds toleratedSkew{1};

Unreadable unreadable(const std::string& test, const std::string& why) {
    return Unreadable{fmt::format("the test \"{}\" cannot be read: {}", test, why)};
}

} // namespace

NotFound noSuchTest(const std::string& name) {
    return {"", fmt::format("there is no test called \"{:.64}\"", name)};
}

Store::Batch Copies::batchFor(const Copy& copy) const {
    return {copy.record.id,
            copy.pagesRead,
            copy.timeRead,
            now_() + copy.lead,
            copy.test.spec().window(),
            copy.test.spec().retention()};
}

void Copies::write(Copy& copy, std::optional<std::string> lines, std::optional<journal::Time> at) {
    Store::Batch batch = batchFor(copy);
    batch.lines = std::move(lines);
    batch.now = at.value_or(batch.now);
    catchUp(copy, store_.apply({&batch, 1}).front());
}

void Copies::writeIfAble(Copy& copy, std::string lines, std::optional<journal::Time> at) try {
    write(copy, std::move(lines), at);
} catch (const StoreDown&) {
    return; // the next write, or the next tending, reports it
}

void Copies::catchUp(Copy& copy, std::optional<Store::Result> result) {
    for (;; result = store_.apply(std::array{batchFor(copy)}).front()) {
        if (!result || result->follows != copy.timeRead) forget(copy.record.name);
        if (!result) throw noSuchTest(copy.record.name);
        if (result->follows != copy.timeRead) throw Rewound();
        if (!result->news.empty()) copy.state.reset();
        try {
            if (copy.damage.empty()) copy.test.read(result->news);
        } catch (const InputError& fault) {
            copy.damage = fault.what();
        }
        if (!copy.damage.empty()) throw unreadable(copy.record.name, copy.damage);
        copy.pagesRead = result->pagesRead;
        copy.timeRead = copy.test.now();
        if (copy.pagesRead == result->pages) break;
    }
    copy.readAt = now_();
    if (const auto gap = copy.timeRead - copy.readAt; gap > copy.lead + toleratedSkew) copy.lead = gap;
}

std::shared_ptr<Copy> Copies::load(const std::string& name) {
    const std::optional<Store::Test> record = store_.find(name);
    if (!record) throw noSuchTest(name);
    try {
        return copies_[name] = std::make_shared<Copy>(
                   Copy{*record, RunningTest(readTestSpec(JsonNode(parseJson(record->spec))), ++seed_)});
    } catch (const InputError& fault) {
        throw unreadable(name, fault.what());
    }
}

std::shared_ptr<Copy> Copies::of(const std::string& name, std::chrono::milliseconds oldest) {
    const auto known = copies_.find(name);
    std::shared_ptr<Copy> copy = known != copies_.end() ? known->second : load(name);
    if (copy->damage.empty() && std::chrono::abs(now_() - copy->readAt) < oldest) return copy;
    const auto readAfresh = [&] {
        copy = load(name);
        write(*copy, std::nullopt);
    };
    try {
        write(*copy, std::nullopt);
    } catch (const NotFound&) { // but the name may have been given to a new test
        readAfresh();
    } catch (const Rewound&) {
        readAfresh();
    }
    // No time may pass before this line, or a deadline that came while the server was down would not wait.
    if (copy->test.needsDeadlineLine())
        writeIfAble(*copy, journal::line(journal::DeadlineWaits()),
                    copy->pagesRead > 0 ? copy->timeRead : now_());
    if (copy->test.isDue(now_() + copy->lead)) writeIfAble(*copy, "");
    return copy;
}

} // namespace banditlab
