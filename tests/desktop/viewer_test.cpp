#include "desktop/desktop.hpp"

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
    ASSERT_EQ(sh("xvfb-run -a " + word(TILELOOM_SDL_SAMPLE) + " map.tmx sdl.bmp").status, 0);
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
