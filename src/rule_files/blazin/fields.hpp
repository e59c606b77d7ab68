#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "javascript/parser.hpp"

namespace tileloom::formats {

/// Reads typed fields from a definition. It keeps the first error and reads a faulty field as
/// missing, so that callers check once, at the end. A null holder has no fields.
class Fields {
public:
    using Value = js::Value;
    using Words = std::initializer_list<std::string_view>;

    Fields(const SourceText& source, bool forgiving) : source_(source), forgiving_(forgiving) {}

    const SourceText& source() const { return source_; }
    const std::optional<Error>& error() const { return error_; }
    std::vector<Diagnostic> take_warnings() { return std::move(warnings_); }

    void fail(const Value& at, std::string cause, std::string remedy = {});
    void warn(std::size_t offset, std::string cause, std::string remedy = {});

    /// Warns that the key has no effect where it stands.
    void warn_if_set(const Value* holder, std::string_view key, std::string remedy);

    /// Fails unless the value is of that kind. `what` names it in the message.
    bool require(const Value& value, Value::Kind kind, std::string_view what);

    /// As in JavaScript, `false`, 0 and '' stand for a missing field of another kind.
    const Value* get(const Value* holder, std::string_view key, Value::Kind kind);

    /// Reads what BlazinWFC would pass over. If forgiving, a fault there is only a warning, and
    /// the result is that of a missing field.
    template <typename Read>
    auto optional(Read read) {
        const bool can_forgive = forgiving_ && !error_;
        auto result = read();
        if (!can_forgive || !error_) return result;
        forgive();
        return decltype(result){};
    }

    /// As `get` for an object, and warns of keys that look like misspellings of `known`.
    const Value* object(const Value* holder, std::string_view key, Words known);
    void check_spelling(const Value& object, Words known);

    std::optional<bool> flag(const Value* holder, std::string_view key);
    /// It may be written as text, as forms and spreadsheets give it.
    std::optional<double> number(const Value* holder, std::string_view key);
    std::optional<std::int32_t> integer(const Value* holder, std::string_view key,
                                        std::int32_t least, std::int32_t most);

    /// The place of the field's text among `words`.
    std::optional<std::size_t> choice(const Value* holder, std::string_view key, Words words);

private:
    void forgive();

    const SourceText& source_;
    bool forgiving_;
    std::optional<Error> error_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace tileloom::formats
