#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "steps/stamps/map_piece.hpp"

namespace tileloom::recipe {
namespace {

/// The tiles of a piece's layer that need the same offset, and so fit in one layer of the recipe.
struct OffsetPlane {
    std::size_t source = 0;
    LayerStyle style;
    bool spills = false;  ///< Some picture may reach into other cells.
    std::vector<std::pair<Point, std::uint16_t>> cells;  ///< Each with a label or a value.
};

class PieceLayerPlacer {
public:
    PieceLayerPlacer(const Step& step, const Piece& piece)
        : step_(step), scope_(step.scope), piece_(piece) {}

    void cut_into_planes(Orientation pose, bool upright) {
        for (std::size_t index = 0; index < piece_.layers.size(); ++index) {
            const PieceLayer& layer = piece_.layers[index];
            if (!layer.values.empty()) planes_.push_back({index, layer.look.style});
            for (const auto& [cell, value] : layer.values)
                planes_.back().cells.emplace_back(pose.apply(cell, piece_.stamp.size), value);
            add_tile_planes(index, pose, upright);
        }
    }

    std::vector<std::optional<rules::Labels>> place(rules::Stamp& stamp) {
        std::vector<std::optional<rules::Labels>> topmost(piece_.layers.size());
        Grid<std::uint32_t> top_plane(stamp.size, no_plane);
        for (std::size_t index = 0; index < planes_.size() && !scope_.failed(); ++index) {
            const OffsetPlane& plane = planes_[index];
            const std::optional<std::size_t> place = layer_for(index, covered_by(index, top_plane));
            if (!place) break;
            const auto [name, labels] = scope_.layers[*place];
            chosen_.push_back(labels);
            topmost[plane.source] = labels;
            const bool has_values = !piece_.layers[plane.source].values.empty();
            for (const auto& [cell, number] : plane.cells) {
                const std::uint16_t label =
                    has_values ? label_of_value(name, plane, number) : number;
                stamp.labels.push_back({cell, labels, {{label, 1}}});
                if (!has_values) top_plane[cell] = static_cast<std::uint32_t>(index);
            }
        }
        return topmost;
    }

private:
    static constexpr std::uint32_t no_plane = UINT32_MAX;

    void add_tile_planes(std::size_t index, Orientation pose, bool upright) {
        const PieceLayer& layer = piece_.layers[index];
        const Projection& grid = piece_.grid;
        // Offsets turn with the piece only on a grid whose cells keep their shape when turned.
        const bool keeps_shape = grid.kind == GridKind::orthogonal &&
                                 (!pose.transpose || grid.cell_size.width == grid.cell_size.height);
        std::map<std::pair<double, double>, std::size_t> by_offset;
        for (const PieceLayer::PlacedTile& placed : layer.tiles) {
            const Tileset& tileset = *scope_.palette.tilesets()[placed.tile.tileset()];
            Tile tile = placed.tile;
            Vec2 offset = placed.offset;
            if (!upright && pose != Orientation{}) {
                tile = *Tile::pack(tile.id(), tile.tileset(), tile.orientation().then(pose));
                if (keeps_shape) {
                    offset = posed_vector(offset + picture_centre(grid, {}, tileset, placed.tile),
                                          pose) -
                             picture_centre(grid, {}, tileset, tile);
                }
            }
            const auto [known, is_new] =
                by_offset.try_emplace({offset.x, offset.y}, planes_.size());
            if (is_new) planes_.push_back({index, style_of(layer, offset)});
            OffsetPlane& plane = planes_[known->second];
            plane.cells.emplace_back(pose.apply(placed.cell, piece_.stamp.size),
                                     scope_.palette.label_of(tile));
            plane.spills = plane.spills || offset != Vec2{} ||
                           picture_centre(grid, {}, tileset, tile) != Vec2{};
        }
    }

    /// A plain layer of a piece takes the style that the recipe describes for that name.
    LayerStyle style_of(const PieceLayer& layer, Vec2 offset) const {
        LayerStyle style = layer.look.style;
        const auto own = scope_.layer_looks.find(layer.name);
        if (own != scope_.layer_looks.end() && own->second.is_described && !own->second.is_dual &&
            style == LayerStyle{}) {
            style = own->second.style;
        }
        // Adding zero does away with a negative zero, which files would spell out.
        if (offset != Vec2{}) style.offset = offset + Vec2{};
        return style;
    }

    std::size_t place_of(rules::Labels labels) const {
        return std::ranges::find_if(scope_.layers,
                                    [&](const auto& layer) { return layer.second == labels; }) -
               scope_.layers.begin();
    }

    /// The indices of the recipe's layers that hold something which this plane must cover.
    std::set<std::size_t> covered_by(std::size_t index,
                                     const Grid<std::uint32_t>& top_plane) const {
        const OffsetPlane& plane = planes_[index];
        if (!piece_.layers[plane.source].values.empty()) return {};
        std::vector<std::uint8_t> shares_cell(index);
        for (const auto& entry : plane.cells) {
            if (top_plane[entry.first] != no_plane) shares_cell[top_plane[entry.first]] = 1;
        }
        std::set<std::size_t> places;
        for (std::size_t other = 0; other < index; ++other) {
            const OffsetPlane& under = planes_[other];
            const bool is_picture = piece_.layers[under.source].values.empty();
            if (shares_cell[other] != 0 ||
                (is_picture && under.source != plane.source && (plane.spills || under.spills))) {
                places.insert(place_of(chosen_[other]));
            }
        }
        return places;
    }

    /// The name that a recipe's layer has in the piece that it came from, or else its own.
    const std::string& name_in_piece(std::size_t place) {
        const std::string& own = scope_.layers[place].first;
        const std::optional<std::string>& name = scope_.layer_looks[own].name_in_piece;
        return name ? *name : own;
    }

    static bool suits(const LayerLook& look, const PieceLayer& layer, const OffsetPlane& plane) {
        if (look.is_dual || look.legend.empty() != layer.values.empty()) return false;
        if (layer.values.empty()) return look.style == plane.style;
        return std::ranges::all_of(layer.look.legend, [&](const auto& entry) {
            const auto known = look.legend.find(entry.first);
            return known != look.legend.end() &&
                   (look.is_described || known->second.name == entry.second.name);
        });
    }

    std::optional<std::size_t> layer_for(std::size_t index, const std::set<std::size_t>& covered) {
        const OffsetPlane& plane = planes_[index];
        const PieceLayer& layer = piece_.layers[plane.source];
        const std::size_t lowest = covered.empty() ? 0 : *covered.rbegin() + 1;
        std::size_t wanted = scope_.layers.size();
        for (std::size_t place = 0; place < scope_.layers.size(); ++place) {
            if (name_in_piece(place) != layer.name) continue;
            wanted = std::max(place + 1, lowest);
            LayerLook& look = scope_.layer_looks[scope_.layers[place].first];
            // A layer listed under `layers` keeps the place that the recipe gave it.
            if (look.is_listed ? covered.contains(place) : place < lowest) continue;
            if (!look.is_drawn_on && !look.is_described) take_look(look, layer, plane);
            if (!suits(look, layer, plane)) continue;
            look.is_drawn_on = true;
            return place;
        }
        wanted = std::min(wanted, first_layer_of_later_planes(index, lowest));
        const std::string name = scope_.free_layer_name(layer.name);
        if (!scope_.insert_layer(name, wanted, step_.where)) return {};
        take_look(scope_.layer_looks[name], layer, plane);
        return wanted;
    }

    /// The lowest recipe layer that the piece has above this plane. A new layer goes beneath it.
    std::size_t first_layer_of_later_planes(std::size_t index, std::size_t lowest) {
        std::set<std::string_view> later;
        for (std::size_t source = planes_[index].source + 1; source < piece_.layers.size();
             ++source)
            later.insert(piece_.layers[source].name);
        std::size_t place = lowest;
        while (place < scope_.layers.size() && !later.contains(name_in_piece(place))) ++place;
        return place;
    }

    void take_look(LayerLook& look, const PieceLayer& layer, const OffsetPlane& plane) {
        look.class_name = layer.look.class_name;
        look.properties = layer.look.properties;
        look.style = plane.style;
        look.legend = layer.look.legend;
        look.is_drawn_on = true;
        look.name_in_piece = layer.name;
        if (layer.values.empty()) return;
        const auto tileset =
            scope_.palette.add_values(layer.name, look.legend, piece_.grid.cell_size);
        if (tileset) look.value_tileset = *tileset;
        if (!tileset) scope_.fail(step_.where, tileset.error());
    }

    std::uint16_t label_of_value(const std::string& layer, const OffsetPlane& plane,
                                 std::uint16_t rank) {
        const auto tileset = scope_.layer_looks[layer].value_tileset;
        const std::int32_t value = piece_.layers[plane.source].numbers[rank];
        return tileset ? scope_.palette.label_of(*Tile::pack(value, *tileset)) : 0;
    }

    const Step& step_;
    Scope& scope_;
    const Piece& piece_;
    std::vector<OffsetPlane> planes_;
    std::vector<rules::Labels> chosen_;  ///< The recipe's layer for each plane placed so far.
};

}  // namespace

Vec2 picture_centre(const Projection& grid, Point cell, const Tileset& tileset, Tile tile) {
    const Box box = grid.cell_box(cell);
    const Vec2 picture = to_vec2(tileset.picture(tile.id()).source.size());
    return place_tile(grid, cell, tileset, tile).apply(picture * 0.5) -
           (box.origin() + box.size() * 0.5);
}

std::vector<std::optional<rules::Labels>> add_piece_layers(const Step& step, const Piece& piece,
                                                           Orientation pose, bool upright,
                                                           rules::Stamp& stamp) {
    if (piece.layers.empty()) return {};
    PieceLayerPlacer placer(step, piece);
    placer.cut_into_planes(pose, upright);
    return placer.place(stamp);
}

}  // namespace tileloom::recipe
