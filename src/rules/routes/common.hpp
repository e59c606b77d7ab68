#pragma once

#include <cstdint>

#include <tileloom/core/reading_order.hpp>
#include <tileloom/rules/stage.hpp>

#include "board/bands.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules::routes {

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
