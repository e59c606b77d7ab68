// Maps that nobody drew go through each format and back.
#include <array>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/map_file.hpp>

#include "support/files.hpp"
#include "support/rounds.hpp"

namespace tileloom::testing {
namespace {

class RandomMap {
public:
    /// LDtk has only orthogonal maps with edges, and tiles that are not turned.
    RandomMap(std::uint32_t seed, bool for_ldtk) : random_(seed), for_ldtk_(for_ldtk) {}

    Map make() {
        const bool infinite = !for_ldtk_ && below(2) == 0;
        const auto kind = for_ldtk_ || below(2) == 0 ? GridKind::orthogonal : GridKind::isometric;
        Map map = *Map::create({{1 + below(70), 1 + below(70)}, {.kind = kind}, infinite});
        for (std::int32_t left = for_ldtk_ ? 1 : 1 + below(3); left > 0; --left) {
            const ImageSource sheet{std::to_string(left) + ".png", {64, 16 * (1 + below(9))}};
            EXPECT_TRUE(map.add_tileset(*Tileset::create(
                {.name = text() + sheet.path, .sheet = sheet, .tile_size = {16, 16}})));
        }
        const Rect area = infinite ? Rect{-40, -40, 80, 80} : Rect::at({}, map.size());
        for (std::int32_t left = 1 + below(3); left > 0; --left) {
            Layer& layer =
                **map.add_tile_layer({for_ldtk_ ? "Layer" + std::to_string(left) : text()});
            const std::int32_t gap = 1 + below(200);
            for (const Point cell : CellsIn(area)) {
                if (below(gap) != 0) continue;
                EXPECT_TRUE(layer.tiles()->set_tile(cell, tile(map)));
            }
            if (!for_ldtk_) layer.properties.set({"p" + text(), value()});
        }
        return map;
    }

private:
    std::int32_t below(std::size_t count) { return static_cast<std::int32_t>(random_() % count); }

    std::string text() {
        const std::array parts{"a", " ",  "\"", "'",  "<",   "&amp;", "\\",
                               "é", "🙂", "\n", "\t", "]]>", "0"};
        std::string made;
        for (std::int32_t left = below(6); left > 0; --left) made += parts[below(parts.size())];
        return made;
    }

    PropertyValue value() {
        const std::array<PropertyValue, 4> values{text(), below(2) == 0,
                                                  std::int64_t{below(2'000'000)} - 1'000'000,
                                                  (below(1'000'000) - 500'000) / 7.0};
        return values[below(values.size())];
    }

    Tile tile(const Map& map) {
        const std::int32_t tileset = below(map.tilesets().size());
        const std::int32_t id = below(map.tilesets()[tileset]->tile_count());
        return *Tile::pack(id, tileset,
                           {below(2) == 0, below(2) == 0, !for_ldtk_ && below(2) == 0});
    }

    std::mt19937 random_;
    bool for_ldtk_;
};

void expect_same_layers(const Map& before, const Map& after) {
    ASSERT_EQ(after.layers().size(), before.layers().size());
    auto theirs = after.layers().begin();
    for (const Layer& layer : before.layers()) {
        EXPECT_EQ(theirs->name, layer.name);
        EXPECT_EQ(theirs->properties, layer.properties);
        for (const Point cell : CellsIn(Rect{-41, -41, 113, 113}))
            ASSERT_EQ(theirs->tiles()->tile_at(cell), layer.tiles()->tile_at(cell));
        ++theirs;
    }
}

TEST(RandomMaps, ComeBackTheSameFromEveryFormatAndEncoding) {
    const Scratch folder;
    for (std::uint32_t seed = 0; seed < rounds(90, 30); ++seed) {
        SCOPED_TRACE(seed);
        const std::array names{"a.tmx", "a.tmj", "a.ldtk"};
        const fs::path path = folder / names[seed % 3];
        const Map map = RandomMap(seed, seed % 3 == 2).make();
        const auto saved =
            save_map(map, path, {.encoding = static_cast<TileEncoding>(seed / 3 % 6)});
        ASSERT_TRUE(saved) << to_string(saved.error());
        const auto loaded = load_map(path, {.images = false});
        ASSERT_TRUE(loaded) << to_string(loaded.error());
        EXPECT_EQ(loaded->projection().kind, map.projection().kind);
        expect_same_layers(map, *loaded);
    }
}

}  // namespace
}  // namespace tileloom::testing
