#include "tiled/footprint.hpp"

#include <limits>

namespace tileloom::dressing::automap {
namespace {

Point floor_within_world(Vec2 place) {
    constexpr std::int32_t farthest = 1 << 28;
    const Point cell = floor_to_point(place);
    return {std::clamp(cell.x, -farthest, farthest), std::clamp(cell.y, -farthest, farthest)};
}

/// Objects that snap to the grid are equally near to several centres. Tiled then takes the first of
/// four cells, counted from an unshifted one, which `Projection::pixel_to_cell` does not.
Point nearest_staggered_cell(Vec2 logical, const Projection& grid) {
    const auto along_stagger = [&](Point cell) {
        return grid.stagger_columns ? cell : Point{cell.y, cell.x};
    };
    const Vec2 box = grid.cell_box({}).size();
    const Point unshifted = along_stagger({grid.stagger_even ? 1 : 0, 0});
    const Point period = along_stagger({2, 1});
    const Vec2 half = grid.stagger_columns ? Vec2{0.5, 0} : Vec2{0, 0.5};
    const Vec2 pitch = grid.cell_to_pixel(period) - grid.cell_to_pixel({});
    const Vec2 start = grid.stagger_even ? box * half * 2 : (box - pitch * 0.5) * half * 2;
    const Point block = floor_within_world((logical - start) / pitch);
    const Point first = unshifted + Point{block.x * period.x, block.y * period.y};

    Point nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const Point step : {Point{0, 0}, Point{1, -1}, Point{1, 0}, Point{2, 0}}) {
        const Point cell = first + along_stagger(step);
        const Vec2 away = grid.cell_to_pixel(cell) - grid.origin + box * 0.5 - logical;
        if (dot(away, away) >= least) continue;
        least = dot(away, away);
        nearest = cell;
    }
    return nearest;
}

/// In cells, of which Tiled has no fractions on a staggered grid.
Vec2 place_in_grid(Vec2 logical, const Projection& grid) {
    return grid.is_staggered() ? to_vec2(nearest_staggered_cell(logical, grid))
                               : logical / to_vec2(grid.logical_cell_size());
}

}  // namespace

Rect footprint_of(const MapObject& object, const Projection& grid) {
    const Vec2 corner = place_in_grid(object.shape.position, grid);
    const Vec2 size = place_in_grid(object.shape.position + object.shape.size, grid) - corner;
    const Point first = floor_within_world(corner);
    const Point end = Point{} - floor_within_world(-(corner + size));
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

}  // namespace tileloom::dressing::automap
