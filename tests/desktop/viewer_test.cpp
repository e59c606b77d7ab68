#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/world_file.hpp>

#include "desktop/desktop.hpp"
#include "support/ruled_level.hpp"

namespace tileloom::testing {
namespace {

class Viewer : public Desktop {
protected:
    /// Of the map, clear of the panels.
    std::vector<Color> middle_of_shot(int number) const {
        const Image whole = picture("screenshot-" + std::to_string(number) + ".png");
        std::vector<Color> pixels;
        for (std::int32_t y = 250; y < 550; ++y)
            pixels.insert(pixels.end(), &whole[{500, y}], &whole[{1000, y}]);
        return pixels;
    }

    static std::string example(const std::string& name) {
        return word(TILELOOM_SOURCE_DIR "/examples/" + name);
    }
};

TEST_F(Viewer, FollowsItsFileAndKeepsTheLastGoodMapOnAnError) {
    folder.write("land.yaml", R"yaml(tileloom: 1
size: 40x30
tilesets: {colors: {sea: "#0000ff", land: "#00ff00"}}
steps:
  - {set: walkable, where: noise(5) > 0.5}
  - {paint: ground, tile: {land: walkable, sea: not walkable}}
)yaml");
    drive("$T view land.yaml --seed 3", R"sh(
said "Showing land.yaml with seed 3"; shot
sed -i 's/noise/noyse/' land.yaml; said "land.yaml:5:"; said "last good map stays"; shot
sed -i 's/noyse/noise/; s/#0000ff/#ff0000/' land.yaml; said Showing; shot
xdotool key r; said Showing; shot
for overlay in 1 2 4; do xdotool key $overlay; shot; done
xdotool key 1 2 4 mousemove 700 400 mousedown 1 mousemove 760 430 mouseup 1 click 4; shot
xdotool key f; shot
xdotool key ctrl+q)sh");
    EXPECT_GT(std::ranges::count(middle_of_shot(1), Color{0, 0, 255, 255}), 10'000);
    EXPECT_TRUE(middle_of_shot(2) == middle_of_shot(1));
    EXPECT_EQ(std::ranges::count(middle_of_shot(3), Color{255, 0, 0, 255}),
              std::ranges::count(middle_of_shot(1), Color{0, 0, 255, 255}));
    for (int shot = 4; shot <= 8; ++shot)
        EXPECT_FALSE(middle_of_shot(shot) == middle_of_shot(shot - 1)) << shot;
    EXPECT_FALSE(middle_of_shot(8) == middle_of_shot(4));
    EXPECT_TRUE(middle_of_shot(9) == middle_of_shot(4));
}

TEST_F(Viewer, PaintsUndoesAndSavesAMapAndLosesNothingOnTheWay) {
    ASSERT_EQ(tileloom("convert " + example("dig/cave.tmx") + " cave.tmx").status, 0);
    drive("$T view cave.tmx", R"sh(
said Showing; shot
xdotool key p mousemove 520 400 sleep 0.3 mousedown 3 mousemove 980 400 mouseup 3; shot
xdotool key ctrl+z; shot
xdotool key ctrl+y ctrl+q; said "not saved"
xdotool key ctrl+s; said "Saved cave.tmx"
echo "<!-- mine -->" >> cave.tmx; said Showing; shot
xdotool mousemove 520 500 mousedown 3 mousemove 980 500; shot
touch cave.tmx; said "Save or discard"
xdotool mouseup 3 key ctrl+s; said "Saved cave-2.tmx"; said Showing
xdotool key ctrl+q)sh");
    EXPECT_FALSE(middle_of_shot(2) == middle_of_shot(1));
    EXPECT_TRUE(middle_of_shot(3) == middle_of_shot(1));
    EXPECT_TRUE(middle_of_shot(4) == middle_of_shot(2));
    EXPECT_TRUE(contents_of(folder / "cave.tmx").ends_with("<!-- mine -->\n"));
}

TEST_F(Viewer, PaintsAnIntGridAndItsArtFollows) {
    folder.write("p.ldtk", ruled_project());
    folder.write("tiles.png", contents_of(TILELOOM_SOURCE_DIR "/examples/dig/tiles.png"));
    // The cells are 128 pixels wide, from (396, 80).
    drive("$T view p.ldtk", R"sh(
said Showing; shot
xdotool key p mousemove 460 400 sleep 0.3 mousedown 1 mousemove 720 400 mouseup 1; shot
xdotool mousemove 970 300 mousedown 3 mousemove 970 400 mouseup 3; shot
xdotool mousemove 720 400 key ctrl+z; shot
xdotool key ctrl+y ctrl+s; said "Saved p"; xdotool key ctrl+q)sh");
    EXPECT_FALSE(middle_of_shot(2) == middle_of_shot(1));
    EXPECT_FALSE(middle_of_shot(3) == middle_of_shot(2));
    EXPECT_TRUE(middle_of_shot(4) == middle_of_shot(2));
    const Map saved = *load_map(folder / "p.ldtk");
    const auto row = saved.find_layer("Walls values")->values()->values.row(2);
    EXPECT_TRUE(std::ranges::equal(row, std::array{1, 1, 1, 0, 0, 1}));
    EXPECT_EQ(art_shown(saved), art_due(saved));
}

TEST_F(Viewer, PaintedValuesBlockTheLevelOfARecipe) {
    folder.write("p.ldtk", ruled_project());
    folder.write("tiles.png", contents_of(TILELOOM_SOURCE_DIR "/examples/dig/tiles.png"));
    folder.write("r.yaml", R"yaml(tileloom: 1
size: 6x5
steps:
  - {set: walkable, where: y < 3}
  - {dress: p.ldtk, paint: {Walls: {rock: not walkable}}}
)yaml");
    drive("$T view r.yaml --seed 1", R"sh(
said Showing; shot
xdotool key p mousemove 460 400 sleep 0.3 click 1 mousemove 970 530 click 3 key ctrl+s
said "Saved r-1.tmj"; xdotool key ctrl+q)sh");
    Map saved = *load_map(folder / "r-1.tmj");
    const Grid<std::int32_t>& walls = saved.find_layer("Walls values")->values()->values;
    EXPECT_EQ((walls[{0, 2}]), 1);
    EXPECT_EQ((walls[{4, 3}]), 0);
    const Layer& blocked = *saved.find_layer("blocked");
    for (const Point cell : CellsIn(saved.size()))
        EXPECT_EQ(blocked.tiles()->tile_at(cell).empty(), walls[cell] == 0);
    saved.remove_layer(blocked.id());
    EXPECT_EQ(art_shown(saved), art_due(saved));
}

TEST_F(Viewer, StreamsAnEndlessWorldAndFindsItsEditsAgain) {
    const std::string view = "$T view " + example("coast/rules.js") + " --seed 1 --endless";
    drive(view, R"sh(
said Showing; shot
xdotool key p mousemove 600 400 sleep 0.3 mousedown 3 mousemove 900 400 mouseup 3 key ctrl+s
said "Saved rules-1.db"; shot
xdotool key ctrl+q)sh");
    drive(view, "said Showing; shot; xdotool key ctrl+q");
    EXPECT_EQ(std::ranges::count(middle_of_shot(1), Color{32, 33, 38, 255}), 0);
    EXPECT_FALSE(middle_of_shot(2) == middle_of_shot(1));
    EXPECT_TRUE(middle_of_shot(3) == middle_of_shot(2));
}

/// Sea to the left of the middle of the view and land to its right, in a map or a world.
class ViewerOnAShore : public Viewer {
protected:
    void write_recipe(const std::string& head, int shore) const {
        folder.write("shore.yaml", "tileloom: 1\nsize: 40x30\n" + head + R"yaml(
tilesets: {colors: {sea: "#0000ff", land: "#00ff00"}}
steps:
  - {set: walkable, where: x >= )yaml" +
                                       std::to_string(shore) + R"yaml(}
  - {paint: ground, tile: {land: walkable, sea: not walkable}}
)yaml");
    }

    /// Three strokes of sea across the land. The second is undone, and the third undone and redone.
    const std::string paint_sea = R"sh(
said Showing; shot
xdotool mousemove 600 400 sleep 0.3 key i p
for y in 300 400 500; do
    xdotool mousemove 900 $y sleep 0.3 mousedown 1 mousemove 1000 $y mouseup 1
    [ $y != 400 ] || xdotool key ctrl+z
done
xdotool key ctrl+z ctrl+y ctrl+s
)sh";

    /// Returns how many cells of sea there are.
    int expect_the_sea_to_collide(const std::string& file) const {
        const Map map = *load_map(folder / file);
        const TileLayer& ground = *map.find_layer("ground")->tiles();
        int sea = 0;
        for (const Point cell : CellsIn(map.size())) {
            const bool is_sea = ground.tile_at(cell) == ground.tile_at({0, 0});
            const auto covers = [&](const MapObject& object) {
                return enclosing_rect(object.shape.bounds()).contains({16 * cell.x, 16 * cell.y});
            };
            EXPECT_EQ(map.find_layer("blocked")->tiles()->tile_at(cell).empty(), !is_sea);
            EXPECT_EQ(std::ranges::any_of(map.find_layer("collision")->objects()->objects, covers),
                      is_sea);
            sea += is_sea ? 1 : 0;
        }
        return sea;
    }
};

TEST_F(ViewerOnAShore, PaintingChangesWhatCollidesInAGeneratedMapAndInASavedOne) {
    write_recipe("", 20);
    drive("$T view shore.yaml --seed 1",
          paint_sea + "said 'Saved shore-1.tmj'; xdotool key ctrl+q");
    const int sea = expect_the_sea_to_collide("shore-1.tmj");
    EXPECT_GT(sea, 20 * 30);

    ASSERT_TRUE(generates("shore.yaml -o saved.tmx -o saved.ldtk"));
    ASSERT_EQ(tileloom("convert saved.tmx saved.json --format tmj").status, 0);
    for (const std::string name : {"saved.tmx", "saved.ldtk", "saved.json"}) {
        drive("$T view " + name, paint_sea + "said 'Saved " + name + "'; xdotool key ctrl+q");
        EXPECT_EQ(expect_the_sea_to_collide(name), sea);
    }
}

TEST_F(ViewerOnAShore, PaintingChangesWhatIsBlockedInAnEndlessWorld) {
    write_recipe("endless: true", 0);
    drive("$T view shore.yaml --seed 1", paint_sea + "said 'Saved shore-1.db'; xdotool key ctrl+q");
    const WorldEdits edits =
        *WorldFile::open(folder / "shore-1.db")->load({-64, -64, 128, 128}, {});
    std::map<std::string, std::set<std::pair<int, int>>> cells;
    for (const CellEdit& edit : edits.cells) {
        if (!edit.tile.empty()) cells[edit.layer].emplace(edit.cell.x, edit.cell.y);
    }
    EXPECT_FALSE(cells["blocked"].empty());
    EXPECT_TRUE(std::ranges::includes(cells["ground"], cells["blocked"]));
}

TEST_F(Viewer, SavingKeepsTheOtherWorldsOfAProject) {
    Map sky = *load_map(TILELOOM_SOURCE_DIR "/examples/dig/cave.tmx");
    Map mine = *load_map(TILELOOM_SOURCE_DIR "/examples/dig/cave.tmx");
    sky.place.world = "Sky";
    mine.place.world = "Mine";
    MapFile project;
    project.maps.push_back(std::move(sky));
    project.maps.push_back(std::move(mine));
    ASSERT_TRUE(save_map_file(project, folder / "two.ldtk"));
    const MapFile before = *load_map_file(folder / "two.ldtk");
    drive("$T view two.ldtk", R"sh(
said Showing; shot
xdotool key p mousemove 520 400 sleep 0.3 mousedown 3 mousemove 980 400 mouseup 3 key ctrl+s
said "Saved two.ldtk"; xdotool key ctrl+q)sh");
    const MapFile after = *load_map_file(folder / "two.ldtk");
    const auto tiles_in = [](const Map& map) {
        std::uint64_t count = 0;
        for (const Layer& layer : map.layers())
            count += layer.tiles() ? layer.tiles()->tile_count() : 0;
        return count;
    };
    ASSERT_EQ(after.maps.size(), 2U);
    EXPECT_LT(tiles_in(after.maps[0]), tiles_in(before.maps[0]));
    EXPECT_EQ(tiles_in(after.maps[1]), tiles_in(before.maps[1]));
    EXPECT_EQ(after.maps[1].place.world, "Mine");
}

TEST_F(Viewer, SaysWhenThereIsNoFileOrNoDisplay) {
    EXPECT_EQ(tileloom("view gone.tmx").status, 1);
    const Ended ended = sh("env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR $T view " +
                           example("dig/cave.tmx"));
    EXPECT_EQ(ended.status, 1);
    EXPECT_NE(ended.err.find("cannot open a window"), std::string::npos) << ended.err;
}

TEST_F(Viewer, TheSdlSampleDrawsWhatRenderDoes) {
    ASSERT_TRUE(generates(example("dungeon/recipe.yaml") + " --seed 1 -o map.tmx"));
    ASSERT_EQ(tileloom("render map.tmx --pixels 0,0,800x600 -o cpu.png").status, 0);
    ASSERT_EQ(sh("xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' " + word(TILELOOM_SDL_SAMPLE) +
                 " map.tmx sdl.bmp")
                  .status,
              0);
    const Image cpu = picture("cpu.png");
    const Image sdl = picture("sdl.bmp");
    int compared = 0;
    int apart = 0;
    for (std::size_t index = 0; index < cpu.cells().size(); ++index) {
        if (cpu.cells()[index].a != 255) continue;
        ++compared;
        apart += std::abs(cpu.cells()[index].g - sdl.cells()[index].g) > 2 ? 1 : 0;
    }
    EXPECT_GT(compared, 200'000);
    EXPECT_EQ(apart, 0);
}

}  // namespace
}  // namespace tileloom::testing
