#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace banditlab {

using Json = nlohmann::ordered_json;

/// Throws InputError with the line and column of a syntax error, and for a key that is given twice.
nlohmann::json parseJson(std::string_view text);

/// Indented, with a final line break.
std::string jsonText(const Json& json);

/// A whole number is written without ".0".
Json jsonNumber(double value);
void putUnlessZero(Json& json, const char* key, double value);
/// Null for none, or for a value that is not finite.
Json numberOrNull(std::optional<double> value);

/// A value in a JSON document that knows its own path, such as events[1].rate. Asking it for what it is not
/// throws InputError with that path.
class JsonNode {
public:
    using Words = std::vector<std::string_view>;

    explicit JsonNode(const nlohmann::json& value, std::string path = {})
        : value_(&value), path_(std::move(path)) {}

    double number() const;
    std::int64_t whole() const;
    std::uint64_t unsignedWhole() const;
    bool flag() const;
    std::string text() const;
    /// The position of this text among the words.
    std::size_t oneOf(std::span<const std::string_view> words) const;

    bool isList() const;
    bool isText() const;
    std::vector<JsonNode> items() const;

    /// Refuses an object that has any other key.
    void allowOnly(const Words& keys) const;
    std::vector<std::string> keys() const;
    JsonNode operator[](std::string_view key) const;
    std::optional<JsonNode> find(std::string_view key) const;

    /// These leave the target as it is if the key is absent.
    void read(std::string_view key, double& target) const;
    void read(std::string_view key, std::int64_t& target) const;
    void read(std::string_view key, bool& target) const;

    const nlohmann::json& json() const { return *value_; }
    const std::string& path() const { return path_; }
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    void expect(bool holds, std::string_view what) const;
    std::string pathOf(std::string_view key) const;

    const nlohmann::json* value_;
    std::string path_;
};

} // namespace banditlab
