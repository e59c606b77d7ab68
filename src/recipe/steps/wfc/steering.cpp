#include "steps/wfc/blocks.hpp"

#include <algorithm>
#include <unordered_map>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::recipe {
namespace {

using BlockWeights = std::vector<double>;

/// The most weights in all of a map's tables together.
constexpr std::size_t most_steered_weights = std::size_t{1} << 22;

/// Ever coarser roundings, from steps of 6% to keeping only whether a factor is positive.
constexpr std::array<FactorRounding, 5> factor_roundings{{{19}, {21}, {23}, {25}, {30}}};

void keep_only(BlockWeights& weights, const WfcTileList& tiles) {
    BlockWeights kept(weights.size());
    for (const wfc::TileIndex tile : tiles) kept[tile] = weights[tile];
    weights = std::move(kept);
}

class WeightSteering {
public:
    explicit WeightSteering(const WfcBlocks& blocks)
        : settings_(blocks.settings()), blocks_(blocks) {}

    Result<wfc::Constraints> run() {
        if (std::ranges::any_of(factor_roundings, [&](auto rounding) { return steer(rounding); }))
            return wfc::Constraints{.weight_map = std::move(map_)};
        return Error(ErrorCode::invalid_input,
                     "the conditions and pins of these tiles meet in too many different ways",
                     "give fewer tiles a condition of their own");
    }

private:
    /// Gives each pair of old table and code a new table, which `change` makes from a copy of the
    /// old one. Returns false if that makes too many tables.
    template <typename Change>
    bool refine(const BlockCodes& codes, Change change) {
        std::vector<BlockWeights> tables;
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        std::pair<std::uint64_t, std::uint32_t> last{UINT64_MAX, 0};
        const std::uint16_t* code = codes.cells().data();
        for (std::uint32_t& table : map_.table_of_cell.cells()) {
            const std::uint64_t key = std::uint64_t{table} << 16 | *code;
            if (key != last.first) {
                last = *numbers.try_emplace(key, static_cast<std::uint32_t>(tables.size())).first;
                if (last.second == tables.size()) {
                    if (tables.size() >= most_tables_) return false;
                    change(tables.emplace_back(map_.tables[table]), *code);
                }
            }
            table = last.second;
            ++code;
        }
        map_.tables = std::move(tables);
        return true;
    }

    bool apply(const WeightFactor& factor, FactorRounding rounding) {
        return refine(blocks_.code_factor(factor.value, rounding), [&](BlockWeights& weights,
                                                                       std::uint16_t code) {
            for (const wfc::TileIndex tile : factor.tiles) {
                double& weight = weights[tile];
                weight = code == 0 || weight == 0
                             ? 0
                             : std::clamp(weight * rounding.factor_of(code), 1e-100, 1e100);
            }
        });
    }

    bool apply(const SteeredWfc::Pin& pin) {
        return refine(blocks_.blocks_holding(pin.where, 1),
                      [&](BlockWeights& weights, std::uint16_t code) {
                          if (code == 0) return;
                          keep_only(weights, pin.tiles);
                          if (std::ranges::max(weights) > 0) return;
                          for (const wfc::TileIndex tile : pin.tiles) weights[tile] = 1;
                      });
    }

    bool apply_edges() {
        return refine(blocks_.code_edges(), [&](BlockWeights& weights, std::uint16_t code) {
            if (code == WfcBlocks::not_solved) {
                std::ranges::fill(weights, 0);
                weights.back() = 1;
            }
            if ((code & WfcBlocks::faces_border(Side::down)) == 0) {
                for (const wfc::TileIndex tile : settings_.only_at_bottom) weights[tile] = 0;
            }
            for (const Side side : all_sides) {
                const auto& fitting = settings_.beside_outside[side];
                const auto& border = settings_.borders[side];
                if (fitting && (code & WfcBlocks::faces_outside(side)) != 0)
                    keep_only(weights, *fitting);
                if (border && (code & WfcBlocks::faces_border(side)) != 0)
                    keep_only(weights, *border);
            }
        });
    }

    bool steer(FactorRounding rounding) {
        most_tables_ = most_steered_weights / settings_.rules.tile_count();
        if (rounding.dropped_bits != factor_roundings.back().dropped_bits) {
            // Making a table costs as much as solving some tens of blocks.
            const auto worth_making = static_cast<std::size_t>(blocks_.bounds().size().area() / 32);
            most_tables_ = std::min(most_tables_, std::max<std::size_t>(worth_making, 4096));
        }
        BlockWeights own(settings_.rules.tile_count());
        for (std::size_t tile = 0; tile < own.size(); ++tile)
            own[tile] = settings_.rules.weight(static_cast<wfc::TileIndex>(tile));
        map_ = {Grid<std::uint32_t>(blocks_.bounds().size()), {std::move(own)}};
        return std::ranges::all_of(settings_.factors,
                                   [&](const auto& factor) { return apply(factor, rounding); }) &&
               std::ranges::all_of(settings_.pins, [&](const auto& pin) { return apply(pin); }) &&
               apply_edges();
    }

    const SteeredWfc& settings_;
    const WfcBlocks& blocks_;
    wfc::Constraints::WeightMap map_;
    std::size_t most_tables_ = 0;
};

bool depends_on_board(const SteeredWfc& settings) {
    return settings.where || !settings.factors.empty() || !settings.pins.empty() ||
           std::ranges::any_of(settings.ways, [](const auto& way) { return way.at.has_value(); });
}

/// Whether the step needs no constraints, which spares the solver a look-up for each cell.
bool is_unsteered(const SteeredWfc& settings) {
    const SteeredWfc plain{settings.rules};
    return !depends_on_board(settings) && settings.borders == plain.borders &&
           settings.beside_outside == plain.beside_outside;
}

Result<wfc::Constraints::Walk> walk_with_stops(const WfcBlocks& blocks,
                                               const SteeredWfc::Way& way) {
    wfc::Constraints::Walk walk = way.walk;
    const std::int32_t scale = blocks.settings().scale;
    const Rect cells = blocks.cells();
    for (const Point cell : way.cells) {
        if (!cells.contains(cell)) {
            return Error(
                blocks.settings().where ? ErrorCode::budget_exhausted : ErrorCode::invalid_input,
                "the path's cell " + to_string(cell) + " is outside the " +
                    to_string(cells.size()) + " cells at " + to_string(cells.origin()) +
                    " that this step fills");
        }
        walk.stops.push_back({(cell.x - cells.x) / scale, (cell.y - cells.y) / scale});
    }
    if (!way.at) return walk;
    const BlockCodes marked = blocks.blocks_holding(*way.at, 1);
    for (const Point block : CellsIn(marked.area().size())) {
        if (marked[marked.area().origin() + block] != 0) walk.stops.push_back(block);
    }
    return walk;
}

Error explain_unsolved(const WfcBlocks& blocks, const wfc::SolveError& failure) {
    const SteeredWfc& settings = blocks.settings();
    Error error = failure;
    if (failure.caused_by_wrapping && settings.ends_at_ground) {
        error.details.back() = "wrapping puts the top row below the ground, where the samples end";
        error.hint = "turn wrapping off, or use samples that repeat ('periodic', or --periodic)";
    }
    if (error.code == ErrorCode::unsatisfiable && depends_on_board(settings)) {
        // Another seed gives another board, which may have a solution.
        error.code = ErrorCode::budget_exhausted;
        if (!error.details.empty())
            error.message = "the tiles have no solution under these conditions and pins";
    }
    if (settings.sketch && !error.details.empty()) {
        error.message = "the tiles could not be fitted to what is painted";
        error.hint = "erase more around that cell, or give the rules a tile that fits there";
    }
    if (blocks.cells() != Rect::at({}, blocks.bounds().size()) && !error.details.empty()) {
        error.details.push_back(
            "the solver's cells are blocks of " + to_string(Size{settings.scale, settings.scale}) +
            ", counted from the map's cell " + to_string(blocks.cells().origin()));
    }
    return error;
}

}  // namespace

Result<wfc::Constraints> constraints_on(const WfcBlocks& blocks) {
    return WeightSteering(blocks).run();
}

Result<SolvedBlocks> solve_blocks(const WfcBlocks& blocks, std::uint64_t seed, const Job& job) {
    if (blocks.bounds().empty()) return SolvedBlocks{};
    const SteeredWfc& settings = blocks.settings();
    auto constraints = is_unsteered(settings) ? wfc::Constraints{} : constraints_on(blocks);
    if (!constraints) return constraints.error();
    constraints->counts = settings.counts;
    const Status fitted = settings.sketch ? fit_to_sketch(blocks, *constraints) : Status();
    if (!fitted) return fitted.error();
    for (const SteeredWfc::Way& way : settings.ways) {
        auto walk = walk_with_stops(blocks, way);
        if (!walk) return walk.error();
        constraints->walks.push_back(*std::move(walk));
    }
    const wfc::SolveOptions options{.size = blocks.bounds().size(),
                                    .seed = seed,
                                    .wrap = settings.wrap,
                                    .effort = settings.effort,
                                    .constraints = *std::move(constraints)};
    auto solution = wfc::solve(settings.rules, options, job);
    if (!solution) return explain_unsolved(blocks, solution.error());
    return SolvedBlocks{blocks.cells().origin(), std::move(solution->tiles)};
}

}  // namespace tileloom::recipe
