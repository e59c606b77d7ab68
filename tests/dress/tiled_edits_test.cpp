#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>

#include "support/threads.hpp"
#include "tiled_files.hpp"

namespace tileloom::testing::automapping {
namespace {

struct Stroke {
    std::string layer;
    Rect cells;
    Tile tile;
};

void paint(Map& map, const Stroke& stroke) {
    ASSERT_TRUE(map.find_layer(stroke.layer)->tiles()->fill(stroke.cells, stroke.tile));
}

Stroke random_stroke(const Map& map, Random& random) {
    const char* name = std::array{"A", "A", "B", "C"}[random.below(4)];
    const Rect area = map.settings().infinite ? Rect{-36, -36, 72, 72} : Rect::at({}, map.size());
    const auto below = [&](std::int32_t bound) {
        return static_cast<std::int32_t>(random.below(static_cast<std::uint32_t>(bound)));
    };
    return {map.find_layer(name) ? name : "A",
            {area.x + below(area.width), area.y + below(area.height), 1 + below(2), 1 + below(3)},
            below(4) == 0 ? Tile{} : *Tile::pack(random.below(3))};
}

/// A line for each of those cells of each layer, so that a difference names its place.
std::set<std::string> cells_of(const Map& map, Rect area, Point origin = {}) {
    std::set<std::string> cells;
    for (const Layer& layer : map.layers()) {
        if (!layer.tiles()) continue;
        layer.tiles()->for_each_tile(area, [&](Point cell, Tile tile) {
            cells.insert(layer.name + std::to_string(cell.x + origin.x) + "," +
                         std::to_string(cell.y + origin.y) + " " + std::to_string(tile.id()));
        });
    }
    return cells;
}

/// Those cells of the map's tile layers, repeated to fill `size`.
Map cut_from(const Map& map, Point corner, Size size) {
    Map part = *Map::create({.size = size});
    EXPECT_TRUE(part.add_tileset(map.tilesets()[0]));
    for (const Layer& layer : map.layers()) {
        if (!layer.tiles()) continue;
        TileLayer& tiles = *(*part.add_tile_layer({layer.name}))->tiles();
        for (const Point cell : CellsIn(size))
            (void)tiles.set_tile(cell, layer.tiles()->tile_at(wrapped(cell + corner, map.size())));
    }
    return part;
}

TEST(AutomappingEdits, EqualAWholeDressing) {
    const Scratch scratch;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        write_random_case(scratch, ".", seed, true, 24);
        const DressRules rules = rules_at(scratch / "rules.txt");
        Map live = map_at(scratch / "map.tmx");
        const Map plain = map_at(scratch / "map.tmx");
        auto dresser = Dresser::create(live, rules, {.seed = seed});
        ASSERT_TRUE(dresser);
        Random random(seed);
        std::vector<Stroke> strokes;
        for (int round = 0; round < 8; ++round) {
            const Stroke& stroke = strokes.emplace_back(random_stroke(plain, random));
            paint(live, stroke);
            ASSERT_TRUE(dresser->update(*live.find_layer(stroke.layer), stroke.cells));
            if (round % 4 != 3) continue;
            Map whole = map_at(scratch / "map.tmx");
            for (const Stroke& earlier : strokes) paint(whole, earlier);
            ASSERT_TRUE(dress(whole, rules, {.seed = seed}));
            ASSERT_EQ(contents_by_layer(live), contents_by_layer(whole));
        }
    }
}

TEST(AutomappingWindows, AgreeWithTheWholeMapBeyondTheReach) {
    const Scratch scratch;
    int bounded = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        write_random_case(scratch, ".", seed, true, 16);
        const DressRules rules = rules_at(scratch / "rules.txt");
        const auto reach = rules.reach();
        if (!reach) continue;
        ++bounded;
        const Map plain = map_at(scratch / "map.tmx");
        const Rect window{5, 7, 2 * *reach + 6, 2 * *reach + 6};
        Map whole = cut_from(plain, {}, {window.width + 12, window.height + 12});
        Map part = cut_from(plain, window.origin(), window.size());
        ASSERT_TRUE(dress(whole, rules, {.seed = 3}));
        ASSERT_TRUE(dress(part, rules, {.seed = 3, .origin = window.origin()}));
        EXPECT_EQ(cells_of(part, {*reach, *reach, 6, 6}, window.origin()),
                  cells_of(whole, grown(window, -*reach)));
    }
    EXPECT_GT(bounded, 8);
}

/// Each 1 on "A" becomes a 2, with a 3 to its right on "B".
std::string overwriting_rules(const Options& options = {}) {
    return map_xml({2, 1},
                   layer_xml("input_A", {{1, 0}}) + layer_xml("output_A", {{2, 0}}) +
                       layer_xml("output_B", {{0, 3}}),
                   options);
}

TEST(AutomappingEdits, SpareWhatIsPaintedButNotYetReported) {
    const Scratch scratch;
    scratch.write("rules.tmx", overwriting_rules());
    const DressRules rules = rules_at(scratch / "rules.tmx");
    Map map = *rules.blank_map({40, 8});
    auto dresser = Dresser::create(map, rules);
    const Layer& layer = *map.find_layer("A");
    for (const std::int32_t x : {4, 5}) paint(map, {"A", {x, 2, 1, 1}, *Tile::pack(0)});
    EXPECT_EQ(*dresser->update(layer, {4, 2, 1, 1}), (Rect{4, 2, 2, 1}));
    EXPECT_EQ(*dresser->update(layer, {5, 2, 1, 1}), (Rect{5, 2, 2, 1}));
    EXPECT_EQ(cells_of(map, {0, 0, 40, 8}),
              (std::set<std::string>{"A4,2 1", "A5,2 1", "B5,2 2", "B6,2 2"}));

    const auto causes = dresser->why({5, 2});
    ASSERT_EQ(causes.size(), 2u);
    EXPECT_EQ(causes[0].layer, &layer);
    EXPECT_EQ(causes[1].matched_at, (Point{4, 2}));
    EXPECT_EQ(causes[1].tile, Tile::pack(2));
    EXPECT_TRUE(dresser->why({9, 2}).empty());
}

TEST(AutomappingEdits, FollowLayersThatTheGameRemoves) {
    const Scratch scratch;
    scratch.write("rules.tmx", overwriting_rules());
    const DressRules rules = rules_at(scratch / "rules.tmx");
    Map map = *rules.blank_map({8, 8});
    paint(map, {"A", {1, 1, 1, 1}, *Tile::pack(0)});
    auto dresser = Dresser::create(map, rules);
    map.remove_layer(map.find_layer("B")->id());
    ASSERT_TRUE(dresser->update(*map.find_layer("A"), {}));
    EXPECT_EQ(cells_of(map, {0, 0, 8, 8}), (std::set<std::string>{"A1,1 1", "B2,1 2"}));
    EXPECT_FALSE(dresser->update(rules.blank_map({1, 1})->layers().front(), {0, 0, 1, 1}));
}

TEST(AutomappingBlocks, JoinWithoutSeamsOnAnyThreads) {
    const Scratch scratch;
    scratch.write("rules.tmx", overwriting_rules({{"Probability", "0.5"}}));
    const DressRules rules = rules_at(scratch / "rules.tmx");
    const auto dressed = [&](Point origin, Size size, Executor* executor) {
        Map map = *rules.blank_map(size);
        paint(map, {"A", Rect::at({}, size), *Tile::pack(0)});
        EXPECT_TRUE(dress(map, rules, {.origin = origin}, {.executor = executor}));
        return cells_of(map, {474 - origin.x, 0, 12, 9}, origin);
    };
    Threads threads(3);
    EXPECT_EQ(dressed({}, {1000, 9}, &threads), dressed({470, 0}, {30, 9}, nullptr));
}

TEST(AutomappingBlocks, ReadWhatWasPaintedAndNotWhatAnEarlierBlockDrew) {
    const Scratch scratch;
    scratch.write("rules.tmx", map_xml({1, 2}, layer_xml("input_A", {{1}, {1}}) +
                                                   layer_xml("output_A", {{0}, {2}})));
    const DressRules rules = rules_at(scratch / "rules.tmx");
    Map map = *rules.blank_map({1, 1500});
    paint(map, {"A", {0, 0, 1, 1500}, *Tile::pack(0)});
    EXPECT_EQ(dress(map, rules)->matches[0], 1499u);
    for (std::int32_t y = 1; y < 1500; ++y)
        ASSERT_EQ(map.find_layer("A")->tiles()->tile_at({0, y}), Tile::pack(1)) << y;
}

TEST(AutomappingBlocks, SkipTheSpaceBetweenFarTiles) {
    const Scratch scratch;
    scratch.write("rules.tmx", overwriting_rules());
    const DressRules rules = rules_at(scratch / "rules.tmx");
    Map map = *Map::create({.infinite = true});
    ASSERT_TRUE(map.add_tileset(rules.blank_map({1, 1})->tilesets()[0]));
    ASSERT_TRUE(map.add_tile_layer({"A"}));
    for (const std::int32_t far : {-9'000'000, 8'999'999})
        paint(map, {"A", {far, far, 1, 1}, *Tile::pack(0)});
    ASSERT_TRUE(dress(map, rules));
    EXPECT_EQ(map.find_layer("B")->tiles()->tile_at({9'000'000, 8'999'999}), Tile::pack(2));
    EXPECT_EQ(map.find_layer("B")->tiles()->tile_count(), 2u);
}

std::string reach_of(const Gids& input, const std::string& output_name, const Gids& output,
                     const Options& options) {
    const Scratch scratch;
    scratch.write("r.tmx",
                  map_xml({static_cast<std::int32_t>(input[0].size()), 1},
                          layer_xml("input_A", input) + layer_xml(output_name, output), options));
    const auto reach = rules_at(scratch / "r.tmx").reach();
    return reach ? std::to_string(*reach) : reach.error().message + ": " + reach.error().hint;
}

TEST(AutomappingReach, IsRefusedOnlyWhereMatchesCanChain) {
    const Options in_order{{"MatchInOrder", "true"}};
    const std::string flood = reach_of({{1, 2}}, "output_A", {{0, 1}}, in_order);
    EXPECT_TRUE(contains(flood, "\"r.tmx at (0, 0)\""));
    EXPECT_TRUE(contains(flood, "MatchInOrder"));
    EXPECT_EQ(reach_of({{1, 2}}, "output_A", {{0, 1}}, {}), "1");
    EXPECT_EQ(reach_of({{1, 2}}, "output_A", {{0, 3}}, in_order), "1");
    EXPECT_EQ(reach_of({{1, 2}}, "output_A", {{2, 0}}, in_order), "1");
    EXPECT_TRUE(contains(reach_of({{1, 1}}, "output_A", {{0, 3}}, in_order), "MatchInOrder"));

    const Options apart{{"NoOverlappingOutput", "true"}};
    EXPECT_TRUE(contains(reach_of({{1, 1}}, "output_B", {{3, 4}}, apart), "NoOverlappingOutput"));
    EXPECT_EQ(reach_of({{1, 2}}, "output_B", {{3, 4}}, apart), "1");
    // Two matches can be neighbours, but not three.
    EXPECT_EQ(reach_of({{1, ignore, 2}}, "output_B", {{3, 4, 0}}, apart), "2");
    EXPECT_EQ(reach_of({{1, 1}}, "output_B", {{3, 4}}, {apart[0], {"ModX", "2"}}), "1");

    const Options wraps{{"WrapBorder", "true"}};
    EXPECT_TRUE(contains(reach_of({{1, 2}}, "output_B", {{3, 0}}, wraps), "WrapBorder"));
    EXPECT_EQ(reach_of({{1}}, "output_B", {{3}}, wraps), "0");
}

}  // namespace
}  // namespace tileloom::testing::automapping
