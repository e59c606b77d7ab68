#include <algorithm>
#include <set>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "recipes/window_support.hpp"

namespace tileloom::testing::landscapes {
namespace {

enum Shade : std::uint8_t { dirt = 1, grass = 2, water = 3 };
/// Clockwise from the top right.
using Corners = std::array<int, 4>;

/// Tile 16 * PAIR + MASK of "land.tsx" shows the pair's first colour at the corners of the mask.
/// Water has its transitions to dirt first, so those are the default.
constexpr std::array<std::array<int, 2>, 3> shore_pairs{
    {{water, dirt}, {water, grass}, {dirt, grass}}};

Corners corners_of_tile(std::uint32_t id) {
    Corners corners{};
    for (std::size_t corner = 0; corner < 4; ++corner)
        corners[corner] = shore_pairs.at(id / 16)[(id >> corner & 1) != 0 ? 0 : 1];
    return corners;
}

/// Without `diagonals`, it lacks the tiles with a colour at opposite corners, as many sheets do.
MemoryFiles land_art(bool diagonals = true, const std::string& kind = "corner") {
    std::string tiles;
    for (std::uint32_t id = 0; id < 48; ++id) {
        if (!diagonals && (id % 16 == 5 || id % 16 == 10)) continue;
        std::string places;
        for (const int color : corners_of_tile(id))
            places +=
                kind == "edge" ? "," + std::to_string(color) + ",0" : ",0," + std::to_string(color);
        tiles +=
            "<wangtile tileid='" + std::to_string(id) + "' wangid='" + places.substr(1) + "'/>";
    }
    return {
        {"land.tsx",
         "<tileset name='land' tilewidth='16' tileheight='16' tilecount='48' columns='8'><image "
         "source='tiles.png'/><wangsets><wangset name='land' type='" +
             kind + "'><wangcolor name='dirt'/><wangcolor name='grass'/><wangcolor name='water'/>" +
             tiles + "</wangset></wangsets></tileset>"},
        {"tiles.png", contents_of(example("dig/tiles.png"))}};
}

/// A level of those steps, with `lake` as its one probe.
struct Landscape {
    Landscape(const std::string& size, const std::string& steps, MemoryFiles art = land_art(),
              std::uint64_t seed = 1)
        : recipe(recipe_of("size: " + size + "\ntilesets: land.tsx\nsteps:\n" + steps,
                           {.probes = {"lake"}}, std::move(art))),
          level(checked(generate(recipe, seed))) {}

    bool is_lake(Point cell) const { return level.probes[0].clamped(cell) > 0; }

    /// Of the topmost tile.
    Corners at(Point cell) const {
        Corners seen{};
        for (const auto& layer : level.layers) {
            if (layer[cell] != 0)
                seen = corners_of_tile(recipe.sprites()[layer[cell] - 1].sheet_id);
        }
        return seen;
    }

    std::set<int> colors_in(Rect area) const {
        std::set<int> colors;
        for (const Point cell : CellsIn(area)) {
            for (const int color : at(cell)) colors.insert(color);
        }
        return colors;
    }

    int count_seams() const {
        int seams = 0;
        for (const Point cell : CellsIn(Size{level.area.width - 1, level.area.height - 1})) {
            const Corners own = at(cell);
            const Corners right = at(cell + Point{1, 0});
            const Corners below = at(cell + Point{0, 1});
            seams += own[0] != right[3] || own[1] != right[2] ? 1 : 0;
            seams += own[1] != below[0] || own[2] != below[3] ? 1 : 0;
        }
        return seams;
    }

    /// No walkable cell is open water, and no lake is plain ground.
    void expect_looks_as_it_collides() const {
        for (const Point cell : CellsIn(level.area))
            ASSERT_NE(std::ranges::count(at(cell), water), is_lake(cell) ? 0 : 4)
                << to_string(cell);
    }

    Recipe recipe;
    Level level;
};

const std::string lawn = "  - {autotile: ground, terrain: grass, where: true}\n";
const std::string lakes = "  - {autotile: ground, terrain: water, where: lake}\n";

TEST(RecipeTerrain, APathBetweenTwoLakesIsPlainGround) {
    const Landscape made(
        "16x8", "  - {set: lake, where: 'within(2,1,5,6) or within(8,1,5,6)'}\n" + lawn + lakes);
    EXPECT_EQ(made.colors_in({7, 1, 1, 6}), std::set<int>{grass});
    EXPECT_EQ(made.colors_in({2, 1, 4, 6}), std::set<int>{water});
    EXPECT_EQ(made.count_seams(), 0);
    made.expect_looks_as_it_collides();
}

TEST(RecipeTerrain, EveryCellShowsWhatItIsHoweverItIsDrawn) {
    const std::string sea = "  - {autotile: ground, terrain: water, where: true}\n";
    const std::vector<std::string> ways{
        lawn + lakes, lawn + "  - {autotile: top, terrain: water, where: lake}\n",
        lawn + "  - {autotile: ground, terrain: water, where: lake and x < 12}\n" +
            "  - {autotile: ground, terrain: water, where: lake and x >= 12}\n",
        sea + "  - {autotile: ground, terrain: grass, where: not lake}\n",
        lawn + lakes + "  - {autotile: ground, terrain: dirt, where: not lake and chance(0.3)}\n"};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        for (const std::string share : {"0.2", "0.5", "0.8"}) {
            for (const bool diagonals : {true, false}) {
                SCOPED_TRACE(ways[way] + share + (diagonals ? "" : " without diagonals"));
                const Landscape made("24x24",
                                     "  - {set: lake, where: chance(" + share + ")}\n" + ways[way],
                                     land_art(diagonals), way);
                made.expect_looks_as_it_collides();
                // No tile shows three colours.
                if (diagonals && way + 1 < ways.size()) {
                    EXPECT_EQ(made.count_seams(), 0);
                }
            }
        }
    }
}

TEST(RecipeTerrain, BordersOnWhatIsAlreadyThere) {
    const std::string lake = "  - {set: lake, where: 'within(4,3,6,4)'}\n";
    const std::string on_top = "  - {autotile: top, terrain: water, where: lake}\n";
    for (const std::string kind : {"corner", "edge"}) {
        for (const std::string& steps :
             {lawn + lakes, lawn + on_top, "  - {paint: ground, tile: 16}\n" + lakes}) {
            const Landscape made("14x10", lake + steps, land_art(true, kind));
            EXPECT_EQ(made.colors_in(made.level.area), (std::set<int>{grass, water})) << steps;
        }
        std::string two_grounds = "  - {set: lake, where: 'within(4,3,4,4) or within(22,3,4,4)'}\n";
        two_grounds.append(lawn).append("  - {autotile: ground, terrain: dirt, where: x > 14}\n");
        const Landscape two("30x10", two_grounds + lakes, land_art(true, kind));
        EXPECT_EQ(two.colors_in({0, 0, 12, 10}), (std::set<int>{grass, water})) << kind;
        EXPECT_EQ(two.colors_in({18, 0, 12, 10}), (std::set<int>{dirt, water})) << kind;
    }
}

TEST(RecipeTerrain, ALoneCellOfAnEdgeSetIsNotThePlainGroundAroundIt) {
    const std::string pond = "  - {set: lake, where: x == 2 and y == 2}\n";
    const std::string painted = "  - {paint: ground, tile: 16}\n";
    const std::array ways{pond + lawn + lakes, pond + painted + lakes};
    for (const std::string& steps : ways)
        Landscape("5x5", steps, land_art(true, "edge")).expect_looks_as_it_collides();
}

const std::string dual_lakes =
    "  - {autotile: ground, terrain: grass, where: true, dual: true}\n"
    "  - {autotile: ground, terrain: water, where: lake, dual: true}\n";

TEST(RecipeTerrain, OnTheDualGridEachCornerShowsTheCellUnderIt) {
    const Landscape made("20x12", "  - {set: lake, where: chance(0.5)}\n" + dual_lakes);
    const Map map = checked(to_map(made.recipe, made.level));
    const Layer& ground = *map.find_layer("ground");
    EXPECT_EQ(ground.style.offset, (Vec2{-8, -8}));
    const auto under = [&](Point cell) { return made.is_lake(cell) ? water : grass; };
    for (const Point cell : CellsIn(Size{21, 13})) {
        ASSERT_FALSE(ground.tiles()->tile_at(cell).empty());
        ASSERT_EQ(corners_of_tile(ground.tiles()->tile_at(cell).id()),
                  (Corners{under(cell - Point{0, 1}), under(cell), under(cell - Point{1, 0}),
                           under(cell - Point{1, 1})}))
            << to_string(cell);
    }
}

TEST(RecipeTerrain, TheDualGridTakesAWholeLayerAndACornerSet) {
    const std::string start = "tilesets: land.tsx\nsteps:\n  - {set: lake}\n";
    EXPECT_TRUE(
        contains(findings_of(start + lawn + dual_lakes, land_art()),
                 R"(only some of the steps that draw on layer "ground" use the dual grid)"));
    EXPECT_TRUE(
        contains(findings_of(start + dual_lakes, land_art(true, "edge")), "needs a corner set"));
}

TEST(RecipeTerrain, WindowsOfAnEndlessWorldAgree) {
    const std::string paths =
        "  - {autotile: top, terrain: dirt, where: walkable and chance(0.3)}\n";
    const std::array ways{lawn + lakes + paths, dual_lakes};
    for (const std::string& steps : ways) {
        const Recipe recipe = recipe_of(
            "endless: true\ntilesets: land.tsx\nsteps:\n  - {set: lake, where: chance(0.5)}\n"
            "  - {set: walkable, where: not lake}\n" +
                steps,
            {}, land_art(false));
        const Level whole = checked(generate(recipe, 3, {-24, -24, 48, 48}));
        for (const Rect part :
             {Rect{-24, -24, 9, 30}, Rect{-3, -2, 7, 5}, Rect{0, 0, 1, 1}, Rect{1, -20, 23, 44}})
            expect_part_of(checked(generate(recipe, 3, part)), whole);
    }
}

TEST(RecipeCells, AreThoseOfTheMapOrTheGridThatTheArtIsMadeFor) {
    const std::string tall =
        "name='tall' tilewidth='32' tileheight='32' tilecount='4' columns='4'>"
        "<image source='tiles.png'/>";
    const auto map_of = [&](const std::string& grid) {
        return "<map orientation='" + grid +
               "' width='1' height='1' tilewidth='32' tileheight='16'><tileset firstgid='1' " +
               tall +
               "</tileset><layer name='a' width='1' height='1'><data encoding='csv'>1</data>"
               "</layer></map>";
    };
    const MemoryFiles art{
        {"tiles.png", contents_of(example("dig/tiles.png"))},
        {"iso.tmx", map_of("isometric")},
        {"flat.tmx", map_of("orthogonal")},
        {"iso.tsx",
         "<tileset " + tall + "<grid orientation='isometric' width='32' height='16'/></tileset>"}};
    const auto cell_of = [&](const std::string& keys) {
        return recipe_of(keys + "\nsteps: {paint: a, tile: 0}", {}, art).tile_size();
    };
    EXPECT_EQ(cell_of("grid: isometric\ntilesets: {from: iso.tmx}"), (Size{32, 16}));
    EXPECT_EQ(cell_of("grid: isometric\ntilesets: iso.tsx"), (Size{32, 16}));
    EXPECT_EQ(cell_of("tilesets: {from: flat.tmx}"), (Size{32, 16}));
    EXPECT_EQ(cell_of("tilesets: iso.tsx"), (Size{32, 32}));
    EXPECT_EQ(cell_of("grid: isometric\ntile_size: 30x20\ntilesets: iso.tsx"), (Size{30, 20}));
}

}  // namespace
}  // namespace tileloom::testing::landscapes
