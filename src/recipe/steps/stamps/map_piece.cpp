#include <algorithm>
#include <map>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/map.hpp>

#include "steps/stamps/map_piece.hpp"

namespace tileloom::recipe {
namespace {

/// An LDtk level is measured in pixels, and each layer has its own grid, so the piece takes the
/// recipe's cell size. A Tiled map keeps its own.
Projection grid_of_piece(const Scope& scope, const Map& map) {
    Projection grid = map.projection();
    if (map.frame && scope.cell_size) grid.cell_size = *scope.cell_size;
    return grid;
}

Size size_of_piece(const Map& map, const Projection& grid) {
    if (grid == map.projection()) return map.size();
    return enclosing_rect(Box::at({}, to_vec2(map.frame->size()) / to_vec2(grid.cell_size))).size();
}

class MapPieceReader {
public:
    MapPieceReader(const Step& step, const Value& path, const Map& map, const Projection& grid)
        : source_(step, path, map, grid),
          scope_(step.scope),
          bounds_(Rect::at({}, size_of_piece(map, grid))),
          drawn_(bounds_.size()) {
        piece_.stamp.size = bounds_.size();
    }

    Piece read() {
        const bool had_art = scope_.palette.has_art();
        std::vector<std::uint32_t> ids;
        for (const Layer& layer : source_.map.layers()) {
            PieceLayer read{layer.name.empty() ? "layer " + std::to_string(layer.id())
                                               : layer.name};
            if (layer.tiles()) read_tiles(layer, read);
            if (layer.values()) read_values(layer, read);
            if (read.tiles.empty() && read.values.empty()) continue;
            read.look.class_name = layer.class_name;
            read.look.properties = source_.carried(layer.properties);
            read.look.style = layer.effective_style();
            read.look.style.offset = {};
            piece_.layers.push_back(std::move(read));
            ids.push_back(layer.id());
        }
        piece_.grid = source_.grid;
        if (scope_.cell_size) piece_.grid.cell_size = *scope_.cell_size;

        // Place the tile layers now, so that layers of objects can go between them.
        rules::Stamp unused{.size = bounds_.size()};
        const auto topmost = add_piece_layers(source_.step, piece_, {}, true, unused);
        std::map<std::uint32_t, rules::Labels> shown_in;
        for (std::size_t index = 0; index < topmost.size(); ++index) {
            if (topmost[index]) shown_in[ids[index]] = *topmost[index];
        }
        read_piece_objects(source_, shown_in, piece_);
        if (!had_art && scope_.palette.has_art()) lend_grid();
        if (bounds_.size() == scope_.size && !scope_.background)
            scope_.background = source_.map.background;
        for (const Point cell : CellsIn(bounds_)) {
            if (drawn_[cell] != 0) piece_.drawn.push_back(cell);
        }
        return std::move(piece_);
    }

private:
    /// A recipe whose first art comes from this piece takes the piece's grid, unless it names one.
    void lend_grid() {
        if (!scope_.cell_size) scope_.cell_size = source_.grid.cell_size;
        if (!scope_.grid && !scope_.endless && source_.grid.kind == GridKind::isometric)
            scope_.grid = GridKind::isometric;
    }

    void read_tiles(const Layer& layer, PieceLayer& read) {
        const TileLayer& tiles = *layer.tiles();
        if (!afford_entries(source_.step, 4 * tiles.tile_count())) return;
        const Projection& grid = source_.grid;
        const Vec2 shift = layer.effective_style().offset;
        const Box room = grid.bounds(bounds_);
        tiles.for_each_tile(tiles.used_area(), [&](Point cell, Tile tile) {
            const Tileset& own = *tiles.tilesets()[tile.tileset()];
            const Box box = tiles.projection().cell_box(cell);
            // A tile belongs to the cell on which its bottom left corner stands.
            Point home = tiles.projection() == grid
                             ? cell
                             : grid.pixel_to_cell({box.x + 0.5, box.bottom() - 0.5});
            if (!bounds_.contains(home)) {
                const Box picture =
                    place_tile(tiles.projection(), cell, own, tile)
                        .apply(to_box(Rect::at({}, own.picture(tile.id()).source.size())))
                        .moved(shift);
                if (intersection(enclosing_rect(picture), enclosing_rect(room)).empty()) return;
                home = {std::clamp(home.x, 0, bounds_.width - 1),
                        std::clamp(home.y, 0, bounds_.height - 1)};
            }
            const Tile shared = source_.in_palette(tile);
            if (shared.empty()) return;
            const Box home_box = grid.cell_box(home);
            const Vec2 wanted = box.origin() + box.size() * 0.5 +
                                picture_centre(tiles.projection(), cell, own, tile);
            const Vec2 got =
                home_box.origin() + home_box.size() * 0.5 +
                picture_centre(grid, home, *scope_.palette.tilesets()[shared.tileset()], shared);
            read.tiles.push_back({home, shared, shift + (wanted - got)});
            drawn_[home] = 1;
        });
    }

    /// Each of the piece's cells takes the first value that lies in it.
    void read_values(const Layer& layer, PieceLayer& read) {
        const ValueLayer& values = *layer.values();
        const Vec2 scale = to_vec2(source_.grid.logical_cell_size()) / to_vec2(values.cell_size);
        std::map<std::int32_t, std::uint16_t> ranks;
        bool is_exact = true;
        for (const Point cell : CellsIn(bounds_)) {
            const Rect under = intersection(enclosing_rect(Box::at(to_vec2(cell) * scale, scale)),
                                            values.values.bounds());
            std::int32_t value = 0;
            for (const Point part : CellsIn(under)) {
                if (value == 0) value = values.values[part];
                is_exact = is_exact && values.values[part] == values.values[under.origin()];
            }
            if (value == 0) continue;
            if (value < 0 || std::cmp_greater(value, Tile::max_id) || ranks.size() == UINT16_MAX) {
                source_.path.fail("layer " + in_quotes(layer.name) + " has the value " +
                                      std::to_string(value) + ", which a recipe cannot place",
                                  "use values from 1 to " + std::to_string(Tile::max_id));
                return;
            }
            const auto [rank, is_new] =
                ranks.try_emplace(value, static_cast<std::uint16_t>(ranks.size()));
            if (is_new) read.numbers.push_back(value);
            read.values.emplace_back(cell, rank->second);
        }
        if (!afford_entries(source_.step, 4 * read.values.size())) read.values.clear();
        read.look.legend = values.legend;
        std::erase_if(read.look.legend, [](const auto& entry) {
            return entry.first <= 0 || std::cmp_greater(entry.first, Tile::max_id);
        });
        for (const std::int32_t value : read.numbers)
            read.look.legend.try_emplace(value, ValueLayer::Meaning{.color = white});
        if (is_exact) return;
        source_.path.warn("the values of layer " + in_quotes(layer.name) + " have cells of " +
                              to_string(values.cell_size) + ", so several share one of the level's",
                          "give the recipe that \"tile_size\" to keep them all");
    }

    PieceSource source_;
    Scope& scope_;
    Rect bounds_;
    Grid<std::uint8_t> drawn_;
    Piece piece_;
};

}  // namespace

Piece read_map_piece(const Step& step, const Value& path, const std::optional<std::string>& level) {
    const Result<Map> map = step.scope.files.map(path.node(), level);
    if (!map) {
        step.scope.fail(path.node().where(), map.error());
        return {{.size = {1, 1}}};
    }
    const Projection grid = grid_of_piece(step.scope, *map);
    const Size size = size_of_piece(*map, grid);
    if (map->settings().infinite || map->layers().empty() || grid.is_staggered() || size.empty()) {
        path.fail(in_quotes(path.text()) + " cannot be a piece of a level",
                  "draw it as a map of fixed size, with layers, on a grid that is not staggered");
    } else if (std::max(size.width, size.height) > rules::Stamp::max_side) {
        path.fail(in_quotes(path.text()) + " is " + to_string(size) +
                  ", but a piece takes at most " + std::to_string(rules::Stamp::max_side) +
                  " cells a side");
    } else if (afford_entries(step, size.area())) {
        return MapPieceReader(step, path, *map, grid).read();
    }
    return {{.size = {1, 1}}};
}

}  // namespace tileloom::recipe
