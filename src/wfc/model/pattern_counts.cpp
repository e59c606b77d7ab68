#include "model/pattern_counts.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::wfc {
namespace {

Symbol replaced(Symbol symbol, const std::vector<Symbol>& replacements) {
    return symbol < replacements.size() ? replacements[symbol] : symbol;
}

SymbolGrid turned(const SymbolGrid& grid, const std::vector<Symbol>& replacements) {
    const Size size = grid.size();
    SymbolGrid result({size.height, size.width});
    for (const Point cell : CellsIn(size))
        result[{size.height - 1 - cell.y, cell.x}] = replaced(grid[cell], replacements);
    return result;
}

SymbolGrid mirrored(SymbolGrid grid, const std::vector<Symbol>& replacements) {
    for (std::int32_t y = 0; y < grid.size().height; ++y) std::ranges::reverse(grid.row(y));
    for (Symbol& symbol : grid.cells()) symbol = replaced(symbol, replacements);
    return grid;
}

/// Calls `visit(pose, upright)` for each allowed pose. Returns false as soon as `visit` does.
template <typename Visit>
bool for_each_pose(SymbolGrid grid, const PatternSettings& settings, Visit visit) {
    for (std::int32_t turns = 0; turns < (settings.turn ? 4 : 1); ++turns) {
        if (turns != 0) grid = turned(grid, settings.turned_symbols);
        if (!visit(grid, turns == 0)) return false;
        if (settings.mirror && !visit(mirrored(grid, settings.mirrored_symbols), turns == 0))
            return false;
    }
    return true;
}

/// The sample with its first rows and columns repeated after its last.
SymbolGrid with_overhang(const SymbolGrid& sample, std::int32_t overhang) {
    if (sample.empty()) return sample;
    SymbolGrid result({sample.size().width + overhang, sample.size().height + overhang});
    for (const Point cell : CellsIn(result.size()))
        result[cell] = sample[wrapped(cell, sample.size())];
    return result;
}

/// Calls `visit(cells, top_row)` for each window with no gap, until a request to stop. Returns
/// false as soon as `visit` does.
template <typename Visit>
bool for_each_window(const SymbolGrid& grid, Size window, const std::stop_token& stop,
                     Visit visit) {
    std::vector<Symbol> run;
    for (std::int32_t y = 0; y + window.height <= grid.size().height && !stop.stop_requested();
         ++y) {
        for (std::int32_t x = 0; x + window.width <= grid.size().width; ++x) {
            copy_part(grid.cells(), grid.size().width, Rect::at({x, y}, window), run);
            if (std::ranges::find(run, no_symbol) == run.end() && !visit(run, y)) return false;
        }
    }
    return true;
}

Rect bounds_of_symbols(const SymbolGrid& grid) {
    Rect bounds;
    for (const Point cell : CellsIn(grid.size())) {
        if (grid[cell] != no_symbol) bounds = enclosing(bounds, Rect::at(cell, {1, 1}));
    }
    return bounds;
}

bool count_sample(const SymbolGrid& sample, const PatternSettings& settings,
                  const std::stop_token& stop, PatternCounts& counts) {
    const std::int32_t side = settings.side;
    const auto ground_row = static_cast<std::int32_t>(bounds_of_symbols(sample).bottom() - side);
    const auto count = [&](std::span<const Symbol> square, std::int32_t y) {
        return counts.add(square, settings.ground && y == ground_row ? Frequency{.on_the_ground = 1}
                                                                     : Frequency{.in_the_open = 1});
    };
    if (!settings.periodic) return for_each_window(sample, {side, side}, stop, count);
    return for_each_window(with_overhang(sample, side - 1), {side, side}, stop, count);
}

/// The windows of the negative samples, by their size.
class Bans {
public:
    Bans(const PatternSettings& settings, const std::stop_token& stop) : side_(settings.side) {
        for (const SymbolGrid& sample : settings.negative_samples) {
            for_each_pose(sample, settings, [&](const SymbolGrid& pose, bool /*upright*/) {
                add(pose, stop);
                return !stop.stop_requested();
            });
        }
    }

    bool forbid(std::span<const Symbol> square) {
        for (const auto& [size, windows] : by_size_) {
            const auto [width, height] = size;
            for (std::int32_t y = 0; y + height <= side_; ++y) {
                for (std::int32_t x = 0; x + width <= side_; ++x) {
                    copy_part(square, side_, {x, y, width, height}, part_);
                    if (windows.contains(part_)) return true;
                }
            }
        }
        return false;
    }

private:
    void add(const SymbolGrid& sample, const std::stop_token& stop) {
        const Size bounds = sample.size();
        if (bounds.empty()) return;
        const Size size{std::min(side_, bounds.width), std::min(side_, bounds.height)};
        SequenceInterner& windows =
            by_size_.try_emplace({size.width, size.height}, size.area()).first->second;
        for_each_window(sample, size, stop,
                        [&](std::span<const Symbol> window, std::int32_t /*row*/) {
                            windows.add(window);
                            return true;
                        });
    }

    std::int32_t side_;
    std::map<std::pair<std::int32_t, std::int32_t>, SequenceInterner> by_size_;
    std::vector<Symbol> part_;
};

/// Poses the distinct squares rather than the samples, which may be far larger.
bool add_poses(const PatternCounts& drawn, const PatternSettings& settings,
               const std::stop_token& stop, PatternCounts& counts) {
    Bans bans(settings, stop);
    SymbolGrid square({settings.side, settings.side});
    for (std::uint32_t number = 0; number < drawn.squares.size() && !stop.stop_requested();
         ++number) {
        std::ranges::copy(drawn.squares[number], square.cells().begin());
        const auto add = [&](const SymbolGrid& pose, bool upright) {
            Frequency frequency = drawn.frequencies[number];
            if (!upright) frequency.on_the_ground = 0;  // Ground is always at the bottom.
            return frequency.in_the_open + frequency.on_the_ground == 0 ||
                   bans.forbid(pose.cells()) || counts.add(pose.cells(), frequency);
        };
        if (!for_each_pose(square, settings, add)) return false;
    }
    return true;
}

Error too_many_patterns(Size square, bool by_symmetry) {
    return {ErrorCode::invalid_input,
            std::string(by_symmetry ? "with their turns and mirror images, " : "") +
                "the samples hold more than " + std::to_string(max_patterns) + " different " +
                to_string(square) + " patterns",
            by_symmetry ? "use less symmetry, smaller patterns or a smaller sample"
                        : "a sample must repeat itself, as a photograph does not: use a small "
                          "one of a few colours or tiles, or smaller patterns"};
}

}  // namespace

bool PatternCounts::add(std::span<const Symbol> square, Frequency frequency) {
    const std::uint32_t number = squares.add(square);
    frequencies.resize(squares.size());
    frequencies[number].in_the_open += frequency.in_the_open;
    frequencies[number].on_the_ground += frequency.on_the_ground;
    return squares.size() <= max_patterns;
}

void copy_part(std::span<const Symbol> rows, std::int32_t width, Rect area,
               std::vector<Symbol>& run) {
    run.resize(area.size().area());
    Symbol* to = run.data();
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
        const Symbol* const from = rows.data() + y * width + area.x;
        for (std::int32_t x = 0; x < area.width; ++x) *to++ = from[x];
    }
}

Result<PatternCounts> count_patterns(const PatternSettings& settings, const std::stop_token& stop) {
    const Size square{settings.side, settings.side};
    PatternCounts drawn(settings.side);
    for (const SymbolGrid& sample : settings.samples) {
        if (!count_sample(sample, settings, stop, drawn)) return too_many_patterns(square, false);
        if (stop.stop_requested()) return cancellation();
    }
    if (drawn.squares.size() == 0) {
        return Error(ErrorCode::invalid_input,
                     "no sample holds a whole square of " + to_string(square) + " cells",
                     "use a larger sample, or smaller patterns");
    }
    PatternCounts counts(settings.side);
    if (!add_poses(drawn, settings, stop, counts)) return too_many_patterns(square, true);
    if (stop.stop_requested()) return cancellation();
    if (counts.squares.size() == 0) {
        return Error(ErrorCode::invalid_input, "the negative samples rule out every pattern",
                     "crop them to what is wrong");
    }
    return counts;
}

}  // namespace tileloom::wfc
