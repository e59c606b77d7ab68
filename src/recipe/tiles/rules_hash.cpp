#include "tiles/rules_hash.hpp"

#include <array>
#include <bit>

namespace tileloom {

void RulesHash::add_real(double number) {
    add_number(std::bit_cast<std::uint64_t>(number));
}

void RulesHash::add_area(Rect area) {
    add_list(std::array{area.x, area.y, area.width, area.height});
}

void RulesHash::add(Orientation turn) {
    add_list(std::array{turn.transpose, turn.flip_x, turn.flip_y, turn.hex_turn});
}

void RulesHash::add(const Sprite& sprite) {
    add_text(sprite.name);
    add_list(std::array{sprite.sheet_id, sprite.tileset});
    add(sprite.orientation);
}

void RulesHash::add(const wfc::RuleSet& rules) {
    for (std::size_t index = 0; index < rules.tile_count(); ++index) {
        const auto tile = static_cast<wfc::TileIndex>(index);
        add_real(rules.weight(tile));
        add_list(rules.neighbours(tile, Side::right));
        add_list(rules.neighbours(tile, Side::down));
    }
}

void RulesHash::add(const TileModel& model) {
    add_number(model.sprites.size());
    for (const Sprite& sprite : model.sprites) add(sprite);
    for (const TileModel::Layer& layer : model.layers) {
        add_text(layer.name);
        add_list(layer.sprite_of_tile);
    }
    add_list(model.floor);
}

void RulesHash::add(const wfc::Constraints& constraints) {
    add_list(std::array{constraints.pins.size(), constraints.allowed.size()});
    for (const auto& [cell, tile] : constraints.pins)
        add_list(std::array<std::int32_t, 3>{cell.x, cell.y, tile});
    for (const auto& [area, tiles] : constraints.allowed) {
        add_area(area);
        add_list(tiles);
    }
    for (const auto& [area, weights] : constraints.weights) {
        add_area(area);
        for (const double weight : weights) add_real(weight);
    }
}

std::string RulesHash::text() const {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4)
        digits += "0123456789abcdef"[(hash_ >> shift) & 15];
    return digits;
}

}  // namespace tileloom
