#include <tileloom/files/json/fields.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/parser.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/map/color_text.hpp>

namespace tileloom::formats::json {
namespace {

template <typename Number>
std::optional<Number> parse_all(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n+"), text.size()));
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return parse_number<Number>(text);
}

bool is_blank(const Value* value) {
    return value == nullptr ||
           (value->as<std::string>() != nullptr && value->as<std::string>()->empty());
}

std::string describe(const Value& value) {
    if (const auto* text = value.as<std::string>()) return in_quotes(*text);
    if (value.as<Object>()) return "an object";
    return value.as<Array>() != nullptr || value.as<Numbers>() != nullptr ? "a list"
                                                                          : to_text(value);
}

}  // namespace

std::optional<double> number_in(const Value& value) {
    if (const auto* whole = value.as<std::int64_t>()) return static_cast<double>(*whole);
    if (const auto* real = value.as<double>()) return *real;
    if (!value.as<std::string>()) return {};
    std::string text = *value.as<std::string>();
    std::ranges::replace(text, ',', '.');
    const auto number = parse_all<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> whole_in(const Value& value) {
    if (const auto* whole = value.as<std::int64_t>()) return *whole;
    if (const auto* text = value.as<std::string>()) {
        if (const auto whole = parse_all<std::int64_t>(*text)) return whole;
    }
    const auto number = number_in(value);
    if (!number || *number != std::trunc(*number) || std::abs(*number) >= 0x1p63) return {};
    return static_cast<std::int64_t>(*number);
}

Fields::Fields(const Value& value, const SourceText& source, Fault& fault)
    : value_(&value), source_(&source), fault_(&fault) {
    if (const auto* members = value.as<Object>()) {
        members_ = *members;
        taken_.resize(members->size());
    } else {
        fail({}, "an object is expected here, not " + describe(value));
    }
}

const Value* Fields::peek(std::string_view key) const {
    const Value* value = members_.empty() ? nullptr : find(*value_->as<Object>(), key);
    return value == nullptr || value->is_null() ? nullptr : value;
}

const Value* Fields::take(std::string_view key) {
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (members_[i].key == key) taken_[i] = true;
    }
    return peek(key);
}

void Fields::require(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (!has(key)) fail(key, in_quotes(key) + " is missing here");
    }
}

Object Fields::rest() const {
    Object rest;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (!taken_[i]) rest.push_back(members_[i]);
    }
    return rest;
}

std::string Fields::text(std::string_view key, std::string fallback) {
    const Value* value = take(key);
    if (!value) return fallback;
    if (const auto* text = value->as<std::string>()) return *text;
    if (number_in(*value) || value->as<bool>() != nullptr) return to_text(*value);
    refuse(key, "text");
    return fallback;
}

bool Fields::flag(std::string_view key, bool fallback) {
    const Value* value = take(key);
    if (!value) return fallback;
    if (const bool* flag = value->as<bool>()) return *flag;
    if (const auto whole = whole_in(*value)) return *whole != 0;
    if (const auto* text = value->as<std::string>()) {
        if (*text == "true" || *text == "True") return true;
        if (*text == "false" || *text == "False" || text->empty()) return false;
    }
    refuse(key, "true or false");
    return fallback;
}

double Fields::number(std::string_view key, double fallback) {
    const Value* value = take(key);
    if (is_blank(value)) return fallback;
    // Far enough from infinity that no sum or product of a few can reach it.
    constexpr double largest = 1e30;
    const auto number = number_in(*value);
    if (number && std::abs(*number) <= largest) return *number;
    refuse(key, number ? "within 1e30 of zero" : "a number");
    return fallback;
}

std::int64_t Fields::whole(std::string_view key, std::int64_t fallback, std::int64_t least,
                           std::int64_t most) {
    const Value* value = take(key);
    if (is_blank(value)) return fallback;
    const auto whole = whole_in(*value);
    if (whole && *whole >= least && *whole <= most) return *whole;
    refuse(key, whole ? fmt::format("from {} to {}", least, most) : "a whole number");
    return fallback;
}

std::int32_t Fields::integer(std::string_view key, std::int32_t fallback, std::int32_t least,
                             std::int32_t most) {
    return static_cast<std::int32_t>(whole(key, fallback, least, most));
}

std::optional<Color> Fields::color(std::string_view key) {
    const std::string spelled = text(key);
    const auto color = parse_color(spelled);
    if (!color && !spelled.empty()) refuse(key, "a colour such as #ff8800");
    return color;
}

std::size_t Fields::choice(std::string_view key, Names names, std::size_t fallback) {
    const std::string word = text(key);
    const auto found = std::ranges::find(names, word);
    if (found != names.end()) return found - names.begin();
    if (!word.empty())
        fail(key, in_quotes(key) + " cannot be " + in_quotes(word), suggest(word, names));
    return fallback;
}

std::span<const Value> Fields::array(std::string_view key) {
    const Value* value = take(key);
    if (!value) return {};
    if (const auto* items = value->as<Array>()) return *items;
    refuse(key, "a list");
    return {};
}

std::size_t Fields::count(std::string_view key) {
    const Value* list = take(key);
    return list != nullptr && is_skipped(*source_, *list) ? count_skipped(*source_, *list)
                                                          : array(key).size();
}

void Fields::for_each(std::string_view key, const std::function<void(const Value&)>& visit) {
    const auto step = [&](const Value& item) {
        if (!failed()) visit(item);
        return !failed();
    };
    const Value* list = take(key);
    if (list == nullptr || !is_skipped(*source_, *list)) {
        std::ranges::for_each(array(key), step);
    } else {
        check(key, visit_skipped(*source_, *list, step));
    }
}

std::optional<Fields> Fields::object(std::string_view key) {
    const Value* value = take(key);
    if (!value) return {};
    return nested(*value);
}

SourceLocation Fields::locate(std::string_view key) const {
    const Value* member = peek(key);
    return source_->locate((member ? member : value_)->offset);
}

void Fields::fail(std::string_view key, std::string cause, std::string remedy) const {
    fail(key, Error(ErrorCode::invalid_input, std::move(cause), std::move(remedy)));
}

void Fields::fail(std::string_view key, Error error) const {
    if (failed()) return;
    if (error.where.line == 0) {
        if (!error.where.file.empty()) error.message = error.where.file + ": " + error.message;
        error.where = locate(key);
    }
    fault_->report(std::move(error));
}

void Fields::refuse(std::string_view key, std::string_view expected) const {
    fail(key, fmt::format("{} must be {}, not {}", in_quotes(key), expected, describe(*peek(key))));
}

}  // namespace tileloom::formats::json
