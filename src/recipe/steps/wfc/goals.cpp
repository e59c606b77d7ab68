#include <algorithm>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/regions.hpp>

#include "steps/wfc/stage.hpp"

namespace tileloom::recipe {
namespace {

/// For each `Side` of a tile, a bit for each cell along the side that can be walked on.
using Openings = std::array<std::uint64_t, 4>;

/// Returns nothing if the tagged cells are not connected, since a walk could then enter the tile
/// and not get across.
std::optional<Openings> openings_of(const rules::Stamp& stamp, rules::Tag tag) {
    rules::Mask open(Rect::at({}, stamp.size));
    for (const rules::Stamp::TagCell& entry : stamp.tags) {
        if (entry.tag == tag) open[entry.cell] = entry.value ? 1 : 0;
    }
    Openings openings{};
    for (const Point cell : CellsIn(stamp.size)) {
        for (const Side side : all_sides) {
            const Point next = cell + step(side);
            if (open[cell] == 0 || open.area().contains(next)) continue;
            // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): `cell` is in the stamp
            openings[side] |= std::uint64_t{1} << (next.x == cell.x ? cell.x : cell.y);
        }
    }
    const bool is_shut = openings == Openings{} && std::ranges::any_of(stamp.tags, [&](auto entry) {
                             return entry.tag == tag && entry.value;
                         });
    if (is_shut || (stamp.size.area() > 1 && rules::count_regions(open) > 1)) return {};
    return openings;
}

void check_openings_meet(const Value& tag, const wfc::RuleSet& rules,
                         const std::vector<Openings>& openings) {
    for (std::size_t index = 0; index < openings.size(); ++index) {
        const auto tile = static_cast<wfc::TileIndex>(index);
        for (const Side side : {Side::right, Side::down}) {
            for (const wfc::TileIndex other : rules.neighbours(tile, side)) {
                if (other >= openings.size()) continue;
                const std::uint64_t ours = openings[tile][side];
                const std::uint64_t theirs = openings[other][opposite(side)];
                if (ours == 0 || theirs == 0 || (ours & theirs) != 0) continue;
                tag.fail("tile " + in_quotes(rules.name(other)) + " fits " +
                             std::string(relation(side)) + " " + in_quotes(rules.name(tile)) +
                             ", but their cells of " + in_quotes(tag.text()) + " do not touch",
                         "line them up, or keep the two apart by their edges");
                return;
            }
        }
    }
}

wfc::Constraints::Walk walk_on(const Value& tag, const WfcTiles& tiles,
                               const SteeredWfc& settings) {
    wfc::Constraints::Walk walk{tag.text(), std::vector<wfc::Exits>(settings.rules.tile_count())};
    const rules::Tag wanted = tag.tag();
    std::vector<Openings> openings(tiles.stamps.size());
    for (std::size_t tile = 0; tile < openings.size(); ++tile) {
        const auto found = openings_of(tiles.stamps[tile], wanted);
        if (!found) {
            tag.fail("in tile " + in_quotes(tiles.settings.tiles[tile].name) + ", the cells of " +
                         in_quotes(walk.name) + " are not one piece that reaches a side",
                     "join them, or connect the level with a later 'join' step");
            return walk;
        }
        for (const Side side : all_sides) {
            if ((tiles.exits[tile] & wfc::exit_to(side)) == 0 || (*found)[side] == 0) continue;
            openings[tile][side] = (*found)[side];
            walk.exits[tile] |= wfc::exit_to(side);
        }
    }
    if (std::ranges::max(walk.exits) == 0) {
        tag.fail("no tile of this step sets the tag " + in_quotes(walk.name),
                 "list the tiles that can be walked on under 'tags'");
    }
    if (settings.scale > 1) check_openings_meet(tag, settings.rules, openings);
    return walk;
}

wfc::Constraints::Count read_wfc_count(const Value& name, const Value& range,
                                       const WfcTiles& tiles) {
    wfc::Constraints::Count count{name.text(), tiles.named(name)};
    if (const auto prop = tiles.prop_corners.find(count.name); prop != tiles.prop_corners.end())
        count.tiles = {prop->second};
    if (range.node().kind != DocumentNode::Kind::table) {
        count.least = count.most = range.whole();
        return count;
    }
    count.least = range["least"].whole();
    if (range.has("most")) count.most = range["most"].whole();
    if (count.least > count.most) range["least"].fail("the least is above the most");
    return count;
}

/// The topmost layer that any of the tiles draws on. Lower layers hold only their ground.
std::optional<rules::Labels> top_layer_of(const Scope& scope, const SteeredWfc& settings,
                                          const WfcTileList& tiles) {
    std::set<std::uint32_t> drawn;
    for (const wfc::TileIndex tile : tiles) {
        for (const auto& entry : settings.stamps[tile].labels) drawn.insert(entry.layer.index);
    }
    std::optional<rules::Labels> top;
    for (const auto& layer : scope.layers) {
        if (drawn.contains(layer.second.index)) top = layer.second;
    }
    return top;
}

void note_count(const Step& step, const wfc::Constraints::Count& count, SteeredWfc& settings) {
    const bool in_patches = step.has("at");
    if (count.least == 0 || (in_patches && count.least != count.most)) return;
    CountPromise promise{count.name, step.scope.scratch_tag()};
    if (!in_patches) promise.least = count.least;
    promise.scale = settings.scale;
    std::set<rules::Part> tags;
    for (const wfc::TileIndex tile : count.tiles) {
        rules::Stamp& stamp = settings.stamps[tile];
        for (const rules::Marker& marker : stamp.markers) promise.markers.insert(marker.type);
        for (const rules::Stamp::TagCell& entry : stamp.tags) tags.insert(entry.tag);
        stamp.tags.push_back({{}, promise.corners});
    }
    promise.tags.assign(tags.begin(), tags.end());
    if (promise.markers.empty()) promise.layer = top_layer_of(step.scope, settings, count.tiles);
    step.scope.notes.promises.emplace_back(std::move(promise));
}

}  // namespace

std::vector<Key> wfc_goal_keys() {
    const Type number = whole_from(0, INT32_MAX);
    return {
        {"count",
         table_of(Is::text, either_of({number, record_of({{"least", number, "The fewest.", "0"},
                                                          {"most", number, "The most."}})})),
         "How many of each of these tiles or props there are: exactly, or within a range."},
        {"connected", list_of(Is::tag),
         "All tiles of this step that set such a tag can be reached from each other."},
        {"path",
         list_of(record_of(
             {{"on", Is::tag, "The tag that the tiles along it set.", "walkable"},
              {"through", list_of(Is::point), "Cells that it joins, such as [[0, 5], [31, 5]]."},
              {"at", Is::condition, "It also joins every block that has a matching cell."}})),
         "Ways that must exist."}};
}

void read_wfc_goals(const Step& step, const WfcTiles& tiles, SteeredWfc& settings) {
    for (const auto& [name, range] : step["count"].entries())
        settings.counts.push_back(read_wfc_count(name, range, tiles));
    for (const Value& tag : step["connected"].items()) {
        settings.ways.push_back({walk_on(tag, tiles, settings)});
        settings.ways.back().walk.connected = true;
    }
    for (const Value& path : step["path"].items()) {
        SteeredWfc::Way way{walk_on(path["on"], tiles, settings)};
        for (const Value& cell : path["through"].items()) way.cells.push_back(cell.point());
        if (path.has("at")) way.at = path["at"].condition();
        if (!way.at && way.cells.size() < 2)
            path.fail("a path needs two cells under 'through', or a condition under 'at'");
        if (step.has("at") && !way.cells.empty())
            path["through"].fail("a patch has no fixed cells", "give a condition under 'at'");
        settings.ways.push_back(std::move(way));
    }
}

void note_wfc_promises(const Step& step, SteeredWfc& settings) {
    if (step.scope.endless || step.scope.failed()) return;
    for (const wfc::Constraints::Count& count : settings.counts) {
        if (!settings.sketch) note_count(step, count, settings);
    }
    for (const SteeredWfc::Way& way : settings.ways) {
        const rules::Tag tag{step.scope.names.at(way.walk.name).index};
        if (way.walk.connected) {
            step.scope.notes.promises.emplace_back(RegionPromise{tag, tag});
        } else {
            const std::int32_t scale = step.has("at") ? 1 : settings.scale;
            step.scope.notes.promises.emplace_back(
                PathPromise{tag, way.cells, way.at, scale, settings.offset});
        }
    }
}

}  // namespace tileloom::recipe
