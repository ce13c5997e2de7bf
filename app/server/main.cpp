#include <csignal>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <QByteArray>

#include "app/server/listener.h"
#include "app/server/routes.h"
#include "core/stores/stores.h"

namespace banditlab {
namespace {

constexpr int exitFailure = 1;
constexpr int exitBadInput = 2;

struct Options {
    std::string address = "127.0.0.1";
    unsigned short port = 8750;
    std::string database = "banditlab.db";
    std::optional<std::string> redis;
    bool acceptLoss = false;
    double timeout = 30;
};

void prepareProcess() {
    umask(077); // the database holds users' IDs
    // A closed socket or a file at its size limit is an error to answer, and no reason to die.
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

std::unique_ptr<Store> openStore(const Options& options) {
    if (!options.redis) return openSqlite(options.database);
    return openRedis(*options.redis, options.acceptLoss ? Durability::Waived : Durability::Required);
}

void serve(const Options& options) {
    prepareProcess();
    // Tokens come from the environment, since other users of the machine can read a command line.
    AccessGuard guard(qgetenv("BANDITLAB_TRAFFIC_TOKEN").toStdString(),
                      qgetenv("BANDITLAB_ADMIN_TOKEN").toStdString(), isLoopback(options.address));
    Listener listener(options.address, options.port,
                      std::chrono::milliseconds(std::llround(1'000 * options.timeout)));
    Routes routes(std::move(guard), openStore(options));
    fmt::print("Listening on {}\n", listener.url());
    std::fflush(stdout);
    listener.run([&routes](const Request& request, const Reply& reply) { routes.handle(request, reply); });
}

} // namespace
} // namespace banditlab

int main(int argc, char** argv) try {
    CLI::App app("Splits real users between variants, by a policy rehearsed in Banditlab.", "banditlab-server");
    app.footer("To listen beyond this machine, set BANDITLAB_TRAFFIC_TOKEN and BANDITLAB_ADMIN_TOKEN.");
    app.set_version_flag("--version", "Banditlab " BANDITLAB_VERSION);
    app.option_defaults()->always_capture_default();
    banditlab::Options options;
    app.add_option("--listen", options.address, "An IP address")->type_name("ADDRESS");
    app.add_option("--port", options.port, "0 takes any that is free")->type_name("N");
    CLI::Option* database =
        app.add_option("--database", options.database, "The SQLite file")->type_name("FILE");
    app.add_option_function<std::string>(
           "--redis", [&options](const std::string& url) { options.redis = url; },
           "Share this Redis with other servers instead")
        ->envname("BANDITLAB_REDIS")
        ->excludes(database)
        ->type_name("URL");
    app.add_flag("--accept-loss", options.acceptLoss, "Use a Redis that does not sync each write to disk");
    app.add_option("--timeout", options.timeout, "For a slow or idle client")
        ->check(CLI::Range(0.1, 3600.0))
        ->type_name("SECONDS");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& fault) {
        return app.exit(fault) == 0 ? 0 : banditlab::exitBadInput;
    }
    banditlab::serve(options);
} catch (const std::exception& fault) {
    std::fprintf(stderr, "banditlab-server: %s\n", fault.what());
    return dynamic_cast<const banditlab::InputError*>(&fault) ? banditlab::exitBadInput
                                                              : banditlab::exitFailure;
}
