#include <algorithm>
#include <iterator>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/wfc/analysis.hpp>
#include <tileloom/wfc/endless.hpp>

#include "steps/step.hpp"
#include "steps/wfc/blocks.hpp"
#include "steps/wfc/stage.hpp"
#include "steps/wfc/tiles.hpp"

namespace tileloom::recipe {
namespace {

void add_tile_that_fits_all(wfc::RuleSetSettings& settings) {
    constexpr wfc::Face any = UINT32_MAX;
    settings.tiles.push_back({"(left alone)", 0, {{any, any, any, any}}});
    for (const wfc::RuleSetSettings::Tile& tile : settings.tiles) {
        for (const Side side : all_sides) {
            if (!tile.needs_neighbour[side])
                settings.fits.push_back({(*tile.faces)[side], side, any});
        }
    }
}

void read_wfc_tags(const Step& step, WfcTiles& tiles) {
    const Value tags = step["tags"];
    const auto mark = [&](const Value& name, const WfcTileList& list) {
        const Ink ink{.tags = {{{}, name.tag()}}};
        for (const wfc::TileIndex tile : list)
            underlay(step, tiles.stamps[tile], ink, all_cells(tiles.stamps[tile].size));
    };
    if (!tags.present()) return;
    if (tags.node().kind == DocumentNode::Kind::table) {
        for (const auto& [name, list] : tags.entries()) mark(name, tiles.listed(list));
    } else {
        for (const Value& name : tags.items()) mark(name, tiles.named(name));
    }
}

void read_wfc_steering(const Step& step, const WfcTiles& tiles, SteeredWfc& settings) {
    settings.factors = tiles.factors;
    for (const auto& [name, condition] : step["only"].entries())
        settings.factors.push_back({tiles.named(name), rules::indicator(condition.condition())});
    for (const auto& [name, factor] : step["weights"].entries())
        settings.factors.push_back({tiles.named(name), factor.filter()});
    for (const auto& [name, condition] : step["pins"].entries())
        settings.pins.push_back({tiles.named(name), condition.condition()});
}

void read_wfc_edges(const Step& step, const WfcTiles& tiles, SteeredWfc& settings) {
    const Value border = step["border"];
    const bool by_side = border.present() && border.node().kind == DocumentNode::Kind::table;
    const WfcTileList everywhere = by_side ? WfcTileList{} : tiles.listed(border);
    const WfcTileList outside = tiles.listed(step["outside"]);
    for (const Side side : all_sides) {
        if (border.present() && !by_side) settings.borders[side] = everywhere;
        if (by_side && border.has(name_of(side)))
            settings.borders[side] = tiles.listed(border[name_of(side)]);
        if (!outside.empty())
            settings.beside_outside[side] =
                wfc::tiles_beside(settings.rules, outside, opposite(side));
    }
    if (!tiles.patterns || tiles.patterns->ground.empty()) return;
    if (settings.borders[Side::down]) border.fail("the ground is the bottom border already");
    settings.borders[Side::down] = tiles.patterns->ground;
    settings.only_at_bottom = tiles.patterns->only_ground;
    settings.ends_at_ground = !step["patterns"]["periodic"].flag();
}

void read_wfc_wrap(const Step& step, SteeredWfc& settings, bool has_patches) {
    const std::optional<bool> of_map = has_patches ? std::nullopt : step.scope.wrap;
    settings.wrap = of_map.value_or(step["wrap"].flag());
    step.scope.notes.wraps = settings.wrap && !has_patches;
    if (settings.wrap && (settings.where || step.has("outside")))
        step["wrap"].fail("a map that wraps has no outside", "leave out 'where' and 'outside'");
    const Size block{settings.scale, settings.scale};
    const Point far_corner{step.scope.size.width, step.scope.size.height};
    if (of_map == true && (settings.offset != Point{} || wrapped(far_corner, block) != Point{})) {
        step["scale"].fail("to wrap, blocks of " + to_string(block) + " must fill the map exactly",
                           "choose a size that is a multiple of that, and no 'offset'");
    }
}

/// A side that nothing fits is usually a mistyped edge, which the solver would silently avoid.
void warn_of_unmatched_sides(const Step& step, const WfcTiles& tiles, const wfc::RuleSet& rules) {
    for (const auto& entry : step["wfc"].entries()) {
        for (const wfc::TileIndex tile : tiles.named(entry.first)) {
            const auto side = std::ranges::find_if(
                all_sides, [&](Side one) { return rules.neighbours(tile, one).empty(); });
            if (side == all_sides.end() || rules.weight(tile) == 0) continue;
            entry.first.warn("nothing fits " + std::string(relation(*side)) + " tile " +
                                 in_quotes(rules.name(tile)),
                             "check its edges or its neighbours; it can only stand at the border");
            break;
        }
    }
}

std::optional<WfcPatches> read_wfc_patches(const Step& step, std::int32_t scale) {
    if (!step.has("at")) {
        for (const char* key : {"size", "drop"}) {
            if (step.has(key))
                step[key].fail("there are no markers to solve patches at", "name them under 'at'");
        }
        return {};
    }
    WfcPatches patches{step["at"].markers(), step["size"].size(), step["drop"].flag()};
    if (!step.has("size"))
        step["at"].fail("patches need a 'size'", "count it in tiles, as in \"size: 8x8\"");
    if (step.has("offset")) step["offset"].fail("a patch is centred on its marker");
    if (std::max(patches.size.width, patches.size.height) > rules::Stamp::max_side / scale) {
        step["size"].fail("a patch has at most " + std::to_string(rules::Stamp::max_side) +
                          " cells a side");
    }
    return patches;
}

void check_wfc_is_endless(const Step& step, const wfc::RuleSet& rule_set) {
    if (step.has("border")) {
        step["border"].fail(in_quotes(step.name) + " has a border, which needs a finite map",
                            "use 'where' and 'outside', or solve patches with 'at' and 'size'");
    }
    constexpr std::array<std::string_view, 3> goals{"count", "connected", "path"};
    step.refuse(goals, "needs a finite map", "solve patches with 'at' and 'size'");
    if (step.scope.notes.wraps) step["wrap"].fail("wrapping needs a finite map", "leave it out");
    if (step.has("patterns") && step["patterns"]["ground"].flag())
        step["patterns"]["ground"].fail("a ground needs a finite map", "leave it out");
    if (step.scope.skipping || step.scope.failed() || wfc::EndlessSolver::create(rule_set, {}))
        return;
    step.scope.fail(step.where,
                    in_quotes(step.name) +
                        " needs a finite map, since its tiles have no uniform "
                        "or periodic background",
                    "add a plain tile that fits itself on all four sides, or solve patches with "
                    "'at' and 'size'");
}

/// Reads the step's tiles, with their props, patterns and tags. Empty after a fault.
WfcTiles gather_wfc_tiles(const Step& step, std::int32_t scale) {
    const bool is_written = step["wfc"].node().kind == DocumentNode::Kind::table;
    if (is_written && step.has("subset")) step["subset"].fail("only a rule file has subsets");
    if (!is_written && step.has("legend")) step["legend"].fail("a rule file has no drawings");

    WfcTiles tiles = is_written ? read_wfc_tiles(step, scale) : load_wfc_tiles(step, scale);
    if (tiles.stamps.empty()) {
        if (!step.scope.failed()) step["wfc"].fail("there are no tiles to fit together");
        return {};
    }
    if (step.has("patterns")) {
        read_wfc_tags(step, tiles);
        use_wfc_patterns(step, tiles);
        return tiles.patterns ? std::move(tiles) : WfcTiles{};
    }
    add_wfc_props(step, tiles);
    read_wfc_tags(step, tiles);
    if (const auto rules = wfc::RuleSet::create(tiles.settings); rules && !step.scope.failed()) {
        if (is_written && !step["quiet"].flag()) warn_of_unmatched_sides(step, tiles, *rules);
        tiles.places.resize(tiles.stamps.size(), step.where);
        step.scope.solver_steps.push_back({*rules, tiles.stamps, tiles.places});
    }
    return tiles;
}

void compile_wfc(const Step& step) {
    std::optional<rules::Matcher> where;
    if (step.has("where")) where = step["where"].condition();
    const std::int32_t scale = step["scale"].whole();
    std::optional<WfcPatches> patches = read_wfc_patches(step, scale);
    WfcTiles tiles = gather_wfc_tiles(step, scale);
    if (tiles.stamps.empty()) return;
    std::optional<SteeredWfc::Sketch> sketch = sketch_for(step, tiles);
    if (where || sketch) add_tile_that_fits_all(tiles.settings);
    const auto rule_set = wfc::RuleSet::create(tiles.settings);
    if (!rule_set) {
        step.scope.fail(step.where, rule_set.error());
        return;
    }
    SteeredWfc settings{.rules = *rule_set, .scale = scale, .where = std::move(where)};
    settings.offset = wrapped(step["offset"].point(), {scale, scale});
    settings.effort = step["effort"].whole();
    read_wfc_steering(step, tiles, settings);
    read_wfc_edges(step, tiles, settings);
    read_wfc_goals(step, tiles, settings);
    settings.sketch = std::move(sketch);
    read_wfc_wrap(step, settings, patches.has_value());
    settings.stamps = std::move(tiles.stamps);
    note_wfc_promises(step, settings);
    if (patches) {
        step.add(solve_patches(step.name, std::move(settings), *std::move(patches)));
    } else if (step.scope.endless) {
        check_wfc_is_endless(step, settings.rules);
        step.add(solve_endlessly(step.name, std::move(settings)));
    } else {
        step.add(solve_steered(step.name, std::move(settings)));
    }
}

Type wfc_tile_type() {
    const Type names = list_of(Is::text);
    std::vector<Key> keys{
        {"weight", Is::filter,
         "How often it is picked, shared between its turns. At 0 it stands only where pinned.",
         "1"},
        {"where", Is::condition, "Where it may stand."},
        {"drawing", drawing_type(),
         "Its block as rows of letters from the step's `legend`. Without `edges`, it fits the "
         "tiles whose touching letters are the same."},
        {"file", Is::path, "Its block as a map, read as `stamp` reads one."},
        level_key(),
        {"edges", names,
         "Labels for up, right, down and left, or one for all. Equal labels fit. Several words "
         "are read clockwise, so `grass water` fits `water grass`."},
        {"neighbours",
         record_of({{"up", names, "The tiles that may stand above it."},
                    {"right", names, "Those to its right."},
                    {"down", names, "Those below it."},
                    {"left", names, "Those to its left."}}),
         "Tiles that fit it whatever their edges. A pair need only be listed once, and holds "
         "for their turns too."},
        {"exits", list_of(choice_of({"up", "right", "down", "left"})),
         "For `connected` and `path`: the only sides by which it can be entered and left."},
        {"turn", Is::flag, "Adds its quarter turns clockwise, as `NAME 1` to `NAME 3`.", "false"},
        {"mirror", Is::flag, "Adds its mirror image as `NAME 4`, and that one's turns.", "false"},
        {"upright", Is::flag, "Its pictures and markers keep facing as they were drawn.", "false"}};
    std::ranges::copy(ink_keys(), std::back_inserter(keys));
    return record_of(std::move(keys));
}

}  // namespace

std::vector<StepKind> wfc_steps() {
    const Type names = list_of(Is::text);
    const Type sides = record_of({{"up", names, "Those of the top row."},
                                  {"right", names, "Those of the last column."},
                                  {"down", names, "Those of the bottom row."},
                                  {"left", names, "Those of the first column."}});
    std::vector<Key> keys{
        {"wfc", either_of({Is::path, table_of(Is::text, wfc_tile_type())}),
         "Fills the map with tiles that all fit their neighbours, by wave function collapse. They "
         "come from a BlazinWFC or mxgmn rule file, or are listed here by name. In the other "
         "keys, a name stands for all of a tile's turns, or for all tiles of that type.",
         required},
        {"subset", Is::text, "A subset of an mxgmn file."},
        {"layer", list_of(Is::layer),
         "Where a file's layers go, from the bottom up. A listed tile with no `tiles`, `drawing` "
         "or `file` shows the tileset's tile of its own name there."},
        {"scale", whole_from(1, 64),
         "Each tile covers a block of this many cells a side. Blocks "
         "that the map's edge cuts are left alone.",
         "1"},
        {"offset", Is::point, "The top left cell of one block. Without it, [0, 0]."},
        {"at", Is::markers,
         "Solves a patch centred on each of these markers, in place of the whole map. A patch is "
         "left out if it has no solution or lies partly off the map, and of two that touch, one "
         "is."},
        {"size", Is::size, "Of each patch, in blocks."},
        {"drop", Is::flag, "Removes the markers of `at` that got no patch.", "false"},
        legend_key(),
        {"where", Is::condition, "Only blocks that match in every cell are filled."},
        {"outside", names,
         "The tile that the other blocks, and all beyond the map or patch, count as. Without it, "
         "anything may stand beside them."},
        {"border", either_of({sides, names}),
         "The tiles allowed along the edges of the map, or of each patch."},
        {"only", table_of(Is::text, Is::condition),
         "Where each of these tiles may stand, judged in the middle of its block."},
        {"weights", table_of(Is::text, Is::filter),
         "Multiplies the weights of these tiles, place by place. Values are rounded to about 3%, "
         "and more coarsely when very many combinations occur."},
        {"pins", table_of(Is::text, Is::condition),
         "Each of these tiles must stand on every block that has a matching cell, even if its "
         "weight is 0."},
        {"tags", either_of({table_of(Is::new_tag, names), list_of(Is::new_tag)}),
         "Tags to set, each under the tiles listed for it, or else under those of its own name."},
        {"effort", whole_from(1, wfc::max_effort), "Multiplies the work spent on dead ends.", "1"},
        {"wrap", Is::flag, "Opposite edges fit each other too.", "false"},
        wfc_props_key(),
        wfc_patterns_key()};
    std::ranges::copy(wfc_goal_keys(), std::back_inserter(keys));
    return {{
        std::move(keys),
        R"(- wfc:
    wall: {drawing: ["###", "###", "###"], weight: 2 + 6 * noise(20)}
    hall: {drawing: ["#.#", "#.#", "#.#"], turn: true}
    bend: {drawing: ["#.#", "#..", "###"], turn: true}
    fork: {drawing: ["#.#", "...", "###"], turn: true, weight: 0.3}
  scale: 3
  legend: {"#": {untag: floor}, ".": floor}
  outside: wall)",
        compile_wfc,
        {.prints_pieces = true, .solves = true, .joins_tiles = true},
    }};
}

}  // namespace tileloom::recipe
