#include "app/server/routes.h"

#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QByteArray>

#include "app/server/visit_json.h"

namespace banditlab {
namespace {

using Names = std::vector<std::string>;

/// The decoded parts of the path that stand where the pattern has a *; none if it does not match.
std::optional<Names> match(std::string_view pattern, std::string_view path) {
    Names names;
    for (std::size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
        const std::string_view part = path.substr(star, path.find('/', star) - star);
        names.push_back(QByteArray::fromPercentEncoding({part.data(), std::ssize(part)}).toStdString());
        path.remove_prefix(star + part.size());
        pattern.remove_prefix(star + 1);
    }
    return pattern == path ? std::optional(std::move(names)) : std::nullopt;
}

Json describe(const RunningTest& test) {
    Json json = writeTestSpec(test.spec());
    for (VariantId id = 0; id < test.agent().members().size(); ++id) {
        json["variants"][id]["name"] = test.agent().members()[id].spec.name;
        json["variants"][id]["retired"] = !test.isLive(id);
    }
    json.update({{"users", test.users()}, {"stopped", test.hasStopped()}});
    return json;
}

/// The N of "?after=N", or 0 if there is no query.
std::int64_t pagesReadIn(std::string_view query) {
    if (query.empty()) return 0;
    constexpr std::string_view key = "?after=";
    if (query.starts_with(key)) {
        std::int64_t pages = 0;
        const auto parsed = std::from_chars(query.begin() + key.size(), query.end(), pages);
        if (parsed.ec != std::errc::result_out_of_range && parsed.ptr == query.end() && pages >= 0)
            return pages;
    }
    throw InputError("after", "expected ?after=N, with the number of pages read so far");
}

StoreThread::Failed errorTo(Reply reply) {
    return [reply = std::move(reply)](const std::exception_ptr& fault) { reply(Response::error(fault)); };
}

} // namespace

struct Routes::Call {
    const Request& request;
    const Reply& reply;
    Names names; ///< the test's, then any variant's
    std::string_view query;
};

struct Routes::Route {
    std::string_view method;
    std::string_view pattern;
    Access access;
    void (Routes::*handle)(const Call&);
};

const std::vector<Routes::Route>& Routes::table() {
    using enum Service::Visit::Kind;
    static const std::vector<Route> routes{
        {"GET", "/health", Access::Anyone, &Routes::health},
        {"POST", "/tests/*/assignments", Access::Traffic, &Routes::visit<Assignment>},
        {"POST", "/tests/*/outcomes", Access::Traffic, &Routes::visit<Outcome>},
        {"POST", "/tests/*/events", Access::Traffic, &Routes::visit<Event>},
        {"GET", "/tests/*/results", Access::Admin, &Routes::analyse<&ResultsThread::results>},
        {"GET", "/tests/*/counts.csv", Access::Admin, &Routes::analyse<&ResultsThread::counts>},
        {"GET", "/tests/*/journal", Access::Admin, &Routes::journal},
        {"POST", "/tests/*/variants", Access::Admin, &Routes::addVariant},
        {"DELETE", "/tests/*/variants/*", Access::Admin, &Routes::retireVariant},
        {"GET", "/tests/*", Access::Admin, &Routes::showTest},
        {"DELETE", "/tests/*", Access::Admin, &Routes::deleteTest},
        {"GET", "/tests", Access::Admin, &Routes::listTests},
        {"POST", "/tests", Access::Admin, &Routes::createTest},
        {"GET", "/metrics", Access::Admin, &Routes::metrics},
    };
    return routes;
}

void Routes::handle(const Request& request, const Reply& reply) {
    const Reply counted = [this, reply](Response response) {
        metrics_.countResponse(response.status);
        reply(std::move(response));
    };
    try {
        route(request, counted);
    } catch (const std::exception&) {
        counted(Response::error(std::current_exception()));
    }
}

void Routes::route(const Request& request, const Reply& reply) {
    const std::string_view target = request.target;
    const std::string_view path = target.substr(0, target.find('?'));
    const std::string_view method = request.method == "HEAD" ? std::string_view("GET") : request.method;
    std::vector<std::string_view> allowed;
    for (const Route& candidate : table()) {
        std::optional<Names> names = match(candidate.pattern, path);
        if (names) allowed.push_back(candidate.method);
        if (!names || candidate.method != method) continue;
        if (auto refusal = guard_.refusal(request, candidate.access)) return reply(std::move(*refusal));
        return (this->*candidate.handle)({request, reply, std::move(*names), target.substr(path.size())});
    }
    if (allowed.empty())
        return reply(Response::error(404, "there is nothing at this path; the tests are under /tests"));
    Response refusal = Response::error(405, fmt::format("this path takes {}", fmt::join(allowed, " or ")));
    refusal.allow = fmt::format("{}", fmt::join(allowed, ", "));
    reply(refusal);
}

void Routes::onStoreThread(const Call& call, std::function<Response(Service&)> work) {
    store_.run([reply = call.reply, work = std::move(work)](Service& service) { reply(work(service)); },
               errorTo(call.reply));
}

template <Service::Visit::Kind Kind>
void Routes::visit(const Call& call) {
    Visits visits = readVisits(Kind, call.request.body);
    store_.serve({call.names[0], std::move(visits.all)},
                 [reply = call.reply, listed = visits.listed](const Service::Request& request) {
                     reply(answerTo(request, listed));
                 });
}

void Routes::health(const Call& call) {
    call.reply(store_.storeIsUp() ? Response::of({{"status", "ok"}})
                                  : Response::error(503, "the store is not available"));
}

void Routes::metrics(const Call& call) {
    const auto answer = [this, reply = call.reply](const std::vector<ResultsThread::State>& tests) {
        reply({200, metrics_.text(store_.storeIsUp(), tests), "text/plain; version=0.0.4; charset=utf-8"});
    };
    store_.run(
        [answer](Service& service) {
            std::vector<ResultsThread::State> tests;
            for (const std::string& name : service.names()) tests.push_back(service.state(name));
            answer(tests);
        },
        [answer](const std::exception_ptr&) { answer({}); }); // it matters most when the store is down
}

void Routes::listTests(const Call& call) {
    onStoreThread(call, [](Service& service) {
        Json tests = Json::array();
        for (const std::string& name : service.names()) tests.push_back(describe(*service.test(name)));
        return Response::of({{"tests", tests}});
    });
}

void Routes::createTest(const Call& call) {
    onStoreThread(call, [spec = readTestSpec(JsonNode(parseJson(call.request.body)))](Service& service) {
        service.create(spec);
        return Response::of(describe(*service.test(spec.name)), 201);
    });
}

void Routes::showTest(const Call& call) {
    onStoreThread(
        call, [test = call.names[0]](Service& service) { return Response::of(describe(*service.test(test))); });
}

void Routes::deleteTest(const Call& call) {
    onStoreThread(call, [this, test = call.names[0]](Service& service) {
        service.remove(test);
        results_.forget(test);
        return Response::of({{"deleted", test}});
    });
}

void Routes::addVariant(const Call& call) {
    onStoreThread(call, [test = call.names[0],
                         add = readNewVariant(JsonNode(parseJson(call.request.body)))](Service& service) {
        service.change(test, add);
        return Response::of(describe(*service.test(test)), 201);
    });
}

void Routes::retireVariant(const Call& call) {
    onStoreThread(call, [names = call.names](Service& service) {
        service.change(names[0], RemoveVariant{names[1]});
        return Response::of(describe(*service.test(names[0])));
    });
}

template <auto Answer>
void Routes::analyse(const Call& call) {
    store_.run([this, test = call.names[0],
                reply = call.reply](Service& service) { (results_.*Answer)(service.state(test), reply); },
               errorTo(call.reply));
}

void Routes::journal(const Call& call) {
    const std::int64_t after = pagesReadIn(call.query);
    onStoreThread(call, [name = call.names[0], after](Service& service) {
        const auto [test, pages] = service.journalAfter(name, after);
        return Response::of({{"id", test.id},
                             {"test", Json::parse(test.spec)},
                             {"read", pages.pagesRead},
                             {"pages", pages.pages},
                             {"follows", pages.previousPageTime.time_since_epoch().count()},
                             {"lines", pages.newLines}});
    });
}

} // namespace banditlab
