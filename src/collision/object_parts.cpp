#include "parts.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <tileloom/map/map.hpp>
#include <tileloom/map/projected_shape.hpp>

#include "contour.hpp"

namespace tileloom::collision {
namespace {

/// In cells, as for the largest level.
constexpr double longest_object = 65'536;
constexpr double largest_object = 16'384.0 * 16'384;

/// Those of one cell keep their order.
std::vector<ObjectPart> in_reading_order(std::vector<ObjectPart> parts) {
    std::vector<std::tuple<std::int32_t, std::int32_t, std::size_t>> order;
    order.reserve(parts.size());
    for (const ObjectPart& one : parts) order.emplace_back(one.cell.y, one.cell.x, order.size());
    std::ranges::sort(order);
    std::vector<ObjectPart> sorted;
    sorted.reserve(parts.size());
    for (const auto& [y, x, index] : order) sorted.push_back(std::move(parts[index]));
    return sorted;
}

class ObjectReader {
public:
    ObjectReader(const Map& map, const Layer& layer, Context& context)
        : map_(map),
          layer_(layer),
          context_(context),
          cell_(to_vec2(map.projection().logical_cell_size())),
          to_logical_(map.projection().logical_to_display().inverse()) {}

    std::vector<ObjectPart> run() {
        for (const MapObject& object : layer_.objects()->objects) {
            if (context_.is_stopped()) return {};
            if (object.shape.kind == ShapeKind::tile) {
                add_tile(object);
            } else if (object.shape.kind != ShapeKind::text) {
                add(object, object, as_shown(object.shape));
            }
        }
        if (context_.traces()) find_holes();
        if (context_.traces() && context_.options().weld) weld();

        std::vector<ObjectPart> placed;
        for (Part& part : parts_) {
            const Box bounds = part.shape.bounds();
            if (!touches_region(bounds) || context_.is_stopped()) continue;
            const Point home = floor_to_point(bounds.origin() / cell_);
            if (context_.traces()) add_pieces(part, home, placed);
            part.contour = {};
            placed.push_back({std::move(part), home, home});
        }
        return in_reading_order(std::move(placed));
    }

private:
    /// On a slanted grid, an editor turns a shape on the screen.
    Shape as_shown(const Shape& shape) const {
        if (shape.rotation == 0 || map_.projection().kind == GridKind::orthogonal)
            return transformed(shape, {});
        return projected(shape, map_.projection().logical_to_display(), to_logical_);
    }

    /// With the shapes of its tile, or else as the box of its picture.
    void add_tile(const MapObject& object) {
        const Tile tile = object.tile;
        if (tile.empty() || !map_.tilesets().accepts(tile)) return;
        const Tileset& tileset = *map_.tilesets()[tile.tileset()];
        const Affine placement =
            place_tile(map_.projection(), object.shape, tileset, tile).then(to_logical_);
        const TileData* data = map_.tilesets().data(tile);
        if (data == nullptr || std::ranges::none_of(data->collision, is_collision_shape)) {
            const Shape picture{.size = to_vec2(tileset.picture(tile.id()).source.size())};
            add(object, object, transformed(picture, placement));
            return;
        }
        for (const MapObject& drawn : data->collision) {
            if (is_collision_shape(drawn))
                add(object, drawn,
                    projected(drawn.shape, tileset.collision_to_picture(tile.id()), placement));
        }
    }

    /// `drawn` is the object itself, or a shape of its tile.
    void add(const MapObject& object, const MapObject& drawn, Shape shape) {
        const std::string& class_name =
            drawn.class_name.empty() ? object.class_name : drawn.class_name;
        Part part{.shape = std::move(shape),
                  .surface = context_.surface_of(
                      class_name,
                      one_way_mark({&drawn.properties, &object.properties, &layer_.properties})),
                  .source = &object};
        if (!is_finite(object.shape) || !is_finite(drawn.shape) || !is_finite(part.shape)) {
            context_.report(part_fault(layer_, part, "has a number that is not finite"));
            return;
        }
        if (is_out_of_range(part.shape.bounds())) {
            context_.report(part_fault(layer_, part, "is not within a billion pixels"));
            return;
        }
        if (context_.traces()) {
            part.contour = contour_of(part.shape, drawn.shape, part.surface);
            if (&drawn != &object && is_freehand(part.shape)) part.contour.is_freehand = true;
        }
        parts_.push_back(std::move(part));
    }

    /// Outlines that `add_collision_layer` wrote start at their top left corners, come in reading
    /// order, and run anticlockwise round holes. Polygons drawn by hand are solid either way round.
    void find_holes() {
        std::vector<Contour*> holes;
        std::optional<Box> solid;
        Vec2 last{-farthest_pixel, -farthest_pixel};
        const auto key = [](Vec2 point) { return std::pair(point.y, point.x); };
        for (Part& part : parts_) {
            const std::vector<Vec2>& ring = part.contour.points;
            if (!part.source->name.empty() || is_one_way(part.surface)) continue;
            if (part.source->shape.kind != ShapeKind::polygon || ring.size() < 3 ||
                ring.front() != std::ranges::min(ring, {}, key) || key(ring.front()) < key(last))
                return;
            last = ring.front();
            const Box box = bounds_of(ring);
            if (winding_of(ring) > 0) {
                solid = enclosing(solid.value_or(box), box);
            } else if (solid && box.x >= solid->x && box.right() <= solid->right() &&
                       box.bottom() <= solid->bottom()) {
                holes.push_back(&part.contour);
            } else {
                return;
            }
        }
        for (Contour* hole : holes) hole->is_hole = true;
    }

    void weld() {
        const double reach = reach_of_weld(cell_);
        std::vector<Contour*> contours;
        for (Part& part : parts_) {
            // An object need not be meant for the grid, and two on either side must stay apart.
            if (!map_.projection().is_staggered())
                weld_to_cells(part.contour, {.cell = cell_}, reach / 2);
            contours.push_back(&part.contour);
        }
        weld_together(contours, reach, context_);
    }

    bool touches_region(Box box) const {
        const std::optional<Rect>& region = context_.options().region;
        if (!region) return true;
        const Box area =
            Box::at(to_vec2(region->origin()) * cell_, to_vec2(region->size()) * cell_);
        const auto overlaps = [](double start, double end, double low, double high) {
            return start < high && (end > low || start >= low);
        };
        return overlaps(box.x, box.right(), area.x, area.right()) &&
               overlaps(box.y, box.bottom(), area.y, area.bottom());
    }

    void add_pieces(const Part& whole, Point home, std::vector<ObjectPart>& placed) {
        if (whole.contour.points.empty()) return;
        const Vec2 cells = bounds_of(whole.contour.points).size() / cell_;
        if (std::max(cells.x, cells.y) > longest_object || cells.x * cells.y > largest_object) {
            context_.report(
                part_fault(layer_, whole, "spans over 65536 cells a side, or 16384x16384 in all"));
            return;
        }
        for (Contour& piece : cut_into_pieces(whole.contour, cell_)) {
            const Point cell = floor_to_point(bounds_of(piece.points).origin() / cell_);
            for (Vec2& point : piece.points) point = point - to_vec2(cell) * cell_;
            placed.push_back({{.surface = whole.surface,
                               .contour = std::move(piece),
                               .is_piece = true,
                               .source = whole.source},
                              cell,
                              home});
        }
    }

    const Map& map_;
    const Layer& layer_;
    Context& context_;
    Vec2 cell_;
    Affine to_logical_;
    std::vector<Part> parts_;
};

}  // namespace

std::vector<ObjectPart> parts_of_objects(const Map& map, const Layer& layer, Context& context) {
    return ObjectReader(map, layer, context).run();
}

}  // namespace tileloom::collision
