#include "core/formats/json_node.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"

namespace banditlab {
namespace {

constexpr double exactWholes = 0x1p53;

/// A first pass that refuses what the parser lets through: it would keep the last of two equal keys.
class Precheck : public nlohmann::json_sax<nlohmann::json> {
public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override {
        // Refused here, before a huge file has been turned into a far larger tree.
        if (keys_.size() == eventsDepth_ && ++events_ > limits::events)
            throw InputError("events",
                             fmt::format("there are more than the limit of {}", grouped(limits::events)));
        return descend();
    }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return ascend(); }
    bool end_array() override { return ascend(); }

    bool key(string_t& key) override {
        if (key == "events") {
            eventsDepth_ = keys_.size() + 1;
            events_ = 0;
        } else if (keys_.size() < eventsDepth_) {
            eventsDepth_ = never;
        }
        if (!keys_.back().insert(key).second)
            throw InputError(key, "this key is given twice in one object; keep one");
        return true;
    }

    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const nlohmann::json::exception& fault) override {
        const std::string_view message = fault.what(); // starts with the library's own code, in brackets
        throw InputError(
            "", fmt::format("this is not valid JSON: {:.300}", message.substr(message.find("] ") + 2)));
    }

private:
    bool descend() {
        if (keys_.size() == deepest)
            throw InputError("", fmt::format("the brackets are nested more than {} deep", deepest));
        keys_.emplace_back();
        return true;
    }
    bool ascend() {
        keys_.pop_back();
        return true;
    }

    static constexpr std::size_t deepest = 32;
    static constexpr std::size_t never = deepest + 2; ///< a depth that nothing reaches

    std::vector<std::set<std::string>> keys_;
    std::size_t eventsDepth_ = never;
    std::size_t events_ = 0;
};

} // namespace

nlohmann::json parseJson(std::string_view text) {
    Precheck precheck;
    nlohmann::json::sax_parse(text, &precheck);
    return nlohmann::json::parse(text);
}

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json jsonNumber(double value) {
    if (value == std::floor(value) && std::abs(value) <= exactWholes) return static_cast<std::int64_t>(value);
    return value;
}

Json numberOrNull(std::optional<double> value) {
    return value && std::isfinite(*value) ? jsonNumber(*value) : Json();
}

void JsonNode::refuse(const std::string& cause) const {
    throw InputError(path_, cause);
}

void JsonNode::expect(bool holds, std::string_view what) const {
    if (holds) return;
    const std::string container = value_->is_array() ? "a list" : "an object";
    refuse(fmt::format("expected {}, but found {:.60}", what,
                       value_->is_structured() ? container : value_->dump()));
}

double JsonNode::number() const {
    expect(value_->is_number(), "a number");
    return value_->get<double>();
}

std::int64_t JsonNode::whole() const {
    expect(value_->is_number() && number() == std::floor(number()), "a whole number");
    if (std::abs(number()) > exactWholes) refuse(value_->dump() + " is far too large");
    return static_cast<std::int64_t>(number());
}

std::uint64_t JsonNode::unsignedWhole() const {
    if (value_->is_number_unsigned()) return value_->get<std::uint64_t>();
    expect(whole() >= 0, "a whole number of 0 or more");
    return whole();
}

bool JsonNode::flag() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

std::string JsonNode::text() const {
    expect(isText(), "text in double quotes");
    return value_->get<std::string>();
}

std::size_t JsonNode::oneOf(std::span<const std::string_view> words) const {
    const auto found = std::ranges::find(words, text());
    if (found == words.end()) expect(false, fmt::format("one of {}", fmt::join(words, ", ")));
    return found - words.begin();
}

bool JsonNode::isList() const {
    return value_->is_array();
}

bool JsonNode::isText() const {
    return value_->is_string();
}

std::vector<JsonNode> JsonNode::items() const {
    expect(isList(), "a list in [ ]");
    std::vector<JsonNode> items;
    for (const nlohmann::json& item : *value_)
        items.emplace_back(item, fmt::format("{}[{}]", path_, items.size()));
    return items;
}

std::string JsonNode::pathOf(std::string_view key) const {
    return fmt::format("{}{}{:.100}", path_, path_.empty() ? "" : ".", key);
}

std::vector<std::string> JsonNode::keys() const {
    expect(value_->is_object(), "an object in { }");
    std::vector<std::string> keys;
    for (const auto& item : value_->items()) keys.push_back(item.key());
    return keys;
}

void JsonNode::allowOnly(const Words& keys) const {
    for (const std::string& key : this->keys())
        if (std::ranges::find(keys, key) == keys.end())
            throw InputError(pathOf(key),
                             fmt::format("unknown key; the keys here are {}", fmt::join(keys, ", ")));
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
    expect(value_->is_object(), "an object in { }");
    const auto found = value_->find(key);
    if (found == value_->end()) return std::nullopt;
    return JsonNode(*found, pathOf(key));
}

JsonNode JsonNode::operator[](std::string_view key) const {
    if (auto found = find(key)) return *found;
    throw InputError(pathOf(key), "this key is required, and is missing");
}

void JsonNode::read(std::string_view key, double& target) const {
    if (const auto found = find(key)) target = found->number();
}

void JsonNode::read(std::string_view key, std::int64_t& target) const {
    if (const auto found = find(key)) target = found->whole();
}

void JsonNode::read(std::string_view key, bool& target) const {
    if (const auto found = find(key)) target = found->flag();
}

void putUnlessZero(Json& json, const char* key, double value) {
    if (value != 0) json[key] = jsonNumber(value);
}

} // namespace banditlab
