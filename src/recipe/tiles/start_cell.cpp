#include "start_cell.hpp"

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

using Solved = Result<wfc::Solution, wfc::SolveError>;

Point locate(const StartCell& start, Size size, std::uint64_t seed) {
    switch (start.place) {
        case StartCell::Place::middle: return {size.width / 2, size.height / 2};
        case StartCell::Place::top_left: return {0, 0};
        case StartCell::Place::top_right: return {size.width - 1, 0};
        case StartCell::Place::bottom_left: return {0, size.height - 1};
        case StartCell::Place::bottom_right: return {size.width - 1, size.height - 1};
        case StartCell::Place::defined: return start.cell;
        case StartCell::Place::random: break;
    }
    Random random(derive_seed(seed, "start cell"));
    const auto x = static_cast<std::int32_t>(random.below(size.width));
    return {x, static_cast<std::int32_t>(random.below(size.height))};
}

/// Every cell of a tiny map; of a larger one, those by its corners, edges and middle.
std::vector<std::int32_t> places_along(std::int32_t length) {
    if (length > 4) return {length / 2, length / 2 + 1, 0, length - 1};
    std::vector<std::int32_t> places(length);
    for (std::int32_t i = 0; i < length; ++i) places[i] = i;
    return places;
}

bool has_own_weights(const wfc::Constraints& constraints) {
    return !constraints.weights.empty() || !constraints.weight_map.table_of_cell.empty();
}

/// A random start cell may be a bad one for its tile, which proves nothing about the others.
Solved try_other_places(wfc::SolveFunction solver, const wfc::RuleSet& rules,
                        wfc::SolveOptions& options, const Job& job, wfc::SolveError error) {
    auto& pins = options.constraints.pins;
    const wfc::TileIndex tile = pins.back().tile;
    pins.pop_back();
    // Failure without the pin settles it only if the tile could have been picked anyway.
    if (rules.weight(tile) > 0 && !has_own_weights(options.constraints)) {
        if (Solved unpinned = solver(rules, options, job); !unpinned) return unpinned;
    }

    std::int64_t refuted = 0;
    for (const std::int32_t y : places_along(options.size.height)) {
        for (const std::int32_t x : places_along(options.size.width)) {
            pins.push_back({{x, y}, tile});
            Solved solved = solver(rules, options, job);
            if (solved || solved.error().code == ErrorCode::cancelled) return solved;
            refuted += static_cast<int>(solved.error().code == ErrorCode::unsatisfiable);
            pins.pop_back();
        }
    }
    if (refuted < options.size.area()) {
        error.code = ErrorCode::budget_exhausted;
        error.message = "no place was found for the start tile " + in_quotes(rules.name(tile)) +
                        "; one may still exist";
    }
    return error;
}

bool constrains_nothing_else(const wfc::Constraints& constraints) {
    return constraints.pins.size() == 1 && constraints.allowed.empty() &&
           !has_own_weights(constraints) && constraints.borders == wfc::Constraints{}.borders;
}

}  // namespace

Solved solve_from_start(wfc::SolveFunction solver, const wfc::RuleSet& rules,
                        const StartCell& start, wfc::SolveOptions& options, const Job& job) {
    const bool anywhere = start.place == StartCell::Place::random;
    if (options.size.empty() || (anywhere && !start.tile)) return solver(rules, options, job);

    const Point cell = locate(start, options.size, options.seed);
    if (!Rect{0, 0, options.size.width, options.size.height}.contains(cell)) {
        return wfc::SolveError(Error(ErrorCode::invalid_input,
                                     "the start cell " + to_string(cell) + " is outside the " +
                                         to_string(options.size) + " map",
                                     "cells count from 0; move it, or make the map larger",
                                     start.where));
    }
    options.start = cell;
    if (start.tile) options.constraints.pins.push_back({cell, *start.tile});

    Solved solved = solver(rules, options, job);
    const bool places_are_alike = options.wrap && constrains_nothing_else(options.constraints);
    if (solved || !anywhere || places_are_alike ||
        solved.error().code != ErrorCode::unsatisfiable) {
        return solved;
    }
    return try_other_places(solver, rules, options, job, solved.error());
}

}  // namespace tileloom
