#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace tileloom {

struct SourceLocation {
    std::string file;          ///< Empty when no file is involved.
    std::uint32_t line = 0;    ///< From 1; 0 means the file as a whole.
    std::uint32_t column = 0;  ///< From 1, in characters.
};

enum class Severity : std::uint8_t { warning, error };

/// A message for a person: place, cause and remedy, in that person's own names.
struct Diagnostic {
    SourceLocation where;
    std::string message;  ///< The cause, on one line.
    std::string hint;     ///< The remedy, if one is known.
    std::vector<std::string> details;
    Severity severity = Severity::error;
};

/// Lays it out as compilers do, "file:line:column: error: message", with no final newline.
std::string to_string(const Diagnostic& diagnostic);

enum class ErrorCode : std::uint8_t {
    invalid_input,     ///< A malformed file or argument, or one past a stated limit.
    io,                ///< A file could not be read or written.
    unsatisfiable,     ///< Proved: no result exists.
    budget_exhausted,  ///< Not proved: another seed or a larger budget might succeed.
    cancelled,
};

struct Error : Diagnostic {
    Error(ErrorCode error_code, std::string cause, std::string remedy = {},
          SourceLocation place = {})
        : Diagnostic{std::move(place), std::move(cause), std::move(remedy)}, code(error_code) {}

    ErrorCode code;
};

/// A value, or the reason why there is none. Test it before taking either.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
    Result(E error) : state_(std::in_place_index<1>, std::move(error)) {}

    bool has_value() const { return state_.index() == 0; }
    explicit operator bool() const { return has_value(); }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    const E& error() const { return std::get<1>(state_); }

private:
    std::variant<T, E> state_;
};

template <typename E>
class [[nodiscard]] Result<void, E> {
public:
    Result() = default;
    Result(E error) : error_(std::move(error)) {}

    bool has_value() const { return !error_; }
    explicit operator bool() const { return has_value(); }

    const E& error() const { return error_.value(); }

private:
    std::optional<E> error_;
};

/// Success, or the reason for failure. `return {};` is success.
using Status = Result<void>;

}  // namespace tileloom
