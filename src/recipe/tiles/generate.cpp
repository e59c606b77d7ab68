#include <tileloom/recipe/generate.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <tileloom/core/lists.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/recipe/tiles.hpp>
#include <tileloom/wfc/endless.hpp>

#include "tiles/rules_hash.hpp"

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

/// Solves with the start cell in place. On success `options` holds its pin, for later steps.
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

/// Models are plain data that a game may fill in by hand.
Status check_model(const TileModel& model) {
    const std::size_t tile_count = model.rules.tile_count();
    const auto known = [&](SpriteIndex sprite) {
        return sprite >= no_sprite && sprite < std::ssize(model.sprites);
    };
    const auto covers_tiles = [&](const std::vector<SpriteIndex>& sprites) {
        return sprites.size() == tile_count && std::ranges::all_of(sprites, known);
    };
    for (const TileModel::Layer& layer : model.layers) {
        if (!covers_tiles(layer.sprite_of_tile) ||
            !(layer.in_filled_rooms.empty() || covers_tiles(layer.in_filled_rooms))) {
            return Error(
                ErrorCode::invalid_input,
                "layer " + in_quotes(layer.name) + " needs a known sprite, or none, for each tile");
        }
    }
    if (!model.floor.empty() && std::ranges::max(model.floor) >= tile_count) {
        return Error(ErrorCode::invalid_input, "a floor tile is not among the rules' tiles");
    }
    return {};
}

std::vector<bool> floor_cells(const TileModel& model, const wfc::TileGrid& tiles) {
    const std::vector<std::uint8_t> is_floor = floor_table(model);
    return mapped(tiles.cells(), [&](wfc::TileIndex tile) { return is_floor[tile] != 0; });
}

Status handle_rooms(const TileModel& model, const wfc::SolveOptions& options,
                    wfc::RoomHandling handling, Tiling& tiling, const Job& job) {
    const bool marks_filled_rooms = handling == wfc::RoomHandling::fill &&
                                    std::ranges::any_of(model.layers, [](const auto& layer) {
                                        return !layer.in_filled_rooms.empty();
                                    });
    if (marks_filled_rooms) tiling.filled = floor_cells(model, tiling.tiles);

    auto report = wfc::handle_rooms(model.rules, options, {handling, model.floor, model.room_fill},
                                    tiling.tiles, job);
    if (!report) return report.error();
    tiling.rooms = *std::move(report);

    if (marks_filled_rooms) {
        const std::vector<bool> still_floor = floor_cells(model, tiling.tiles);
        for (std::size_t cell = 0; cell < still_floor.size(); ++cell) {
            if (still_floor[cell]) tiling.filled[cell] = false;
        }
    }
    return {};
}

Error needs_finite_map(const std::string& what, std::string remedy, SourceLocation where = {}) {
    return {ErrorCode::invalid_input,
            what + " needs a finite map, and a region is a window on an endless one",
            std::move(remedy), std::move(where)};
}

Status check_start_is_endless(const StartCell& start) {
    using Place = StartCell::Place;
    if (start.place == Place::defined || (start.place == Place::random && !start.tile)) return {};
    constexpr std::array<std::string_view, 6> names{"random",   "middle",     "topLeft",
                                                    "topRight", "bottomLeft", "bottomRight"};
    return needs_finite_map(
        "the start cell " + in_quotes(names[static_cast<std::size_t>(start.place)]),
        "remove startCell, or give it cell: 'defined' and cellCoords", start.where);
}

Status check_is_endless(const TileModel& model, const GenerateOptions& options) {
    if (options.size)
        return Error(ErrorCode::invalid_input, "a region has its own size",
                     "give the size or the region, not both");
    if (options.wrap.value_or(false)) return needs_finite_map("wrapping", "leave wrapping off");
    if (!options.constraints.weight_map.table_of_cell.empty())
        return needs_finite_map("a weight map",
                                "give weights by area, or steer a wfc::EndlessSolver");
    const wfc::RoomHandling rooms =
        options.rooms.value_or(model.rooms.value_or(wfc::RoomHandling::keep));
    if (rooms != wfc::RoomHandling::keep) {
        return needs_finite_map(rooms == wfc::RoomHandling::fill ? "room filling" : "room opening",
                                "leave closed rooms as they are, with --rooms keep");
    }
    return check_start_is_endless(model.start);
}

wfc::SolveError unmet_constraint(Point cell) {
    wfc::SolveError error = Error(
        ErrorCode::budget_exhausted,
        "no solution was found that meets the pins, limits and weights at cell " + to_string(cell),
        "try another seed or more effort, or leave more room for the tiles around it");
    error.cell = cell;
    return error;
}

Result<Tiling, wfc::SolveError> generate_window(const TileModel& model,
                                                const GenerateOptions& options, const Job& job) {
    if (const Status sound = check_is_endless(model, options); !sound)
        return wfc::SolveError(sound.error());
    wfc::Constraints constraints = options.constraints;
    if (model.start.tile) constraints.pins.push_back({model.start.cell, *model.start.tile});
    const auto solver =
        wfc::EndlessSolver::create(model.rules, {.seed = options.seed,
                                                 .order = options.order,
                                                 .effort = options.effort,
                                                 .steer = [&](Rect) { return constraints; }});
    if (!solver) return wfc::SolveError(solver.error());
    auto window = solver->solve(*options.region, job);
    if (!window) return wfc::SolveError(window.error());
    if (window->unmet) return unmet_constraint(*window->unmet);

    RulesHash hash(solver->rules_hash());
    hash.add(model);
    hash.add(constraints);
    return Tiling{.seed = options.seed,
                  .tiles = std::move(window->tiles),
                  .unsolved_blocks = window->unsolved_blocks,
                  .origin = options.region->origin(),
                  .rules_hash = hash.text()};
}

}  // namespace

Result<Tiling, wfc::SolveError> generate(const TileModel& model, const GenerateOptions& options,
                                         const Job& job) {
    if (const Status sound = check_model(model); !sound) return wfc::SolveError(sound.error());
    if (options.region) return generate_window(model, options, job);
    return generate_finite(wfc::solve, model, options, job);
}

Result<Tiling, wfc::SolveError> generate_finite(wfc::SolveFunction solver, const TileModel& model,
                                                const GenerateOptions& options, const Job& job) {
    const std::optional<wfc::RoomHandling> rooms = options.rooms ? options.rooms : model.rooms;
    if (rooms && model.floor.empty()) {
        return wfc::SolveError(
            Error(ErrorCode::invalid_input, "rooms need a floor, and the rules name none",
                  "name the floor tiles: --floor NAME, or the type 'floor' in a definition"));
    }

    wfc::SolveOptions solve_options{.size = options.size.value_or(default_size),
                                    .seed = options.seed,
                                    .wrap = options.wrap.value_or(model.wrap),
                                    .order = options.order,
                                    .effort = options.effort,
                                    .constraints = options.constraints};
    auto solution = solve_from_start(solver, model.rules, model.start, solve_options, job);
    if (!solution) return solution.error();

    Tiling tiling{options.seed, solve_options.wrap, std::move(solution->tiles),
                  solution->unsolved_blocks};
    if (rooms) {
        const Status handled = handle_rooms(model, solve_options, *rooms, tiling, job);
        if (!handled) return wfc::SolveError(handled.error());
    }
    return tiling;
}

}  // namespace tileloom
