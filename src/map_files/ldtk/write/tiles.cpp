#include <algorithm>
#include <numeric>
#include <tuple>

#include <tileloom/map/map.hpp>

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// The largest square grid that has the corner of every cell on it.
std::int32_t lattice_of(const Projection& projection) {
    std::int32_t grid = 0;
    for (const Point cell : {Point{1, 0}, Point{0, 1}, Point{2, 0}, Point{0, 2}}) {
        const Vec2 step = projection.cell_box(cell).origin() - projection.cell_box({}).origin();
        const Point whole = floor_to_point(step);
        grid = to_vec2(whole) == step ? std::gcd(grid, std::gcd(whole.x, whole.y)) : 1;
    }
    return std::clamp(grid, 1, Projection::max_cell_side);
}

/// Any grid becomes a fine square one on which each tile has its own pixels. LDtk draws row by
/// row, which is also the painter's order of isometric, staggered and hexagonal grids.
class TileSplitter {
public:
    TileSplitter(const Layer& layer, LevelWriting& level)
        : tiles_(*layer.tiles()),
          level_(level),
          place_(place_named("layer", layer.name)),
          grid_(lattice_of(tiles_.projection())),
          first_cell_(tiles_.projection().cell_box({})) {
        const Vec2 corner = first_cell_.origin() - to_vec2(level.area.origin());
        const Point whole = floor_to_point(corner);
        phase_ = {floor_mod(whole.x, grid_), floor_mod(whole.y, grid_)};
        offset_ = layer.effective_style().offset + to_vec2(phase_);
    }

    std::vector<TilePart> split() {
        tiles_.for_each_tile(tiles_.used_area(), [&](Point /*cell*/, Tile tile) {
            const auto [known, is_new] = looks_.try_emplace(tile.word());
            if (is_new) known->second = look_of(tile);
        });
        if (looks_.empty())
            return {{.grid = grid_, .offset = level_.draft.to_pixel(offset_, place_)}};
        choose_sheets();
        tiles_.for_each_tile(tiles_.used_area(), [&](Point cell, Tile tile) { put(cell, tile); });
        for (TilePart& part : parts_) {
            std::ranges::sort(part.tiles, {}, [](const LayerTile& tile) {
                return std::pair(tile.pixel.y, tile.pixel.x);
            });
        }
        return std::move(parts_);
    }

private:
    /// How one tile, in one orientation, is drawn and written.
    struct Look {
        const Tileset* tileset = nullptr;
        Tile tile;
        Affine placing;  ///< From the top left corner of its cell's box, as is `box`.
        Box box;
        std::optional<SheetTile> in_place;
        std::size_t part = 0;
        LayerTile written;
    };

    Look look_of(Tile tile) const {
        const Tileset& tileset = *tiles_.tilesets()[tile.tileset()];
        const Size size = tileset.picture(tile.id()).source.size();
        Look look{&tileset, tile,
                  place_tile(tiles_.projection(), Point(), tileset, tile)
                      .then(Affine::translation(-first_cell_.origin()))};
        look.box = look.placing.apply(Box::at({}, to_vec2(size)));
        // The editor mirrors a tile about its cell, which moves one of another size.
        const Orientation turn = tile.orientation();
        const bool mirrors_well = size.width == grid_ || !(turn.flip_x || turn.flip_y);
        if (!turns(tile) && mirrors_well && look.box.size() == to_vec2(size))
            look.in_place = level_.sheets.in_place(tileset, tile.id());
        return look;
    }

    bool turns(Tile tile) const {
        const Orientation turn = tile.orientation();
        return turn.transpose || (turn.hex_turn && tiles_.projection().kind == GridKind::hexagonal);
    }

    /// Uses the tiles' own sheets if the layer then looks the same, or else packs a new sheet if it
    /// can.
    void choose_sheets() {
        const Look& first = looks_.begin()->second;
        Box reach = first.box;
        bool all_in_place = true;
        bool one_tileset = true;
        bool has_pixels = true;
        for (const auto& [word, look] : looks_) {
            reach = enclosing(reach, look.box);
            all_in_place = all_in_place && look.in_place.has_value();
            one_tileset = one_tileset && look.tileset == first.tileset;
            has_pixels = has_pixels && look.tileset->picture(look.tile.id()).image->pixels;
        }
        const bool overlaps = tiles_.projection().kind != GridKind::orthogonal ||
                              reach.width > first_cell_.width || reach.height > first_cell_.height;
        if (overlaps && level_.map.render_order != RenderOrder::right_down)
            lose("LDtk draws tiles that overlap from left to right and downwards");

        const bool exact = all_in_place && (one_tileset || !overlaps);
        const Rect slot = enclosing_rect(reach);
        const std::int32_t side = std::max({slot.width, slot.height, grid_});
        if (!exact && has_pixels && side <= PackedSheet::max_side) {
            pack(to_vec2(slot.origin()), side);
            return;
        }
        if (!exact)
            lose(
                "without pixels to draw a new sheet from, tiles lose their turns, scale, "
                "colour keys and order between tilesets");
        for (auto& [word, look] : looks_) {
            const SheetTile source =
                look.in_place ? *look.in_place
                              : level_.sheets.stand_in(*look.tileset, look.tile.id(), grid_);
            settle(look, source, {look.box.x, look.box.bottom() - source.source.height});
            look.written.flip_x = look.tile.orientation().flip_x && source.source.width == grid_;
            look.written.flip_y = look.tile.orientation().flip_y && source.source.width == grid_;
        }
    }

    void pack(Vec2 corner, std::int32_t side) {
        for (auto& [word, look] : looks_) {
            const Affine placing = look.placing.then(Affine::translation(-corner));
            settle(look, level_.sheets.packed(*look.tileset, look.tile.id(), placing, side),
                   corner);
        }
    }

    void settle(Look& look, const SheetTile& source, Vec2 corner) {
        const auto [known, is_new] =
            part_indices_.try_emplace({source.tileset, corner.x, corner.y}, parts_.size());
        if (is_new)
            parts_.push_back(
                {source.tileset, grid_, level_.draft.to_pixel(offset_ + corner, place_)});
        look.part = known->second;
        look.written = {.source = source.source.origin(), .id = source.id};
    }

    void put(Point cell, Tile tile) {
        const Point pixel = floor_to_point(tiles_.projection().cell_box(cell).origin() -
                                           to_vec2(level_.area.origin()) - to_vec2(phase_));
        if (!Rect::at({}, level_.area.size()).contains(pixel)) {
            lose("tiles outside the level are left out");
            return;
        }
        const Look& look = looks_.at(tile.word());
        parts_[look.part].tiles.emplace_back(look.written).pixel = pixel;
    }

    void lose(const char* kind) const { level_.draft.saving.lose(kind, place_); }

    const TileLayer& tiles_;
    LevelWriting& level_;
    std::string place_;
    std::int32_t grid_;
    Box first_cell_;
    Point phase_;  ///< The offset of the grid from the level's corner.
    Vec2 offset_;
    std::map<std::uint32_t, Look> looks_;  ///< By the tile's word.
    std::vector<TilePart> parts_;
    std::map<std::tuple<Uid, double, double>, std::size_t> part_indices_;
};

}  // namespace

std::vector<TilePart> split_by_tileset(const Layer& layer, LevelWriting& level) {
    return TileSplitter(layer, level).split();
}

}  // namespace tileloom::formats::ldtk
