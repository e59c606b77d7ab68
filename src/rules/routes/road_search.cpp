#include "routes/road_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>

#include <tileloom/core/reading_order.hpp>

#include "routes/road_visits.hpp"
#include "routes/sealed_ground.hpp"

namespace tileloom::rules::routes {
namespace {

constexpr std::uint32_t unit = Ground::unit_cost;
/// The cost of a step along an earlier road.
constexpr std::uint32_t reuse_cost = 3;
/// The cost of a step beside another road. A junction pays it once, and a parallel road all the
/// way.
constexpr std::uint32_t beside_cost = 3 * unit;

constexpr Point sideways(Point forward) {
    return {forward.y, forward.x};
}

constexpr bool is_on_even_line(Point cell, Point forward) {
    return ((forward.x != 0 ? cell.y : cell.x) & 1) == 0;
}

/// The A* estimate for each remaining step: five eighths of the median cost, from a sample. That
/// narrows the search, and may miss a route that would save little.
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
///
/// A closed state never changes. So once all the states by which a neck can be crossed towards the
/// goal are closed, nothing behind that neck can change the way, and the search drops it. A detour
/// through caves then costs as much as its length, and not as all the caves that branch off it.
class RoadSearch {
public:
    RoadSearch(const Ground& ground, const Roads& settings, const RoadQuery& query,
               std::span<const Point> banned)
        : ground_(ground),
          query_(query),
          banned_(banned),
          alone_(settings.reach > 0),
          turn_cost_(static_cast<std::uint32_t>(settings.turn_cost * unit)),
          bridge_cost_(settings.bridges ? static_cast<std::uint32_t>(settings.bridges->cost * unit)
                                        : 0),
          longest_(settings.bridges ? settings.bridges->longest : 0),
          expected_cost_(expected_step_cost(ground, query.box)),
          column_bits_(static_cast<std::int32_t>(
              std::bit_width(static_cast<std::uint32_t>(query.box.width - 1)))),
          visits_(query.box) {
        if (query.necks != nullptr) sealed_.emplace(*query.necks, query.to.gates);
    }

    Way run(const Job& job) {
        for (const Point gate : query_.from.gates) {
            for (const bool down : {false, true}) arrive(gate, down, 1, state_of(gate, down));
        }
        while (!queue_.empty() && !job.stop.stop_requested()) {
            std::ranges::pop_heap(queue_, std::greater());
            const auto state = static_cast<State>(queue_.back());
            queue_.pop_back();
            const Point cell = cell_of(state);
            RoadVisits::Pair& both = visits_[cell];
            const RoadVisit visit = both[state % 2];
            const std::uint64_t twin = both[1 - state % 2].cost;
            if (visit.is_closed != 0) continue;
            both[state % 2].is_closed = 1;
            const bool by_neck = sealed_ && query_.necks->any_lies_beside(cell);
            if (by_neck) seal_necks_at(cell, state % 2 == 1);
            // Entering along the other axis and turning here was cheaper.
            if (twin != 0 && twin + 3 * std::uint64_t{turn_cost_} < visit.cost) continue;
            if (query_.to.bounds.contains(cell) && std::ranges::count(query_.to.gates, cell) > 0)
                return {.path = path_to(state)};
            for (const Side side : all_sides) {
                if (!by_neck || !leads_to_sealed_ground(cell, side))
                    leave(state, visit, cell, tileloom::step(side));
            }
        }
        return {.met_edge = met_edge_};
    }

private:
    using State = std::uint32_t;  ///< A row, a column, and 1 for down.
    static constexpr State state_bits = INT32_MAX;

    State state_of(Point cell, bool down) const {
        const Point local = cell - query_.box.origin();
        return static_cast<State>(2 * (local.y << column_bits_ | local.x) + (down ? 1 : 0));
    }
    Point cell_of(State state) const {
        const auto index = static_cast<std::int32_t>(state / 2);
        return query_.box.origin() +
               Point{index & ((1 << column_bits_) - 1), index >> column_bits_};
    }
    State parent_of(State state) { return visits_[cell_of(state)][state % 2].parent; }

    void seal_necks_at(Point cell, bool down) {
        const auto is_closed = [&](Point at) {
            return query_.box.contains(at) && visits_[at][down ? 1 : 0].is_closed != 0;
        };
        for (const Side side : {down ? Side::up : Side::left, down ? Side::down : Side::right}) {
            if (!query_.necks->lies_beside(cell, side) ||
                !sealed_->try_seal(cell, side, query_.from.gates.front(), is_closed))
                continue;
            // The way leads through this neck, so most of the queue lies behind it.
            std::erase_if(queue_, [&](std::uint64_t entry) {
                return sealed_->contains(cell_of(static_cast<State>(entry)), down);
            });
            std::ranges::make_heap(queue_, std::greater());
        }
    }

    bool leads_to_sealed_ground(Point cell, Side side) const {
        return query_.necks->lies_beside(cell, side) &&
               sealed_->contains(cell + tileloom::step(side), is_vertical(side));
    }

    std::uint64_t estimate(Point cell) const {
        const Rect goal = query_.to.bounds;
        const auto across = std::abs(cell.x - std::clamp(cell.x, goal.x, goal.x + goal.width - 1));
        const auto down = std::abs(cell.y - std::clamp(cell.y, goal.y, goal.y + goal.height - 1));
        return static_cast<std::uint64_t>(across + down) * expected_cost_;
    }

    void arrive(Point cell, bool down, std::uint64_t cost, State from) {
        const auto held = [](std::uint64_t value) {
            return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, UINT32_MAX));
        };
        RoadVisit& known = visits_[cell][down ? 1 : 0];
        if (known.cost != 0 && (known.cost <= cost || known.is_closed != 0)) return;
        known.cost = held(cost);
        known.parent = from & state_bits;
        queue_.push_back(std::uint64_t{held(cost + estimate(cell))} << 32 | state_of(cell, down));
        std::ranges::push_heap(queue_, std::greater());
    }

    bool is_in_box(Point cell) {
        if (query_.box.contains(cell)) return true;
        met_edge_ = met_edge_ || ground_.cells.area().contains(cell);
        return false;
    }

    /// Takes one step, or a whole bridge.
    void leave(State state, RoadVisit visit, Point from, Point forward) {
        std::uint64_t cost = visit.cost;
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
        const std::uint32_t old_cost = query_.is_loop ? new_cost / 2 : reuse_cost;
        cost += on_road ? old_cost : new_cost;
        if (!on_road && (land & Ground::beside_road) != 0) cost += beside_cost;
        if (!on_road && alone_ && !is_on_even_line(cell, forward)) cost += beside_cost;
        if (!on_road && down != (state % 2 == 1)) {
            const bool just_turned = State{visit.parent} % 2 != state % 2;
            cost += std::uint64_t{turn_cost_} * (just_turned ? 3 : 1);
        }
        arrive(cell, down, cost, state);
    }

    /// The cost of one cell of a bridge, or nothing if no bridge may go there.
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

    Path path_to(State state) {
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
    const RoadQuery& query_;
    std::span<const Point> banned_;
    bool alone_;
    std::uint32_t turn_cost_;
    std::uint32_t bridge_cost_;
    std::int32_t longest_;
    std::uint32_t expected_cost_;
    std::int32_t column_bits_;
    RoadVisits visits_;
    std::optional<SealedGround> sealed_;
    /// A heap. Each entry is an estimate of the whole cost above a state, so there are no ties.
    std::vector<std::uint64_t> queue_;
    bool met_edge_ = false;
};

/// A cell where a bridge of the path touches another of its own, which the search cannot see.
std::optional<Point> find_clash(const Ground& ground, const Path& path) {
    std::map<Point, std::size_t, ReadingOrder> planks;
    for (std::size_t index = 0; index < path.size(); ++index) {
        const Point cell = path[index];
        if (!ground.is_water(cell)) continue;
        std::size_t earliest = index;
        for (const Point gap : {Point{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
            const auto plank = planks.find(cell + gap);
            if (plank != planks.end() && plank->second + 1 != index)
                earliest = std::min(earliest, plank->second);
        }
        if (earliest != index)
            return (ground.at(cell) & Ground::bridge) == 0 ? cell : path[earliest];
        planks.emplace(cell, index);
    }
    return std::nullopt;
}

/// Whether the necks show that every route leaves the box. With bridges they cannot show that.
bool must_leave_box(const Roads& settings, const RoadQuery& query) {
    if (query.necks == nullptr || settings.bridges) return false;
    return std::ranges::all_of(query.from.gates, [&](Point from) {
        return std::ranges::all_of(query.to.gates, [&](Point to) {
            return query.necks->lead_out_of(query.box, from, to);
        });
    });
}

}  // namespace

Way find_way(const Ground& ground, const Roads& settings, const RoadQuery& query, const Job& job) {
    constexpr std::size_t most_bans = 32;
    if (must_leave_box(settings, query)) return {.met_edge = true};
    std::vector<Point> banned;
    while (banned.size() < most_bans) {
        Way way = RoadSearch(ground, settings, query, banned).run(job);
        if (way.path.empty() && !way.met_edge && query.necks != nullptr) {
            // The ground that was dropped may reach the edge.
            RoadQuery everywhere = query;
            everywhere.necks = nullptr;
            return RoadSearch(ground, settings, everywhere, banned).run(job);
        }
        const std::optional<Point> clash = find_clash(ground, way.path);
        if (!clash) return way;
        banned.push_back(*clash);
    }
    return {};
}

}  // namespace tileloom::rules::routes
