#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/spelling.hpp>
#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom::formats::json {

/// Keeps the first error of a load, so that readers need to test for one only before costly or
/// dependent steps.
class Fault {
public:
    explicit operator bool() const { return error_.has_value(); }
    const Error& error() const { return *error_; }
    void report(Error error) {
        if (!error_) error_ = std::move(error);
    }

private:
    std::optional<Error> error_;
};

/// Reads the members of an object by type, and remembers which ones were asked for.
///
/// A member that is absent or null gives the fallback. So does a wrong one, after reporting a
/// fault at its place. Numbers and flags may be written as text, as XML and old files have them.
class Fields {
public:
    /// Reports a fault unless `value` is an object. All three must outlive it.
    Fields(const Value& value, const SourceText& source, Fault& fault);

    const Value& value() const { return *value_; }
    const SourceText& source() const { return *source_; }
    bool failed() const { return static_cast<bool>(*fault_); }
    /// For another object of the same document.
    Fields nested(const Value& value) const { return {value, *source_, *fault_}; }

    /// Null if it is absent or null. `peek` leaves it among the `rest`.
    const Value* take(std::string_view key);
    const Value* peek(std::string_view key) const;
    bool has(std::string_view key) const { return peek(key) != nullptr; }
    /// Reports the first of them that is absent.
    void require(std::initializer_list<std::string_view> keys) const;
    /// The members that were never taken.
    Object rest() const;

    std::string text(std::string_view key, std::string fallback = {});
    bool flag(std::string_view key, bool fallback = false);
    double number(std::string_view key, double fallback = 0);
    std::int64_t whole(std::string_view key, std::int64_t fallback, std::int64_t least,
                       std::int64_t most);
    std::int32_t integer(std::string_view key, std::int32_t fallback = 0,
                         std::int32_t least = std::numeric_limits<std::int32_t>::min(),
                         std::int32_t most = std::numeric_limits<std::int32_t>::max());
    /// "#rrggbb" or "#aarrggbb", with or without the "#", or a name. An empty text is nothing.
    std::optional<Color> color(std::string_view key);
    /// The index of the text among `names`.
    std::size_t choice(std::string_view key, Names names, std::size_t fallback = 0);
    std::span<const Value> array(std::string_view key);
    /// These two also take a list that the parser skipped. `for_each` stops at a fault.
    std::size_t count(std::string_view key);
    void for_each(std::string_view key, const std::function<void(const Value&)>& visit);
    std::optional<Fields> object(std::string_view key);

    /// Each reports at that member, or at the object if it has no such member.
    void fail(std::string_view key, std::string cause, std::string remedy = {}) const;
    /// An error that has no line of its own is placed here, keeping the name of its file.
    void fail(std::string_view key, Error error) const;
    /// Whether `result` is a success. A failure is reported as by `fail`.
    template <typename T>
    bool check(std::string_view key, const Result<T>& result) const {
        if (!result) fail(key, result.error());
        return result.has_value();
    }
    SourceLocation locate(std::string_view key) const;

private:
    void refuse(std::string_view key, std::string_view expected) const;

    const Value* value_;
    const SourceText* source_;
    Fault* fault_;
    std::span<const Member> members_;
    std::vector<bool> taken_;
};

/// A finite number, from a number or from text. Text may have a decimal comma.
std::optional<double> number_in(const Value& value);
std::optional<std::int64_t> whole_in(const Value& value);

}  // namespace tileloom::formats::json
