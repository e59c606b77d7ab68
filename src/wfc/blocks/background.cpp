#include "blocks/background.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <tileloom/core/cells_in.hpp>
#include "search/patch_solver.hpp"

namespace tileloom::wfc {
namespace {

constexpr std::size_t most_uniform_candidates = 12;
constexpr std::size_t most_periods_tried = 6;
constexpr std::uint64_t patterns_per_period = 4;

constexpr Size trial_size{32, 32};
constexpr std::uint64_t trial_count = 4;
constexpr Budget trial_budget{.fixed = 4096, .per_cell = 16};

/// In thousandths. Good backgrounds of real sets score under 300, and useless ones over 900.
constexpr std::uint64_t most_mix_distance = 500;

using Mix = std::vector<std::uint64_t>;

/// The total variation distance between two tile mixes, in thousandths; 1000 if either is empty.
std::uint64_t distance(const Mix& a, const Mix& b) {
    const std::uint64_t total_a = std::reduce(a.begin(), a.end());
    const std::uint64_t total_b = std::reduce(b.begin(), b.end());
    if (total_a == 0 || total_b == 0) return 1000;
    // Tiles are compared in groups, because a trial is too small to sample each tile of a large
    // set.
    constexpr std::size_t groups = 64;
    std::array<std::int64_t, groups> excess{};
    for (std::size_t tile = 0; tile < a.size(); ++tile) {
        excess[tile % groups] += static_cast<std::int64_t>(a[tile] * total_b - b[tile] * total_a);
    }
    std::uint64_t sum = 0;
    for (const std::int64_t difference : excess) sum += std::max<std::int64_t>(difference, 0);
    return sum * 1000 / (total_a * total_b);
}

std::vector<Size> periods_by_area(const Adjacency& adjacency) {
    // Each period takes a search, and with many tiles every search is slow.
    const std::int32_t longest_period = adjacency.tile_count() <= 256 ? 12 : 4;
    std::vector<Size> periods;
    for (const Point size : CellsIn(Rect{1, 1, longest_period, longest_period}))
        periods.push_back({size.x, size.y});
    std::ranges::sort(periods, {},
                      [](Size period) { return std::pair(period.area(), period.height); });
    return periods;
}

bool has_shorter_period(const TileGrid& pattern) {
    const Background background{pattern};
    const Size size = pattern.size();
    const auto repeats_after = [&](Point shift) {
        return background.is_shown(pattern, pattern.bounds(), shift);
    };
    for (std::int32_t shift = 1; shift < std::max(size.width, size.height); ++shift) {
        if (shift < size.width && repeats_after({shift, 0})) return true;
        if (shift < size.height && repeats_after({0, shift})) return true;
    }
    return false;
}

class BackgroundTrials {
public:
    BackgroundTrials(const Adjacency& adjacency, BackgroundCache& cache, std::stop_token stop)
        : adjacency_(adjacency),
          tables_(adjacency),
          solver_(PatchSolver::create(adjacency, tables_)),
          cache_(cache),
          stop_(std::move(stop)) {}

    std::optional<Background> best_of_period(Size period) {
        std::optional<Background> best;
        for (TileGrid& pattern : period.area() == 1 ? uniform_patterns() : patterns_of(period)) {
            if (stop_.stop_requested()) break;
            Background candidate = judge(std::move(pattern));
            if (!best || candidate.cost < best->cost) best = std::move(candidate);
        }
        return best;
    }

private:
    struct Sample {
        Mix mix;
        TileList middle;  ///< The options of the middle cell, before any choice.
        std::uint64_t waste = 0;
    };

    /// Solves a few squares, freely or ringed by a background.
    Sample sample(const Background* ring) {
        patch_.reset(trial_size, {});
        for (CellIndex cell = 0; ring && cell < patch_.size(); ++cell) {
            const Point position = position_of(cell, trial_size);
            for (const Side side : all_sides) {
                if (patch_.neighbours[cell][side] != patch_.size()) continue;
                patch_.anchors.push_back({cell, side, ring->at(position + step(side))});
            }
        }
        const CellIndex middle = (patch_.size() + trial_size.width) / 2;
        Sample result{Mix(adjacency_.tile_count()), solver_->options_of(patch_, middle)};
        TileList tiles(patch_.size());
        const Budget budget{adjacency_.scaled(trial_budget.fixed), trial_budget.per_cell};
        for (std::uint64_t seed = 0; seed < trial_count; ++seed) {
            const Outcome outcome = solver_->solve(patch_, {seed, budget});
            result.waste += solver_->waste();
            if (outcome != Outcome::solved) continue;
            solver_->read(0, tiles);
            for (const TileIndex tile : tiles) ++result.mix[tile];
        }
        return result;
    }

    const Mix& free_mix() {
        if (cache_.free_mix.empty()) {
            Sample free = sample(nullptr);
            std::erase_if(free.middle, [&](TileIndex tile) { return free.mix[tile] == 0; });
            cache_.free_mix = std::move(free.mix);
            cache_.free_middle = std::move(free.middle);
        }
        return cache_.free_mix;
    }

    Background judge(TileGrid pattern) {
        Background background{std::move(pattern)};
        const Sample ringed = sample(&background);
        const std::uint64_t unlike = distance(ringed.mix, free_mix());
        const std::uint64_t cells = trial_count * trial_size.area();
        const std::uint64_t solved = std::reduce(ringed.mix.begin(), ringed.mix.end());
        background.mixes_well = unlike <= most_mix_distance;
        background.admits_all_tiles = std::ranges::includes(ringed.middle, cache_.free_middle);
        background.hard = ringed.waste > cells / 2;
        background.cost = unlike + 10 * ringed.waste / cells + 200 * (cells - solved) / cells;
        if (!background.suits()) background.cost += 10'000;
        return background;
    }

    /// The tiles that fit themselves, the commonest first.
    std::vector<TileGrid> uniform_patterns() {
        TileList tiles = tables_.lists[0];
        std::erase_if(tiles, [&](TileIndex tile) { return !adjacency_.fits_itself(tile); });
        std::ranges::sort(tiles, {}, [&](TileIndex tile) {
            return std::pair(-static_cast<std::int64_t>(free_mix()[tile]), tile);
        });

        std::vector<TileGrid> patterns;
        std::set<std::array<std::uint32_t, 4>> faces_tried;  // Variants of one ground are alike.
        for (const TileIndex tile : tiles) {
            std::array<std::uint32_t, 4> faces{};
            for (const Side side : all_sides)
                faces[side] = adjacency_.sides[side].face_of_tile[tile];
            if (faces_tried.insert(faces).second) patterns.emplace_back(Size{1, 1}, tile);
            if (patterns.size() == most_uniform_candidates) break;
        }
        return patterns;
    }

    std::vector<TileGrid> patterns_of(Size period) {
        std::vector<TileGrid> patterns;
        patch_.reset(period, {true, true});
        for (std::uint64_t seed = 0; seed < patterns_per_period; ++seed) {
            const Outcome outcome =
                solver_->solve(patch_, {seed, {adjacency_.scaled(8192)}, Method::exhaustive});
            if (outcome == Outcome::impossible) break;
            if (outcome == Outcome::gave_up) continue;
            TileGrid pattern(period);
            solver_->read(0, pattern.cells());
            if (has_shorter_period(pattern) || std::ranges::count(patterns, pattern) != 0) continue;
            patterns.push_back(std::move(pattern));
        }
        return patterns;
    }

    const Adjacency& adjacency_;
    TileTables tables_;
    std::unique_ptr<PatchSolver> solver_;
    BackgroundCache& cache_;
    std::stop_token stop_;
    Patch patch_;
};

}  // namespace

TileGrid Background::tiles_in(Rect area) const {
    TileGrid tiles(area.size(), at({}));
    if (is_uniform()) return tiles;
    for (const Point cell : CellsIn(area.size())) tiles[cell] = at(area.origin() + cell);
    return tiles;
}

bool Background::is_shown(const TileGrid& tiles, Rect part, Point origin) const {
    for (Point cell = part.origin(); cell.y < part.bottom(); ++cell.y) {
        for (cell.x = part.x; cell.x < part.right(); ++cell.x) {
            if (tiles[cell] != at(origin + cell)) return false;
        }
    }
    return true;
}

std::optional<Background> find_background(const Adjacency& adjacency, std::optional<Size> wrapped,
                                          const std::stop_token& stop) {
    BackgroundCache& cache = *adjacency.backgrounds;
    const std::scoped_lock guard(cache.lock);
    BackgroundTrials trials(adjacency, cache, stop);

    std::optional<Background> best;
    std::size_t tried = 0;
    for (const Size period : periods_by_area(adjacency)) {
        if (wrapped &&
            (wrapped->width % period.width != 0 || wrapped->height % period.height != 0)) {
            continue;
        }
        const std::pair key(period.width, period.height);
        if (!cache.by_period.contains(key)) {
            std::optional<Background> judged = trials.best_of_period(period);
            if (stop.stop_requested()) return {};  // Do not cache a partial comparison.
            cache.by_period[key] = std::move(judged);
        }
        const std::optional<Background>& found = cache.by_period[key];
        if (!found) continue;
        if (found->suits()) return found;
        if (!best || found->cost < best->cost) best = found;
        if (++tried == most_periods_tried) break;
    }
    return best;
}

}  // namespace tileloom::wfc
