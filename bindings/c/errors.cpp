#include "errors.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <tileloom/core/version.hpp>

struct tileloom_error {
    std::int32_t code = 0;
    std::string text;
    tileloom::c::Findings findings;
};

namespace tileloom::c {
namespace {

/// Shared and never written, since there may be no room for another.
tileloom_error* out_of_memory() {
    static tileloom_error error{TILELOOM_ERROR_OUT_OF_MEMORY};
    return &error;
}

}  // namespace

Findings::Findings(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
    list_.reserve(diagnostics_.size());
    for (Diagnostic& one : diagnostics_) {
        for (const std::string& detail : one.details) one.message.append("\n").append(detail);
        list_.push_back({one.where.file.c_str(), one.message.c_str(), one.hint.c_str(),
                         static_cast<std::int32_t>(one.where.line),
                         static_cast<std::int32_t>(one.where.column),
                         one.severity == Severity::error ? 1 : 0});
    }
}

std::int32_t number_of(ErrorCode code) {
    static_assert(static_cast<int>(ErrorCode::cancelled) + 1 == TILELOOM_ERROR_CANCELLED);
    return static_cast<std::int32_t>(code) + 1;
}

tileloom_error* make_error(ErrorCode code, std::vector<Diagnostic> findings) {
    std::string text;
    for (const Diagnostic& finding : findings)
        text.append(text.empty() ? "" : "\n").append(to_string(finding));
    return new tileloom_error{number_of(code), std::move(text), Findings(std::move(findings))};
}

tileloom_error* error_of_exception() noexcept {
    const auto unexpected = [](const char* cause) noexcept {
        try {
            tileloom_error* error = make_error({}, {{{}, cause}});
            error->code = TILELOOM_ERROR_UNEXPECTED;
            return error;
        } catch (...) {
            return out_of_memory();
        }
    };
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    } catch (const std::length_error&) {
        return out_of_memory();
    } catch (const std::exception& exception) {
        return unexpected(exception.what());
    } catch (...) {
        return unexpected("an unknown exception was thrown");
    }
}

Status check_count(std::size_t given, std::int64_t needed) {
    if (std::cmp_equal(given, needed)) return {};
    return Error(ErrorCode::invalid_input, "the buffer holds " + std::to_string(given) +
                                               " items, and " + std::to_string(needed) +
                                               " are needed");
}

Result<Rect> checked_rect(const tileloom_rect& rect) {
    const Rect area = to_rect(rect);
    if (std::min(area.width, area.height) >= 0 &&
        std::max(area.right(), area.bottom()) <= INT32_MAX)
        return area;
    return Error(ErrorCode::invalid_input, "a rectangle has a negative size, or ends past 32 bits");
}

Result<std::optional<Rect>> optional_rect(const tileloom_rect* rect) {
    if (!rect) return std::optional<Rect>();
    const auto checked = checked_rect(*rect);
    if (!checked) return checked.error();
    return std::optional(*checked);
}

}  // namespace tileloom::c

const char* tileloom_version() {
    return tileloom::version().data();
}

int32_t tileloom_generator_version() {
    return tileloom::generator_version;
}

int32_t tileloom_error_code(const tileloom_error* error) {
    return error ? error->code : 0;
}

const char* tileloom_error_text(const tileloom_error* error) {
    if (error == tileloom::c::out_of_memory()) return "error: out of memory";
    return error ? error->text.c_str() : "";
}

const tileloom_finding* tileloom_error_findings(const tileloom_error* error, size_t* count) {
    return tileloom::c::give_list(error ? &error->findings.list() : nullptr, count);
}

void tileloom_error_free(tileloom_error* error) {
    if (error != tileloom::c::out_of_memory()) delete error;
}
