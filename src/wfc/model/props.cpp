#include <tileloom/wfc/rule_set.hpp>

#include <algorithm>

#include <tileloom/core/cells_in.hpp>

namespace tileloom::wfc {
namespace {

std::array<Face, 4> faces_of(const RuleSetSettings& settings, std::size_t tile) {
    const auto own = static_cast<Face>(tile);
    return settings.tiles[tile].faces.value_or(std::array{own, own, own, own});
}

Face first_unused_face(const RuleSetSettings& settings) {
    Face last = 0;
    for (std::size_t tile = 0; tile < settings.tiles.size(); ++tile)
        last = std::max(last, std::ranges::max(faces_of(settings, tile)));
    for (const RuleSetSettings::Fit& fit : settings.fits)
        last = std::max({last, fit.face, fit.neighbour});
    return last + 1;
}

}  // namespace

Result<TileIndex> add_prop(RuleSetSettings& settings, const Grid<TileIndex>& parts, double weight) {
    const std::size_t first = settings.tiles.size();
    if (parts.empty() || std::ranges::max(parts.cells()) >= first)
        return Error(ErrorCode::invalid_input, "a prop must be made of tiles of its rule set");
    if (first + parts.cells().size() > max_tiles) {
        return Error(ErrorCode::invalid_input, "with this prop, there would be more than " +
                                                   std::to_string(max_tiles) + " tiles");
    }
    // Each part gets a unique face, which it shows to the prop's other parts.
    const Face first_face = first_unused_face(settings);
    const auto face_at = [&](Point cell) {
        return first_face + static_cast<Face>(cell.y * parts.size().width + cell.x);
    };
    for (const Point cell : CellsIn(parts.size())) {
        RuleSetSettings::Tile part = settings.tiles[parts[cell]];
        part.weight = weight;
        part.faces = faces_of(settings, parts[cell]);
        for (const Side side : all_sides) {
            if (!parts.bounds().contains(cell + step(side))) continue;
            part.needs_neighbour[side] = true;
            (*part.faces)[side] = face_at(cell);
            settings.fits.push_back({face_at(cell), side, face_at(cell + step(side))});
        }
        settings.tiles.push_back(std::move(part));
    }
    return static_cast<TileIndex>(first);
}

}  // namespace tileloom::wfc
