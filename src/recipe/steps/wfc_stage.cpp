#include "steps/wfc_stage.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <unordered_map>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/solve.hpp>

namespace tileloom::recipe {
namespace {

using BlockWeights = std::vector<double>;
/// What one factor, pin or border says of each block. Blocks with equal codes are treated alike.
using BlockCodes = rules::Raster<std::uint16_t>;

/// In all tables together.
constexpr std::size_t most_steered_weights = std::size_t{1} << 22;

/// Rounds factors so that blocks can share tables. A code is the top bits of a float, or 0.
struct FactorRounding {
    std::uint32_t dropped_bits;

    std::uint16_t code_of(float factor) const {
        if (!(factor > 0)) return 0;
        const auto bits = std::bit_cast<std::uint32_t>(std::clamp(factor, 0x1p-30F, 0x1p30F));
        return static_cast<std::uint16_t>((bits + offset()) >> dropped_bits);
    }

    double factor_of(std::uint16_t code) const {
        return std::bit_cast<float>((std::uint32_t{code} << dropped_bits) - one_to_two);
    }

private:
    /// 2 is a multiple of every step, so adding this makes 1 exact however much is dropped.
    static constexpr std::uint32_t one_to_two = 1U << 23;
    std::uint32_t offset() const { return one_to_two + (1U << (dropped_bits - 1)); }
};

/// From steps of 6% to keeping only whether a factor is positive.
constexpr std::array<FactorRounding, 5> factor_roundings{{{19}, {21}, {23}, {25}, {30}}};

void keep_only(BlockWeights& weights, const WfcTileList& tiles) {
    BlockWeights kept(weights.size());
    for (const wfc::TileIndex tile : tiles) kept[tile] = weights[tile];
    weights = std::move(kept);
}

/// Those that lie wholly in `cells`.
Rect blocks_within(Rect area, std::int32_t scale, Point offset) {
    const Rect cells = Rect::at(area.origin() - offset, area.size());
    const Point first{floor_div(cells.x + scale - 1, scale), floor_div(cells.y + scale - 1, scale)};
    return {first.x, first.y, std::max(floor_div(cells.x + cells.width, scale) - first.x, 0),
            std::max(floor_div(cells.y + cells.height, scale) - first.y, 0)};
}

class SteeredSolver {
public:
    SteeredSolver(const SteeredWfc& settings, rules::Board& board, const Job& job)
        : settings_(settings),
          board_(board),
          job_(job),
          on_board_(blocks_within(board.area(), settings.scale, settings.offset)),
          blocks_(on_board_) {}

    Result<std::uint64_t> run(std::uint64_t seed) {
        if (settings_.where && !blocks_.empty()) find_blocks_to_solve(*settings_.where);
        if (blocks_.empty()) return std::uint64_t{0};
        if (!std::ranges::any_of(factor_roundings,
                                 [&](auto rounding) { return steer(rounding); })) {
            return Error(ErrorCode::invalid_input,
                         "the conditions and pins of these tiles meet in too many different ways",
                         "give fewer tiles a condition of their own");
        }
        const wfc::SolveOptions options{.size = blocks_.size(),
                                        .seed = seed,
                                        .effort = settings_.effort,
                                        .constraints = {.weight_map = std::move(map_)}};
        const auto solution = wfc::solve(settings_.rules, options, job_);
        if (!solution) return explain(solution.error());
        return print(solution->tiles, seed);
    }

private:
    Rect cells_of(Rect blocks) const {
        const std::int32_t scale = settings_.scale;
        return Rect::at(settings_.offset + Point{blocks.x * scale, blocks.y * scale},
                        {blocks.width * scale, blocks.height * scale});
    }

    template <typename CodeOf>
    BlockCodes code_blocks(CodeOf code_of) const {
        BlockCodes codes(blocks_);
        job_.for_each(blocks_.height, [&](std::size_t row) {
            Point block{blocks_.x, blocks_.y + static_cast<std::int32_t>(row)};
            for (std::uint16_t& code : codes.row(block.y)) {
                code = code_of(block);
                ++block.x;
            }
        });
        return codes;
    }

    /// 1 for the blocks where `matcher` gives `wanted` in some cell.
    BlockCodes blocks_holding(const rules::Matcher& matcher, std::uint8_t wanted) const {
        const rules::Mask mask = matcher.evaluate(board_, job_);
        return code_blocks([&](Point block) -> std::uint16_t {
            const Rect cells = cells_of(Rect::at(block, {1, 1}));
            for (std::int32_t y = cells.y; y < cells.bottom(); ++y) {
                const std::span row(&mask[{cells.x, y}], cells.width);
                if (std::ranges::find(row, wanted) != row.end()) return 1;
            }
            return 0;
        });
    }

    void find_blocks_to_solve(const rules::Matcher& where) {
        left_alone_ = blocks_holding(where, 0);
        blocks_ = {};
        for (std::int32_t y = on_board_.y; y < on_board_.bottom(); ++y) {
            const auto row = left_alone_.row(y);
            const auto first = std::ranges::find(row, 0);
            if (first == row.end()) continue;
            const auto end = std::find(row.rbegin(), row.rend(), 0).base();
            const auto x = static_cast<std::int32_t>(on_board_.x + (first - row.begin()));
            blocks_ = enclosing(blocks_, Rect{x, y, static_cast<std::int32_t>(end - first), 1});
        }
    }

    bool is_solved(Point block) const {
        return blocks_.contains(block) && (!settings_.where || left_alone_[block] == 0);
    }

    BlockCodes code_factor(const rules::Filter& factor, FactorRounding rounding) const {
        const std::int32_t scale = settings_.scale;
        const Point middle = settings_.offset + Point{scale / 2, scale / 2};
        BlockCodes codes(blocks_);
        rules::for_each_block(cells_of(blocks_), job_, [&](Rect cells) {
            rules::Raster<float> values(cells);
            factor.fill(board_, cells, values.cells());
            // Those whose middle is among the cells.
            const Rect blocks =
                blocks_within({cells.x, cells.y, cells.width + scale - 1, cells.height + scale - 1},
                              scale, middle);
            for (std::int32_t y = blocks.y; y < blocks.bottom(); ++y) {
                for (std::int32_t x = blocks.x; x < blocks.right(); ++x)
                    codes[{x, y}] = rounding.code_of(values[middle + Point{x * scale, y * scale}]);
            }
            return std::uint64_t{0};
        });
        return codes;
    }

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
                    if (tables.size() * map_.tables[table].size() > most_steered_weights)
                        return false;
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
        return refine(
            code_factor(factor.value, rounding), [&](BlockWeights& weights, std::uint16_t code) {
                for (const wfc::TileIndex tile : factor.tiles) {
                    double& weight = weights[tile];
                    weight = code == 0 || weight == 0
                                 ? 0
                                 : std::clamp(weight * rounding.factor_of(code), 1e-100, 1e100);
                }
            });
    }

    bool apply(const SteeredWfc::Pin& pin) {
        return refine(blocks_holding(pin.where, 1), [&](BlockWeights& weights, std::uint16_t code) {
            if (code == 0) return;
            keep_only(weights, pin.tiles);
            if (std::ranges::max(weights) > 0) return;
            for (const wfc::TileIndex tile : pin.tiles) weights[tile] = 1;
        });
    }

    /// A code has a bit for each side that faces the outside, and four more for the board's edge.
    bool apply_edges() {
        constexpr std::uint16_t not_solved = 256;
        const BlockCodes codes = code_blocks([&](Point block) {
            if (!is_solved(block)) return not_solved;
            unsigned code = 0;
            for (const Side side : all_sides) {
                if (!is_solved(block + step(side))) code |= 1U << side;
                if (!on_board_.contains(block + step(side))) code |= 16U << side;
            }
            return static_cast<std::uint16_t>(code);
        });
        return refine(codes, [&](BlockWeights& weights, std::uint16_t code) {
            if (code == not_solved) {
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
        BlockWeights own(settings_.rules.tile_count());
        for (wfc::TileIndex tile = 0; tile < own.size(); ++tile)
            own[tile] = settings_.rules.weight(tile);
        map_ = {Grid<std::uint32_t>(blocks_.size()), {std::move(own)}};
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
        const Rect cells = cells_of(blocks_);
        if (cells != Rect::at({}, blocks_.size()) && !error.details.empty()) {
            error.details.push_back("the solver's cells are blocks of " +
                                    to_string(Size{settings_.scale, settings_.scale}) +
                                    ", counted from the map's cell " + to_string(cells.origin()));
        }
        return error;
    }

    std::uint64_t print(const wfc::TileGrid& tiles, std::uint64_t seed) {
        const auto print_row = [&](std::int32_t y, auto part) {
            std::uint64_t count = 0;
            Point corner = cells_of(blocks_).origin() + Point{0, y * settings_.scale};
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
        job_.for_each(blocks_.height, [&](std::size_t y) {
            count += print_row(static_cast<std::int32_t>(y), &rules::Stamp::print_cells);
        });
        const bool has_markers = std::ranges::any_of(
            settings_.stamps, [](const rules::Stamp& stamp) { return !stamp.markers.empty(); });
        for (std::int32_t y = 0; has_markers && y < blocks_.height; ++y)
            print_row(y, &rules::Stamp::print_markers);
        return count;
    }

    const SteeredWfc& settings_;
    rules::Board& board_;
    const Job& job_;
    Rect on_board_;
    Rect blocks_;  ///< Around those to solve.
    BlockCodes left_alone_;
    wfc::Constraints::WeightMap map_;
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
