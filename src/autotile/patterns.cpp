#include "patterns.hpp"

#include <string_view>
#include <vector>

namespace tileloom {
namespace {

using detail::Neighbour;
using MaskTable = std::array<std::uint8_t, 256>;

/// The bit of each place in a mask, by `WangKind`, whose comment draws them.
constexpr std::array<std::array<std::uint8_t, detail::place_count>, 3> place_bits{{
    {Neighbour::top, Neighbour::top_right, Neighbour::right, Neighbour::bottom_right,
     Neighbour::bottom, Neighbour::bottom_left, Neighbour::left, Neighbour::top_left},
    {1, 0, 2, 0, 4, 0, 8, 0},
    {0, 1, 0, 2, 0, 4, 0, 8},
}};

constexpr MaskTable tabulate_masks(std::size_t kind) {
    MaskTable masks{};
    for (std::size_t neighbours = 0; neighbours < masks.size(); ++neighbours) {
        const auto has = [&](std::size_t place) {
            return (neighbours & place_bits[0][place % detail::place_count]) != 0;
        };
        for (std::size_t place = 0; place < detail::place_count; ++place) {
            const bool flanked = !detail::is_corner(place) || (has(place - 1) && has(place + 1));
            if (has(place) && flanked) masks[neighbours] |= place_bits[kind][place];
        }
    }
    return masks;
}

constexpr std::array<MaskTable, 3> mask_tables{tabulate_masks(0), tabulate_masks(1),
                                               tabulate_masks(2)};

}  // namespace

std::uint8_t mask_of(WangKind kind, std::uint8_t neighbours) {
    return mask_tables[static_cast<std::size_t>(kind)][neighbours];
}

namespace detail {

TerrainPattern pattern_of(WangKind kind, std::uint8_t mask) {
    TerrainPattern pattern{};
    for (const std::size_t place : places_of(kind))
        pattern[place] = (mask & bit_of(kind, place)) != 0 ? 1 : 0;
    return pattern;
}

std::span<const std::size_t> places_of(WangKind kind) {
    static constexpr std::array<std::size_t, 8> all{0, 1, 2, 3, 4, 5, 6, 7};
    static constexpr std::array<std::size_t, 4> sides{0, 2, 4, 6};
    static constexpr std::array<std::size_t, 4> corners{1, 3, 5, 7};
    if (kind == WangKind::blob) return all;
    return kind == WangKind::edge ? sides : corners;
}

std::uint8_t bit_of(WangKind kind, std::size_t place) {
    return place_bits[static_cast<std::size_t>(kind)][place];
}

std::uint8_t mask_where(WangKind kind, const TerrainPattern& pattern, std::uint8_t color) {
    std::uint8_t mask = 0;
    for (const std::size_t place : places_of(kind)) {
        if (pattern[place] == color) mask |= bit_of(kind, place);
    }
    return mask;
}

bool can_occur(WangKind kind, std::uint8_t mask) {
    return kind == WangKind::blob ? mask_of(kind, mask) == mask : mask < 16;
}

TerrainPattern turned(const TerrainPattern& pattern, Orientation orientation, bool diamond) {
    const std::size_t tilt = diamond ? 1 : 0;
    TerrainPattern result{};
    for (std::size_t place = 0; place < place_count; ++place) {
        // The angle is in eighths of a turn from straight up. A mirror at angle m maps a to 2m - a;
        // whole turns are added to keep the result positive.
        std::size_t angle = place + tilt;
        if (orientation.transpose) angle = 14 - angle;
        if (orientation.flip_x) angle = 16 - angle;
        if (orientation.flip_y) angle = 20 - angle;
        result[(angle + place_count - tilt) % place_count] = pattern[place];
    }
    return result;
}

std::string list_places(WangKind kind, std::uint8_t mask) {
    constexpr std::array<std::string_view, place_count> names{
        "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"};
    std::vector<std::string> words;
    for (const std::size_t place : places_of(kind)) {
        if ((mask & bit_of(kind, place)) != 0) words.emplace_back(names[place]);
    }
    return list_words(words);
}

}  // namespace detail
}  // namespace tileloom
