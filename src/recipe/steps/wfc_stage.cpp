#include "steps/wfc_stage.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <unordered_map>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/solve.hpp>

#include "steps/wfc_blocks.hpp"

namespace tileloom::recipe {
namespace {

using BlockWeights = std::vector<double>;

/// In all tables together.
constexpr std::size_t most_steered_weights = std::size_t{1} << 22;

/// From steps of 6% to keeping only whether a factor is positive.
constexpr std::array<FactorRounding, 5> factor_roundings{{{19}, {21}, {23}, {25}, {30}}};

void keep_only(BlockWeights& weights, const WfcTileList& tiles) {
    BlockWeights kept(weights.size());
    for (const wfc::TileIndex tile : tiles) kept[tile] = weights[tile];
    weights = std::move(kept);
}

class SteeredSolver {
public:
    SteeredSolver(const SteeredWfc& settings, rules::Board& board, const Job& job)
        : settings_(settings), board_(board), job_(job), blocks_(settings, board, job) {}

    Result<std::uint64_t> run(std::uint64_t seed) {
        if (blocks_.bounds().empty()) return std::uint64_t{0};
        if (!std::ranges::any_of(factor_roundings,
                                 [&](auto rounding) { return steer(rounding); })) {
            return Error(ErrorCode::invalid_input,
                         "the conditions and pins of these tiles meet in too many different ways",
                         "give fewer tiles a condition of their own");
        }
        const wfc::SolveOptions options{.size = blocks_.bounds().size(),
                                        .seed = seed,
                                        .effort = settings_.effort,
                                        .constraints = {.weight_map = std::move(map_)}};
        const auto solution = wfc::solve(settings_.rules, options, job_);
        if (!solution) return explain(solution.error());
        return print(solution->tiles, seed);
    }

private:
    /// Splits the tables by code, and lets `change` make each new one from a copy of the old.
    /// False if they grow too many.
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
            for (const Side side : all_sides) {
                const auto& fitting = settings_.beside_outside[side];
                const auto& border = settings_.borders[side];
                if (fitting && (code & 1U << side) != 0) keep_only(weights, *fitting);
                if (border && (code & 16U << side) != 0) keep_only(weights, *border);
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

    Error explain(Error error) const {
        const bool is_steered =
            settings_.where || !settings_.factors.empty() || !settings_.pins.empty();
        if (error.code == ErrorCode::unsatisfiable && is_steered) {
            // Another seed may steer it differently.
            error.code = ErrorCode::budget_exhausted;
            error.message = "the tiles have no solution under these conditions and pins";
        }
        const Rect cells = blocks_.cells();
        if (cells != Rect::at({}, blocks_.bounds().size()) && !error.details.empty()) {
            error.details.push_back("the solver's cells are blocks of " +
                                    to_string(Size{settings_.scale, settings_.scale}) +
                                    ", counted from the map's cell " + to_string(cells.origin()));
        }
        return error;
    }

    std::uint64_t print(const wfc::TileGrid& tiles, std::uint64_t seed) {
        const auto print_row = [&](std::int32_t y, auto part) {
            std::uint64_t count = 0;
            Point corner = blocks_.cells().origin() + Point{0, y * settings_.scale};
            for (const wfc::TileIndex tile : tiles.row(y)) {
                if (tile < settings_.stamps.size()) {
                    (settings_.stamps[tile].*part)(board_, corner, seed);
                    ++count;
                }
                corner.x += settings_.scale;
            }
            return count;
        };
        std::atomic<std::uint64_t> count = 0;
        job_.for_each(blocks_.bounds().height, [&](std::size_t y) {
            count += print_row(static_cast<std::int32_t>(y), &rules::Stamp::print_cells);
        });
        const bool has_markers = std::ranges::any_of(
            settings_.stamps, [](const rules::Stamp& stamp) { return !stamp.markers.empty(); });
        for (std::int32_t y = 0; has_markers && y < blocks_.bounds().height; ++y)
            print_row(y, &rules::Stamp::print_markers);
        return count;
    }

    const SteeredWfc& settings_;
    rules::Board& board_;
    const Job& job_;
    WfcBlocks blocks_;
    wfc::Constraints::WeightMap map_;
    std::size_t most_tables_ = 0;
};

}  // namespace

rules::Stage solve_steered(std::string name, SteeredWfc settings) {
    rules::Access access{.whole_board = true};
    if (settings.where) access |= settings.where->access();
    for (const rules::Stamp& stamp : settings.stamps) access |= stamp.access();
    for (const WeightFactor& factor : settings.factors) access |= factor.value.access();
    for (const SteeredWfc::Pin& pin : settings.pins) access |= pin.where.access();
    return {std::move(name), std::move(access),
            [shared = std::make_shared<const SteeredWfc>(std::move(settings))](
                rules::Board& board, std::uint64_t seed, const Job& job) {
                return SteeredSolver(*shared, board, job).run(seed);
            }};
}

}  // namespace tileloom::recipe
