#include "app/server/visit_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/require.h"

namespace banditlab {
namespace {

using Kind = Service::Visit::Kind;
using Verdict = Store::Verdict;

constexpr std::size_t longestText = 200;

std::string briefText(const JsonNode& node, std::string text) {
    requireName(node.path(), text);
    if (text.size() > longestText)
        node.refuse(fmt::format("it is longer than the limit of {} bytes", longestText));
    return text;
}

const JsonNode::Words& keysOf(Kind kind) {
    static const JsonNode::Words assignment{"user", "segment"};
    static const JsonNode::Words outcome{"user", "converted"};
    static const JsonNode::Words event{"user", "segment", "variant", "converted"};
    if (kind == Kind::Assignment) return assignment;
    return kind == Kind::Outcome ? outcome : event;
}

Service::Visit readVisit(Kind kind, const JsonNode& node) {
    node.allowOnly(keysOf(kind));
    const JsonNode user = node["user"];
    std::string id = user.json().is_number_integer() ? user.json().dump() : user.text();
    Service::Visit visit{.kind = kind, .user = briefText(user, std::move(id))};
    if (const auto segment = node.find("segment");
        segment && !segment->json().is_null() && !segment->text().empty())
        visit.segment = briefText(*segment, segment->text());
    if (kind == Kind::Event) visit.variant = node["variant"].text();
    if (kind == Kind::Outcome || node.find("converted")) visit.converted = node["converted"].flag();
    return visit;
}

} // namespace

Visits readVisits(Kind kind, std::string_view body) {
    const nlohmann::json json = parseJson(body);
    const JsonNode root(json);
    if (kind == Kind::Assignment || !root.isList()) return {{readVisit(kind, root)}};
    Visits visits{.listed = true};
    for (const JsonNode& item : root.items()) visits.all.push_back(readVisit(kind, item));
    return visits;
}

Response answerTo(const Service::Request& request, bool listed) {
    if (request.fault) return Response::error(request.fault);
    if (!listed) {
        const Service::Receipt& receipt = request.receipts.front();
        const Verdict verdict = receipt.verdict;
        if (request.visits.front().kind == Kind::Assignment)
            return Response::of({{"variant", receipt.variant},
                                 {"new", verdict == Verdict::Arrived},
                                 {"retired", receipt.retired}});
        if (verdict == Verdict::Unknown) return Response::error(404, "this user has no variant in the test");
        if (verdict == Verdict::Late)
            return Response::error(409,
                                   "this user's attribution window has closed, and they count as a failure");
        if (verdict == Verdict::Conflict)
            return Response::error(409,
                                   "this user has another variant or outcome already, and the first stands");
    }
    static const std::map<Verdict, std::string> reasons{
        {Verdict::Conflict, "conflict"}, {Verdict::Late, "late"}, {Verdict::Unknown, "unknown"}};
    Json refused = Json::array();
    for (std::size_t i = 0; i < request.receipts.size(); ++i)
        if (const auto reason = reasons.find(request.receipts[i].verdict); reason != reasons.end())
            refused.push_back({{"user", request.visits[i].user}, {"reason", reason->second}});
    const std::size_t duplicates =
        std::ranges::count(request.receipts, Verdict::Duplicate, &Service::Receipt::verdict);
    return Response::of({{"recorded", request.receipts.size() - duplicates - refused.size()},
                         {"duplicates", duplicates},
                         {"refused", refused}});
}

} // namespace banditlab
