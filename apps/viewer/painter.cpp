#include "painter.hpp"

#include <algorithm>
#include <cmath>

namespace tileloom::viewer {

Status Painter::begin(Layer& layer, const Ink& ink, bool erasing, DerivedLayers& derived,
                      Follower follow) {
    end();
    std::vector<Tile> tiles;
    if (const std::int32_t* value = std::get_if<std::int32_t>(&ink)) {
        put_ = [&layer, &derived, number = erasing ? 0 : *value](Point cell) {
            return derived.set_value(layer, cell, number);
        };
    } else if (const Terrain* terrain = std::get_if<Terrain>(&ink)) {
        auto made = TerrainBrush::create(*layer.tiles(), terrain->set);
        if (!made) return made.error();
        const std::uint8_t color = erasing ? 0 : terrain->color;
        put_ = [brush = *std::move(made), color](Point cell) mutable {
            const auto painted = brush.paint(cell, color);
            return painted ? Status() : painted.error();
        };
        const auto [tileset, index] = terrain->set;
        for (const TerrainTile& tile :
             layer.tiles()->tilesets()[tileset]->settings().terrain_sets[index].tiles) {
            if (std::ranges::count(tile.pattern, terrain->color) > 0)
                tiles.push_back(*Tile::pack(tile.id, tileset));
        }
    } else {
        tiles = {std::get<Tile>(ink)};
        put_ = [&layer, tile = erasing ? Tile{} : std::get<Tile>(ink)](Point cell) {
            return layer.tiles()->set_tile(cell, tile);
        };
    }
    derived_ = &derived;
    derived.learn(tiles);
    stroke_ = Stroke{++strokes_, &layer, std::move(follow), derived.blocked()};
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
    const Layer& layer = *stroke_->layer;
    const std::optional<Rect> bounds =
        layer.tiles() ? layer.tiles()->bounds() : layer.values()->values.bounds();
    if ((bounds && !bounds->contains(cell)) || !guard_(area)) return {};
    const auto edit = [&] { return put(cell, area); };
    TileLayer* blocked = stroke_->blocked;
    if (blocked == nullptr || blocked == layer.tiles()) return edit();
    const auto edit_and_block = [&] {
        return layer.values() ? edit() : derived_->edit(area, edit);
    };
    return record(*blocked, area, edit_and_block, stroke_->changes_to_blocked);
}

Status Painter::put(Point cell, Rect area) {
    Layer& layer = *stroke_->layer;
    if (TileLayer* tiles = layer.tiles()) {
        const Status status = record(*tiles, area, [&] { return put_(cell); }, stroke_->changes);
        return status ? stroke_->follow(layer, area) : status;
    }
    const std::int32_t before = layer.values()->values[cell];
    Status status = put_(cell);
    if (layer.values()->values[cell] == before) return status;
    stroke_->changes.push_back({cell, static_cast<std::uint32_t>(before)});
    return status ? stroke_->follow(layer, Rect::at(cell, {1, 1})) : status;
}

Status Painter::record(TileLayer& layer, Rect area, const std::function<Status()>& edit,
                       std::vector<Change>& changes) {
    std::vector<Tile> before(area.size().area());
    layer.read(area, before);
    Status status = edit();
    for (std::int32_t index = 0; index < std::ssize(before); ++index) {
        const Point near = area.origin() + Point{index % area.width, index / area.width};
        if (layer.tile_at(near) != before[index]) changes.push_back({near, before[index].word()});
    }
    return status;
}

Status Painter::exchange(TileLayer& layer, Change& change) {
    const std::uint32_t word = std::exchange(change.other, layer.tile_at(change.cell).word());
    return layer.set_tile(change.cell, Tile::from_word(word));
}

Status Painter::replay(std::vector<Stroke>& from, std::vector<Stroke>& to) {
    end();
    if (from.empty()) return {};
    Stroke& stroke = from.back();
    const auto is_loaded = [&](const Change& change) {
        return guard_(Rect::at(change.cell, {1, 1}));
    };
    if (!std::ranges::all_of(stroke.changes, is_loaded) ||
        !std::ranges::all_of(stroke.changes_to_blocked, is_loaded))
        return Error(ErrorCode::invalid_input, "that stroke is not loaded",
                     "move the view back to it");
    std::ranges::reverse(stroke.changes);
    std::ranges::reverse(stroke.changes_to_blocked);
    for (Change& change : stroke.changes) {
        if (ValueLayer* values = stroke.layer->values()) {
            change.other = static_cast<std::uint32_t>(std::exchange(
                values->values[change.cell], static_cast<std::int32_t>(change.other)));
        } else if (Status set = exchange(*stroke.layer->tiles(), change); !set) {
            return set;
        }
        if (Status followed = stroke.follow(*stroke.layer, Rect::at(change.cell, {1, 1}));
            !followed)
            return followed;
    }
    for (Change& change : stroke.changes_to_blocked) {
        if (Status set = exchange(*stroke.blocked, change); !set) return set;
    }
    to.push_back(std::move(stroke));
    from.pop_back();
    return {};
}

}  // namespace tileloom::viewer
