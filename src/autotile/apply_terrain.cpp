#include <tileloom/autotile/terrain.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "corner_pass.hpp"
#include "lattice.hpp"
#include "patterns.hpp"

namespace tileloom {
namespace {

/// For a blob or an edge set: gives each cell the tile for the colour beside it.
class BlobPass {
public:
    /// The arguments must outlive the pass, and `pass` must have a `match`.
    BlobPass(TileLayer& layer, const detail::TerrainSheet& sheet, Terrain terrain,
             detail::Ground& ground, const TerrainOptions& options, const AutotileOptions& pass)
        : layer_(layer),
          sheet_(sheet),
          terrain_(terrain),
          ground_(ground),
          options_(options),
          pass_(pass) {}

    Result<AutotileReport> retile() {
        const std::vector<Rect> areas = detail::chunk_areas(layer_);
        if (const Status fetched = detail::fetch_around(layer_, areas, 1); !fetched)
            return fetched.error();
        std::vector<std::pair<Point, Tile>> changes;
        for (const Rect area : areas) {
            for (const Point cell : CellsIn(area)) {
                const Tile tile = is_terrain(cell) ? tile_for(cell) : Tile{};
                if (!tile.empty() && tile != layer_.tile_at(cell)) changes.emplace_back(cell, tile);
            }
        }
        for (const auto& [cell, tile] : changes) static_cast<void>(layer_.set_tile(cell, tile));
        return AutotileReport{changes.size(), missing_.list()};
    }

private:
    bool is_terrain(Point cell) const {
        return !layer_.tile_at(cell).empty() && pass_.match(layer_.tile_at(cell), cell);
    }

    /// Returns the empty tile if the set lacks the case.
    Tile tile_for(Point cell) {
        std::uint8_t neighbours = 0;
        std::optional<Point> beside;
        for (std::size_t place = 0; place < detail::place_count; ++place) {
            const auto near = detail::offset_within(
                layer_, cell,
                detail::lattice_offset(layer_.projection(), cell, detail::place_steps[place]));
            if (near ? is_terrain(*near) : layer_.bounds() && pass_.outside_is_same) {
                neighbours |= detail::bit_of(WangKind::blob, place);
            } else if (near && (!beside || !detail::is_corner(place))) {
                beside = near;
            }
        }
        const WangSet& set = set_on(ground_.at(beside.value_or(cell)).color);
        const std::uint8_t mask = mask_of(set.kind(), neighbours);
        if (!set.has(mask)) missing_.add(set, mask, cell);
        const Tile tile = detail::WangTables::of(set).variants[mask].pick(cell, pass_.seed);
        return options_.keep_flips ? detail::with_flips_of(layer_.tile_at(cell), tile) : tile;
    }

    const WangSet& set_on(std::uint8_t color) {
        if (color == terrain_.color || !sheet_.has_transition(terrain_.color, color))
            color = ground_.background();
        if (const auto known = sets_.find(color); known != sets_.end()) return known->second;
        const auto set = detail::wang_set_on(layer_, sheet_, terrain_, options_, color,
                                             ground_.has_plain(color));
        return sets_.emplace(color, *set).first->second;
    }

    TileLayer& layer_;
    const detail::TerrainSheet& sheet_;
    Terrain terrain_;
    detail::Ground& ground_;
    const TerrainOptions& options_;
    const AutotileOptions& pass_;
    std::map<std::uint8_t, WangSet> sets_;  ///< By the colour that they border on.
    detail::MissingCases missing_;
};

/// Finds or adds the layer that shows `layer` as a dual grid, directly above it.
Result<Layer*> dual_layer_of(Map& map, Layer& layer) {
    const std::string name = layer.name + " dual";
    const TileLayer& data = *layer.tiles();
    TileLayerSettings shape{.bounds = data.bounds(), .cell_size = data.projection().cell_size};
    if (shape.cell_size == map.projection().cell_size) shape.cell_size.reset();
    if (shape.bounds) {
        if (std::max(shape.bounds->right(), shape.bounds->bottom()) >= INT32_MAX)
            return Error(ErrorCode::invalid_input, "the layer has no room for one more row");
        ++shape.bounds->width;
        ++shape.bounds->height;
    }
    const Vec2 offset = layer.style.offset + detail::dual_offset(data.projection());
    std::vector<std::uint32_t> order;
    for (const Layer& other : map.layers()) {
        if (other.group() != layer.group()) continue;
        if (other.name == name && other.tiles() != nullptr && other.style.offset == offset &&
            other.tiles()->bounds() == shape.bounds) {
            return map.find_layer(other.id());
        }
        order.push_back(other.id());
    }
    Result<Layer*> added = map.add_tile_layer({name, layer.group()}, shape);
    if (!added) return added;
    (*added)->style = layer.style;
    (*added)->style.offset = offset;
    order.insert(std::ranges::find(order, layer.id()) + 1, (*added)->id());
    if (const Status moved = map.set_layer_order(order, layer.group()); !moved)
        return moved.error();
    return added;
}

bool is_lowest_picture(const Map& map, const Layer& layer) {
    for (const Layer& other : map.layers()) {
        if (&other == &layer) break;
        const bool has_tiles = other.tiles() != nullptr && other.tiles()->tile_count() > 0;
        if ((has_tiles || other.image() != nullptr) && other.effective_style().visible)
            return false;
    }
    return true;
}

/// Fetches the layers beneath, which would seem bare where they are streamed and not loaded.
Status fetch_ground(const TileLayer& layer, const TerrainOptions& options) {
    const std::vector<Rect> areas = detail::chunk_areas(layer);
    for (const TileLayer* ground : options.beneath) {
        Status fetched = detail::fetch_around(*ground, areas, detail::CornerFit::reach + 1);
        if (!fetched) return fetched;
    }
    return {};
}

}  // namespace

std::vector<const TileLayer*> layers_beneath(const Map& map, const Layer& layer) {
    std::vector<const TileLayer*> found;
    for (const Layer& other : map.layers()) {
        if (&other == &layer || layer.tiles() == nullptr) break;
        const LayerStyle style = other.effective_style();
        if (other.tiles() != nullptr && style.visible &&
            style.offset == layer.effective_style().offset &&
            other.tiles()->projection() == layer.tiles()->projection()) {
            found.push_back(other.tiles());
        }
    }
    std::ranges::reverse(found);
    return found;
}

Result<AutotileReport> apply_terrain(TileLayer& layer, Terrain terrain,
                                     const TerrainOptions& options, AutotileOptions pass) {
    const Result<WangSet> set = make_wang_set(layer, terrain, options);
    if (!set) return set.error();
    if (!pass.match) pass.match = any_tile;
    if (const Status grid = detail::check_four_sided(layer.projection()); !grid)
        return grid.error();
    if (const Status fetched = fetch_ground(layer, options); !fetched) return fetched.error();
    const auto sheet = detail::TerrainSheet::create(layer, terrain.set, options.background);
    if (set->kind() == WangKind::corner)
        return detail::CornerPass(*sheet, terrain.color, *set, options, pass).retile(layer);
    detail::Ground ground(*sheet, terrain.color, options);
    if (options.background || ground.is_bare()) return autotile(layer, *set, pass);
    return BlobPass(layer, *sheet, terrain, ground, options, pass).retile();
}

Result<AutotileReport> apply_dual_terrain(Map& map, Layer& layer, Terrain terrain,
                                          const TerrainOptions& options, AutotileOptions pass) {
    const TileLayer* data = layer.tiles();
    if (data == nullptr || map.find_layer(layer.id()) != &layer) {
        return Error(ErrorCode::invalid_input,
                     in_quotes(layer.name) + " is not one of the map's tile layers");
    }
    const Result<WangSet> set = make_wang_set(*data, terrain, options);
    if (!set) return set.error();
    if (const Status grid = detail::check_has_dual(data->projection()); !grid) return grid.error();
    const auto sheet = detail::TerrainSheet::create(*data, terrain.set, options.background);
    if (const Status usable = sheet->check_dual(); !usable) return usable.error();
    if (const Status fetched = fetch_ground(*data, options); !fetched) return fetched.error();
    const Result<Layer*> display = dual_layer_of(map, layer);
    if (!display) return display.error();
    layer.style.visible = false;
    // The picture would otherwise grow by the half cell that the new layer sticks out.
    if (data->bounds() && !map.frame)
        map.frame = enclosing_rect(map.projection().bounds(Rect::at({}, map.size())));
    if (!pass.match) pass.match = any_tile;
    return detail::CornerPass(*sheet, terrain.color, *set, options, pass)
        .draw_dual(*data, *(*display)->tiles(), data->bounds() && is_lowest_picture(map, layer));
}

}  // namespace tileloom
