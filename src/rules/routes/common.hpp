#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/stage.hpp>

#include "board/bands.hpp"

namespace tileloom::rules::routes {

struct Limit {
    Limit(std::string_view setting, double value, std::int32_t least, std::int32_t most) {
        if (value >= least && value <= most) return;
        fault = std::string(setting) + " must be from " + std::to_string(least) + " to " +
                std::to_string(most);
    }

    std::string fault;  ///< Empty if the value is within it.
};

inline std::string first_fault(std::initializer_list<Limit> limits) {
    for (const Limit& limit : limits) {
        if (!limit.fault.empty()) return limit.fault;
    }
    return {};
}

/// A stage that only reports what is wrong with its settings.
inline Stage refusal(std::string name, const std::string& fault) {
    const Error error(ErrorCode::invalid_input, in_quotes(name) + ": " + fault);
    return {std::move(name), {}, [error](Board&, std::uint64_t, const Job&) {
                return Result<std::uint64_t>(error);
            }};
}

/// Paints the square of that width around `centre`, as far as it is joined to the centre through
/// cells that are `open`. `paint` may be given a cell twice.
template <typename Open, typename Paint>
void brush(Point centre, std::int32_t width, Open open, Paint paint) {
    const auto along = [&](Point from, Point forward, auto visit) {
        visit(from);
        Point cell = from + forward;
        for (std::int32_t left = width / 2; left > 0 && open(cell); --left, cell = cell + forward)
            visit(cell);
        cell = from - forward;
        for (std::int32_t left = (width - 1) / 2; left > 0 && open(cell);
             --left, cell = cell - forward)
            visit(cell);
    };
    along(centre, {1, 0}, [&](Point cell) { along(cell, {0, 1}, paint); });
}

}  // namespace tileloom::rules::routes
