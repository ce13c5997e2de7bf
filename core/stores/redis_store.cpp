#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/stores/redis.h"
#include "core/stores/stores.h"

namespace banditlab {
namespace {

using redis::Command;
using redis::Reply;

// The keys, all after "banditlab:":
//   format             the version of this layout
//   last               the latest test's id
//   tests              a hash from name to id
//   ID                 a hash: spec, users, clock
//   ID:journal         a list of pages
//   ID:user:USER       "number variant arrived outcome", which expires
constexpr auto format = "1";
constexpr auto formatKey = "banditlab:format";
constexpr auto testsKey = "banditlab:tests";

// Ids come from the time, so that a Redis that has been wiped does not give out an old one.
constexpr auto createScript = R"(
local name, spec, now = unpack(ARGV)
if redis.call('HEXISTS', KEYS[1], name) == 1 then return 0 end
local id = string.format('%d', math.max(now, (redis.call('GET', 'banditlab:last') or 0) + 1))
redis.call('SET', 'banditlab:last', id)
redis.call('HSET', KEYS[1], name, id)
redis.call('HSET', 'banditlab:' .. id, 'spec', spec, 'users', 0, 'clock', 0)
return 1
)";

constexpr auto removeScript = R"(
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[1], ARGV[1]) end
return redis.call('UNLINK', KEYS[2], KEYS[2] .. ':journal')
)";

// Its arguments are in the order of RedisStore::commandFor: eight for the batch, and then five for each write.
// It answers with the new lines, the pages read, all the pages, the time of the page before those lines, and
// then a verdict and a variant for each write.
constexpr auto applyScript = R"(
local ARRIVED, REPORTED, DUPLICATE, CONFLICT, LATE, UNKNOWN = 0, 1, 2, 3, 4, 5
local test, journal = KEYS[1], KEYS[1] .. ':journal'
local users, clock = unpack(redis.call('HMGET', test, 'users', 'clock'))
if not users then return {} end
local read, window, retention, mostNewBytes = tonumber(ARGV[1]), tonumber(ARGV[3]), ARGV[4], tonumber(ARGV[5])
local follows = read > 0 and string.match(redis.call('LINDEX', journal, read - 1) or '', '^t(%d+)') or '0'
if ARGV[8] ~= '' and ARGV[8] ~= follows then return {'', read, 0, tonumber(follows)} end
clock = math.max(clock, ARGV[2])
local lines = {string.format('t%d\n', clock)}

local function apply(user, arrival, variant, imposed, outcome)
  local key = test .. ':user:' .. user
  local record = redis.call('GET', key)
  if not record then
    if arrival == '' then return UNKNOWN, 0 end
    redis.call('SET', key, string.format('%d %s %d %s', users, variant, clock, outcome), 'PX', retention)
    users = users + 1
    lines[#lines + 1] = arrival
    return ARRIVED, variant
  end
  local number, own, arrived, known = string.match(record, '(%d+) (%d+) (%d+) (.)')
  if (imposed == '1' and own ~= variant) or (known ~= '-' and outcome ~= '-' and known ~= outcome) then
    return CONFLICT, own
  end
  if known ~= '-' or outcome == '-' then return DUPLICATE, own end
  if clock >= arrived + window then return LATE, own end
  redis.call('SETRANGE', key, #record - 1, outcome)
  lines[#lines + 1] = 'r' .. number .. ' ' .. outcome .. '\n'
  return REPORTED, own
end

local answer = {'', 0, 0, tonumber(follows)}
for i = 9, #ARGV, 5 do
  local verdict, variant = apply(unpack(ARGV, i, i + 4))
  answer[#answer + 1] = verdict
  answer[#answer + 1] = tonumber(variant)
end
if ARGV[6] == '1' then lines[#lines + 1] = ARGV[7] end
if #lines > 1 then
  redis.call('RPUSH', journal, table.concat(lines))
  redis.call('HSET', test, 'users', string.format('%d', users), 'clock', string.format('%d', clock))
end

local newLines, size, pages = {}, 0, redis.call('LLEN', journal)
while read < pages and size < mostNewBytes do
  for _, page in ipairs(redis.call('LRANGE', journal, read, read + math.min(#newLines, 99))) do
    if size >= mostNewBytes then break end
    newLines[#newLines + 1], size, read = page, size + #page, read + 1
  end
end
answer[1], answer[2], answer[3] = table.concat(newLines), read, pages
return answer
)";

std::string keyOf(std::int64_t test) {
    return fmt::format("banditlab:{}", test);
}

/// Reads the answer of applyScript, which is empty for a test that no longer exists.
std::optional<Store::Result> resultOf(const std::vector<redis::Value>& answer) {
    if (answer.empty()) return std::nullopt;
    Store::Result result{.newLines = answer[0].text,
                         .pagesRead = answer[1].number,
                         .pages = answer[2].number,
                         .previousPageTime = journal::Time(std::chrono::milliseconds(answer[3].number))};
    for (std::size_t i = 4; i + 1 < answer.size(); i += 2)
        result.receipts.push_back(
            {static_cast<Store::Verdict>(answer[i].number), static_cast<VariantId>(answer[i + 1].number)});
    return result;
}

class RedisStore : public Store {
public:
    RedisStore(const std::string& url, Durability durability)
        : durability_(durability), redis_(url, [this] { onConnect(); }) {
        redis_({"PING"});
        started_ = true;
    }

    bool create(const std::string& name, const std::string& spec, journal::Time now) override {
        return redis_({"EVAL", createScript, "1", testsKey, name, spec,
                       std::to_string(now.time_since_epoch().count())})
                   .number == 1;
    }

    void remove(const Test& test) override {
        redis_({"EVAL", removeScript, "2", testsKey, keyOf(test.id), test.name, std::to_string(test.id)});
    }

    std::optional<Test> find(const std::string& name) override {
        const std::int64_t id = std::atoll(redis_({"HGET", testsKey, name}).text.c_str());
        std::string spec = redis_({"HGET", keyOf(id), "spec"}).text;
        return spec.empty() ? std::nullopt : std::optional(Test{id, name, std::move(spec)});
    }

    std::vector<std::string> names() override {
        std::vector<std::string> all;
        for (const redis::Value& name : redis_({"HKEYS", testsKey}).items) all.push_back(name.text);
        std::ranges::sort(all);
        return all;
    }

    std::vector<std::optional<Result>> apply(std::span<const Batch> batches) override {
        if (!clockChecked_ && !batches.empty()) checkClock(batches.front().now);
        std::vector<Command> commands;
        for (const Batch& batch : batches) commands.push_back(commandFor(batch));
        std::vector<std::optional<Result>> results;
        for (const Reply& reply : redis_.pipeline(commands)) results.push_back(resultOf(reply.items));
        return results;
    }

    // Redis expires users by itself.
    void maintain(journal::Time now) override {
        apply(std::array{Batch{.now = now}});
        // Any failure ends the connection, and after one only a write shows that writing works again.
        if (reconnected_) redis_({"SET", formatKey, format});
        reconnected_ = false;
    }

private:
    Command commandFor(const Batch& batch) const {
        const auto flag = [](bool value) { return value ? "1" : "0"; };
        Command command{"EVALSHA",
                        applySha_,
                        "1",
                        keyOf(batch.test),
                        std::to_string(batch.pagesRead),
                        std::to_string(batch.now.time_since_epoch().count()),
                        std::to_string(batch.window.count()),
                        std::to_string(batch.retention.count()),
                        std::to_string(mostNewBytes),
                        flag(batch.lines.has_value()),
                        batch.lines.value_or(""),
                        batch.timeRead ? std::to_string(batch.timeRead->time_since_epoch().count()) : ""};
        for (const auto& [user, arrival, variant, imposed, converted] : batch.writes)
            command.insert(command.end(), {user, arrival, std::to_string(variant), flag(imposed),
                                           converted ? flag(*converted) : "-"});
        return command;
    }

    // A test's time never goes back, so one fast clock would close every window for all servers. Once is
    // enough: this server's clock cannot jump, and if Redis's does, that is no reason to stop.
    void checkClock(journal::Time now) {
        const std::chrono::sys_seconds theirs(
            std::chrono::seconds(std::stoll(redis_({"TIME"}).items.at(0).text)));
        if (now > theirs + std::chrono::seconds(10))
            throw StoreDown(
                "this server's clock is over 10 s ahead of Redis's; set it, and start the server again");
        clockChecked_ = true;
    }

    // On every connection, since Redis may have come back with other settings.
    void onConnect() {
        redis_({"PING"});
        if (durability_ == Durability::Required) requireDurability();
        reconnected_ = true;
        if (const std::string found = redis_({"GET", formatKey}).text; !found.empty() && found != format)
            refuse("it holds the data of a newer Banditlab; update this one");
        applySha_ = redis_({"SCRIPT", "LOAD", applyScript}).text;
    }

    void requireDurability() {
        const auto setting = [this](const char* name) {
            const Reply reply = redis_.attempt({"CONFIG", "GET", name});
            return reply.items.size() == 2 ? reply.items[1].text : "";
        };
        if (setting("appendonly") != "yes" || setting("appendfsync") != "always" ||
            setting("no-appendfsync-on-rewrite") != "no" ||
            (setting("maxmemory") != "0" && setting("maxmemory-policy") != "noeviction"))
            refuse(
                "this Redis could lose writes that it has acknowledged, or will not say. Give it \"appendonly "
                "yes\", "
                "\"appendfsync always\", \"no-appendfsync-on-rewrite no\" and no eviction; or pass "
                "--accept-loss");
    }

    [[noreturn]] void refuse(const std::string& why) const {
        if (started_) throw StoreDown(why);
        throw InputError("--redis", why);
    }

    Durability durability_;
    bool started_ = false;
    bool reconnected_ = false;
    bool clockChecked_ = false;
    std::string applySha_;
    redis::Connection redis_;
};

} // namespace

std::unique_ptr<Store> openRedis(const std::string& url, Durability durability) {
    return std::make_unique<RedisStore>(url, durability);
}

} // namespace banditlab
