#include <tileloom/dress/ldtk/matcher.hpp>

#include "ldtk/rules/rule_reading.hpp"
#include "ldtk/rules/wiring.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {

Result<std::vector<LayerTile>> run_rules(const Map& map, const LayerNotes& notes, Size cells) {
    const Layer* source = source_of(map, notes);
    if (!source) return Error(ErrorCode::invalid_input, "the map lacks the values that they read");
    const Wiring wiring(*notes.project, layer_uid_of(notes));
    const Result<LayerRules> read = read_layer_rules(notes, wiring.find_biome(map));
    if (!read) return read.error();
    const dressing::ldtk::AutoLayer& layer = read->layer;
    const dressing::ldtk::RuleInput input = wiring.input_of(map, *source, notes);
    dressing::ldtk::Matcher matcher(layer);
    matcher.match(input, Rect::at({}, cells));

    std::vector<LayerTile> tiles;
    for (std::size_t i = layer.rules.size(); i-- > 0;) {
        const dressing::ldtk::Rule& rule = layer.rules[i];
        for (const dressing::ldtk::Match& match : matcher.matches_of(i)) {
            const auto [x, y] = match.cell;
            const Point pixel =
                Point{x * layer.grid, y * layer.grid} + jitter_of(rule, match, input);
            for (const dressing::ldtk::RuleTile& tile : rule.choices[match.choice].tiles) {
                tiles.push_back({pixel + dressing::ldtk::mirrored(tile.move, match.flips),
                                 tile.source, tile.id, (match.flips & 1) != 0,
                                 (match.flips & 2) != 0, rule.alpha, rule.uid,
                                 std::int64_t{y} * cells.width + x});
            }
        }
    }
    return tiles;
}

}  // namespace tileloom::formats::ldtk
