#include <algorithm>
#include <numeric>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/rule_set.hpp>

#include "steps/wfc/tiles.hpp"

namespace tileloom::recipe {
namespace {

std::vector<std::string> tile_names_in(std::string_view row, const WfcTiles& tiles) {
    const char separator = row.find(',') == std::string_view::npos ? ' ' : ',';
    std::vector<std::string> names = split_words(row, separator);
    if (names.size() != 1 || tiles.by_name.contains(names[0])) return names;
    std::vector<std::string> letters = letters_of(names[0]);
    return letters[0] == "?" || tiles.by_name.contains(letters[0]) ? letters : names;
}

/// Reads rows of tile names. After a fault, records it and returns an empty grid.
wfc::SymbolGrid read_arrangement(const Value& rows, const WfcTiles& tiles) {
    std::vector<wfc::Symbol> cells;
    Size size;
    for (const std::string& row : lines_of_drawing(rows)) {
        const std::vector<std::string> names = tile_names_in(row, tiles);
        if (names.empty()) continue;
        if (++size.height == 1) size.width = static_cast<std::int32_t>(names.size());
        const std::string place = "row " + std::to_string(size.height);
        if (std::ssize(names) != size.width) {
            rows.fail(place + " has " + std::to_string(names.size()) +
                      " tiles, but the first has " + std::to_string(size.width));
            return {};
        }
        for (const std::string& name : names) {
            const auto tile = tiles.by_name.find(name);
            if (tile == tiles.by_name.end() && name != "?") {
                rows.fail(in_quotes(name) + " in " + place + " is not a tile of this step",
                          suggest(name, names_of(tiles.by_name)));
                return {};
            }
            cells.push_back(tile == tiles.by_name.end() ? wfc::no_symbol : tile->second[0]);
        }
    }
    if (cells.empty()) rows.fail("these rows hold no tile");
    wfc::SymbolGrid grid(size);
    std::ranges::copy(cells, grid.cells().begin());
    return grid;
}

std::vector<wfc::SymbolGrid> read_arrangements(const Value& list, const WfcTiles& tiles) {
    return mapped(list.items(), [&](const Value& rows) { return read_arrangement(rows, tiles); });
}

/// Renumbers the tiles: tile i becomes a copy of tile `origins[i]`, in all but `settings`.
void copy_tiles_from(const Step& step, const WfcTileList& origins, WfcTiles& tiles) {
    std::vector<WfcTileList> copies(tiles.stamps.size());
    std::vector<rules::Stamp> stamps;
    stamps.reserve(origins.size());
    for (const wfc::TileIndex origin : origins) {
        copies[origin].push_back(static_cast<wfc::TileIndex>(stamps.size()));
        const bool affordable = afford_entries(step, entries_in(tiles.stamps[origin]));
        stamps.push_back(affordable ? tiles.stamps[origin] : rules::Stamp{});
    }
    tiles.stamps = std::move(stamps);
    tiles.exits = mapped(origins, [&](wfc::TileIndex origin) { return tiles.exits[origin]; });
    const auto renumber = [&](WfcTileList& list) {
        WfcTileList all;
        for (const wfc::TileIndex tile : list)
            all.insert(all.end(), copies[tile].begin(), copies[tile].end());
        list = std::move(all);
    };
    for (auto& entry : tiles.by_name) renumber(entry.second);
    for (WeightFactor& factor : tiles.factors) renumber(factor.tiles);
}

/// Replaces each posed tile by the first that looks the same, or their patterns would not join.
WfcTileList posed_symbols(const WfcTiles& tiles, const WfcTileList& posed) {
    WfcTileList symbols = posed;
    for (std::size_t tile = 0; tile < symbols.size(); ++tile) {
        if (posed[tile] == tile) continue;
        const rules::Stamp& look = tiles.stamps[posed[tile]];
        auto twin = std::ranges::find_if(
            tiles.as_written, [&](wfc::TileIndex other) { return tiles.stamps[other] == look; });
        const auto first = std::ranges::find(tiles.stamps, look) - tiles.stamps.begin();
        symbols[tile] = twin == tiles.as_written.end() ? static_cast<wfc::TileIndex>(first) : *twin;
    }
    return symbols;
}

}  // namespace

Key wfc_props_key() {
    return {"props",
            table_of(Is::text,
                     record_of({{"rows", drawing_type(),
                                 "Names of the step's tiles, with spaces or commas between them.",
                                 required},
                                {"weight", number_from(0, 1e9), "How often it is picked.", "1"}})),
            "Groups of tiles that stand together, and are never cut by an edge. Outwardly they fit "
            "what their tiles do. Give a tile weight 0 unless it may also stand alone."};
}

Key wfc_patterns_key() {
    return {
        "patterns",
        record_of({{"size", whole_from(2, wfc::max_pattern_side), "A square's side.", "3"},
                   {"samples", list_of(Is::drawing),
                    "Each is rows of tile names, with spaces or commas between them, or of "
                    "names that are single letters. A `?` is a gap.",
                    required},
                   {"never", list_of(Is::drawing),
                    "Rows in the same form. No square may hold one, or any square of a larger "
                    "one."},
                   {"periodic", Is::flag, "Each sample's opposite edges meet.", "false"},
                   {"ground", Is::flag,
                    "For a side view: the map's bottom rows are those of a sample.", "false"},
                   {"turn", Is::flag,
                    "Adds each square's quarter turns. Tiles with `turn` turn with it.", "false"},
                   {"mirror", Is::flag, "Likewise, its mirror image.", "false"}}),
        "In place of edges and neighbours: every square of the map is one that a sample holds. "
        "A tile's weight then multiplies how often the samples have it."};
}

void add_wfc_props(const Step& step, WfcTiles& tiles) {
    WfcTileList origins(tiles.stamps.size());
    std::iota(origins.begin(), origins.end(), wfc::TileIndex{0});
    std::map<std::string, WfcTileList, std::less<>> parts_of;
    for (const auto& [name, prop] : step["props"].entries()) {
        if (tiles.by_name.contains(name.text()))
            name.fail(in_quotes(name.text()) + " is the name of a tile already");
        const wfc::SymbolGrid parts = read_arrangement(prop["rows"], tiles);
        if (parts.empty()) continue;
        const double weight = prop["weight"].number() / static_cast<double>(parts.size().area());
        const auto first = wfc::add_prop(tiles.settings, parts, weight);
        if (!first) {
            name.fail(first.error().message);
            continue;
        }
        for (const wfc::TileIndex part : parts.cells()) {
            parts_of[name.text()].push_back(static_cast<wfc::TileIndex>(origins.size()));
            origins.push_back(part);
        }
        tiles.prop_corners[name.text()] = *first;
    }
    if (parts_of.empty()) return;
    copy_tiles_from(step, origins, tiles);
    tiles.by_name.merge(parts_of);
}

void use_wfc_patterns(const Step& step, WfcTiles& tiles) {
    const Value given = step["patterns"];
    wfc::PatternSettings settings{given["size"].whole(),
                                  read_arrangements(given["samples"], tiles),
                                  read_arrangements(given["never"], tiles),
                                  given["periodic"].flag(),
                                  given["ground"].flag(),
                                  given["turn"].flag(),
                                  given["mirror"].flag()};
    if (step.has("props"))
        step["props"].fail("with 'patterns', the samples show what stands together");
    if (step.scope.failed()) return;
    if (settings.turn) settings.turned_symbols = posed_symbols(tiles, tiles.turned);
    if (settings.mirror) settings.mirrored_symbols = posed_symbols(tiles, tiles.mirrored);
    auto patterns = wfc::find_patterns(settings);
    if (!patterns) {
        given.fail(patterns.error().message, patterns.error().hint);
        return;
    }
    WfcTileList origins(patterns->size());
    for (std::size_t index = 0; index < origins.size(); ++index) {
        origins[index] = patterns->shown_by(static_cast<wfc::TileIndex>(index));
        const wfc::RuleSetSettings::Tile& shown = tiles.settings.tiles[origins[index]];
        patterns->rules.tiles[index].name = shown.name;
        patterns->rules.tiles[index].weight *= shown.weight;
    }
    tiles.symbols = tiles.stamps;
    tiles.settings = patterns->rules;
    tiles.patterns = std::make_shared<const wfc::Patterns>(*std::move(patterns));
    copy_tiles_from(step, origins, tiles);
}

}  // namespace tileloom::recipe
