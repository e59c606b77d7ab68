// The edits that the layers "blocked" and "collision" follow.
#include <algorithm>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/tools/fill.hpp>

#include "maps.hpp"

namespace tileloom::c {
namespace {

Status autotile(const Call& call, tileloom_map& map, std::int32_t index, const char* terrain_set,
                const char* color, std::uint64_t seed, bool dual) {
    if (dual && map.owner == tileloom_map::Owner::world) {
        return Error(ErrorCode::invalid_input, "the map of a world cannot gain a layer",
                     "give the recipe's autotile step \"dual: true\"");
    }
    AutotileLayerOptions options = call.options.autotile;
    options.terrain_set = terrain_set;
    if (color) options.color = color;
    options.dual = dual;
    options.seed = seed;
    const Status stopped = map.stop_painting();
    const auto layer = stopped ? tile_layer_at(map, index) : stopped.error();
    if (!layer) return layer.error();
    options.layer_ids = {(*layer)->id()};
    map.dressing.reset();
    const std::uint64_t revision = map.map.revision();
    const auto done = autotile_layers({&map.map, 1}, options);
    if (dual || map.map.revision() != revision) map.describe();
    if (!done) return done.error();
    if (const auto& warning = done->front().warning) call.warn({*warning});
    return {};
}

/// Runs `edit`, which puts `ink` or tiles like it within `reach` cells of `cell`.
Result<Rect> paint(tileloom_map& map, const Layer& painted, Point cell, std::int32_t reach,
                   Tile ink, const std::function<Status()>& edit) {
    if (!map.derived) map.derived = std::make_unique<DerivedLayers>(map.map);
    const TileLayer* blocked = map.derived->blocked();
    const Rect safe = grown({}, INT32_MAX / 2);  // Further out, the area could pass 32 bits.
    const bool follows = blocked != nullptr && blocked != painted.tiles() && safe.contains(cell);
    const Rect area = follows ? grown(Rect::at(cell, {1, 1}), reach) : Rect{};
    // What a cell blocks depends on all its layers, which a world may not have loaded.
    for (Layer* layer : map.layers) {
        if (layer->tiles() == nullptr || !follows) continue;
        if (Status fetched = layer->tiles()->fetch(area); !fetched) return fetched.error();
    }
    map.derived->learn({&ink, 1});
    if (!map.dressing || !safe.contains(cell)) {
        const Status status = map.derived->edit(area, edit);
        return status ? Result<Rect>(Rect{}) : status.error();
    }
    // Rules take the cells that they are told of as painted, so they may hear of no others.
    const Rect around = grown(Rect::at(cell, {1, 1}), reach);
    std::vector<Tile> before(static_cast<std::size_t>(around.size().area()));
    painted.tiles()->read(around, before);
    if (const Status status = map.derived->edit(area, edit); !status) return status.error();
    std::vector<Point> edited;
    auto old = before.begin();
    for (const Point near : CellsIn(around)) {
        if (*old++ != painted.tiles()->tile_at(near) || near == cell) edited.push_back(near);
    }
    Rect changed;
    for (const Point near : edited) {
        const Result<Rect> drawn = map.redress(painted, Rect::at(near, {1, 1}));
        if (!drawn) return drawn;
        changed = enclosing(changed, *drawn);
    }
    return changed;
}

/// Any tile that shows the terrain.
Tile example_of(const TilesetList& tilesets, Terrain terrain) {
    const auto [tileset, index] = terrain.set;
    for (const TerrainTile& tile : tilesets[tileset]->settings().terrain_sets[index].tiles) {
        if (std::ranges::count(tile.pattern, terrain.color) > 0)
            return *Tile::pack(tile.id, tileset);
    }
    return {};
}

/// Digs if `erases` is true.
Status brush(const Call& call, tileloom_map& map, std::int32_t index, Point cell,
             const char* terrain_set, const char* color, bool erases) {
    const auto layer = tile_layer_at(map, index);
    if (!layer) return layer.error();
    TileLayer& tiles = *(*layer)->tiles();
    const auto terrain = color ? find_terrain(tiles.tilesets(), terrain_set, color)
                               : find_terrain(tiles.tilesets(), terrain_set);
    if (!terrain) return terrain.error();
    const std::tuple key{index, terrain->set.tileset, terrain->set.index};
    if (!map.brushes.contains(key)) {
        auto made = TerrainBrush::create(tiles, terrain->set);
        if (!made) return made.error();
        map.brushes.emplace(key, *std::move(made));
    }
    // On a staggered grid, a step may be two rows.
    constexpr std::int32_t reach = 2 * TerrainBrush::reach + 2;
    const Tile ink = erases ? Tile{} : example_of(tiles.tilesets(), *terrain);
    const auto painted = paint(map, **layer, cell, reach, ink, [&]() -> Status {
        const auto report = map.brushes.at(key).paint(cell, erases ? 0 : terrain->color);
        if (!report) return report.error();
        for (const MissingCase& missing : report->missing) {
            call.warn({{.message = "no tile has " + missing.description + ", first needed at " +
                                   to_string(missing.first),
                        .severity = Severity::warning}});
        }
        return {};
    });
    return painted ? Status() : painted.error();
}

}  // namespace

Result<Rect> paint_tile(tileloom_map& map, Layer& layer, Point cell, Tile ink) {
    // A tile on the dual grid covers parts of four cells.
    return paint(map, layer, cell, 1, ink, [&] { return layer.tiles()->set_tile(cell, ink); });
}

}  // namespace tileloom::c

using namespace tileloom;

Status tileloom_map::stop_painting() {
    Status settled = settle();
    if (settled) derived.reset();
    return settled;
}

tileloom_error* tileloom_map_autotile(tileloom_map* map, int32_t layer, const char* terrain_set,
                                      const char* color, uint64_t seed,
                                      const tileloom_options* options) {
    return c::guarded({map, terrain_set}, options, [&](c::Call& call) {
        return c::autotile(call, *map, layer, terrain_set, color, seed, false);
    });
}

tileloom_error* tileloom_map_autotile_dual(tileloom_map* map, int32_t layer,
                                           const char* terrain_set, const char* color,
                                           uint64_t seed, const tileloom_options* options) {
    return c::guarded({map, terrain_set}, options, [&](c::Call& call) {
        return c::autotile(call, *map, layer, terrain_set, color, seed, true);
    });
}

tileloom_error* tileloom_map_paint(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                   const char* terrain_set, const char* color,
                                   const tileloom_options* options) {
    return c::guarded({map, terrain_set}, options, [&](c::Call& call) {
        return c::brush(call, *map, layer, {x, y}, terrain_set, color, false);
    });
}

tileloom_error* tileloom_map_dig(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                 const char* terrain_set, const tileloom_options* options) {
    return c::guarded({map, terrain_set}, options, [&](c::Call& call) {
        return c::brush(call, *map, layer, {x, y}, terrain_set, nullptr, true);
    });
}

tileloom_error* tileloom_map_paint_tile(tileloom_map* map, int32_t layer, int32_t x, int32_t y,
                                        tileloom_tile tile) {
    return c::guarded({map}, [&] {
        const auto found = c::tile_layer_at(*map, layer);
        return found ? c::paint_tile(*map, **found, {x, y}, Tile::from_word(tile)) : found.error();
    });
}

tileloom_error* tileloom_map_fill(tileloom_map* map, const char* rules, uint64_t seed,
                                  const tileloom_rect* reroll, const tileloom_options* options,
                                  uint64_t* filled) {
    return c::guarded({map, rules}, options, [&](c::Call& call) -> Result<void, RecipeError> {
        if (map->owner == tileloom_map::Owner::world)
            return RecipeError({ErrorCode::invalid_input, "the map of a world cannot be filled"});
        const Status stopped = map->stop_painting();
        const auto cells = stopped ? c::optional_rect(reroll) : stopped.error();
        if (!cells) return RecipeError(cells.error());
        // A caller whose reader lacked a file can then cancel before the map changes.
        const auto read = [&](const std::filesystem::path& path, std::size_t most_bytes) {
            auto bytes = call.read(path, most_bytes);
            call.job.report("loading", 0);
            return bytes;
        };
        const FillOptions how{
            {seed, *cells, call.options.locks}, call.options.settings.parameters, read, call.list};
        const auto report = fill_map(map->map, path_from_utf8(rules), how, call.job);
        if (!report) return report.error();
        map->dressing.reset();
        map->describe();
        call.warn(report->warnings);
        if (filled) *filled = report->cells;
        return {};
    });
}
