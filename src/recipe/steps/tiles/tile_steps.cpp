#include <algorithm>
#include <map>

#include <tileloom/autotile/terrain.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/matchers.hpp>

#include "steps/step.hpp"
#include "steps/tiles/terrain_tiles.hpp"

namespace tileloom::recipe {
namespace {

void compile_paint(const Step& step) {
    const rules::Labels layer = step["paint"].layer();
    std::vector<rules::WeightedLabel> tiles = step["tile"].tiles();
    rules::Matcher where = step["where"].condition();
    for (const rules::WeightedLabel& tile : tiles) step.scope.painted_labels.insert(tile.label);
    if (!step["overwrite"].flag()) where = where && labelled(layer, {0});
    step.add(rules::paint_labels(step.name, layer, std::move(tiles), where));
}

/// Finds a terrain by a colour's name, by "SET/COLOUR", or by a set's name for its first colour.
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

/// A map with the recipe's tilesets and grid, since terrain sets read both from a layer.
Map map_of_palette(const Scope& scope) {
    auto map = Map::create({{1, 1}, {scope.grid.value_or(GridKind::orthogonal), {2, 2}}});
    for (const auto& tileset : scope.palette.tilesets())
        static_cast<void>(map->add_tileset(tileset));
    static_cast<void>(map->add_tile_layer({}));
    return *std::move(map);
}

std::optional<std::uint8_t> read_background(const Step& step, const TerrainSet& set) {
    if (!step.has("on")) return {};
    const auto color = find_terrain(step.scope.palette.tilesets(), set.name, step["on"].text());
    if (color) return color->color;
    step["on"].fail(color.error().message, color.error().hint);
    return {};
}

/// The colour for cells that show nothing of the set. Prefers one that the recipe has drawn.
std::uint8_t default_background(const detail::TerrainSheet& sheet, std::uint8_t terrain,
                                const std::vector<std::uint8_t>& earlier) {
    const std::uint8_t usual = sheet.usual_background(terrain);
    if (usual == 0) return usual;
    const auto linked = std::ranges::find_if(earlier, [&](std::uint8_t color) {
        return color != 0 && sheet.has_transition(terrain, color);
    });
    return linked == earlier.end() ? usual : *linked;
}

/// Whether an earlier step has used a tile that shows only `color`, as plain ground.
bool is_plain_ground(const TerrainStep& drawing, std::uint8_t color) {
    if (drawing.notes().drawn[color]) return true;
    const Scope& scope = drawing.step.scope;
    const LabelPatterns patterns = patterns_of_labels(scope.palette, drawing.sheet);
    return color != 0 && std::ranges::any_of(scope.painted_labels, [&](std::uint16_t label) {
               return patterns[label] == drawing.sheet.solid(color);
           });
}

void warn_of_missing_cases(const Step& step, const WangSet& set) {
    std::vector<std::uint8_t> missing = set.missing_masks();
    // Tiled keeps no tile that shows nothing of a terrain, so hardly any set has this one.
    std::erase(missing, 0);
    if (missing.empty()) return;
    step["terrain"].warn("no tile has " + set.describe(missing[0]) +
                             (missing.size() > 1 ? ", nor " + std::to_string(missing.size() - 1) +
                                                       " more of the cases"
                                                 : ""),
                         "the most similar tile is used instead");
}

void note_colors(const TerrainStep& drawing) {
    TerrainNotes& notes = drawing.notes();
    const auto name = [&](std::uint8_t color) {
        if (std::ranges::count(notes.named, color) == 0) notes.named.push_back(color);
    };
    if (drawing.keeps_to_background) name(drawing.background);
    name(drawing.terrain.color);
    notes.drawn.set(drawing.terrain.color);
    if (!drawing.where.node().constant()) notes.unnamed.set(drawing.background);
}

void compile_autotile(const Step& step) {
    Scope& scope = step.scope;
    const bool is_dual = step["dual"].flag();
    const std::string layer_name = step["autotile"].text();
    const rules::Labels layer = scope.layer(layer_name, step["autotile"].node().where(), is_dual);
    const rules::Matcher where = step["where"].condition();
    const rules::Matcher joins = step["joins"].condition();
    const auto terrain = find_named_terrain(scope.palette.tilesets(), step["terrain"]);
    if (!terrain) return;
    const Map map = map_of_palette(scope);
    const TileLayer& tiles = *map.layers().front().tiles();
    TerrainStep drawing{step,  layer,    where,
                        joins, *terrain, *detail::TerrainSheet::create(tiles, terrain->set, {})};
    const detail::TerrainSheet& sheet = drawing.sheet;

    const std::optional<std::uint8_t> on = read_background(step, sheet.set());
    const std::vector<std::uint8_t> earlier = colors_so_far(drawing);
    drawing.background = on ? *on : default_background(sheet, terrain->color, earlier);
    drawing.keeps_to_background = on.has_value();
    drawing.neighbours = drawing.notes().unnamed;
    for (const std::uint8_t color : earlier) drawing.neighbours.set(color);
    const auto set_on = [&](std::uint8_t color) {
        return detail::wang_set_on(tiles, sheet, *terrain, {.background = on, .use_nearest = true},
                                   color, is_plain_ground(drawing, color));
    };
    const auto set = set_on(drawing.background);
    if (!set) {
        scope.fail(step["terrain"].node().where(), set.error());
        return;
    }
    if (!where.node().constant()) warn_of_missing_cases(step, *set);

    if (sheet.kind() == WangKind::corner) {
        draw_corners(drawing, *set, is_dual ? &scope.layer_looks[layer_name] : nullptr);
    } else if (is_dual) {
        const Error error = sheet.check_dual().error();
        step["dual"].fail(error.message, error.hint);
    } else {
        std::map<std::uint8_t, WangSet> others;
        for (const std::uint8_t color : earlier) {
            if (!on && drawing.background != 0 && color != drawing.background &&
                sheet.has_transition(terrain->color, color))
                others.emplace(color, *set_on(color));
        }
        draw_blobs(drawing, *set, others);
    }
    note_colors(drawing);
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
         compile_paint,
         {.paints = true}},
        {{{"autotile", Is::layer,
           "Draws a terrain in a layer, with the tiles that fit their neighbours. A corner set "
           "puts its transitions around the cells, or on them where a gap is too thin to hold any.",
           required},
          {"terrain", Is::text, "A colour of a tileset's terrain set, or SET/COLOUR.", required},
          {"where", Is::condition, "The cells of the terrain.", required},
          {"joins", Is::condition,
           "Cells that are not drawn, but that the terrain runs into without an edge.", "false"},
          {"on", Is::text,
           "In a set of several colours, the one that it borders on. By default, whichever is "
           "already there."},
          {"dual", Is::flag,
           "Draws a corner set on the dual grid, so that its outline is just that of the cells. "
           "The whole layer moves up and left by half a cell.",
           "false"}},
         "- autotile: ground\n  terrain: grass\n  where: land",
         compile_autotile,
         {.autotiles = true, .joins_tiles = true}},
    };
}

}  // namespace tileloom::recipe
