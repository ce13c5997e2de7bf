#pragma once

#include "app/server/access_guard.h"
#include "app/server/prometheus_metrics.h"
#include "app/server/results_thread.h"
#include "app/server/store_thread.h"

namespace banditlab {

/// The API that docs/openapi.yaml describes.
class Routes {
public:
    Routes(AccessGuard guard, std::unique_ptr<Store> store)
        : guard_(std::move(guard)), store_(std::move(store)) {}

    void handle(const Request& request, const Reply& reply);

private:
    struct Call;
    struct Route;

    static const std::vector<Route>& table();
    void route(const Request& request, const Reply& reply);
    void onStoreThread(const Call& call, std::function<Response(Service&)> work);
    template <Service::Visit::Kind Kind>
    void visit(const Call& call);
    void health(const Call& call);
    void metrics(const Call& call);
    void listTests(const Call& call);
    void createTest(const Call& call);
    void showTest(const Call& call);
    void deleteTest(const Call& call);
    void addVariant(const Call& call);
    void retireVariant(const Call& call);
    template <auto Answer>
    void analyse(const Call& call);
    void journal(const Call& call);

    AccessGuard guard_;
    PrometheusMetrics metrics_;
    ResultsThread results_;
    StoreThread store_; ///< last, since its thread uses the others
};

} // namespace banditlab
