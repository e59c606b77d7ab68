#include "placeholder.hpp"

#include <algorithm>
#include <map>

#include <tileloom/core/disjoint_sets.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/files/image/digits.hpp>

#include "blazin/socket.hpp"

namespace tileloom::formats {
namespace {

/// The first colours differ in lightness as well as hue, so they stay apart in any eye.
Color colour_number(std::uint32_t number) {
    constexpr std::array<Color, 10> first{{{232, 222, 196, 255},
                                           {58, 72, 104, 255},
                                           {222, 128, 64, 255},
                                           {98, 164, 96, 255},
                                           {104, 176, 222, 255},
                                           {164, 60, 84, 255},
                                           {236, 200, 84, 255},
                                           {132, 104, 184, 255},
                                           {40, 116, 112, 255},
                                           {232, 160, 180, 255}}};
    if (number < first.size()) return first[number];
    Random random(number);
    const auto channel = [&] { return static_cast<std::uint8_t>(48 + random.below(192)); };
    return {channel(), channel(), channel(), 255};
}

}  // namespace

PlaceholderPainter::PlaceholderPainter(const ParsedRules& rules) : rules_(rules) {
    edges_.resize(std::ranges::max(rules.model.sprites, {}, &Sprite::sheet_id).sheet_id + 1);
    if (rules.tiles.front().sockets) {
        colour_by_socket();
    } else {
        colour_by_fit();
    }
}

void PlaceholderPainter::colour_by_socket() {
    std::map<std::string_view, std::uint32_t> numbers;
    for (const TileOrigin& tile : rules_.tiles) {
        const Sprite& sprite = rules_.model.sprites[tile.sprite];
        if (sprite.orientation != Orientation{}) continue;
        for (const Side side : all_sides) {
            auto characters = characters_of((*tile.sockets)[side]);
            if (characters.empty()) characters.emplace_back();
            for (const std::string_view character : characters) {
                const auto next = static_cast<std::uint32_t>(numbers.size());
                edges_[sprite.sheet_id][side].push_back(
                    numbers.try_emplace(character, next).first->second);
            }
        }
    }
}

/// Without sockets, sides that can meet are merged into one colour.
void PlaceholderPainter::colour_by_fit() {
    DisjointSets sides(4 * edges_.size());
    const auto root_of = [&](std::size_t tile, Side side) {
        const Sprite& sprite = rules_.model.sprites[rules_.tiles[tile].sprite];
        return sides.find(4 * sprite.sheet_id + sprite.orientation.inverse().apply(side));
    };
    const wfc::RuleSet& rules = rules_.model.rules;
    for (std::size_t tile = 0; tile < rules.tile_count(); ++tile) {
        for (const Side side : {Side::right, Side::down}) {
            for (const auto other : rules.neighbours(static_cast<wfc::TileIndex>(tile), side))
                sides.unite(root_of(tile, side), root_of(other, opposite(side)));
        }
    }
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (std::size_t tile = 0; tile < rules.tile_count(); ++tile) {
        const Sprite& sprite = rules_.model.sprites[rules_.tiles[tile].sprite];
        if (sprite.orientation != Orientation{}) continue;
        for (const Side side : all_sides) {
            const auto next = static_cast<std::uint32_t>(numbers.size());
            edges_[sprite.sheet_id][side] = {
                numbers.try_emplace(root_of(tile, side), next).first->second};
        }
    }
}

Size PlaceholderPainter::natural_tile_size() const {
    const std::int32_t side = edges_.size() <= 1000 ? 16 : 24;
    return {side, side};
}

Image PlaceholderPainter::paint(wfc::TileIndex tile, Size size) const {
    const std::uint32_t id = rules_.model.sprites[rules_.tiles[tile].sprite].sheet_id;
    Image image(size);
    const std::int64_t whole = 2 * size.area();
    for (std::int32_t y = 0; y < size.height; ++y) {
        for (std::int32_t x = 0; x < size.width; ++x) {
            // Pixel centres, scaled so that the tile is a square with sides of `whole`.
            const std::int64_t u = (2 * std::int64_t{x} + 1) * size.height;
            const std::int64_t v = (2 * std::int64_t{y} + 1) * size.width;
            const std::array<std::int64_t, 4> distance{v, whole - u, whole - v, u};
            const std::array<std::int64_t, 4> along{u, v, whole - u, whole - v};
            const auto nearest = std::ranges::min_element(distance) - distance.begin();
            const std::vector<std::uint32_t>& colours = edges_[id][nearest];
            image[{x, y}] = colour_number(colours[along[nearest] * std::ssize(colours) / whole]);
        }
    }
    write_number(image, id);
    return image;
}

}  // namespace tileloom::formats
