#include "painter.hpp"

#include <algorithm>
#include <cmath>

namespace tileloom::viewer {

Status Painter::begin(TileLayer& layer, const Ink& ink, bool erasing, DerivedLayers& derived) {
    end();
    std::vector<Tile> tiles;
    if (const Terrain* terrain = std::get_if<Terrain>(&ink)) {
        auto made = TerrainBrush::create(layer, terrain->set);
        if (!made) return made.error();
        const std::uint8_t color = erasing ? 0 : terrain->color;
        put_ = [brush = *std::move(made), color](Point cell) mutable {
            const auto painted = brush.paint(cell, color);
            return painted ? Status() : painted.error();
        };
        const auto [tileset, index] = terrain->set;
        for (const TerrainTile& tile :
             layer.tilesets()[tileset]->settings().terrain_sets[index].tiles) {
            if (std::ranges::count(tile.pattern, terrain->color) > 0)
                tiles.push_back(*Tile::pack(tile.id, tileset));
        }
    } else {
        tiles = {std::get<Tile>(ink)};
        put_ = [&layer, tile = erasing ? Tile{} : std::get<Tile>(ink)](Point cell) {
            return layer.set_tile(cell, tile);
        };
    }
    layer_ = &layer;
    derived_ = &derived;
    derived.learn(tiles);
    stroke_ = Stroke{++strokes_};
    return {};
}

Status Painter::drag_to(Point cell) {
    if (!stroke_ || last_ == cell) return {};
    Point at = std::exchange(last_, cell).value_or(cell);
    Status status = at == cell ? paint(cell) : Status();
    // Side to side, so that roads join.
    while (status && at != cell) {
        const Point gap = cell - at;
        at = at + (std::abs(gap.x) > std::abs(gap.y) ? Point{std::clamp(gap.x, -1, 1), 0}
                                                     : Point{0, std::clamp(gap.y, -1, 1)});
        status = paint(at);
    }
    return status;
}

void Painter::end() {
    if (stroke_ && !stroke_->changes.empty()) {
        done_.push_back(*std::move(stroke_));
        undone_.clear();
    }
    stroke_.reset();
    last_.reset();
}

Status Painter::paint(Point cell) {
    // On a staggered grid, a step may be two rows.
    const Rect area = grown(Rect::at(cell, {1, 1}), 2 * TerrainBrush::reach + 2);
    if ((layer_->bounds() && !layer_->bounds()->contains(cell)) || !guard_(area)) return {};
    const auto put = [&] { return record(*layer_, area, [&] { return put_(cell); }); };
    TileLayer* blocked = derived_->blocked();
    if (blocked == nullptr || blocked == layer_) return put();
    return record(*blocked, area, [&] { return derived_->edit(area, put); });
}

Status Painter::record(TileLayer& layer, Rect area, const std::function<Status()>& edit) {
    std::vector<Tile> before(area.size().area());
    layer.read(area, before);
    Status status = edit();
    for (std::int32_t index = 0; index < std::ssize(before); ++index) {
        const Point near = area.origin() + Point{index % area.width, index / area.width};
        if (layer.tile_at(near) != before[index])
            stroke_->changes.push_back({&layer, near, before[index]});
    }
    return status;
}

Status Painter::replay(std::vector<Stroke>& from, std::vector<Stroke>& to) {
    end();
    if (from.empty()) return {};
    Stroke& stroke = from.back();
    if (!std::ranges::all_of(stroke.changes, [&](const Change& change) {
            return guard_(Rect::at(change.cell, {1, 1}));
        }))
        return Error(ErrorCode::invalid_input, "that stroke is not loaded",
                     "move the view back to it");
    std::ranges::reverse(stroke.changes);
    for (Change& change : stroke.changes) {
        const Tile tile = std::exchange(change.other, change.layer->tile_at(change.cell));
        if (Status set = change.layer->set_tile(change.cell, tile); !set) return set;
    }
    to.push_back(std::move(stroke));
    from.pop_back();
    return {};
}

}  // namespace tileloom::viewer
