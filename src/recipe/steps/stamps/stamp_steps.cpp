#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/regions.hpp>

#include "steps/stamps/pieces.hpp"
#include "steps/step.hpp"

namespace tileloom::recipe {
namespace {

Piece read_stamp_piece(const Step& step, const Value& item, const Legend& legend) {
    if (item.node().kind != DocumentNode::Kind::table) return read_map_piece(step, item);
    if (item.has("file") == item.has("drawing")) {
        item.fail("a stamp needs either a 'file' or a 'drawing'");
        return {{.size = {1, 1}}};
    }
    if (item.has("level") && !item.has("file")) item["level"].fail("a drawing has no levels");
    return item.has("file") ? read_file_piece(step, item)
                            : read_drawing(step, item["drawing"], legend);
}

std::vector<rules::WeightedStamp> read_stamps(const Step& step) {
    const Legend legend = read_legend(step["legend"]);
    const Ink on_footprint = read_ink(step["footprint"]);
    const Ink on_drawn = read_ink(step["drawn"]);
    const bool turn = step["turn"].flag();
    const bool mirror = step["mirror"].flag();
    const bool upright = step["upright"].flag();

    std::vector<rules::WeightedStamp> stamps;
    for (const Value& item : step["stamp"].items()) {
        Piece piece = read_stamp_piece(step, item, legend);
        underlay(step, piece.stamp, on_drawn, piece.drawn);
        underlay(step, piece.stamp, on_footprint, all_cells(piece.stamp.size));
        const bool is_record = item.node().kind == DocumentNode::Kind::table;
        const rules::Filter weight = is_record ? item["weight"].filter() : 1.0;
        for (const std::int32_t pose : poses_allowed(turn, mirror))
            stamps.push_back({posed(step, piece, pose, upright), weight});
    }
    if (stamps.empty()) step["stamp"].fail("there is nothing to stamp", "name a map, or draw one");
    return stamps;
}

/// Notes each tag that the piece cuts into separate regions, as a sealed vault does.
void note_enclosures(const Step& step, const rules::Stamp& piece) {
    std::map<std::uint32_t, rules::Mask> not_cleared;
    for (const rules::Stamp::TagCell& entry : piece.tags) {
        if (entry.value && !not_cleared.contains(entry.tag.index)) continue;
        const auto [layer, is_new] =
            not_cleared.try_emplace(entry.tag.index, grown(Rect::at({}, piece.size), 1));
        if (is_new) std::ranges::fill(layer->second.cells(), 1);
        layer->second[entry.cell] = entry.value ? 1 : 0;
    }
    for (const auto& [tag, cells] : not_cleared) {
        if (rules::count_regions(cells) > 1) step.scope.notes.seals.push_back({tag});
    }
}

void compile_stamp(const Step& step) {
    rules::StampSettings settings;
    // Read the conditions first, so that they cannot use a name that only the stamp defines.
    if (step.has("at")) settings.at = step["at"].markers();
    if (step.has("where")) settings.where = step["where"].condition();
    if (step.has("count")) settings.count = step["count"].whole();
    if (!step.has("at") && !step.has("count")) settings.count = 1;
    settings.margin = step["margin"].whole();
    settings.drop_unused = step["drop"].flag();
    if (settings.drop_unused && !step.has("at"))
        step["drop"].fail("there are no markers to drop", "name them under 'at'");
    settings.stamps = read_stamps(step);
    for (const rules::WeightedStamp& entry : settings.stamps) note_enclosures(step, entry.stamp);
    step.add(rules::place_stamps(step.name, std::move(settings)));
}

}  // namespace

std::vector<StepKind> stamp_steps() {
    const Type piece = record_of({
        {"file", Is::path, "A Tiled map or world, or an LDtk project."},
        level_key(),
        {"drawing", drawing_type(),
         "Rows of letters from the step's `legend`, in place of a file."},
        {"weight", Is::filter, "Its chance against the others that fit. 0 rules it out.", "1"},
    });
    return {{
        {{"stamp", list_of(either_of({Is::path, piece})),
          "Places hand-made pieces, each drawn from those that fit. A map's tiles and values go "
          "to the layers of the same name, and look as they do in its editor. Shapes on its object "
          "layer `tags` set the tag that is their class, or clear it if the class is `not TAG`. "
          "Other objects become markers.",
          required},
         {"at", Is::markers, "Centres a stamp on each of these markers. Without it, anywhere."},
         {"count", whole_from(0, 1'000'000),
          "The most to place; fewer if no more fit. Without `at` it is 1. It needs a finite map."},
         {"where", Is::condition, "What every cell of the footprint and the margin must be."},
         {"margin", whole_from(0, 256), "Cells around each stamp that no other may take.", "0"},
         {"drop", Is::flag, "Removes the markers of `at` that got no stamp.", "false"},
         {"turn", Is::flag, "Allows quarter turns.", "false"},
         {"mirror", Is::flag, "Allows swapping left and right.", "false"},
         {"upright", Is::flag,
          "Tiles and markers move with a turn or a mirror, but keep facing as they were drawn.",
          "false"},
         legend_key(),
         {"footprint", ink_type(), "What is done first to every cell of the stamp's rectangle."},
         {"drawn", ink_type(), "What is done next to the cells that hold a tile or a letter."}},
        R"(- stamp:
    drawing: |
      ##.##
      #.$.#
      #####
  legend:
    "#": {untag: floor}
    "$": {marker: treasure, properties: {gold: 50}}
  where: floor
  margin: 1
  count: 3
  turn: true
  footprint: vault)",
        compile_stamp,
        {.prints_pieces = true, .joins_tiles = true},
    }};
}

}  // namespace tileloom::recipe
