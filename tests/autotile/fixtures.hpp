#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/map/map.hpp>

// Maps to work on, and checks that share no code with the library.
namespace tileloom::testing {

using IsTerrain = std::function<bool(Point)>;

inline Tile tile(std::uint32_t id, std::uint32_t tileset = 0, Orientation orientation = {}) {
    return *Tile::pack(id, tileset, orientation);
}

/// A layer in a map with two tilesets of 1024 tiles: `first`, and "other".
struct Scene {
    explicit Scene(const TileLayerSettings& settings, TilesetSettings first = {},
                   const Projection& grid = {})
        : map(*Map::create({.size = {1, 1}, .projection = grid})) {
        first.name = "first";
        for (TilesetSettings sheet : {first, TilesetSettings{.name = "other"}}) {
            sheet.sheet = ImageSource{.size = {512, 512}};
            sheet.tile_size = {16, 16};
            EXPECT_TRUE(map.add_tileset(*Tileset::create(sheet)));
        }
        layer = add_layer(settings);
    }

    TileLayer* add_layer(const TileLayerSettings& settings) {
        return (*map.add_tile_layer({"layer"}, settings))->tiles();
    }

    Map map;
    TileLayer* layer = nullptr;
};

inline std::vector<Point> cells_of(Rect area) {
    std::vector<Point> cells;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) cells.push_back({area.x + x, area.y + y});
    }
    return cells;
}

inline std::vector<std::uint32_t> words_of(const TileLayer& layer, Rect area) {
    std::vector<std::uint32_t> words;
    for (const Point cell : cells_of(area)) words.push_back(layer.tile_at(cell).word());
    return words;
}

inline void put(TileLayer& layer, Point cell, Tile value) {
    EXPECT_TRUE(layer.set_tile(cell, value));
}

/// Two cells in three, so that every mask turns up.
inline bool speckle(Point cell) {
    return derive_seed(11, cell) % 3 != 0;
}

/// The same in blocks of 2x2 cells, so that no stroke is too thin for a corner set.
inline bool blotch(Point cell) {
    return speckle({cell.x >> 1, cell.y >> 1});
}

inline void scatter(TileLayer& layer, Rect area, Tile value, const IsTerrain& is = speckle) {
    for (const Point cell : cells_of(area)) put(layer, cell, is(cell) ? value : Tile{});
}

inline Point random_cell(Random& random, Rect area) {
    return {area.x + static_cast<int>(random.below(area.width)),
            area.y + static_cast<int>(random.below(area.height))};
}

/// 1 where the terrain carries on from that cell, clockwise from the top.
inline TerrainPattern reach_of(Point cell, const IsTerrain& is) {
    const auto at = [&](int x, int y) -> std::uint8_t {
        return is(cell + Point{x, 0}) && is(cell + Point{0, y}) && is(cell + Point{x, y}) ? 1 : 0;
    };
    return {at(0, -1), at(1, -1), at(1, 0), at(1, 1), at(0, 1), at(-1, 1), at(-1, 0), at(-1, -1)};
}

inline std::uint32_t expected_mask(WangKind kind, Point cell, const IsTerrain& is) {
    const auto [n, ne, e, se, s, sw, w, nw] = reach_of(cell, is);
    if (kind == WangKind::edge) return n + 2 * e + 4 * s + 8 * w;
    if (kind == WangKind::corner) return ne + 2 * se + 4 * sw + 8 * nw;
    return nw + 2 * n + 4 * ne + 8 * w + 16 * e + 32 * sw + 64 * s + 128 * se;
}

/// Each tile's id is its mask.
inline WangSetSettings numbered(WangKind kind) {
    WangSetSettings settings{.kind = kind};
    for (std::uint32_t mask = 0; mask < (kind == WangKind::blob ? 256U : 16U); ++mask)
        settings.tiles.push_back({static_cast<std::uint8_t>(mask), mask});
    return settings;
}

/// Tiles 256 and up are a second variant of each mask.
inline WangSet with_variants(WangKind kind) {
    WangSetSettings settings = numbered(kind);
    for (const WangTile& plain : numbered(kind).tiles)
        settings.tiles.push_back({plain.mask, plain.id + 256});
    return *WangSet::create(settings);
}

inline bool marks(TerrainSet::Kind kind, std::size_t place) {
    return kind == TerrainSet::Kind::mixed ||
           (kind == TerrainSet::Kind::corner) == (place % 2 == 1);
}

/// `reach` in two colours, at the places that the kind marks.
inline TerrainPattern colored(TerrainSet::Kind kind, TerrainPattern reach, int front, int back) {
    for (std::size_t place = 0; place < 8; ++place) {
        const int color = reach[place] != 0 ? front : back;
        reach[place] = static_cast<std::uint8_t>(marks(kind, place) ? color : 0);
    }
    return reach;
}

/// A complete set for each pair of a terrain and its background. Tile ids count from 0.
inline TerrainSet terrain_set(TerrainSet::Kind kind, const std::vector<std::string>& colors,
                              const std::vector<std::pair<int, int>>& pairs) {
    TerrainSet set{.name = "Land", .kind = kind};
    for (const std::string& name : colors) set.colors.push_back({.name = name});
    for (const auto& [front, back] : pairs) {
        for (int cells = 0; cells < 512; ++cells) {
            const auto is = [&](Point p) { return ((cells | 16) >> (p.y * 3 + p.x) & 1) != 0; };
            const TerrainPattern pattern = colored(kind, reach_of({1, 1}, is), front, back);
            const bool known = std::ranges::count(set.tiles, pattern, &TerrainTile::pattern) != 0;
            if (!known && pattern != TerrainPattern{})
                set.tiles.push_back({static_cast<std::uint32_t>(set.tiles.size()), pattern});
        }
    }
    return set;
}

/// What the cell's picture shows, found by turning a picture of 3x3 pixels. Empty cells show none.
inline TerrainPattern shown_at(const TileLayer& layer, const TerrainSet& set, Point cell) {
    const std::vector<Point> pixels{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}};
    const Tile here = layer.tile_at(cell);
    TerrainPattern shown{};
    if (here.empty()) return shown;
    const auto found = std::ranges::find(set.tiles, here.id(), &TerrainTile::id);
    if (found == set.tiles.end()) {
        ADD_FAILURE() << "tile " << here.id() << " is not in the set";
        return shown;
    }
    for (std::size_t place = 0; place < 8; ++place) {
        const Point pixel = here.orientation().apply(pixels[place], {3, 3});
        shown[std::ranges::find(pixels, pixel) - pixels.begin()] = found->pattern[place];
    }
    return shown;
}

/// The pairs of cells in `area` that disagree about the side between them.
inline int count_seams(const TileLayer& layer, const TerrainSet& set, Rect area) {
    int seams = 0;
    for (const Point cell : cells_of(area)) {
        const TerrainPattern a = shown_at(layer, set, cell);
        const TerrainPattern r = shown_at(layer, set, cell + Point{1, 0});
        const TerrainPattern d = shown_at(layer, set, cell + Point{0, 1});
        if (cell.x + 1 < area.right() && (a[1] != r[7] || a[2] != r[6] || a[3] != r[5])) ++seams;
        if (cell.y + 1 < area.bottom() && (a[3] != d[1] || a[4] != d[0] || a[5] != d[7])) ++seams;
    }
    return seams;
}

}  // namespace tileloom::testing
