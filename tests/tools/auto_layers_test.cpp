#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/map/copy.hpp>
#include <tileloom/tools/autotile.hpp>
#include <tileloom/tools/fill.hpp>
#include <tileloom/tools/learn.hpp>
#include <tileloom/tools/save_as.hpp>

#include "support/ruled_level.hpp"
#include "tools/in_memory.hpp"

namespace tileloom::testing {
namespace {

class RuledLevel : public InMemory {
protected:
    Map level() {
        files[root / "p.ldtk"] = ruled_project();
        return std::move(opened("p.ldtk").maps.at(0));
    }

    static Grid<std::int32_t>& walls_of(Map& map) {
        return map.find_layer("Walls values")->values()->values;
    }

    std::vector<Diagnostic> save(const Map& map, const std::string& name) {
        return taken(save_as(map, root / name, {{.open = open}})).warnings;
    }

    /// Writes r.yaml.
    std::string learn(const std::string& sample, const learn::SampleOptions& options = {}) {
        const learn::MapFiles sources{{{root / sample}}, options};
        return files[recipe] = taken(learn::from_files(sources, recipe, read)).recipe;
    }

    const fs::path recipe = root / "r.yaml";
};

TEST_F(RuledLevel, EveryOutputFollowsTheIntGridOnceItIsEdited) {
    Map map = level();
    const std::string as_saved = art_shown(map);
    for (const std::string name : {"a.tmx", "a.ldtk"}) {
        save(map, name);
        EXPECT_EQ(art_shown(opened(name).maps[0]), as_saved);
    }
    save(map, "before.png");

    walls_of(map)[{1, 0}] = 0;
    for (const std::string name : {"b.tmx", "b.tmj", "b.ldtk"}) {
        save(map, name);
        EXPECT_EQ(art_shown(opened(name).maps[0]), art_due(map)) << name;
    }
    save(map, "edited.png");
    EXPECT_EQ(art_shown(map), as_saved);
    EXPECT_TRUE(taken(refresh_dressing(map)));
    save(map, "refreshed.png");
    EXPECT_TRUE(files[root / "edited.png"] == files[root / "refreshed.png"]);
    EXPECT_FALSE(files[root / "edited.png"] == files[root / "before.png"]);
}

TEST_F(RuledLevel, TilesPaintedOnAnAutoLayerAreKeptWithAWarning) {
    Map map = level();
    const Tile mine = *Tile::pack(9);
    ASSERT_TRUE(map.find_layer("Floor")->tiles()->set_tile({5, 4}, mine));
    walls_of(map)[{1, 0}] = 0;
    const std::string painted = art_shown(map);
    EXPECT_TRUE(contains(refresh_dressing(map).error().message, R"("Floor" cannot follow)"));
    EXPECT_EQ(art_shown(map), painted);

    for (const std::string name : {"a.png", "a.tmj"})
        EXPECT_TRUE(contains(save(map, name).at(0).message, R"("Floor" cannot follow)"));
    const Map saved = std::move(opened("a.tmj").maps[0]);
    EXPECT_EQ(saved.find_layer("Floor")->tiles()->tile_at({5, 4}), mine);
    EXPECT_EQ(saved.find_layer("Walls tiles")->tiles()->tile_at({1, 1}).id(), 1);
}

TEST_F(RuledLevel, AutotilingALayerThatHidesArtDrawsThatArtAgain) {
    Map map = level();
    const std::uint32_t cave = taken(map.add_tileset(opened("cave.tsx").maps[0].tilesets()[0]));
    ASSERT_TRUE(map.find_layer("Props")->tiles()->set_tile({2, 0}, *Tile::pack(0, cave)));
    taken(autotile_layers({&map, 1}, {{"Props"}, "cave"}));
    const TileLayer& floor = *map.find_layer("Floor")->tiles();
    EXPECT_TRUE(floor.tile_at({2, 0}).empty());
    EXPECT_EQ(floor.tile_count(), 17U);
}

TEST_F(RuledLevel, FillChangesTheIntGridAndTheRulesDrawIt) {
    Map dressed = level();
    taken(dress(dressed, taken(dress_rules_of(dressed)).value()));
    save(dressed, "dressed.ldtk");
    // The second recipe has the auto-layers' tiles too.
    for (const learn::SampleOptions& options :
         {learn::SampleOptions{.patterns = learn::PatternOptions{2}},
          {.layers = {"Floor", "Walls values", "Walls tiles"}}}) {
        learn("dressed.ldtk", options);
        Map map = std::move(opened("dressed.ldtk").maps[0]);
        const std::size_t layers = map.layers().size();
        const SketchReport report = taken(fill_map(map, recipe, {{.seed = 1}, {}, read}));
        EXPECT_EQ(report.cells, 18U);
        EXPECT_FALSE(std::ranges::any_of(report.warnings, [](const Diagnostic& warning) {
            return contains(warning.message, "do not know");
        }));
        EXPECT_NE(art_due(map), art_due(dressed));
        EXPECT_EQ(art_shown(map), art_due(map));
        EXPECT_EQ(map.layers().size(), layers);
    }
    learn("dressed.ldtk", {.patterns = learn::PatternOptions{2}});
    save(dressed, "dressed.tmj");
    Map plain = std::move(opened("dressed.tmj").maps[0]);
    EXPECT_EQ(taken(fill_map(plain, recipe, {{.seed = 1}, {}, read})).cells, 18U);
    EXPECT_NE(art_due(plain), art_due(dressed));
    EXPECT_EQ(art_shown(plain), art_due(plain));

    learn("dressed.ldtk", {.layers = {"Floor"}});
    EXPECT_TRUE(contains(fill_map(dressed, recipe, {.read = read}).error().message, "own rules"));
}

TEST_F(RuledLevel, FillKeepsArtThatWasTouchedUpInTiledFarFromIt) {
    Map dressed = level();
    taken(dress(dressed, taken(dress_rules_of(dressed)).value()));
    save(dressed, "dressed.ldtk");
    learn("dressed.ldtk", {.patterns = learn::PatternOptions{2}});
    save(dressed, "dressed.tmj");
    Map map = std::move(opened("dressed.tmj").maps[0]);
    const Point corner{map.size().width - 1, map.size().height - 1};
    const Tile mine = *Tile::pack(9);
    ASSERT_TRUE(map.find_layer("Walls tiles")->tiles()->set_tile(corner, mine));
    ASSERT_TRUE(map.find_layer("Walls tiles")->tiles()->set_tile({0, 0}, mine));

    taken(fill_map(map, recipe, {{.seed = 1, .reroll = Rect{0, 0, 1, 1}}, {}, read}));
    EXPECT_EQ(map.find_layer("Walls tiles")->tiles()->tile_at(corner), mine);
    EXPECT_NE(map.find_layer("Walls tiles")->tiles()->tile_at({0, 0}), mine);
}

TEST_F(RuledLevel, LearnTakesTheIntGridAndEndsInADressStep) {
    level();
    const std::string text = learn("p.ldtk");
    EXPECT_TRUE(text.ends_with("  - dress: p.ldtk\n")) << text;
    EXPECT_TRUE(contains(text, "patterns:"));
    EXPECT_FALSE(contains(text, "Cave "));
    const Recipe learned = taken(load_recipe(recipe, {}, read));
    const Map map = taken(to_map(learned, taken(generate(learned, 1))));
    EXPECT_EQ(map.layers().front().name, "Floor");
    EXPECT_EQ(std::next(map.layers().rbegin())->name, "Props");  // Under the collision.
    EXPECT_TRUE(contains(art_due(map), "1,"));
    EXPECT_EQ(art_shown(map), art_due(map));
}

TEST_F(RuledLevel, ACopyIsNotAffectedByLaterLiveEdits) {
    Map map = level();
    Dresser dresser = taken(Dresser::create(map, taken(dress_rules_of(map)).value()));
    Map copy = taken(copy_of(map));
    walls_of(map)[{1, 0}] = 0;
    taken(dresser.update(*map.find_layer("Walls values"), {1, 0, 1, 1}));
    EXPECT_FALSE(taken(refresh_dressing(copy)));
    walls_of(copy)[{4, 1}] = 0;
    for (Map* each : {&map, &copy}) {
        EXPECT_TRUE(taken(refresh_dressing(*each)));
        EXPECT_EQ(art_shown(*each), art_due(*each));
    }
}

TEST_F(RuledLevel, DressingKeepsALayerThatWasAddedAmongThePlanes) {
    for (const char* name : {"Walls", "Renamed"}) {
        Map map = level();
        Layer* walls = map.find_layer("Walls");
        walls->name = name;
        const std::uint32_t mine = taken(map.add_tile_layer({"My tiles", walls}))->id();
        taken(dress(map, taken(dress_rules_of(map)).value()));
        EXPECT_NE(map.find_layer(mine), nullptr);
        EXPECT_EQ(art_shown(map), art_due(map));
    }
}

TEST_F(RuledLevel, ATilesetMayHaveANegativeUid) {
    std::string text = ruled_project();
    for (const std::string_view key : {R"("uid": 1,)", R"("tilesetDefUid": 1)"}) {
        for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key))
            text.insert(text.find('1', at), "-");
    }
    files[root / "p.ldtk"] = text;
    Map map = std::move(opened("p.ldtk").maps.at(0));
    taken(dress(map, taken(dress_rules_of(map)).value()));
    EXPECT_EQ(art_shown(map), art_due(map));
}

TEST_F(RuledLevel, AFillThatIsStoppedNeverLeavesTheMapHalfDone) {
    Map map = level();
    learn("p.ldtk", {.patterns = learn::PatternOptions{2}});
    std::stop_source source;
    const auto stop_at_art = [&](std::string_view stage, double) {
        if (stage == "dressing") source.request_stop();
    };
    taken(
        fill_map(map, recipe, {{.seed = 1}, {}, read}, {nullptr, stop_at_art, source.get_token()}));
    EXPECT_EQ(art_shown(map), art_due(map));
}

}  // namespace
}  // namespace tileloom::testing
