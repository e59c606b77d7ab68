#include <cstdlib>

#include "support/tiled_programs.hpp"
#include "tiled_files.hpp"

namespace tileloom::testing::automapping {
namespace {

/// Has Tiled run the `rules.txt` beside each map, and write `NUMBER.tmx` into `scratch`. Only a
/// map that is open in the editor can be automapped, hence the extension.
void automap_in_tiled(const Scratch& scratch, const std::vector<fs::path>& maps) {
    std::string script = "const out = '" + scratch.path().string() + "/', paths = [";
    for (const fs::path& map : maps) script += "'" + map.string() + "',";
    scratch.write("home/tiled/extensions/automap.js", script + R"(];
let started = false;
tiled.assetOpened.connect(() => Qt.callLater(() => {
  if (started) return;
  started = true;
  paths.forEach((path, number) => {
    try {
      const map = tiled.open(path);
      map.autoMap(FileInfo.path(path) + '/rules.txt');
      tiled.mapFormat('tmx').write(map, out + number + '.tmx');
      while (map.modified) map.undo();
      tiled.close(map);
    } catch (error) { console.warn(path + ': ' + error); }
  });
  tiled.trigger('Quit');
}));)");
    const std::string command = "TILED_HOME='" + (scratch / "home").string() + "' timeout 300 " +
                                tiled_command() + "--new-instance '" + maps[0].string() + "' >'" +
                                (scratch / "log").string() + "' 2>&1";
    ASSERT_EQ(std::system(command.c_str()), 0) << contents_of(scratch / "log");
}

std::set<std::string> names_of_layers_and_tilesets(const Map& map) {
    std::set<std::string> names;
    for (const Layer& layer : map.layers()) names.insert("layer " + layer.name);
    for (std::size_t index = 0; index < map.tilesets().size(); ++index)
        names.insert(std::to_string(index) + map.tilesets()[index]->name());
    return names;
}

/// Returns how many matches there were.
std::uint64_t expect_dressed_as(const fs::path& path, const fs::path& expected_path) {
    SCOPED_TRACE(path);
    Map map = map_at(path);
    const auto report = dress(map, rules_at(path.parent_path() / "rules.txt"));
    const Map expected = map_at(expected_path);
    EXPECT_EQ(contents_by_layer(map), contents_by_layer(expected));
    EXPECT_EQ(names_of_layers_and_tilesets(map), names_of_layers_and_tilesets(expected));
    std::uint64_t matches = 0;
    for (const std::uint64_t count : report->matches) matches += count;
    return matches;
}

fs::path tiled_corpus(const std::string& name) {
    return (fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus/tiled" / name).lexically_normal();
}

TEST(AutomappingBesideTiled, RandomRulesDrawTheSame) {
    if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
    const Scratch scratch;
    std::vector<fs::path> maps;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        write_random_case(scratch, "case" + std::to_string(seed), seed, false,
                          seed % 10 == 0 ? 140 : 12);
        maps.push_back(scratch / ("case" + std::to_string(seed) + "/map.tmx"));
    }
    automap_in_tiled(scratch, maps);
    std::size_t matching = 0;
    for (std::size_t index = 0; index < maps.size(); ++index)
        matching +=
            expect_dressed_as(maps[index], scratch / (std::to_string(index) + ".tmx")) > 0 ? 1 : 0;
    EXPECT_GT(matching, maps.size() / 2);
}

TEST(AutomappingBesideTiled, TheSewersAreTheSameAndHaveABoundedReach) {
    const fs::path sewers = tiled_corpus("examples/sewer_automap/sewers.tmx");
    SKIP_WITHOUT(sewers);
    if (!has_tiled()) GTEST_SKIP() << tiled_is_missing;
    const Scratch scratch;
    automap_in_tiled(scratch, {sewers});
    EXPECT_GT(expect_dressed_as(sewers, scratch / "0.tmx"), 900u);
    const DressRules rules = rules_at(sewers.parent_path() / "rules.txt");
    EXPECT_LE(*rules.reach(), 5);
    EXPECT_EQ(rules.inputs(), std::vector<std::string>{"set"});
}

TEST(AutomappingBesideTiled, TiledsOwnCasesGiveTheirResults) {
    SKIP_WITHOUT(tiled_corpus("tests/automapping"));
    int cases = 0;
    for (const auto& entry : fs::directory_iterator(tiled_corpus("tests/automapping"))) {
        if (!fs::exists(entry.path() / "map-result.tmx")) continue;
        expect_dressed_as(entry.path() / "map.tmx", entry.path() / "map-result.tmx");
        ++cases;
    }
    EXPECT_GE(cases, 14);
}

}  // namespace
}  // namespace tileloom::testing::automapping
