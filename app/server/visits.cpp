#include "app/server/visits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/checks.h"

namespace banditlab {
namespace {

using Kind = Splitter::Visit::Kind;
using Verdict = Store::Verdict;

constexpr std::size_t longestText = 200;

std::string briefText(const JsonNode& node, std::string text) {
    requireName(node.path(), text);
    if (text.size() > longestText)
        node.refuse(fmt::format("it is longer than the limit of {} bytes", longestText));
    return text;
}

Splitter::Visit readVisit(Kind kind, const JsonNode& node) {
    static const std::array<JsonNode::Words, 3> keys{
        {{"user", "segment"}, {"user", "converted"}, {"user", "segment", "variant", "converted"}}};
    node.allowOnly(keys[static_cast<std::size_t>(kind)]);
    const JsonNode user = node["user"];
    Splitter::Visit visit{kind,
                          briefText(user, user.json().is_number_integer() ? user.json().dump() : user.text())};
    if (const auto segment = node.find("segment")) visit.segment = briefText(*segment, segment->text());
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

Response answerTo(const Splitter::Order& order, bool listed) {
    if (order.fault) return Response::error(order.fault);
    if (!listed) {
        const auto& [verdict, variant, retired] = order.receipts.front();
        if (order.visits.front().kind == Kind::Assignment)
            return Response::of(
                {{"variant", variant}, {"new", verdict == Verdict::Arrived}, {"retired", retired}});
        if (verdict == Verdict::Unknown) return Response::error(404, "this user has no variant in the test");
        if (verdict == Verdict::Conflict)
            return Response::error(409,
                                   "this user has another variant or outcome already, and the first stands");
    }
    std::size_t recorded = 0;
    std::size_t duplicates = 0;
    Json refused = Json::array();
    for (std::size_t i = 0; i < order.receipts.size(); ++i) {
        const Verdict verdict = order.receipts[i].verdict;
        if (verdict <= Verdict::Duplicate)
            ++(verdict == Verdict::Duplicate ? duplicates : recorded);
        else
            refused.push_back(
                {{"user", order.visits[i].user},
                 {"reason",
                  std::array{"conflict", "late",
                             "unknown"}[static_cast<int>(verdict) - static_cast<int>(Verdict::Conflict)]}});
    }
    return Response::of({{"recorded", recorded}, {"duplicates", duplicates}, {"refused", refused}});
}

} // namespace banditlab
