#include <algorithm>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/matchers.hpp>

#include "steps/step.hpp"
#include "steps/terrain_tiles.hpp"

namespace tileloom::recipe {
namespace {

void compile_paint(const Step& step) {
    const rules::Labels layer = step["paint"].layer();
    std::vector<rules::WeightedLabel> tiles = step["tile"].tiles();
    rules::Matcher where = step["where"].condition();
    if (!step["overwrite"].flag()) where = where && labelled(layer, {0});
    step.add(rules::paint_labels(step.name, layer, std::move(tiles), where));
}

/// A colour of any set, or a set's name for its first colour, or "SET/COLOUR".
std::optional<Terrain> find_named_terrain(const TilesetList& tilesets, const Value& wanted) {
    std::vector<std::string_view> names;
    const std::string name = wanted.text();
    for (TerrainSetId id; id.tileset < tilesets.size(); ++id.tileset) {
        const std::vector<TerrainSet>& sets = tilesets[id.tileset]->settings().terrain_sets;
        for (id.index = 0; id.index < sets.size(); ++id.index) {
            std::uint8_t color = 0;
            for (const TerrainColor& entry : sets[id.index].colors) {
                ++color;
                if (name == entry.name || name == sets[id.index].name + '/' + entry.name)
                    return Terrain{id, color};
                names.push_back(entry.name);
            }
        }
    }
    if (const auto by_set = find_terrain(tilesets, name)) return *by_set;
    wanted.fail(
        "there is no terrain " + in_quotes(name),
        names.empty() ? "no tileset has a terrain set; make one in Tiled" : suggest(name, names));
    return {};
}

Result<WangSet> wang_set_of(const TilesetList& tilesets, Terrain terrain,
                            std::optional<std::uint8_t> background) {
    auto map = Map::create({{1, 1}, {.cell_size = {1, 1}}});
    for (const auto& tileset : tilesets) static_cast<void>(map->add_tileset(tileset));
    return make_wang_set(*(*map->add_tile_layer({}))->tiles(), terrain,
                         {.background = background, .use_nearest = true});
}

void compile_autotile(const Step& step) {
    Palette& palette = step.scope.palette;
    const rules::Labels layer = step["autotile"].layer();
    const rules::Matcher where = step["where"].condition();
    const rules::Matcher joins = step["joins"].condition();
    const auto terrain = find_named_terrain(palette.tilesets(), step["terrain"]);
    if (!terrain) return;
    std::optional<std::uint8_t> background;
    if (step.has("on")) {
        const TerrainSet& set =
            palette.tilesets()[terrain->set.tileset]->settings().terrain_sets[terrain->set.index];
        const auto color = find_terrain(palette.tilesets(), set.name, step["on"].text());
        if (color) background = color->color;
        if (!color) step["on"].fail(color.error().message, color.error().hint);
    }
    const auto set = wang_set_of(palette.tilesets(), *terrain, background);
    if (!set) {
        step.scope.fail(step["terrain"].node().where(), set.error());
        return;
    }
    std::vector<std::uint8_t> missing = set->missing_masks();
    // Tiled keeps no tile that shows nothing of a terrain, so hardly any set has this one.
    std::erase(missing, 0);
    if (!missing.empty() && !where.node().constant()) {
        step["terrain"].warn(
            "no tile has " + set->describe(missing[0]) +
                (missing.size() > 1
                     ? ", nor " + std::to_string(missing.size() - 1) + " more of the cases"
                     : ""),
            "the most similar tile is used instead");
    }
    step.add(TerrainTiles(*set, palette).draw(step.name, layer, where, joins));
}

}  // namespace

std::vector<StepKind> tile_steps() {
    return {
        {{{"paint", Is::layer, "Puts tiles in a layer.", required},
          {"tile", tile_choice(),
           "What to put there; `none` empties the cell. A weight may differ from cell to cell, and "
           "at 0 or less its tile is skipped.",
           required},
          {"where", Is::condition, "The cells that it applies to.", "true"},
          {"overwrite", Is::flag, "Whether it replaces the layer's earlier tiles.", "true"}},
         "- paint: things\n  tile: {oak: 3, pine: 4 * height}\n  where: land and chance(0.2)",
         compile_paint},
        {{{"autotile", Is::layer,
           "Draws a terrain in a layer, with the tiles that fit their neighbours. A corner set "
           "fills the cells whole, and puts its transitions around them.",
           required},
          {"terrain", Is::text, "A colour of a tileset's terrain set, or SET/COLOUR.", required},
          {"where", Is::condition, "The cells of the terrain.", required},
          {"joins", Is::condition,
           "Cells that are not drawn, but that the terrain runs into without an edge.", "false"},
          {"on", Is::text, "In a set of several colours, the one that it borders on."}},
         "- autotile: ground\n  terrain: grass\n  where: land",
         compile_autotile},
    };
}

}  // namespace tileloom::recipe
