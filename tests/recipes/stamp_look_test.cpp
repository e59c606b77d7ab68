#include <algorithm>
#include <set>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

const fs::path map_cases = fs::path(TILELOOM_SOURCE_DIR) / "tests/fixtures/cases";

class StampLook : public ::testing::Test {
protected:
    Result<Recipe, RecipeError> load_text(const std::string& text) const {
        folder.write("recipe.yaml", "tileloom: 1\n" + text);
        return load_recipe(folder / "recipe.yaml");
    }

    Map map_from(const std::string& text, std::uint64_t seed = 1) const {
        const Recipe recipe = checked(load_text(text));
        return checked(to_map(recipe, checked(generate(recipe, seed))));
    }

    /// Stamps it in the middle of a larger level.
    void expect_same_picture(const fs::path& file, const std::optional<std::string>& level = {}) {
        SCOPED_TRACE(file.string() + ' ' + level.value_or(""));
        const Map piece = checked(load_map(file, {.level = level}));
        const Rect cells = Rect::at({2, 2}, piece.size());
        const Map made =
            map_from("size: " + to_string(grown(cells, 2).size()) +
                     "\nsteps:\n  - stamp: {file: '" + file.string() + "'" +
                     (level ? ", level: " + *level : "") + "}\n    where: border >= 2\n");
        const Rect view = enclosing_rect(piece.projection().bounds(Rect::at({}, piece.size())));
        const Point shift = enclosing_rect(made.projection().bounds(cells)).origin();
        EXPECT_TRUE(checked(render_on_cpu(made, Rect::at(shift, view.size()))) ==
                    checked(render_on_cpu(piece, view)));
    }

    /// An LDtk project whose level "L1" has the value 1 in its first cell, and "L2" a 2 in its
    /// last.
    void write_project() const {
        MapFile project;
        for (const std::int32_t number : {1, 2}) {
            Map& level = project.maps.emplace_back(
                checked(Map::create({.size = {3, 2}, .projection = {.cell_size = {16, 16}}})));
            level.name = "L" + std::to_string(number);
            ValueLayer& values = *checked(level.add_value_layer({"Walls"}))->values();
            values = {{16, 16}, Grid<std::int32_t>({3, 2}), {{1, {"rock"}}, {2, {"ice"}}}};
            values.values[number == 1 ? Point{0, 0} : Point{2, 1}] = number;
        }
        checked(save_map_file(project, folder / "world.ldtk"));
    }

    void write_piece(const std::string& name, const std::string& layers) const {
        folder.write(name, R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" )"
                           R"(tileheight="16"><tileset firstgid="1" source=")" +
                               example("dig/cave.tsx").string() + "\"/>" + layers + "</map>");
    }

    static std::string layer_with(const std::string& attributes) {
        return "<layer width='2' height='1' " + attributes +
               "><data encoding='csv'>1,2</data></layer>";
    }

    Scratch folder;
};

TEST_F(StampLook, APieceIsDrawnAsItsOwnMapIs) {
    for (const char* name :
         {"add-with-opacity.tmx", "collection-sparse-ids.tmx", "colour-key.tmx",
          "group-offset-opacity.tmx", "object-alignment.tmx", "object-gid-flips.tmx",
          "ldtk-null-tileset.ldtk", "ldtk-stacked-tiles.ldtk"})
        expect_same_picture(map_cases / name);
}

TEST_F(StampLook, SoAreTheLevelsOfRealProjects) {
    const fs::path project = corpus("../ldtk/Typical_TopDown_example.ldtk");
    SKIP_WITHOUT(project);
    for (const char* level : {"World_Level_0", "World_Level_2"})
        expect_same_picture(project, level);
}

TEST_F(StampLook, OffsetsAndPicturesTurnWithThePiece) {
    write_piece("piece.tmx",
                layer_with("name='floor'") +
                    layer_with("name='shadow' opacity='0.5' offsetx='5' offsety='-3'"));
    const Image upright =
        checked(render_on_cpu(checked(load_map(folder / "piece.tmx")), {-16, -16, 64, 48}));
    std::set<int> seen;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        const Map map = map_from(
            "size: 1x2\nsteps: {stamp: piece.tmx, turn: true, mirror: true, upright: false}", seed);
        const Image turned = checked(render_on_cpu(map, {-16, -16, 48, 64}));
        const auto is_turned_by = [&](int flips) {
            const Orientation turn{(flips & 1) != 0, (flips & 2) != 0, true};
            Image back(upright.size());
            for (const Point pixel : CellsIn(upright.size()))
                back[pixel] = turned[turn.apply(pixel, upright.size())];
            return back == upright;
        };
        int flips = 0;
        while (flips < 4 && !is_turned_by(flips)) ++flips;
        seen.insert(flips);
    }
    EXPECT_EQ(seen, (std::set{0, 1, 2, 3}));
}

TEST_F(StampLook, LayersKeepTheirOffsetOpacityAndVisibility) {
    write_piece("piece.tmx", layer_with("name='shadow' opacity='0.3' offsety='-16'") +
                                 layer_with("name='notes' visible='0'"));
    const Map map = map_from("size: 2x1\nsteps: {stamp: piece.tmx}");
    EXPECT_EQ(map.find_layer("shadow")->style.offset, (Vec2{0, -16}));
    EXPECT_EQ(map.find_layer("shadow")->style.opacity, 0.3);
    EXPECT_FALSE(map.find_layer("notes")->style.visible);
}

TEST_F(StampLook, APiecesStyleNeverSpreadsToOtherTilesOfThatLayer) {
    write_piece("faint.tmx", layer_with("name='things' opacity='0.5'"));
    write_piece("plain.tmx", layer_with("name='things'"));
    const std::string faint = "  - {stamp: faint.tmx, where: y == 0}\n";
    for (const std::string other : {"  - {stamp: plain.tmx, where: y == 1}\n",
                                    "  - {paint: things, tile: 0, where: y == 1}\n"}) {
        for (const std::string& steps : {faint + other, other + faint}) {
            const Map map = map_from("size: 2x2\ntilesets: '" + example("dig/cave.tsx").string() +
                                     "'\nsteps:\n" + steps);
            std::set<std::pair<int, double>> rows;
            for (const Layer& layer : map.layers()) {
                for (const int y : {0, 1}) {
                    if (layer.tiles() != nullptr && !layer.tiles()->tile_at({0, y}).empty())
                        rows.emplace(y, layer.style.opacity);
                }
            }
            EXPECT_EQ(rows, (std::set<std::pair<int, double>>{{0, 0.5}, {1, 1}})) << steps;
        }
    }
}

TEST_F(StampLook, AnyLevelOfAProjectBringsItsValues) {
    write_project();
    const Map map = map_from(R"(size: 6x2
steps:
  - {stamp: world.ldtk, where: x < 3}
  - {stamp: {file: world.ldtk, level: L2}, where: x >= 3}
)");
    const auto layer = std::ranges::find_if(
        map.layers(), [](const Layer& other) { return other.values() != nullptr; });
    ASSERT_NE(layer, map.layers().end());
    const ValueLayer& values = *layer->values();
    EXPECT_TRUE(
        std::ranges::equal(values.values.cells(), std::array{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2}));
    EXPECT_EQ(values.legend.at(2).name, "ice");

    const auto lost = load_text("steps: {stamp: {file: world.ldtk, level: L3}}");
    ASSERT_FALSE(lost);
    EXPECT_TRUE(contains(to_string(lost.error()), "L3"));
}

TEST_F(StampLook, AShapeOnAHiddenLayerStaysHidden) {
    write_piece("piece.tmx", R"(
<objectgroup name="bounds" visible="0"><object id="1" width="16" height="16"/></objectgroup>
<objectgroup name="notes"><object id="2" x="16" width="16" height="16"/></objectgroup>)");
    const Map map = map_from("size: 2x1\nsteps: {stamp: piece.tmx}");
    const std::vector<MapObject>& objects = map.find_layer("entities")->objects()->objects;
    ASSERT_EQ(objects.size(), 2U);
    EXPECT_FALSE(objects[0].visible);
    EXPECT_TRUE(objects[1].visible);
}

TEST_F(StampLook, AnObjectKeepsTypedPropertiesAndItsReferences) {
    write_piece("piece.tmx", R"(<objectgroup name="things">
 <object id="4" type="lever" x="8" y="8"><properties>
  <property name="opens" type="object" value="9"/><property name="glow" type="color" value="#ff102030"/>
 </properties><point/></object>
 <object id="9" type="gate" x="24" y="8"><point/></object></objectgroup>)");
    const Map map = map_from("size: 2x2\nsteps:\n  - {stamp: piece.tmx, where: y == 1}");
    const std::vector<MapObject>& objects = map.find_layer("entities")->objects()->objects;
    ASSERT_EQ(objects.size(), 2U);
    EXPECT_EQ(objects[1].class_name, "gate");
    EXPECT_EQ(objects[0].properties.get<ObjectRef>("opens").value().id, objects[1].id);
    EXPECT_EQ(objects[0].properties.get<Color>("glow"), (Color{16, 32, 48, 255}));
    EXPECT_EQ(objects[0].properties.size(), 2U);
}

}  // namespace
}  // namespace tileloom::testing
