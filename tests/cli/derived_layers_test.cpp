// What `autotile` does to the layers "blocked" and "collision" of a generated map.
#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/map_file.hpp>

#include "shell.hpp"
#include "support/cliff.hpp"

namespace tileloom::testing {
namespace {

class AutotiledLevel : public Shell {
protected:
    Map generated(const std::string& collision, const std::string& extra) const {
        folder.write("cliff.yaml", cliff_recipe(extra) + "collision: " + collision);
        EXPECT_TRUE(generates("cliff.yaml --seed 1 -o cliff.tmx"));
        return *load_map(folder / "cliff.tmx");
    }

    static std::vector<Shape> collision_of(const Map& map) {
        std::vector<Shape> shapes;
        for (const MapObject& object : map.find_layer("collision")->objects()->objects)
            shapes.push_back(object.shape);
        return shapes;
    }
};

TEST_F(AutotiledLevel, CollidesAsIfItHadBeenGeneratedWithTheStrokes) {
    for (const char* collision : {"{from: walkable}", "{from: tiles, as: outlines}"}) {
        SCOPED_TRACE(collision);
        Map rough = generated(collision, "");
        TileLayer& cliff = *rough.find_layer("cliff")->tiles();
        for (const Point cell : CellsIn(Rect{14, 3, 6, 7}))
            ASSERT_TRUE(cliff.set_tile(cell, cliff.tile_at({5, 5})));
        cliff.clear({2, 8, 5, 5});
        ASSERT_TRUE(save_map(rough, folder / "rough.tmx"));
        ASSERT_EQ(tileloom("autotile rough.tmx --layer cliff --wangset rock -o rough.tmx").status,
                  0);

        const Map mended = *load_map(folder / "rough.tmx");
        const Map right = generated(collision,
                                    " and not (x >= 2 and x < 7 and y >= 8 and y < 13) or "
                                    "(x >= 14 and x < 20 and y >= 3 and y < 10)");
        for (const Point cell : CellsIn(right.size())) {
            EXPECT_EQ(mended.find_layer("blocked")->tiles()->tile_at(cell),
                      right.find_layer("blocked")->tiles()->tile_at(cell))
                << to_string(cell);
        }
        EXPECT_EQ(collision_of(mended), collision_of(right));
    }
}

TEST_F(AutotiledLevel, OneWithNoStrokesKeepsWhatCollides) {
    for (const auto& [name, layer] : {std::pair{"caves", "rock"}, {"island", "sand"}}) {
        ASSERT_TRUE(
            generates(word(example(name + std::string("/recipe.yaml"))) + " --seed 1 -o a.tmx"));
        const std::string flags = std::string(" --layer ") + layer + " --wangset " + layer;
        ASSERT_EQ(tileloom("autotile a.tmx --seed 5 -o b.tmx" + flags).status, 0);
        const Map before = *load_map(folder / "a.tmx");
        const Map after = *load_map(folder / "b.tmx");
        for (const Point cell : CellsIn(before.size())) {
            ASSERT_EQ(after.find_layer("blocked")->tiles()->tile_at(cell),
                      before.find_layer("blocked")->tiles()->tile_at(cell))
                << name << to_string(cell);
        }
        EXPECT_EQ(collision_of(after), collision_of(before)) << name;
    }
}

}  // namespace
}  // namespace tileloom::testing
