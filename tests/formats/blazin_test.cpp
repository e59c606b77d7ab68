#include <tileloom/recipe/generate.hpp>

#include "formats/in_memory.hpp"

namespace tileloom::testing {
namespace {

using Sprites = std::vector<SpriteIndex>;

/// Tiles whose edges are all "A", with those further fields.
std::string plain_tiles(const std::vector<std::string>& fields) {
    std::string text = "tiles: [";
    for (const std::string& more : fields) text += "{ edges: ['A','A','A','A'], " + more + " },";
    return text + "]";
}

bool sockets_fit(const std::string& right, const std::string& left) {
    return model_of("{ tiles: [{ edges: ['', '" + right + "', '', '" + left + "'] }] }")
        .rules.fits(0, Side::right, 0);
}

TEST(Blazin, FacingSocketsFitWhenOneIsTheOtherReversed) {
    EXPECT_TRUE(sockets_fit("ABC", "CBA"));
    EXPECT_FALSE(sockets_fit("ABC", "ABC"));
    EXPECT_FALSE(sockets_fit("A", "AAA"));
    EXPECT_TRUE(sockets_fit("é草🌲", "🌲草é"));
    EXPECT_TRUE(sockets_fit("e\u0301x⛰\ufe0f", "⛰\ufe0fxe\u0301"));
}

TEST(Blazin, ABanByEitherTileForbidsThePairOnThatSideOnly) {
    const wfc::RuleSet rules =
        model_of("{" +
                 plain_tiles({"type: 'a', exceptions: { right: ['b'], up: 'c' }",
                              "type: 'b', exceptions: null", "type: 'c'"}) +
                 "}")
            .rules;
    EXPECT_FALSE(rules.fits(0, Side::right, 1));
    EXPECT_FALSE(rules.fits(1, Side::left, 0));
    EXPECT_FALSE(rules.fits(2, Side::down, 0));
    EXPECT_TRUE(rules.fits(0, Side::left, 1));
    EXPECT_TRUE(rules.fits(0, Side::right, 2));
}

TEST(Blazin, WeightFallsBackToBaseWeightThenTenAndZeroWarns) {
    const std::string tiles = plain_tiles({"", "weight: 3", "weight: 0"});
    EXPECT_EQ(model_of("{" + tiles + "}").rules.weight(0), 10);
    const auto file = load("{ options: { baseWeight: 4, saveInterval: 0.5 }, " + tiles + "}");
    EXPECT_EQ(file->model().rules.weight(0), 4);
    EXPECT_EQ(file->model().rules.weight(1), 3);
    EXPECT_EQ(file->model().rules.weight(2), 0);
    ASSERT_EQ(file->warnings().size(), 1U);
    EXPECT_TRUE(contains(file->warnings()[0].message, "weight 0 means never picked"));
}

TEST(Blazin, WrapsUnlessTheFileSaysOtherwise) {
    EXPECT_TRUE(model_of("{" + plain_tiles({""}) + "}").wrap);
    EXPECT_FALSE(model_of("{ options: { wrap: false }," + plain_tiles({""}) + "}").wrap);
}

TEST(Blazin, EveryStartCellOptionIsRead) {
    using Place = StartCell::Place;
    const std::map<std::string, Place> places{
        {"random", Place::random},          {"middle", Place::middle},
        {"topLeft", Place::top_left},       {"topRight", Place::top_right},
        {"bottomLeft", Place::bottom_left}, {"bottomRight", Place::bottom_right},
        {"defined", Place::defined}};
    for (const auto& [word, place] : places) {
        const StartCell start =
            model_of("{ options: { startCell: { cell: '" + word +
                     "', cellCoords: { x: 14, y: 3 }, index: 1 } }," + plain_tiles({"", ""}) + "}")
                .start;
        EXPECT_EQ(start.place, place);
        EXPECT_EQ(start.tile, 1);
        EXPECT_EQ(start.cell, (place == Place::defined ? Point{14, 3} : Point{}));
    }
}

TEST(Blazin, SymmetryTurnsSocketsAndExceptionsWithTheArt) {
    const TileModel model = model_of(R"({ tiles: [
        { name: 'l', edges: ['ab', 'cd', 'ef', 'gh'], symmetry: 'all', exceptions: { up: ['banned'] } },
        { edges: ['ba', 'ba', 'ba', 'ba'] },
        { edges: ['ab', 'ab', 'ab', 'ab'] },
        { edges: ['ba', 'ba', 'ba', 'ba'], type: 'banned' }] })");
    ASSERT_EQ(model.rules.tile_count(), 11U);
    // Where the top edge goes, by the sprite's own flip flags.
    for (const wfc::TileIndex tile : std::vector<wfc::TileIndex>{0, 4, 5, 6, 7, 8, 9, 10}) {
        const Orientation orientation = model.sprites[tile].orientation;
        EXPECT_EQ(model.sprites[tile].sheet_id, 0U);
        EXPECT_EQ(model.rules.fits(tile, orientation.apply(Side::up), 1), !orientation.mirrors());
        EXPECT_EQ(model.rules.fits(tile, orientation.apply(Side::up), 2), orientation.mirrors());
        EXPECT_FALSE(model.rules.fits(tile, orientation.apply(Side::up), 3));
    }
    EXPECT_EQ(model.sprites[4].name, "l turned 90");
    EXPECT_EQ(model.sprites[4].orientation, (Orientation{.flip_x = true, .transpose = true}));
    EXPECT_EQ(model.sprites[7].name, "l mirrored");

    const std::map<std::string, std::size_t> counts{{"none", 1}, {"mirror", 2}, {"rotate", 4},
                                                    {"X", 1},    {"I", 2},      {"\\\\", 2},
                                                    {"L", 4},    {"T", 4},      {"F", 8}};
    for (const auto& [word, count] : counts) {
        EXPECT_EQ(
            model_of("{" + plain_tiles({"symmetry: '" + word + "'"}) + "}").rules.tile_count(),
            count);
    }
}

TEST(Blazin, LayersShowTheirFillWhereTheTileIsOnAnother) {
    const TileModel model = model_of(
        "{ options: { collapseType: 'layers', numLayers: 3 }, layers: { 0: { fillTile: 0 }, 1: { "
        "fillTile: 5 } },"
        "post: { smallRooms: { handler: 'open', floorIndex: 0, fillIndex: 1, alphaIndex: 5 } }," +
        plain_tiles({"", "", "layer: 1, symmetry: 'mirror'"}) + "}");
    ASSERT_EQ(model.layers.size(), 3U);
    EXPECT_EQ(model.layers[0].sprite_of_tile, (Sprites{0, 1, 0, 0}));
    EXPECT_EQ(model.layers[1].sprite_of_tile, (Sprites{5, 5, 2, 6}));
    EXPECT_EQ(model.layers[2].sprite_of_tile, (Sprites{-1, -1, -1, -1}));
    EXPECT_EQ(model.layers[2].in_filled_rooms, (Sprites{5, 5, 5, 5}));
    EXPECT_EQ(model.sprites.size(), 7U);
    EXPECT_EQ(model.floor, (std::vector<wfc::TileIndex>{0, 2, 3}));
    EXPECT_EQ(model.room_fill, 1);
    EXPECT_EQ(model.rooms, wfc::RoomHandling::open);
}

TEST(Blazin, FloorIsTheTypeOfThatNameUnlessChosen) {
    const std::string text =
        "{" + plain_tiles({"type: 'wall'", "type: 'floor'", "name: 'rug'"}) + "}";
    EXPECT_EQ(model_of(text).floor, std::vector<wfc::TileIndex>{1});
    EXPECT_FALSE(model_of(text).rooms);
    EXPECT_EQ(model_of(text, {.floor = {"wall", "rug"}}).floor,
              (std::vector<wfc::TileIndex>{0, 2}));
    EXPECT_TRUE(contains(error_of(text, {.floor = {"flor"}}), "did you mean \"floor\"?"));
}

TEST(Blazin, MisspelledKeysWarnAndTheGamesOwnDoNot) {
    const auto file =
        load("{" + plain_tiles({"wieght: 3, damage: 5, exceptions: { top: [] }"}) + "}");
    ASSERT_EQ(file->warnings().size(), 2U);
    EXPECT_TRUE(contains(joined(file->warnings()), "did you mean \"weight\"?"));
    EXPECT_TRUE(contains(joined(file->warnings()), "\"top\" is not a side"));
}

TEST(Blazin, NumbersMayBeTextAndFalseMeansMissing) {
    const TileModel model = model_of(
        "{ options: { baseWeight: '4', collapseType: '', startCell: false }, layers: false,"
        "  post: { smallRooms: false }," +
        plain_tiles({"weight: '2.5'", "weight: false, exceptions: ''", "weight: '', layer: '1'"}) +
        "}");
    EXPECT_EQ(model.rules.weight(0), 2.5);
    EXPECT_EQ(model.rules.weight(1), 4);
    EXPECT_EQ(model.rules.weight(2), 4);
    EXPECT_FALSE(model.rooms);
    EXPECT_TRUE(contains(error_of("{ options: { wrap: 0 }," + plain_tiles({""}) + "}"),
                         "wrap must be true or false"));
}

TEST(Blazin, FaultyFieldsAreNamedWithARemedy) {
    const std::string one = plain_tiles({""});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"tiles: []", "1:9: error: there are no tiles"},
        {"tiles: 3", "tiles must be a list, but is a number"},
        {"tiles: [null]", "a tile must be an object"},
        {"tiles: [{ edges: ['A'] }]", "1:19: error: a tile needs 4 edges, but this one has 1"},
        {"tiles: [{ edges: [1, 1, 1, 1] }]", "an edge must be text"},
        {plain_tiles({"weight: -1"}), "weight cannot be -1"},
        {plain_tiles({"weight: NaN"}), "weight cannot be nan"},
        {plain_tiles({"weight: 'heavy'"}), "weight must be a number"},
        {plain_tiles({"layer: 0.5"}), "layer cannot be 0.5"},
        {plain_tiles({"symmetry: 'rotated'"}), "did you mean \"rotate\"?"},
        {one + ", options: { collapseType: 'layer' }", "did you mean \"layers\"?"},
        {one + ", options: { startCell: { cell: 'defined' } }", "needs its coordinates"},
        {one + ", options: { startCell: { index: 1 } }", "index cannot be 1"},
        {plain_tiles({"layer: 2"}) + ", options: { collapseType: 'layers', numLayers: 2 }",
         "is on layer 2"},
        {one + ", post: { smallRooms: { floorIndex: 4 } }", "needs a floorIndex"},
        {one + ", post: { smallRooms: { floorIndex: 0, fillIndex: 0 } }", "which is floor"},
        {plain_tiles(std::vector<std::string>(8192, "symmetry: 'all'")), "more than 65535 tiles"},
    };
    for (const auto& [text, expected] : cases) {
        const std::string error = error_of("{" + text + "}");
        EXPECT_TRUE(contains(error, expected));
        EXPECT_TRUE(contains(error, "set.txt:1:"));
        EXPECT_TRUE(contains(error, "hint: "));
    }
}

TEST(Blazin, KeysInTheWrongPlaceWarn) {
    const auto file =
        load("{ wrap: false, layers: {}, options: { tileset: {}, startCell: { cellCoords: {} } }," +
             plain_tiles({""}) + "}");
    for (const char* remedy : {"move it into options", "move it out of options",
                               "add cell: 'defined'", "add collapseType"}) {
        EXPECT_TRUE(contains(joined(file->warnings()), remedy));
    }
}

TEST(Blazin, EdgesRunUpRightDownLeftAndNothingIsTurned) {
    const wfc::RuleSet rules =
        model_of(
            "{ tiles: [{ edges: ['ab', 'cd', 'ef', 'gh'] }, { edges: ['fe', 'hg', 'x', 'x'] }] }")
            .rules;
    ASSERT_EQ(rules.tile_count(), 2U);
    for (const Side side : all_sides)
        EXPECT_EQ(rules.fits(0, side, 1), side == Side::down || side == Side::left);
}

TEST(Blazin, AOneSidedBanHoldsInEveryMapWhateverTheSaveInterval) {
    const std::string tiles =
        plain_tiles({"exceptions: { right: ['b'] }", "type: 'b'", "type: 'c'"});
    const TileModel model = model_of("{ options: {}, " + tiles + "}");
    const TileModel hasty = model_of("{ options: { saveInterval: 0.9 }, " + tiles + "}");
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const wfc::TileGrid cells = generate(model, {Size{12, 12}, seed})->tiles;
        EXPECT_EQ(cells, generate(hasty, {Size{12, 12}, seed})->tiles);
        for (int y = 0; y < 12; ++y) {
            const auto row = cells.row(y);
            for (int x = 0; x < 12; ++x) EXPECT_FALSE(row[x] == 0 && row[(x + 1) % 12] == 1);
        }
    }
}

TEST(Blazin, TheStartIsRandomAndHasNoTileUnlessStated) {
    for (const std::string options : {"", "startCell: {}"}) {
        const StartCell start =
            model_of("{ options: {" + options + "}," + plain_tiles({""}) + "}").start;
        EXPECT_EQ(start.place, StartCell::Place::random);
        EXPECT_FALSE(start.tile);
    }
}

TEST(Blazin, LayersAreCountedWithoutNumLayersAndIgnoredInNormalMode) {
    const std::string tiles = plain_tiles({"", "layer: 1"});
    EXPECT_EQ(model_of("{ options: { collapseType: 'layers' }," + tiles + "}").layers.size(), 2U);
    const TileModel flat = model_of("{ options: { numLayers: 2 }," + tiles + "}");
    ASSERT_EQ(flat.layers.size(), 1U);
    EXPECT_EQ(flat.layers[0].sprite_of_tile, (Sprites{0, 1}));
}

TEST(Blazin, SmallRoomsAreFilledByDefaultAndWithoutLayers) {
    const TileModel model = model_of("{ post: { smallRooms: { floorIndex: 0, fillIndex: 2 } }," +
                                     plain_tiles({"", "", ""}) + "}");
    EXPECT_EQ(model.rooms, wfc::RoomHandling::fill);
    EXPECT_EQ(model.room_fill, 2);
    const Tiling before = *generate(model, {.rooms = wfc::RoomHandling::keep});
    const Tiling after = *generate(model, {});
    ASSERT_FALSE(before.rooms->kept.empty());
    EXPECT_EQ(after.rooms->filled, before.rooms->kept.size());
    for (const wfc::Room& room : before.rooms->kept) EXPECT_NE(after.tiles[room.cell], 0);
}

}  // namespace
}  // namespace tileloom::testing
