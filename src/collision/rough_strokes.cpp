#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>
#include <tileloom/core/cells_in.hpp>

namespace tileloom {
namespace {

/// Strokes of one terrain that were painted or erased in an editor, which left "blocked" as it was.
/// They are found by their rims, where autotiling changes the tiles.
class RoughStrokes {
public:
    /// Before autotiling.
    RoughStrokes(BlockedLayer& blocked, const TileLayer& tiles) : blocked_(blocked), tiles_(tiles) {
        // Each tile has one vote, so that a large stroke cannot outweigh the terrain's many edges.
        std::map<std::uint32_t, std::int64_t> lead_of_blocked;
        tiles.for_each_tile(tiles.used_area(), [&](Point cell, Tile tile) {
            before_.emplace_back(cell, tile);
            lead_of_blocked[tile.word()] += blocked.is_blocked(cell) ? 1 : -1;
        });
        std::int64_t votes = 0;
        for (const auto& [word, lead] : lead_of_blocked) votes += lead > 0 ? 1 : -1;
        if (lead_of_blocked.size() > 1) terrain_blocks_ = votes >= 0;
    }

    /// After autotiling.
    Status follow() {
        std::vector<Point> rim;
        BlockedLayer::Cells painted;
        for (const auto& [cell, old] : before_) {
            if (blocked_.are_variants(old, tiles_.tile_at(cell))) continue;
            rim.push_back(cell);
            painted.insert({cell.x, cell.y});
            spread({cell}, [&, stroke = old](Point next) {
                return blocked_.are_variants(stroke, tiles_.tile_at(next)) &&
                       blocked_.is_blocked(next) != terrain_blocks_ &&
                       painted.insert({next.x, next.y}).second;
            });
        }
        blocked_.learn(painted);
        for (const auto& [x, y] : painted) {
            if (blocked_.is_surely_outdated({x, y})) flip({x, y});
        }
        spread(std::move(rim), [&](Point next) { return is_erased(next) && flip(next); });
        return status_;
    }

private:
    /// Goes on from each neighbour that `take` accepts.
    static void spread(std::vector<Point> cells, const std::function<bool(Point)>& take) {
        while (!cells.empty()) {
            const Rect around = grown(Rect::at(cells.back(), {1, 1}), 1);
            cells.pop_back();
            for (const Point cell : CellsIn(around)) {
                if (take(cell)) cells.push_back(cell);
            }
        }
    }

    bool is_erased(Point cell) const {
        return area_.contains(cell) && tiles_.tile_at(cell).empty() &&
               blocked_.is_blocked(cell) == terrain_blocks_ && blocked_.is_outdated(cell);
    }

    /// False if the cell stays as it is.
    bool flip(Point cell) {
        const bool was_blocked = blocked_.is_blocked(cell);
        if (status_) status_ = blocked_.set(cell, !was_blocked);
        return blocked_.is_blocked(cell) != was_blocked;
    }

    BlockedLayer& blocked_;
    const TileLayer& tiles_;
    Rect area_ = tiles_.bounds().value_or(tiles_.used_area());
    std::vector<std::pair<Point, Tile>> before_;
    std::optional<bool> terrain_blocks_;  ///< Unknown if the layer holds nothing but strokes.
    Status status_;
};

}  // namespace

Status with_derived_layers(Map& map, const TileLayer& tiles,
                           const std::function<Status()>& autotile) {
    auto collision = CollisionLayer::of(map);
    auto blocked = BlockedLayer::of(map);
    std::optional<RoughStrokes> strokes;
    if (blocked && blocked->layer().tiles() != &tiles) strokes.emplace(*blocked, tiles);
    Status status = autotile();
    if (status && strokes) status = strokes->follow();
    return status && collision ? collision->renew() : status;
}

}  // namespace tileloom
