#include "ldtk/auto_layers.hpp"
#include "support/files.hpp"

namespace tileloom::testing {
namespace {

struct CorpusProject {
    std::string path;
    std::uint64_t tiles = 0;
    std::size_t objects = 0;
};

fs::path corpus_folder() {
    return (fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus").lexically_normal();
}

std::vector<CorpusProject> corpus_projects() {
    std::vector<CorpusProject> projects;
    std::istringstream manifest(contents_of(corpus_folder() / "manifest.tsv"));
    for (std::string line, skipped; std::getline(manifest, line);) {
        if (!line.starts_with("ldtk/")) continue;
        CorpusProject& project = projects.emplace_back();
        std::istringstream(line) >> project.path >> skipped >> skipped >> project.tiles >>
            project.objects;
        project.path = to_utf8(corpus_folder() / project.path);
    }
    EXPECT_FALSE(projects.empty());
    return projects;
}

TEST(LdtkCases, MatchTheirPictures) {
    for (const auto& [name, tiles] :
         {std::pair("null-tileset", 11U), std::pair("stacked-tiles", 16U)}) {
        const std::string stem =
            TILELOOM_SOURCE_DIR "/tests/fixtures/cases/ldtk-" + std::string(name);
        Disk disk;
        const MapFile file = disk.load(stem + ".ldtk");
        const Map& map = file.maps.at(0);
        EXPECT_EQ(tiles_in(map), tiles);
        EXPECT_TRUE(look_alike(picture_of(map, *map.frame), disk.image(stem + ".expected.png"), 2));
    }
}

TEST(LdtkCorpus, CountsMatchTheManifest) {
    SKIP_WITHOUT(corpus_folder());
    for (const CorpusProject& project : corpus_projects()) {
        std::uint64_t tiles = 0;
        std::size_t objects = 0;
        for (const Map& map : Disk().load(project.path, {.images = false}).maps) {
            tiles += tiles_in(map);
            for (const Layer& layer : map.layers())
                objects += layer.objects() ? layer.objects()->objects.size() : 0;
        }
        EXPECT_EQ(std::pair(tiles, objects), std::pair(project.tiles, project.objects))
            << project.path;
    }
}

TEST(LdtkCorpus, FirstLevelsLookAsInTheEditor) {
    SKIP_WITHOUT(corpus_folder());
    for (const CorpusProject& project : corpus_projects()) {
        if (project.tiles == 0) continue;
        Disk disk;
        const Json json = Json::parse(contents_of(project.path));
        const Json& level = json["levels"][0];
        MapFile file = disk.load(project.path, {.level = level["iid"].get<std::string>()});
        Map& map = file.maps.at(0);
        if (const Layer* background = map.find_layer("Background image"))
            map.remove_layer(background->id());
        EXPECT_TRUE(look_alike(picture_of(map, *map.frame),
                               editor_picture(disk, project.path, json, level), 2))
            << project.path;
    }
}

TEST(LdtkCorpus, AProjectSavedInPlaceIsUnchanged) {
    SKIP_WITHOUT(corpus_folder());
    for (const CorpusProject& project : corpus_projects()) {
        // Of the largest, only this one adds more than time: its levels have several depths.
        const bool is_deep = project.path.ends_with("WorldMap_Free_layout.ldtk");
        if (project.tiles == 0 || (project.tiles > 4000 && !is_deep)) continue;
        const Json original = Json::parse(contents_of(project.path));
        Disk disk;
        EXPECT_EQ(disk.save(disk.load(project.path, {.images = false}), project.path), "");
        const Json written = disk.json(project.path);
        if (written != original)
            ADD_FAILURE() << project.path << Json::diff(original, written).dump().substr(0, 900);
    }
}

TEST(LdtkCorpus, TheRulesGiveTheEditorsTiles) {
    SKIP_WITHOUT(corpus_folder());
    std::size_t count = 0;
    for (const CorpusProject& project : corpus_projects()) {
        if (project.tiles == 0) continue;
        SCOPED_TRACE(project.path);
        const Json original = Json::parse(contents_of(project.path));
        Disk disk;
        MapFile file = disk.load(project.path);
        for (Map& map : file.maps) {
            const std::optional<DressRules> rules = must(dress_rules_of(map));
            if (!rules) continue;
            const std::uint64_t tiles = tiles_in(map);
            // One level is enough to draw, and the others are checked as they are saved.
            const bool is_drawn = &map == file.maps.data();
            const Rect view = grown(*map.frame, 32);
            const Image loaded = is_drawn ? picture_of(map, view) : Image();
            must(dress(map, *rules));
            EXPECT_EQ(tiles_in(map), tiles);
            if (is_drawn) {
                EXPECT_TRUE(look_alike(picture_of(map, view), loaded)) << map.name;
            }
        }
        // Dressing drops the tiles that were read, so these come from the rules.
        EXPECT_EQ(disk.save(file, project.path), "");
        const Json written = disk.json(project.path);
        if (written != original)
            ADD_FAILURE() << Json::diff(original, written).dump().substr(0, 900);
        for (const Json& level : written["levels"]) {
            for (const Json& layer : level["layerInstances"])
                count += layer["autoLayerTiles"].size();
        }
    }
    EXPECT_EQ(count, 57'682);
}

}  // namespace
}  // namespace tileloom::testing
