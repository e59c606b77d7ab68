#include <sys/stat.h>

#include <numeric>

#include "fixture.hpp"

namespace tileloom::testing::endless {
namespace {

TEST_F(WorldFiles, OtherFilesAndNewerFormatsAreRefusedAndLeftAlone) {
    const auto expect_refusal = [&](const std::string& cause) {
        const std::string before = contents_of(path);
        EXPECT_TRUE(contains(WorldFile::open(path, map, origin).error().message, cause));
        EXPECT_TRUE(contains(WorldFile::open(path).error().message, cause));
        EXPECT_TRUE(
            contains(WorldFile::open_in_memory(before, map, origin).error().message, cause));
        EXPECT_EQ(contents_of(path), before);
        fs::remove(path);
    };
    scratch.write("world.sqlite", std::string(300, 'x'));
    expect_refusal("not a world file");
    sql("CREATE TABLE invoices (total)");
    expect_refusal("not a world file");
    open();
    sql("PRAGMA user_version = 3");
    expect_refusal("format version 3");
    EXPECT_EQ(WorldFile::open(path).error().code, ErrorCode::io);
    EXPECT_TRUE(scratch.names().empty());
}

TEST_F(WorldFiles, AlteredTablesAreRefusedAndLeftAlone) {
    const char* const hidden_index =
        "CREATE UNIQUE INDEX hidden ON edits (tile); PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET tbl_name = 'edits' || char(0) WHERE name = 'hidden'";
    for (const char* change :
         {"DROP TABLE files", "DROP TABLE tileloom_entities",
          "DROP TABLE edits; CREATE TABLE EDITS (block_y, block_x, y, x, layer, edition, tile)",
          "DROP TABLE removed_entities; CREATE VIEW removed_entities AS SELECT 1 AS id",
          "ALTER TABLE world ADD COLUMN area AS (width * height)",
          "CREATE UNIQUE INDEX one_of_each ON edits (tile)", hidden_index}) {
        SCOPED_TRACE(change);
        open();
        sql(change);
        const std::string before = contents_of(path);
        for (const auto& file : {WorldFile::open(path, map, origin), WorldFile::open(path)}) {
            ASSERT_FALSE(file);
            EXPECT_TRUE(contains(file.error().message, "tables have been altered"));
        }
        EXPECT_EQ(contents_of(path), before);
        fs::remove(path);
    }
}

TEST_F(WorldFiles, AJournalCannotHaveAnotherFileDeleted) {
    open();
    scratch.write("notes.txt", "mine");
    const std::string other = (scratch / "notes.txt").string();
    const auto word = [](std::uintmax_t value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    const std::string mark = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
    std::string header =
        mark + word(0) + word(0) + word(fs::file_size(path) / 4096) + word(512) + word(4096);
    header.resize(512);
    scratch.write("world.sqlite-journal", header + word(262'145) + other + word(other.size()) +
                                              word(std::accumulate(other.begin(), other.end(), 0)) +
                                              mark);
    fs::create_symlink(path, scratch / "link.db");
    for (const auto& file :
         {WorldFile::open(path, map, origin), WorldFile::open(scratch / "link.db")}) {
        ASSERT_FALSE(file);
        EXPECT_TRUE(contains(to_string(file.error()), "world.sqlite-journal"));
    }
    EXPECT_EQ(contents_of(other), "mine");
}

TEST_F(WorldFiles, APipeInAJournalsPlaceIsRefused) {
    open();
    ASSERT_EQ(mkfifo((scratch / "world.sqlite-journal").c_str(), 0600), 0);
    EXPECT_TRUE(contains(WorldFile::open(path).error().message, "not a plain file"));
}

TEST_F(WorldFiles, AFunctionInAGamesTableIsNotCalledDamage) {
    open();
    sql("CREATE TABLE bags (items CHECK (json_valid(items)))");
    // Whether it is allowed depends on the version of SQLite.
    const auto file = WorldFile::open(path);
    EXPECT_TRUE(file || file.error().message.starts_with("a table that was added"));
}

TEST_F(WorldFiles, WhatOtherToolsAddIsHarmless) {
    sql("PRAGMA encoding = 'UTF-16'; CREATE TABLE gone (a); DROP TABLE gone");
    open();
    sql("CREATE TABLE scores (points); CREATE INDEX best ON scores (points);"
        "CREATE TRIGGER wipe AFTER INSERT ON edits BEGIN DELETE FROM edits; END;"
        "ANALYZE; VACUUM; PRAGMA journal_mode = WAL");
    const Edits edits{{"ground", {1, 2}, tile(3)}};
    ASSERT_TRUE(open().save({edits}));
    EXPECT_EQ(saved_cells(), edits);
    EXPECT_TRUE(open().warnings().empty());
    auto copy = WorldFile::open_in_memory(*open().bytes(), map, origin);
    ASSERT_TRUE(copy) << copy.error().message;
    EXPECT_EQ(copy->load({0, 0, 4, 4}, {})->cells, edits);
}

TEST_F(WorldFiles, ABlobCutShortAtAnyLengthIsReportedAsDamage) {
    const Rect area{0, 0, 4, 4};
    ASSERT_TRUE(open().bake(area, *meadow(area)));
    ASSERT_TRUE(open().save({.entities = {{{1, 1}, {.source_id = "cat"}}}}));
    const std::string whole = contents_of(path);
    const auto cut_away = [&](const std::string& table, const std::string& blob) {
        scratch.write("world.sqlite", whole);
        const std::string cut = "PRAGMA synchronous = OFF; UPDATE " + table + " SET " + blob +
                                " = substr(" + blob + ", 1, length(" + blob + ") - 1)";
        const int whole_length = std::stoi(sql("SELECT length(" + blob + ") FROM " + table));
        for (int length = whole_length; length > 0; --length) {
            sql(cut);
            auto file = WorldFile::open(path, map, origin);
            const auto content = file ? file->source()(area, {}) : file.error();
            const auto edits = content ? file->load(area, {}) : content.error();
            ASSERT_FALSE(edits) << table << " " << length;
            EXPECT_TRUE(contains(edits.error().message, "damaged"));
        }
    };
    cut_away("baked_tiles", "layers");
    cut_away("baked_entities", "object");
    cut_away("editions", "names");
    cut_away("tileloom_catalogs", "marks");
    cut_away("tileloom_entities", "object");
}

TEST_F(WorldFiles, BytesCutShortAreRefused) {
    ASSERT_TRUE(open().save({{{"ground", {1, 2}, tile(3)}}}));
    const std::string whole = contents_of(path);
    for (std::size_t length = 1; length + 4096 < whole.size(); length += 1 + length / 4)
        EXPECT_FALSE(WorldFile::open_in_memory(whole.substr(0, length), map, origin)) << length;
}

/// These bytes are format version 1. If they change, old worlds are lost.
TEST_F(WorldFiles, TheFirstFormatStaysReadable) {
    origin.tile_names = {{"a", tile(200)}};
    const MapObject entity{
        .source_id = "e", .shape = {.position = {2, 0}}, .opacity = 0, .properties = {{"p", true}}};
    ASSERT_TRUE(open().bake({0, 0, 1, 1}, {.entities = {entity}}));
    EXPECT_EQ(tables_hash("name NOT LIKE 'tileloom%'"), 2659685273U);
    EXPECT_EQ(sql("SELECT hex(names) FROM editions"),
              "020667726F756E6405726F6F6673"  // Layers
              "01057368656574"                // Tilesets
              "010161C901");                  // Tiles
    EXPECT_EQ(sql("SELECT hex(object) FROM baked_entities"),
              "0001650000"                          // Ids, name and class
              "0080808080808080804000000000000000"  // Shape
              "01000000"                            // Visible, opacity, tile and text
              "010170010100");                      // Properties
}

}  // namespace
}  // namespace tileloom::testing::endless
