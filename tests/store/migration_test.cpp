#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

/// All that the released world holds, apart from one far entity.
std::string summary_of(WorldFile file) {
    const Rect area = *file.baked_area();
    const ChunkContent content = *file.source()(area, {});
    const WorldEdits edits = *file.load(grown(area, 100), content.entities);
    EXPECT_FALSE(content.layers.empty() || content.entities.empty() || edits.cells.empty());
    std::ostringstream text;
    for (const auto& [layer, tiles] : content.layers) {
        for (const Tile one : tiles) text << layer << one.word();
    }
    for (const MapObject& entity : content.entities) text << entity.source_id << entity.tile.word();
    for (const auto& [layer, cell, one] : edits.cells)
        text << layer << cell.x << ' ' << cell.y << one.word();
    for (const std::string& id : edits.removed_entities) text << id;
    return text.str();
}

TEST_F(WorldFiles, TheReleasedWorldIsMigratedWholeByItsFirstWriteAndNoSooner) {
    const fs::path released = TILELOOM_SOURCE_DIR "/tests/released/1.0/files/stored/world.db";
    fs::copy_file(released, path);
    const std::string whole = summary_of(*WorldFile::open(path));
    EXPECT_TRUE(contents_of(path) == contents_of(released));

    sql("CREATE TABLE entities (mine); INSERT INTO entities VALUES ('kept')");
    WorldFile reader = *WorldFile::open(path);
    WorldFile writer = *WorldFile::open(path);
    const std::string before = contents_of(path);
    EXPECT_FALSE(writer.save({.entities = {{{9000, 0}, {.class_name = "with no id"}}}}));
    EXPECT_TRUE(contents_of(path) == before);

    ASSERT_TRUE(writer.save({.entities = {{{9000, 0}, {.source_id = "cat"}}}}));
    EXPECT_EQ(sql("PRAGMA user_version"), "2");
    EXPECT_EQ(sql("SELECT mine FROM entities"), "kept");
    EXPECT_TRUE(summary_of(*WorldFile::open(path)) == whole);
    EXPECT_EQ(reader.load({9000, 0, 1, 1}, {})->entities.size(), 1U);
}

/// These bytes are what format version 2 adds. If they change, old worlds are lost.
TEST_F(WorldFiles, TheSecondFormatStaysReadable) {
    map = *Map::create({.infinite = true});
    const auto pixels = std::make_shared<const Image>(Size{1, 1}, Color{1, 2, 3, 4});
    ASSERT_TRUE(map.add_tileset(*Tileset::create(
        {.sheet = ImageSource{"art/s.png", {1, 1}, {}, pixels},
         .tile_size = {1, 1},
         .tiles = {{0, {"c", {{"name", std::string("n")}}}}},
         .terrain_sets = {{.name = "t", .colors = {{"g"}, {""}}, .tiles = {{0, {1, 2}}}}}})));
    open();
    EXPECT_EQ(sql("PRAGMA user_version"), "2");
    EXPECT_EQ(tables_hash("name LIKE 'tileloom%'"), 598276115U);
    EXPECT_EQ(sql("SELECT hex(marks) FROM tileloom_catalogs"),
              "1010"                        // The size of a cell
              "0105732E706E67"              // Sheets
              "0101016E0163"                // One tile, its name and its class
              "010B740A670A320A0A0A0A0A0A"  // Terrains
              "82C48FDED9B6AECE6B");        // Picture
}

}  // namespace
}  // namespace tileloom::testing::endless
