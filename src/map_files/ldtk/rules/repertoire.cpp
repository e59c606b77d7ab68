#include <bit>

#include <tileloom/core/random.hpp>

#include "ldtk/rules/project_rules.hpp"

namespace tileloom::formats::ldtk {
namespace {

class RuleDigest {
public:
    explicit RuleDigest(std::uint64_t& digest) : digest_(digest) {}

    void add(const dressing::ldtk::AutoLayer& layer) {
        add({layer.grid, layer.tile_side, bits(layer.tile_pivot.x), bits(layer.tile_pivot.y),
             layer.demands_nearby_values ? 1 : 0, std::ssize(layer.rules)});
        for (const auto& [value, group] : layer.groups) add({value, group});
        for (const dressing::ldtk::Rule& rule : layer.rules) add(rule);
    }

    void add(std::initializer_list<std::int64_t> numbers) {
        for (const std::int64_t number : numbers)
            digest_ = derive_seed(digest_, static_cast<std::uint64_t>(number));
    }

private:
    static std::int64_t bits(double number) { return std::bit_cast<std::int64_t>(number); }

    void add(const dressing::ldtk::Rule& rule) {
        add({rule.uid, rule.radius, rule.value_outside.value_or(-1),
             rule.stops_at_first_flip ? 1 : 0, rule.modulo.x, rule.modulo.y, rule.phase.x,
             rule.phase.y, static_cast<int>(rule.checker), bits(rule.chance), bits(rule.alpha),
             rule.jitter.x, rule.jitter.y, rule.jitter.width, rule.jitter.height});
        if (rule.perlin) add({rule.perlin->seed, bits(rule.perlin->scale), rule.perlin->octaves});
        for (const auto& [step, value] : rule.pattern) add({step.x, step.y, value});
        for (const dressing::ldtk::Flips flips : rule.flips) add({flips});
        for (const dressing::ldtk::TileChoice& choice : rule.choices) {
            add({choice.closes_cell ? 1 : 0, std::ssize(choice.tiles)});
            for (const dressing::ldtk::RuleTile& tile : choice.tiles)
                add({tile.tile.word(), tile.move.x, tile.move.y});
        }
    }

    std::uint64_t& digest_;
};

}  // namespace

detail::Repertoire ProjectRules::repertoire() const {
    detail::Repertoire all;
    RuleDigest digest(all.digest);
    for (const RuledLayer& layer : layers) {
        const Wiring wiring(*project, layer_uid_of(*layer.instance));
        if (wiring.killer_uid >= 0) all.hiding_layers.push_back(wiring.killer_name);
        digest.add({wiring.uid, wiring.source_uid, wiring.killer_uid});
        digest.add(layer.rules);
        const CutSheet& sheet = *layer.instance->sheet;
        for (const auto& of_rule : layer.layout.pieces) {
            for (const auto& of_choice : of_rule) {
                for (const dressing::ldtk::Piece& piece : of_choice)
                    all.tiles.emplace_back(piece.tile.tileset() == 0 ? sheet.whole : sheet.cut_off,
                                           piece.tile);
            }
        }
    }
    return all;
}

}  // namespace tileloom::formats::ldtk
