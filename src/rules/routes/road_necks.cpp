#include "routes/road_necks.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <tileloom/core/cells_in.hpp>

namespace tileloom::rules::routes {

/// Numbers the runs of one graph depth first, and finds its necks.
class Necks::Numbering {
public:
    Numbering(const Ground& ground, bool down)
        : ground_(ground),
          across_(down ? Side::down : Side::right),
          along_(step(down ? Side::right : Side::down)),
          graph_{Raster<std::uint32_t>(ground.cells.area())} {}

    Graph run(const Job& job) && {
        const Rect area = ground_.cells.area();
        for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
            for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
                if (!is_open(cell) || graph_.runs[cell] != 0) continue;
                for (enter(cell, {}); !trail_.empty(); advance()) {
                    if (job.stop.stop_requested()) return std::move(graph_);
                }
            }
        }
        assign_rooms();
        return std::move(graph_);
    }

private:
    /// A pocket of fewer runs is searched sooner than it is sealed.
    static constexpr std::uint32_t fewest_runs_behind = 4;

    struct Line {
        Point first;
        std::int32_t length = 0;
    };

    struct Visit {
        Line cells;
        Line join;                 ///< The run's cells that touch its parent.
        std::optional<Side> back;  ///< The side on which the parent lies.
        std::uint32_t run = 0;
        std::uint32_t parent = 0;
        std::uint32_t lowest = 0;          ///< Tarjan's low link.
        std::int32_t looked = 0;           ///< How many cells beside the run have been visited.
        std::uint32_t largest_branch = 0;  ///< The size of the largest branch, in runs.
        std::int32_t onward_width = 0;     ///< The length of the join to that branch.
    };

    bool is_open(Point cell) const {
        return (ground_.at(cell) & (Ground::cost_bits | Ground::water)) != 0;
    }

    Point cell_of(Line line, std::int32_t place) const {
        return line.first + Point{along_.x * place, along_.y * place};
    }

    /// The longest line through `cell` whose cells, and those at `offset` from them, are open.
    Line line_through(Point cell, Point offset) const {
        const auto fits = [&](Point at) { return is_open(at) && is_open(at + offset); };
        Line line{cell, 1};
        for (; fits(line.first - along_); ++line.length) line.first = line.first - along_;
        while (fits(cell_of(line, line.length))) ++line.length;
        return line;
    }

    void enter(Point cell, std::optional<Side> back) {
        const Visit visit{.cells = line_through(cell, {}),
                          .join = line_through(cell, back ? step(*back) : Point{}),
                          .back = back,
                          .run = next_run_,
                          .parent = trail_.empty() ? 0 : trail_.back().run,
                          .lowest = next_run_};
        for (std::int32_t place = 0; place < visit.cells.length; ++place)
            graph_.runs[cell_of(visit.cells, place)] = visit.run;
        trail_.push_back(visit);
        ++next_run_;
    }

    /// One step of the search: enters the next unvisited run beside the current one, or goes back.
    void advance() {
        Visit& visit = trail_.back();
        while (visit.looked < 2 * visit.cells.length) {
            const Point own = cell_of(visit.cells, visit.looked / 2);
            const Side side = visit.looked++ % 2 == 0 ? opposite(across_) : across_;
            const Point cell = own + step(side);
            if (!is_open(cell)) continue;
            const std::uint32_t other = graph_.runs[cell];
            if (other == 0) {
                enter(cell, opposite(side));
                return;
            }
            if (other != visit.parent) visit.lowest = std::min(visit.lowest, other);
        }
        leave();
    }

    void leave() {
        const Visit visit = trail_.back();
        trail_.pop_back();
        const Range branch{visit.run, next_run_};
        if (!visit.back) {
            graph_.rooms.push_back({branch});
            return;
        }
        Visit& parent = trail_.back();
        parent.lowest = std::min(parent.lowest, visit.lowest);
        const std::uint32_t runs = branch.end - branch.first;
        if (runs > parent.largest_branch) {
            parent.largest_branch = runs;
            parent.onward_width = visit.join.length;
        }
        const Line join = visit.join;
        if (visit.lowest != visit.run || runs < fewest_runs_behind ||
            join.length > std::min(parent.join.length, visit.onward_width))
            return;
        const Point extent = cell_of({{1, 1}}, join.length - 1);
        graph_.rooms.push_back({branch, Rect::at(join.first, {extent.x, extent.y}), *visit.back});
    }

    void assign_rooms() {
        std::vector<Room>& rooms = graph_.rooms;
        std::ranges::sort(rooms, {}, [](const Room& room) { return room.runs.first; });
        graph_.room_of_run.resize(next_run_);
        std::uint32_t entered = 0;
        std::uint32_t room = 0;
        for (std::uint32_t run = 1; run < next_run_; ++run) {
            while (run >= rooms[room].runs.end && !rooms[room].neck.empty())
                room = rooms[room].parent;
            if (entered < rooms.size() && rooms[entered].runs.first == run) {
                rooms[entered].parent = room;
                rooms[entered].first_room =
                    rooms[entered].neck.empty() ? entered : rooms[room].first_room;
                room = entered++;
            }
            graph_.room_of_run[run] = room;
        }
    }

    const Ground& ground_;
    Side across_;
    Point along_;
    Graph graph_;
    std::vector<Visit> trail_;
    std::uint32_t next_run_ = 1;
};

Necks::Necks(const Ground& ground, const Job& job) : sides_(ground.cells.area()) {
    job.for_each(graphs_.size(),
                 [&](std::size_t axis) { graphs_[axis] = Numbering(ground, axis == 1).run(job); });
    for (const Graph& one : graphs_) {
        for (const Room& room : one.rooms) {
            for (const Point cell : CellsIn(room.neck)) {
                sides_[cell] |= static_cast<std::uint8_t>(1U << room.back);
                sides_[cell + step(room.back)] |=
                    static_cast<std::uint8_t>(1U << opposite(room.back));
            }
        }
    }
}

Necks::Range Necks::half_at(Point cell, Side side) const {
    const bool down = is_vertical(side);
    const std::uint32_t head = std::max(run_at(cell, down), run_at(cell + step(side), down));
    return graph(down).rooms[graph(down).room_of_run[head]].runs;
}

bool Necks::lead_out_of(Rect box, Point from, Point to) const {
    const auto region_of = [&](Point cell) {
        return graphs_[0].rooms[graphs_[0].room_of_run[run_at(cell, false)]].first_room;
    };
    if (region_of(from) != region_of(to)) return false;
    for (const bool down : {false, true}) {
        const std::vector<Room>& rooms = graph(down).rooms;
        for (const auto& [start, goal] : {std::pair(from, to), std::pair(to, from)}) {
            const std::uint32_t goal_run = run_at(goal, down);
            for (const Room* room = &rooms[graph(down).room_of_run[run_at(start, down)]];
                 !room->runs.contains(goal_run) && !room->neck.empty();
                 room = &rooms[room->parent]) {
                if (intersection(room->neck, box).empty()) return true;
            }
        }
    }
    return false;
}

}  // namespace tileloom::rules::routes
