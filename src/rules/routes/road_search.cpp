#include "routes/road_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <queue>
#include <utility>

namespace tileloom::rules::routes {
namespace {

constexpr std::uint32_t unit = Ground::unit_cost;
/// Of a step along an earlier road.
constexpr std::uint32_t reuse_cost = 3;
/// A junction pays it once, and a road that would run beside another pays it all the way.
constexpr std::uint32_t beside_cost = 3 * unit;

constexpr Point sideways(Point forward) {
    return {forward.y, forward.x};
}

constexpr bool is_on_even_line(Point cell, Point forward) {
    return ((forward.x != 0 ? cell.y : cell.x) & 1) == 0;
}

/// What the search expects for each step to go: five eighths of the median cost, from a sample.
/// That narrows the search, at the price of a way or an earlier road that would save little.
std::uint32_t expected_step_cost(const Ground& ground, Rect box) {
    constexpr std::int32_t side = 6;
    const auto part = [](std::int64_t length, std::int32_t index) {
        return static_cast<std::int32_t>(length * (2 * index + 1) / side / 2);
    };
    std::vector<std::uint32_t> costs;
    for (std::int32_t index = 0; index < side * side; ++index) {
        const Point offset{part(box.width, index % side), part(box.height, index / side)};
        const std::uint32_t cost = ground.at(box.origin() + offset) & Ground::cost_bits;
        if (cost != 0) costs.push_back(cost);
    }
    std::ranges::sort(costs);
    return (costs.empty() ? unit : costs[costs.size() / 2]) * 5 / 8;
}

/// A* over cells and the axis by which they were entered.
///
/// Links that are searched alone cannot see each other. So they keep to even rows and columns,
/// where two roads either are one or have a gap between them.
class RoadSearch {
public:
    RoadSearch(const Ground& ground, const Roads& settings, const Errand& errand,
               std::span<const Point> banned)
        : ground_(ground),
          errand_(errand),
          banned_(banned),
          alone_(settings.reach > 0),
          turn_cost_(static_cast<std::uint32_t>(settings.turn_cost * unit)),
          bridge_cost_(settings.bridges ? static_cast<std::uint32_t>(settings.bridges->cost * unit)
                                        : 0),
          longest_(settings.bridges ? settings.bridges->longest : 0),
          expected_cost_(expected_step_cost(ground, errand.box)),
          costs_({0, 0, 2 * errand.box.width, errand.box.height}),
          parents_(costs_.area()) {}

    Way run(const Job& job) {
        for (const Point gate : errand_.from.gates) {
            for (const bool down : {false, true}) arrive(gate, down, 1, state_of(gate, down));
        }
        while (!queue_.empty() && !job.stop.stop_requested()) {
            const auto state = static_cast<State>(queue_.top());
            queue_.pop();
            if ((parents_.cells()[state] & closed) != 0) continue;
            parents_.cells()[state] |= closed;
            // Entering along the other axis and turning here was cheaper.
            const std::uint64_t twin = costs_.cells()[state ^ 1];
            if (twin != 0 && twin + 3 * std::uint64_t{turn_cost_} < costs_.cells()[state]) continue;
            const Point cell = cell_of(state);
            if (errand_.to.bounds.contains(cell) && std::ranges::count(errand_.to.gates, cell) > 0)
                return {.path = path_to(state)};
            for (const Side side : all_sides) leave(state, cell, tileloom::step(side));
        }
        return {.met_edge = met_edge_};
    }

private:
    using State = std::uint32_t;
    static constexpr State closed = 1U << 31;

    State state_of(Point cell, bool down) const {
        const Point local = cell - errand_.box.origin();
        return static_cast<State>(2 * (local.y * errand_.box.width + local.x) + (down ? 1 : 0));
    }
    Point cell_of(State state) const {
        const auto index = static_cast<std::int32_t>(state / 2);
        return errand_.box.origin() + Point{index % errand_.box.width, index / errand_.box.width};
    }
    State parent_of(State state) const { return parents_.cells()[state] & ~closed; }

    std::uint64_t estimate(Point cell) const {
        const Rect goal = errand_.to.bounds;
        const auto across = std::abs(cell.x - std::clamp(cell.x, goal.x, goal.x + goal.width - 1));
        const auto down = std::abs(cell.y - std::clamp(cell.y, goal.y, goal.y + goal.height - 1));
        return static_cast<std::uint64_t>(across + down) * expected_cost_;
    }

    void arrive(Point cell, bool down, std::uint64_t cost, State from) {
        const auto held = [](std::uint64_t value) {
            return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, UINT32_MAX));
        };
        const State state = state_of(cell, down);
        std::uint32_t& known = costs_.cells()[state];
        if (known != 0 && (known <= cost || (parents_.cells()[state] & closed) != 0)) return;
        known = held(cost);
        parents_.cells()[state] = from;
        queue_.push(std::uint64_t{held(cost + estimate(cell))} << 32 | state);
    }

    bool is_in_box(Point cell) {
        if (errand_.box.contains(cell)) return true;
        met_edge_ = met_edge_ || ground_.cells.area().contains(cell);
        return false;
    }

    /// Takes one step, or a whole bridge.
    void leave(State state, Point from, Point forward) {
        std::uint64_t cost = costs_.cells()[state];
        Point cell = from + forward;
        for (std::int32_t span = 0;; ++span, cell = cell + forward) {
            if (!is_in_box(cell)) return;
            if ((ground_.cells[cell] & Ground::water) == 0) break;
            const auto plank = span < longest_ ? plank_cost(cell, forward) : std::nullopt;
            if (!plank) return;
            cost += *plank;
        }
        const std::uint16_t land = ground_.cells[cell];
        if ((land & Ground::cost_bits) == 0) return;

        const bool down = forward.y != 0;
        const bool on_road = (land & Ground::road) != 0;
        const std::uint32_t new_cost = land & Ground::cost_bits;
        // A loop leaves the network where that halves the cost of the journey.
        const std::uint32_t old_cost = errand_.is_loop ? new_cost / 2 : reuse_cost;
        cost += on_road ? old_cost : new_cost;
        if (!on_road && (land & Ground::beside_road) != 0) cost += beside_cost;
        if (!on_road && alone_ && !is_on_even_line(cell, forward)) cost += beside_cost;
        if (!on_road && down != (state % 2 == 1)) {
            const bool just_turned = parent_of(state) % 2 != state % 2;
            cost += std::uint64_t{turn_cost_} * (just_turned ? 3 : 1);
        }
        arrive(cell, down, cost, state);
    }

    /// Of one cell of a bridge, if there may be one.
    std::optional<std::uint32_t> plank_cost(Point cell, Point forward) const {
        if (std::ranges::count(banned_, cell) > 0) return std::nullopt;
        const std::uint16_t built = ground_.cells[cell] & Ground::bridge;
        if (built == (forward.y == 0 ? Ground::bridge_across : Ground::bridge_down))
            return reuse_cost;
        if (built != 0 || (alone_ && !has_right_of_way(cell, forward))) return std::nullopt;
        std::uint32_t cost = bridge_cost_;
        for (const Point side : {cell + sideways(forward), cell - sideways(forward)}) {
            if ((ground_.at(side) & Ground::bridge) != 0) return std::nullopt;
            // A bridge along a bank looks wrong.
            if (!ground_.is_water(side)) cost += bridge_cost_;
        }
        return cost;
    }

    /// Of two bridges that could cross in a cell, only the shorter may ever be built.
    bool has_right_of_way(Point cell, Point forward) const {
        if (!is_on_even_line(cell, forward)) return false;
        if (!is_on_even_line(cell, sideways(forward))) return true;
        const auto water_beyond = [&](Point direction) {
            std::int32_t count = 0;
            for (Point at = cell + direction; count < longest_ && ground_.is_water(at);
                 at = at + direction)
                ++count;
            return count;
        };
        const bool across_wins = water_beyond({1, 0}) + water_beyond({-1, 0}) <=
                                 water_beyond({0, 1}) + water_beyond({0, -1});
        return across_wins == (forward.y == 0);
    }

    Path path_to(State state) const {
        Path path{cell_of(state)};
        for (; parent_of(state) != state; state = parent_of(state)) {
            const Point to = cell_of(parent_of(state));
            const Point gap = to - path.back();
            const Point forward{std::clamp(gap.x, -1, 1), std::clamp(gap.y, -1, 1)};
            while (path.back() != to) path.push_back(path.back() + forward);
        }
        return path;
    }

    const Ground& ground_;
    const Errand& errand_;
    std::span<const Point> banned_;
    bool alone_;
    std::uint32_t turn_cost_;
    std::uint32_t bridge_cost_;
    std::int32_t longest_;
    std::uint32_t expected_cost_;
    Raster<std::uint32_t> costs_;  ///< By state; 0 until it is reached.
    Raster<State> parents_;
    /// An estimate of the whole cost above a state, so there are no ties.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
    bool met_edge_ = false;
};

/// A cell where a bridge of the path touches another of its own, which the search cannot see.
std::optional<Point> find_clash(const Ground& ground, const Path& path) {
    std::vector<std::size_t> planks;
    for (std::size_t index = 0; index < path.size(); ++index) {
        if (!ground.is_water(path[index])) continue;
        for (const std::size_t earlier : planks) {
            const Point gap = path[index] - path[earlier];
            if (earlier + 1 == index || std::abs(gap.x) + std::abs(gap.y) > 1) continue;
            return (ground.at(path[index]) & Ground::bridge) == 0 ? path[index] : path[earlier];
        }
        planks.push_back(index);
    }
    return std::nullopt;
}

}  // namespace

Way find_way(const Ground& ground, const Roads& settings, const Errand& errand, const Job& job) {
    constexpr std::size_t most_bans = 32;
    std::vector<Point> banned;
    while (banned.size() < most_bans) {
        Way way = RoadSearch(ground, settings, errand, banned).run(job);
        const std::optional<Point> clash = find_clash(ground, way.path);
        if (!clash) return way;
        banned.push_back(*clash);
    }
    return {};
}

}  // namespace tileloom::rules::routes
