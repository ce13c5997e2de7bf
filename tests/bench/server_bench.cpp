#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <QElapsedTimer>
#include <QRegularExpression>

#include "core/random/stream.h"
#include "tests/support/servers.h"

namespace banditlab {
namespace {

struct Load {
    double perSecond = 0;
    double p99Milliseconds = 0;
};

Load runWrk(const ServerProcess& server, const QString& path, const QStringList& more = {}) {
    QProcess wrk;
    wrk.start("wrk", QStringList{"--threads", "1", "--connections", "64", "--duration", "8", "--latency"} +
                         more + QStringList{QString("http://127.0.0.1:%1%2").arg(server.port()).arg(path)});
    wrk.waitForFinished();
    const QString report = wrk.readAllStandardOutput();
    const auto found =
        QRegularExpression(R"((?s)99%\s+([\d.]+)(us|ms|s).*Requests/sec:\s+([\d.]+))").match(report);
    if (!found.hasMatch() || report.contains("Non-2xx"))
        throw std::runtime_error("wrk says: " + report.toStdString());
    const std::map<QString, double> milliseconds{{"us", 1e-3}, {"ms", 1}, {"s", 1e3}};
    return {found.captured(3).toDouble(), found.captured(1).toDouble() * milliseconds.at(found.captured(2))};
}

void fill(const ServerProcess& server, std::int64_t users) {
    constexpr int perRequest = 20'000;
    Client client(server);
    for (std::int64_t first = 0; first < users; first += perRequest) {
        std::vector<std::string> events;
        for (int i = 0; i < perRequest; ++i)
            events.push_back(
                fmt::format(R"({{"user":"{:016x}","variant":"A"}})", Stream(1).bits(first + i) >> 1));
        client.ask("POST /tests/t/events",
                   QByteArray::fromStdString(fmt::format("[{}]", fmt::join(events, ","))));
    }
}

void server(benchmark::State& state, bool onRedis) {
    const RedisProcess redis;
    ServerProcess running(onRedis ? QStringList{"--redis", redis.url()} : QStringList());
    Client(running).post("/tests", {{"name", "t"}, {"variants", {"A", "B", "C"}}});
    fill(running, state.range(0));
    running.kill();
    QElapsedTimer clock;
    clock.start();
    running.start();
    state.counters["start_ms"] = static_cast<double>(clock.elapsed());
    for ([[maybe_unused]] auto iteration : state) {
        const Load health = runWrk(running, "/health");
        const Load assignments =
            runWrk(running, "/tests/t/assignments", {"--script", TEST_DATA "../bench/new_users.lua"});
        state.counters.insert({{"health", health.perSecond},
                               {"assignments", assignments.perSecond},
                               {"p99_ms", assignments.p99Milliseconds},
                               {"of_health", assignments.perSecond / health.perSecond}});
    }
}

BENCHMARK_CAPTURE(server, sqlite, false)->Arg(0)->Arg(10'000'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(server, redis, true)->Arg(0)->Arg(10'000'000)->Iterations(1)->Unit(benchmark::kSecond);

} // namespace
} // namespace banditlab
