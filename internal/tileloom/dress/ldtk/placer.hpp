#pragma once

#include <tileloom/dress/ldtk/matcher.hpp>
#include <tileloom/dress/ldtk/plane_layout.hpp>

namespace tileloom::dressing::ldtk {

struct PlacedTile {
    Point cell;
    Tile tile;  ///< Its tileset is as `RuleTile::tile`'s.
    std::uint16_t rule = 0;
    std::int8_t step_x = 0;
    std::int8_t step_y = 0;

    Point matched_at() const { return cell - Point{step_x, step_y}; }
};

/// Works out the tiles of an area, and their planes. It keeps its memory from one area to the next.
class Placer {
public:
    /// Both must outlive it.
    Placer(const AutoLayer& layer, const PlaneLayout& layout);

    /// `area` may reach beyond the level.
    void place(const RuleInput& input, Rect area);
    /// The planes that got a tile, in no order.
    std::span<const std::uint32_t> used_planes() const { return used_; }
    std::span<const PlacedTile> tiles_of(std::uint32_t plane) const { return tiles_[plane]; }
    /// Adds the cells of the area at which each rule applied.
    void count_matches(std::span<std::uint64_t> counts) const;
    /// Around the cells whose tiles can depend on the inputs of `edited`.
    Rect cells_depending_on(const RuleInput& input, Rect edited) const;

private:
    struct LooseTile {
        Point matched_at;
        Point cell;
        Point offset;
        Point corner;  ///< From that of the cell that matched.
        std::int32_t overlaps = 0;
        std::int32_t height = 0;
    };

    void stack(const Band& band);
    void overlap(const Band& band, const RuleInput& input);
    void raise(LooseTile& tile, const Band& band) const;
    void put(std::uint32_t plane, Point cell, const Piece& piece, std::size_t rule);

    const AutoLayer* layer_;
    const PlaneLayout* layout_;
    Matcher matcher_;
    Rect area_;
    Rect level_;
    std::vector<std::vector<PlacedTile>> tiles_;  ///< By plane.
    std::vector<std::uint32_t> used_;
    std::vector<std::uint16_t> heights_;  ///< Of the stacks of `area_`.
    std::vector<LooseTile> loose_;
};

}  // namespace tileloom::dressing::ldtk
