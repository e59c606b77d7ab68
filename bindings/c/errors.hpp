#pragma once

#include <exception>
#include <initializer_list>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include <tileloom.h>
#include <tileloom/core/geometry.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom::c {

/// Diagnostics, and the C structures that point into them. A move keeps the pointers valid.
class Findings {
public:
    Findings() = default;
    explicit Findings(std::vector<Diagnostic> diagnostics);
    Findings(Findings&&) = default;
    Findings& operator=(Findings&&) = default;

    const std::vector<tileloom_finding>& list() const { return list_; }

private:
    std::vector<Diagnostic> diagnostics_;
    std::vector<tileloom_finding> list_;
};

/// `items` is null if the handle that holds them was.
template <typename T>
const T* give_list(const std::vector<T>* items, std::size_t* count) {
    if (count) *count = items ? items->size() : 0;
    return items ? items->data() : nullptr;
}

std::int32_t number_of(ErrorCode code);
tileloom_error* make_error(ErrorCode code, std::vector<Diagnostic> findings);
/// Of the exception that is being handled.
tileloom_error* error_of_exception() noexcept;

/// The boundary. `work` returns a `Result`, and runs only if none of `needed` is null.
template <typename Work>
tileloom_error* guarded(std::initializer_list<const void*> needed, Work work) noexcept {
    try {
        for (const void* pointer : needed) {
            if (!pointer)
                return make_error(ErrorCode::invalid_input, {{{}, "an argument is NULL"}});
        }
        const auto result = work();
        if (result) return nullptr;
        if constexpr (requires { result.error().findings; }) {
            return make_error(result.error().code, result.error().findings);
        } else {
            return make_error(result.error().code, {result.error()});
        }
    } catch (...) {
        return error_of_exception();
    }
}

/// The same for `work` that returns a `Result` of a `unique_ptr`.
template <typename Handle, typename Work>
tileloom_error* create(Handle** handle, std::initializer_list<const void*> needed,
                       Work work) noexcept {
    if (!handle) return guarded({nullptr}, [] { return Status(); });
    *handle = nullptr;
    return guarded(needed, [&] {
        auto made = work();
        if (made) *handle = (*made).release();
        return made;
    });
}

/// Fails unless a buffer has room for exactly that many items.
Status check_count(std::size_t given, std::int64_t needed);

inline Rect to_rect(const tileloom_rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline tileloom_rect from_rect(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Fails on a negative size, and on an edge past 32 bits.
Result<Rect> checked_rect(const tileloom_rect& rect);
/// Nothing for null.
Result<std::optional<Rect>> optional_rect(const tileloom_rect* rect);

}  // namespace tileloom::c
