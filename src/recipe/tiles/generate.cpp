#include <tileloom/recipe/generate.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/recipe/floor_table.hpp>
#include <tileloom/recipe/generate_finite.hpp>

#include "start_cell.hpp"
#include "window.hpp"

namespace tileloom {
namespace {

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
    std::vector<bool> cells;
    cells.reserve(tiles.cells().size());
    for (const wfc::TileIndex tile : tiles.cells()) cells.push_back(is_floor[tile] != 0);
    return cells;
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
