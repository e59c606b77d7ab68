#include "ldtk/project.hpp"
#include "support/files.hpp"

// Lists of cells that are too long to be parsed in one batch.
namespace tileloom::testing {
namespace {

constexpr int long_side = 100;

Project long_project() {
    Project project;
    project.level().update({{"pxWid", 16 * long_side}, {"pxHei", 16 * long_side}});
    Json& values = project.add_layer("IntGrid", "Walls")["intGridCsv"];
    for (int i = 0; i < long_side * long_side; ++i) values[i] = i;
    for (int i = 0; i < 7 * long_side; ++i)
        project.add_tile({i % long_side * 16, i / long_side * 16}, i % 7);
    return project;
}

TEST(LdtkLongLists, EveryCellIsRead) {
    const MapFile file = long_project().load();
    const Grid<std::int32_t>& values = file.maps[0].find_layer("Walls values")->values()->values;
    const TileLayer& tiles = *file.maps[0].find_layer("Walls tiles")->tiles();
    for (int i = 0; i < long_side * long_side; ++i) {
        const Point cell{i % long_side, i / long_side};
        ASSERT_EQ(values[cell], i);
        ASSERT_EQ(tiles.tile_at(cell), i < 7 * long_side ? *Tile::pack(i % 7) : Tile());
    }
}

TEST(LdtkLongLists, AFaultNearTheEndNamesItsLineAndColumn) {
    const std::string sound = long_project().root.dump(1);
    const std::vector<std::array<std::string, 3>> faults{{R"("f": )", "9", "from 0 to 3"},
                                                         {R"("f": )", "x", "not valid JSON"},
                                                         {R"("f": )", "\"", "no closing quote"},
                                                         {R"("pxWid": )", "-", "from 1 to"},
                                                         {" 999", "x", "not valid JSON"}};
    for (const auto& [after, inserted, cause] : faults) {
        const std::size_t at = sound.rfind(after) + after.rfind(' ') + 1;
        Disk disk;
        const std::string& text = disk.files["p.ldtk"] = std::string(sound).insert(at, inserted);
        const auto file = disk.try_load("p.ldtk", {.images = false});
        ASSERT_FALSE(file) << inserted;
        EXPECT_TRUE(contains(file.error().message, cause));
        const std::string_view before = std::string_view(text).substr(0, at);
        EXPECT_EQ(file.error().where.line, std::ranges::count(before, '\n') + 1) << cause;
        EXPECT_EQ(file.error().where.column, before.size() - before.rfind('\n')) << cause;
    }
}

}  // namespace
}  // namespace tileloom::testing
