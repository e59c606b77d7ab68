#include <tileloom/wfc/solve.hpp>

#include <algorithm>
#include <map>
#include <mutex>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

#include "blocks/worker_pool.hpp"
#include "rooms/room_editor.hpp"

namespace tileloom::wfc {
namespace {

/// Opening at least halves the number of rooms each pass, so this is ample for any map.
constexpr std::uint64_t most_passes = 48;
/// How many passes may fail on some room. Edits nearby sometimes clear the way for the next pass.
constexpr std::uint64_t most_setbacks = 5;
constexpr std::int32_t district_side = 256;

using RoomList = std::vector<const ClosedRoom*>;

/// Moves out of `rooms` those whose filling stays inside one square of a lattice, grouped by
/// square. The squares can then be filled in parallel.
std::vector<RoomList> take_districts(RoomList& rooms, Size map, std::int32_t shift) {
    constexpr std::int32_t reach = RoomEditor::fill_reach;
    const auto district_of = [&](std::int32_t x, std::int32_t y) {
        return std::pair((y + shift) / district_side, (x + shift) / district_side);
    };
    std::map<std::pair<std::int32_t, std::int32_t>, RoomList> by_district;
    RoomList rest;
    for (const ClosedRoom* room : rooms) {
        const Rect box = room->bounds;
        const Point low{box.x - reach, box.y - reach};
        const Point high{box.x + box.width + reach, box.y + box.height + reach};
        const bool inside = low.x >= 0 && low.y >= 0 && high.x < map.width && high.y < map.height &&
                            district_of(low.x, low.y) == district_of(high.x, high.y);
        (inside ? by_district[district_of(low.x, low.y)] : rest).push_back(room);
    }
    rooms = std::move(rest);
    std::vector<RoomList> districts;
    districts.reserve(by_district.size());
    for (auto& entry : by_district) districts.push_back(std::move(entry.second));
    return districts;
}

/// Returns the rooms that could not be filled.
RoomList fill_rooms(RoomList rooms, RoomMap& map, RoomEditor& editor) {
    const Size size = map.tiles.size();
    const Job& job = map.problem.job;
    RoomList failed;
    std::mutex failed_lock;
    const auto fill_all = [&](RoomEditor& worker, const RoomList& list) {
        for (const ClosedRoom* room : list) {
            if (job.stop.stop_requested() || worker.fill(*room)) continue;
            const std::scoped_lock guard(failed_lock);
            failed.push_back(room);
        }
    };
    if (size.area() > district_side * district_side) {
        const auto first = take_districts(rooms, size, 0);
        const auto second = take_districts(rooms, size, district_side / 2);
        WorkerPool<RoomEditor> workers(job, "filling rooms", first.size() + second.size());
        workers.for_each(first, fill_all, map);
        workers.for_each(second, fill_all, map);
    }
    fill_all(editor, rooms);
    std::ranges::sort(failed);  // The pointers are into one array, so this is reading order.
    return failed;
}

struct PassResult {
    std::size_t filled = 0;
    RoomList failed;
};

PassResult run_pass(const std::vector<ClosedRoom>& closed, RoomHandling handling, RoomMap& map,
                    RoomEditor& editor) {
    RoomList rooms;
    for (const ClosedRoom& room : closed) rooms.push_back(&room);
    if (handling == RoomHandling::fill) rooms = fill_rooms(std::move(rooms), map, editor);
    PassResult result{closed.size() - rooms.size()};
    // A passage must not lead to a room that is about to be filled, so opening comes last.
    const Job& job = map.problem.job;
    for (std::size_t i = 0; i < rooms.size() && !job.stop.stop_requested(); ++i) {
        job.report("opening rooms", static_cast<double>(i) / static_cast<double>(rooms.size()));
        if (!editor.open(*rooms[i])) result.failed.push_back(rooms[i]);
        if (result.failed.size() > 32 + closed.size() / 64) break;
    }
    return result;
}

Result<FloorFlags> floor_flags(const Adjacency& adjacency, const RoomOptions& rooms) {
    FloorFlags flags(adjacency.tile_count());
    const auto unknown = [&](TileIndex tile) { return tile >= flags.size(); };
    if (std::ranges::any_of(rooms.floor, unknown) || (rooms.fill && unknown(*rooms.fill))) {
        return Error(ErrorCode::invalid_input, "a floor or fill tile is not among the " +
                                                   std::to_string(flags.size()) + " tiles");
    }
    for (const TileIndex tile : rooms.floor) flags[tile] = 1;
    if (rooms.handling == RoomHandling::fill && rooms.fill && flags[*rooms.fill] != 0) {
        return Error(ErrorCode::invalid_input, "rooms cannot be filled with " +
                                                   in_quotes(adjacency.names[*rooms.fill]) +
                                                   ", which is floor");
    }
    return flags;
}

std::optional<TileIndex> plainest_solid(const Adjacency& adjacency, const FloorFlags& floor) {
    std::optional<TileIndex> heaviest;
    for (const TileIndex tile : tiles_with_weight(adjacency.weights)) {
        if (floor[tile] != 0 || !adjacency.fits_itself(tile)) continue;
        if (!heaviest || adjacency.weights[tile] > adjacency.weights[*heaviest]) heaviest = tile;
    }
    return heaviest;
}

Error stuck(const Room& room, const Adjacency& adjacency, const TileGrid& tiles,
            RoomHandling handling) {
    return {ErrorCode::budget_exhausted,
            "the closed room of " + in_quotes(adjacency.names[tiles[room.cell]]) + " at cell " +
                to_string(room.cell) + " could not be " +
                (handling == RoomHandling::fill ? "filled or opened" : "opened"),
            "count bridges and doors as floor, add tiles that let a wall end or turn, or keep the "
            "rooms"};
}

}  // namespace

Result<RoomReport> handle_rooms(const RuleSet& rules, const SolveOptions& options,
                                const RoomOptions& rooms, TileGrid& tiles, const Job& job) {
    const Adjacency& adjacency = Adjacency::of(rules);
    const auto limits = check_options(adjacency, options);
    if (!limits) return limits.error();
    const auto floor = floor_flags(adjacency, rooms);
    if (!floor) return floor.error();
    if (tiles.size() != options.size || std::ranges::max(tiles.cells()) >= adjacency.tile_count()) {
        return Error(ErrorCode::invalid_input,
                     "the grid was not made with these rules and options");
    }

    const Constraints& constraints = options.constraints;
    if (rooms.handling != RoomHandling::keep &&
        !(constraints.counts.empty() && constraints.walks.empty())) {
        return Error(ErrorCode::invalid_input, "changing rooms could break the counts and walks",
                     "keep the rooms, and add a connected walk on the floor");
    }

    FoundRooms found = label_rooms(tiles, *floor, options.wrap, {}, job);
    if (rooms.handling == RoomHandling::keep || found.closed.empty()) {
        return RoomReport{.kept = {found.closed.begin(), found.closed.end()}};
    }

    const Problem problem = make_problem(adjacency, *limits, options, job);
    RoomMap map{problem, tiles, *floor,
                rooms.fill ? rooms.fill : plainest_solid(adjacency, *floor)};
    RoomEditor editor(map);
    RoomReport report;
    std::uint64_t setbacks = 0;
    // New floor may be cut off, or lead to another closed room, so it calls for another pass.
    for (std::uint64_t pass = 0; !found.closed.empty(); ++pass) {
        if (pass == most_passes)
            return stuck(found.closed.front(), adjacency, tiles, rooms.handling);
        map.seed = derive_seed(derive_seed(options.seed, "rooms"), pass);
        const auto [filled, failed] = run_pass(found.closed, rooms.handling, map, editor);
        if (job.stop.stop_requested()) return cancellation();
        if (pass == 0) {
            report.filled = static_cast<std::uint32_t>(filled);
            report.opened = static_cast<std::uint32_t>(found.closed.size() - filled);
        }
        if (!failed.empty() && ++setbacks > most_setbacks) {
            return stuck(*failed.front(), adjacency, tiles, rooms.handling);
        }
        if (!map.gained_floor.exchange(false) && failed.empty()) break;
        found = label_rooms(tiles, *floor, options.wrap, found.main_cell, job);
    }
    return report;
}

}  // namespace tileloom::wfc
