#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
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
          SourceLocation place = {});

    // Out of line, since every function that passes an error on would otherwise compile them again.
    Error(const Error& other);
    Error(Error&& other) noexcept;
    Error& operator=(const Error& other);
    Error& operator=(Error&& other) noexcept;
    ~Error();

    ErrorCode code;
};

/// A value, or the reason why there is none. Test it before taking either.
template <typename T, typename E = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)), has_value_(true) {}
    Result(E error) : error_(std::move(error)) {}
    Result(const Result& other)
        requires std::is_copy_constructible_v<T>
    {
        take(other);
    }
    Result(Result&& other) noexcept { take(std::move(other)); }
    Result& operator=(Result other) noexcept {
        destroy();
        take(std::move(other));
        return *this;
    }
    ~Result() { destroy(); }

    bool has_value() const { return has_value_; }
    explicit operator bool() const { return has_value(); }

    T& operator*() & { return has_value_ ? value_ : throw std::bad_optional_access(); }
    const T& operator*() const& { return has_value_ ? value_ : throw std::bad_optional_access(); }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

    const E& error() const { return !has_value_ ? error_ : throw std::bad_optional_access(); }

private:
    template <typename Other>
    void take(Other&& other) {
        has_value_ = other.has_value_;
        if (has_value_) {
            new (static_cast<void*>(&value_)) T(std::forward<Other>(other).value_);
        } else {
            new (&error_) E(std::forward<Other>(other).error_);
        }
    }
    void destroy() { has_value_ ? value_.~T() : error_.~E(); }

    // Not a std::variant, which is slow to compile for each T.
    union {
        T value_;
        E error_;
    };
    bool has_value_ = false;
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
