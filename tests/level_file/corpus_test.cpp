#include <nlohmann/json.hpp>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/formats/map_file.hpp>

#include "level_file/shelf.hpp"

namespace tileloom::testing {
namespace {

fs::path real_files(const std::string& name) {
    return (fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus" / name).lexically_normal();
}

std::string saved_as(const std::string& name, const MapFile& file) {
    std::string text;
    ByteSink sink = [&](std::string_view bytes) {
        text += bytes;
        return Status();
    };
    EXPECT_TRUE(save_map_file(file, name, {.open = [&](const auto&) { return sink; }}));
    return text;
}

/// Saving shows all that the maps hold, and would write a tileset twice if they did not share it.
void expect_the_maps_of_a_whole_load(const fs::path& path, LevelProvider& provider) {
    MapFile one_by_one;
    ResourceScope scope;
    for (const LevelInfo& level : provider.layout().levels()) {
        auto map = provider.load(level, scope, {});
        ASSERT_TRUE(map) << to_string(map.error());
        EXPECT_EQ(map->name, level.name);
        EXPECT_EQ(map->place.position, level.bounds.origin());
        one_by_one.maps.push_back(*std::move(map));
    }
    MapFile whole = *load_map_file(path, {.images = false});
    whole.notes = nullptr;
    const std::string name = "out" + extension_of(path);
    EXPECT_TRUE(saved_as(name, one_by_one) == saved_as(name, whole));
}

void expect_level_as_written(const LevelInfo& level, const nlohmann::json& written) {
    using enum LevelSide;
    const std::map<std::string, LevelSide> sides{
        {"n", north},       {"e", east},        {"s", south},       {"w", west},
        {"nw", north_west}, {"ne", north_east}, {"sw", south_west}, {"se", south_east},
        {"<", below},       {">", above},       {"o", overlap}};
    Neighbours neighbours;
    for (const auto& neighbour : written["__neighbours"])
        neighbours.push_back({neighbour["levelIid"], sides.at(neighbour["dir"])});
    EXPECT_EQ(level.id, written["iid"].get<std::string>());
    EXPECT_EQ(level.bounds.size(), (Size{written["pxWid"], written["pxHei"]}));
    EXPECT_EQ(level.external, written["layerInstances"].is_null());
    EXPECT_EQ(level.properties.size(), written["fieldInstances"].size());
    EXPECT_EQ(level.neighbours, neighbours);
}

TEST(WorldCorpus, LdtkProjectsListAndLoadTheirLevels) {
    SKIP_WITHOUT(real_files("ldtk"));
    int projects = 0;
    for (const auto& entry : fs::directory_iterator(real_files("ldtk"))) {
        if (entry.path().extension() != ".ldtk") continue;
        SCOPED_TRACE(entry.path());
        ++projects;
        const auto provider = open_levels(entry.path(), {.images = false});
        ASSERT_TRUE(provider) << to_string(provider.error());
        const auto levels = (*provider)->layout().levels();
        const nlohmann::json written = nlohmann::json::parse(contents_of(entry.path()))["levels"];
        ASSERT_EQ(levels.size(), written.size());
        for (const LevelInfo& level : levels) expect_level_as_written(level, written[level.index]);
        expect_the_maps_of_a_whole_load(entry.path(), **provider);
    }
    EXPECT_GT(projects, 0);
}

TEST(WorldCorpus, ATiledWorldListsAndLoadsItsMaps) {
    const fs::path path = real_files("tiled/examples/sticker-knight/sticker-knight.world");
    SKIP_WITHOUT(path);
    const auto provider = open_levels(path, {.images = false});
    ASSERT_TRUE(provider) << to_string(provider.error());
    const nlohmann::json written = nlohmann::json::parse(contents_of(path))["maps"];
    ASSERT_EQ((*provider)->layout().levels().size(), written.size());
    for (const auto& map : written) {
        const LevelInfo* level = (*provider)->layout().find(map["fileName"].get<std::string>());
        ASSERT_NE(level, nullptr);
        EXPECT_EQ(level->bounds, (Rect{map["x"], map["y"], map["width"], map["height"]}));
    }
    expect_the_maps_of_a_whole_load(path, **provider);
}

}  // namespace
}  // namespace tileloom::testing
