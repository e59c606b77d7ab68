#pragma once

#include <array>
#include <map>

#include <tileloom/core/job.hpp>
#include <tileloom/dress/ldtk/placer.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::dressing::ldtk {

/// The index in a map of the tileset of whole tiles, and of those that the sheet's edge cuts off.
using SheetIndices = std::array<std::uint32_t, 2>;

TileLayerSettings shape_of(const PlaneStyle& plane, std::int32_t spill, const Map& map,
                           std::int32_t grid, Size cells);

/// The planes of one auto-layer in a map.
class Canvas {
public:
    struct Target {
        Map* map = nullptr;
        Layer* whole = nullptr;  ///< The group of the planes, or the only plane that there can be.
        std::string name;        ///< With which the names of planes start.
        SheetIndices sheets{};
        bool keeps_planes = false;  ///< Those of an earlier dressing stay, if they suit this one.
    };

    /// Removes the planes that it cannot use. `layer` and `layout` must outlive it.
    Canvas(const AutoLayer& layer, const PlaneLayout& layout, Target target, RuleInput input);

    const RuleInput& input() const { return input_; }
    /// The sum of `checksum_of` its planes, unless something else has drawn on them.
    std::uint64_t checksum() const { return checksum_; }

    /// A tile of a rule, in the map's tilesets.
    Tile in_map(Tile rule_tile) const;

    Status add_all_planes();
    /// Each returns a rectangle around the cells that changed.
    Result<Rect> draw_all(std::span<std::uint64_t> match_counts, const Job& job);
    Result<Rect> draw_around(Rect edited);

private:
    struct Plane {
        Layer* layer = nullptr;
        std::uint64_t salt = 0;
        bool is_blank = false;  ///< In the areas that are still to be drawn.
    };

    void adopt_planes();
    Status add_planes(std::span<const std::uint32_t> indices);
    Result<Rect> draw_in_blocks(Rect area, std::span<std::uint64_t> match_counts, const Job& job);
    Status draw(Rect area);
    Status write(const Plane& plane, std::span<const PlacedTile> placed, Rect area);
    Status rewrite(const Plane& plane, std::span<const PlacedTile> placed, Rect area);

    const AutoLayer* layer_;
    const PlaneLayout* layout_;
    Target target_;
    RuleInput input_;
    Placer placer_;
    std::map<std::uint32_t, Plane> planes_;  ///< Those that exist, by their index in the layout.
    std::uint64_t checksum_ = 0;
    Rect changed_;
    std::vector<Tile> wanted_;
    std::vector<Tile> former_;
};

/// Changes with the plane's tiles and look. It is a sum over the tiles, so an edit can keep it
/// true.
std::uint64_t checksum_of(const Layer& plane, const Layer& whole);

}  // namespace tileloom::dressing::ldtk
