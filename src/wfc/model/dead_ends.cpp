#include <tileloom/wfc/analysis.hpp>

#include "model/adjacency.hpp"

namespace tileloom::wfc {
namespace {

/// Repeatedly removes tiles that nothing fits on some side. Time is linear in the adjacency.
class DeadEndFinder {
public:
    DeadEndFinder(const Adjacency& adjacency, std::span<const TileIndex> ground)
        : adjacency_(adjacency), gone_(adjacency.tile_count()), on_ground_(adjacency.tile_count()) {
        for (const TileIndex tile : ground) on_ground_.at(tile) = true;
        for (const Side side : all_sides) {
            for (const TileList& tiles : adjacency.sides[side].tiles_of_face)
                showing_[side].push_back(tiles.size());
            for (const auto& partners : adjacency.sides[side].partners_of_face)
                partners_[side].push_back(partners.size());
        }
    }

    std::vector<TileSide> find() {
        for (std::size_t tile = 0; tile < adjacency_.tile_count(); ++tile) {
            if (adjacency_.weights[tile] == 0) take_away(static_cast<TileIndex>(tile));
        }
        for (const Side side : all_sides) {
            for (std::uint32_t face = 0; face < partners_[side].size(); ++face) {
                if (partners_[side][face] == 0) strand(side, face);
            }
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
        for (std::size_t next = 0; next < taken_.size(); ++next) {
            for (const Side side : all_sides) hide(side, taken_[next]);
        }
        return std::move(found_);
    }

private:
    void take_away(TileIndex tile) {
        gone_[tile] = true;
        taken_.push_back(tile);
    }

    void hide(Side side, TileIndex tile) {
        const std::uint32_t face = adjacency_.sides[side].face_of_tile[tile];
        if (--showing_[side][face] != 0) return;
        for (const std::uint32_t partner : adjacency_.sides[side].partners_of_face[face]) {
            if (--partners_[opposite(side)][partner] == 0) strand(opposite(side), partner);
        }
    }

    void strand(Side side, std::uint32_t face) {
        for (const TileIndex tile : adjacency_.sides[side].tiles_of_face[face]) {
            if (gone_[tile] || (side == Side::down && on_ground_[tile])) continue;
            take_away(tile);
            found_.push_back({tile, side});
        }
    }

    const Adjacency& adjacency_;
    std::vector<bool> gone_;
    std::vector<bool> on_ground_;
    /// By side and face: how many tiles still show the face, and how many of its partners are left.
    std::array<std::vector<std::size_t>, 4> showing_;
    std::array<std::vector<std::size_t>, 4> partners_;
    TileList taken_;
    std::vector<TileSide> found_;
};

}  // namespace

std::vector<TileSide> find_dead_ends(const RuleSet& rules, std::span<const TileIndex> ground) {
    return DeadEndFinder(Adjacency::of(rules), ground).find();
}

}  // namespace tileloom::wfc
