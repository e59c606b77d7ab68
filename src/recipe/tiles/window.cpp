#include "window.hpp"

#include <array>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/endless.hpp>

#include "tiles/rules_hash.hpp"

namespace tileloom {
namespace {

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

}  // namespace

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

}  // namespace tileloom
