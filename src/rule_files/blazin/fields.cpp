#include "blazin/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "rules_source.hpp"

namespace tileloom::formats {
namespace {

struct KindWords {
    std::string_view name;
    std::string_view remedy;
};

KindWords words_for(js::Value::Kind kind) {
    constexpr std::array<KindWords, 6> words{{
        {"empty", ""},
        {"true or false", "write true or false, without quotes"},
        {"a number", "write a number, without quotes"},
        {"text", "put the text in quotes"},
        {"a list", "write it in square brackets: [ ... ]"},
        {"an object", "write it in braces: { key: value }"},
    }};
    return words[static_cast<std::size_t>(kind)];
}

bool is_falsy(const js::Value& value) {
    return value.kind < js::Value::Kind::array && value.number == 0 && value.text.empty();
}

}  // namespace

void Fields::forgive() {
    Diagnostic fault = *std::exchange(error_, std::nullopt);
    fault.severity = Severity::warning;
    fault.message += ", so it is ignored";
    if (warnings_.size() < max_findings) warnings_.push_back(std::move(fault));
}

void Fields::fail(const Value& at, std::string cause, std::string remedy) {
    if (!error_) error_ = source_.error(at.offset, std::move(cause), std::move(remedy));
}

void Fields::warn(std::size_t offset, std::string cause, std::string remedy) {
    if (warnings_.size() == max_findings) return;
    warnings_.push_back(source_.warning(offset, std::move(cause), std::move(remedy)));
}

void Fields::warn_if_set(const Value* holder, std::string_view key, std::string remedy) {
    const Value* value = holder ? holder->find(key) : nullptr;
    if (value)
        warn(value->key_offset, "the key " + in_quotes(key) + " is ignored", std::move(remedy));
}

bool Fields::require(const Value& value, Value::Kind kind, std::string_view what) {
    if (value.kind == kind) return true;
    fail(value,
         fmt::format("{} must be {}, but is {}", what, words_for(kind).name,
                     words_for(value.kind).name),
         std::string(words_for(kind).remedy));
    return false;
}

const js::Value* Fields::get(const Value* holder, std::string_view key, Value::Kind kind) {
    const Value* value = holder ? holder->find(key) : nullptr;
    if (!value) return nullptr;
    if (value->kind != kind && kind != Value::Kind::boolean && is_falsy(*value)) return nullptr;
    return require(*value, kind, key) ? value : nullptr;
}

const js::Value* Fields::object(const Value* holder, std::string_view key, Words known) {
    const Value* value = get(holder, key, Value::Kind::object);
    if (value) check_spelling(*value, known);
    return value;
}

// Other keys pass in silence: games keep their own data in definitions.
void Fields::check_spelling(const Value& object, Words known) {
    for (const Value& member : object.items) {
        if (std::ranges::find(known, member.key) != known.end()) continue;
        if (nearest_name(member.key, known)) {
            warn(member.key_offset, "the key " + in_quotes(member.key) + " is ignored",
                 suggest(member.key, known));
        }
    }
}

std::optional<bool> Fields::flag(const Value* holder, std::string_view key) {
    const Value* value = get(holder, key, Value::Kind::boolean);
    return value ? std::optional(value->number != 0) : std::nullopt;
}

std::optional<double> Fields::number(const Value* holder, std::string_view key) {
    const Value* value = holder ? holder->find(key) : nullptr;
    if (!value) return {};
    if (const auto spelt = parse_number<double>(value->text)) return spelt;
    return get(holder, key, Value::Kind::number) ? std::optional(value->number) : std::nullopt;
}

std::optional<std::int32_t> Fields::integer(const Value* holder, std::string_view key,
                                            std::int32_t least, std::int32_t most) {
    const auto read = number(holder, key);
    if (!read) return {};
    if (*read >= least && *read <= most && *read == std::floor(*read)) {
        return static_cast<std::int32_t>(*read);
    }
    fail(*holder->find(key), fmt::format("{} cannot be {}", key, *read),
         fmt::format("it takes a whole number from {} to {}", least, most));
    return {};
}

std::optional<std::size_t> Fields::choice(const Value* holder, std::string_view key, Words words) {
    const Value* value = get(holder, key, Value::Kind::string);
    if (!value || value->text.empty()) return {};
    const auto found = std::ranges::find(words, value->text);
    if (found != words.end()) return found - words.begin();
    fail(*value, fmt::format("{} cannot be {}", key, in_quotes(value->text)),
         suggest(value->text, words));
    return {};
}

}  // namespace tileloom::formats
