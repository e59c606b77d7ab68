#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "mending/connectivity.hpp"
#include "search/cell_set.hpp"
#include "search/list_interner.hpp"
#include "search/patch_solver.hpp"

namespace tileloom::wfc {

/// Gives a few cells the tiles that a count or a walk needs, by solving their surroundings again.
/// The map stays valid, and no edit cuts a route or takes the counts further off.
class MapEditor {
public:
    MapEditor(const Problem& problem, const Constraints& constraints, TileGrid& tiles);

    /// Later rounds edit wider areas, and every other round may worsen a count to join a route.
    void start_round(std::uint32_t round) { round_ = round; }
    /// The work of edits that came to nothing, in a `Budget`'s units.
    std::uint64_t waste() const { return waste_; }

    std::uint64_t total(std::size_t count) const { return counts_[count].total; }
    /// By how many cells the count is off its range.
    std::uint64_t miscount(std::size_t count) const {
        const Constraints::Count& wanted = constraints_.counts[count];
        return std::max(total(count), wanted.least) - std::min(total(count), wanted.most);
    }
    bool is_counted(std::size_t count, TileIndex tile) const { return counts_[count].has[tile]; }
    /// Whether the limits allow the cell one of the count's tiles or, unless `counted`, any other.
    bool could_hold(std::size_t count, Point cell, bool counted);

    // `make_hold`, `bridge` and `erase` return whether they changed the map.
    bool make_hold(std::size_t count, Point cell, bool counted);
    bool bridge(std::size_t walk, const WalkGap& gap);
    /// Turns the component into walls, unless it has changed since it was found.
    bool erase(std::size_t walk, const Connectivity::Component& component);

private:
    /// What an edit must keep around the demanded cells. A stricter edit is likelier to be adopted.
    enum class Keep : std::uint8_t { ways_and_walls, ways, nothing };

    struct Demand {
        Point cell;
        std::uint32_t list;
    };

    struct Edit {
        std::vector<Demand> demands;
        bool is_for_count = false;
        const WalkGap* gap = nullptr;  ///< A gap whose ends the edit must join.
        std::size_t walk = 0;          ///< The walk that the gap belongs to.
    };

    struct CountState {
        std::vector<bool> has;  ///< By tile.
        std::uint32_t counted_tiles = 0;
        std::uint32_t other_tiles = 0;
        std::uint64_t total = 0;
    };

    struct WalkLists {
        std::array<std::uint32_t, 16> with_exits{};  ///< By `Exits`: tiles with at least those.
        std::uint32_t walls = 0;
        std::vector<bool> is_stop;  ///< By cell, row by row; empty if the walk has no stops.
    };

    template <typename Test>
    std::uint32_t list_where(Test test);
    bool try_edit(const Edit& edit, Keep keep, std::int32_t radius);
    bool try_widening(const Edit& edit);
    void choose_cells(const Edit& edit, std::int32_t radius);
    std::uint32_t list_keeping(Point cell, std::uint32_t list, Keep keep);
    bool build_patch(const Edit& edit, Keep keep);
    std::vector<CellIndex> local_components(std::size_t walk) const;
    bool keeps_ways(const Edit& edit, std::size_t walk, const std::vector<CellIndex>& before) const;
    bool adopt_if_better(const Edit& edit, TileList& solved);
    void swap_in(TileList& tiles);
    std::uint64_t miscount() const;
    std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell.y) * problem_.size.width + cell.x;
    }
    WalkView view(std::size_t walk) const { return {problem_, constraints_.walks[walk], tiles_}; }

    const Problem& problem_;
    const Constraints& constraints_;
    TileGrid& tiles_;
    TileTables tables_;
    ListInterner lists_;
    std::unique_ptr<PatchSolver> solver_;
    std::vector<CountState> counts_;
    std::vector<WalkLists> walks_;
    Patch patch_;
    CellSet cells_;  ///< The demanded cells, then the rest of the patch, then the patch's rim.
    CellIndex demanded_ = 0;
    std::uint32_t round_ = 0;
    std::uint64_t attempts_ = 0;
    std::uint64_t waste_ = 0;
};

}  // namespace tileloom::wfc
