#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include <tileloom/core/diagnostic.hpp>

namespace tileloom {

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
