#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "problem.hpp"
#include "rooms/room_finder.hpp"
#include "search/cell_set.hpp"
#include "search/list_interner.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

/// The map being edited. Editors may share it if they work far enough apart.
struct RoomMap {
    const Problem& problem;
    TileGrid& tiles;
    FloorFlags floor;
    std::optional<TileIndex> fill;
    std::uint64_t seed = 0;
    std::atomic<bool> gained_floor = false;  ///< Set when an edit turns a solid cell into floor.
};

/// Fills or opens one room at a time, by solving the cells around the change again.
/// Floor outside the room stays floor, and a failed edit changes nothing.
class RoomEditor {
public:
    /// `fill` touches no cell farther than this from the room.
    static constexpr std::int32_t fill_reach = 7;

    explicit RoomEditor(RoomMap& map);

    bool fill(const ClosedRoom& room);
    /// Digs to the nearest other floor, which may be another closed room.
    bool open(const ClosedRoom& room);

private:
    enum class Role : std::uint8_t { fill, solid, floor, any };

    /// One way to change a room: the role of the changed cells, and the role of the solid cells
    /// within `reach`.
    struct Fix {
        Role core;
        Role walls;
        std::int32_t reach;
    };

    bool is_floor(Point cell) const { return map_.floor[map_.tiles[cell]] != 0; }
    void add_cells(const ClosedRoom& room);
    std::optional<std::vector<Point>> find_passage(const ClosedRoom& room);
    bool apply_first(std::span<const Fix> fixes);
    bool apply(const Fix& fix, std::size_t core_size);
    std::uint32_t list_for(Role role, Point cell);

    RoomMap& map_;
    TileTables tables_;
    ListInterner lists_{tables_};
    std::unique_ptr<PatchSolver> solver_;
    std::array<std::uint32_t, 4> all_of_role_{};
    std::array<std::uint32_t, 4> usable_of_role_{};  ///< For cells with no limit of their own.
    std::uint32_t rare_floor_weights_ = 0;
    CellSet cells_;
    Patch patch_;
    TileList solved_;
};

}  // namespace tileloom::wfc
