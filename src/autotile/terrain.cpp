#include <tileloom/autotile/terrain.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include <tileloom/autotile/terrain_sheet.hpp>
#include <tileloom/core/text.hpp>

#include "patterns.hpp"

namespace tileloom {
namespace {

std::string hint_from(std::vector<std::string> names) {
    constexpr std::size_t most_names = 12;
    if (names.empty()) return "it has none";
    if (names.size() > most_names) {
        names[most_names - 1] = std::to_string(names.size() - most_names + 1) + " more";
        names.resize(most_names);
    }
    return "it has " + list_words(names);
}

Result<std::uint8_t> find_color(const TerrainSet& set, std::optional<std::string_view> name) {
    std::vector<std::string> names;
    for (const TerrainColor& color : set.colors) {
        names.push_back(in_quotes(color.name));
        if (!name || color.name == *name) return static_cast<std::uint8_t>(names.size());
    }
    const std::string message = "terrain set " + in_quotes(set.name) + " has no colour";
    if (!name) return Error(ErrorCode::invalid_input, message);
    return Error(ErrorCode::invalid_input, message + " " + in_quotes(*name), hint_from(names));
}

/// For each mask of the colour, the pattern with the fewest places of any third colour.
std::map<std::uint8_t, const detail::TerrainSheet::Case*> cases_by_mask(
    const detail::TerrainSheet& sheet, std::uint8_t color, std::optional<std::uint8_t> given) {
    const std::uint8_t background = given ? *given : sheet.usual_background(color);
    std::map<std::uint8_t, const detail::TerrainSheet::Case*> best;
    std::map<std::uint8_t, std::pair<std::ptrdiff_t, double>> ranks;
    for (const auto& [pattern, entry] : sheet.cases()) {
        const std::uint8_t mask = detail::mask_where(sheet.kind(), pattern, color);
        const std::ptrdiff_t third_colors = std::ranges::count_if(
            detail::places_of(sheet.kind()), [&, &colors = pattern](std::size_t place) {
                return colors[place] != color && colors[place] != background;
            });
        if (third_colors > 0 && (given || mask == 0)) continue;
        const std::pair rank(third_colors, -entry.likelihood);
        if (ranks.contains(mask) && ranks[mask] <= rank) continue;
        ranks[mask] = rank;
        best[mask] = &entry;
    }
    return best;
}

}  // namespace

Result<Terrain> find_terrain(const TilesetList& tilesets, std::string_view set_name,
                             std::optional<std::string_view> color_name) {
    std::vector<std::string> names;
    std::optional<Error> wrong_color;
    for (TerrainSetId id; id.tileset < tilesets.size(); ++id.tileset) {
        const std::vector<TerrainSet>& sets = tilesets[id.tileset]->settings().terrain_sets;
        for (id.index = 0; id.index < sets.size(); ++id.index) {
            names.push_back(in_quotes(sets[id.index].name));
            if (sets[id.index].name != set_name) continue;
            const Result<std::uint8_t> color = find_color(sets[id.index], color_name);
            if (color) return Terrain{id, *color};
            if (!wrong_color) wrong_color = color.error();
        }
    }
    if (wrong_color) return *wrong_color;
    return Error(ErrorCode::invalid_input, "the map has no terrain set " + in_quotes(set_name),
                 hint_from(names));
}

Result<WangSet> make_wang_set(const TileLayer& layer, Terrain terrain,
                              const TerrainOptions& options) {
    const auto sheet = detail::TerrainSheet::create(layer, terrain.set, options.background);
    if (!sheet) return sheet.error();
    if (const Status shown = sheet->check_color(terrain.color); !shown) return shown.error();
    if (options.background == terrain.color) {
        return Error(ErrorCode::invalid_input,
                     sheet->color_name(terrain.color) + " cannot be its own background");
    }

    WangSetSettings settings{.kind = sheet->kind(),
                             .tileset = terrain.set.tileset,
                             .name = sheet->set().colors[terrain.color - 1].name,
                             .keep_flips = options.keep_flips,
                             .use_nearest = options.use_nearest};
    for (const auto& [mask, entry] : cases_by_mask(*sheet, terrain.color, options.background)) {
        for (const WangTile& tile : entry->tiles)
            settings.tiles.push_back({mask, tile.id, tile.weight, tile.orientation});
    }
    for (const auto& [id, pattern] : sheet->patterns()) {
        if (sheet->shows(pattern, terrain.color)) settings.members.push_back(id);
    }
    return WangSet::create(std::move(settings));
}

Result<WangSet> detail::wang_set_on(const TileLayer& layer, const TerrainSheet& sheet,
                                    Terrain terrain, TerrainOptions options, std::uint8_t color,
                                    bool is_plain_ground) {
    if (color != sheet.usual_background(terrain.color)) options.background = color;
    Result<WangSet> set = make_wang_set(layer, terrain, options);
    if (!set || !is_plain_ground || sheet.kind() == WangKind::corner) return set;
    WangSetSettings settings = set->settings();
    std::erase_if(settings.tiles, [](const WangTile& tile) { return tile.mask == 0; });
    return WangSet::create(std::move(settings));
}

}  // namespace tileloom
