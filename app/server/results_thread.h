#pragma once

#include <memory>

#include "app/server/http_message.h"
#include "core/service/running_test.h"

namespace banditlab {

/// Writes results and counts on a thread of its own, so that a large analysis holds up no user.
class ResultsThread {
public:
    using State = std::shared_ptr<const TestState>;

    ResultsThread();
    ~ResultsThread();

    /// From the cache if nothing has changed, or if they are costly and only a little old.
    void results(State state, Reply reply);
    void counts(State state, Reply reply);
    void forget(const std::string& test);

private:
    struct Implementation;

    void answer(Reply reply, std::function<Response()> work);

    std::unique_ptr<Implementation> implementation_;
};

} // namespace banditlab
