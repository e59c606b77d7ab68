#include <tileloom/core/cells_in.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/tools/fill.hpp>
#include <tileloom/tools/learn.hpp>
#include <tileloom/tools/save_as.hpp>

#include "tools/in_memory.hpp"

namespace tileloom::testing {
namespace {

using LearningFromFiles = InMemory;

TEST_F(LearningFromFiles, EachKindOfSourceGivesARecipeThatFindsItsArt) {
    const fs::path recipe = root / "rules/learned.yaml";
    const learn::SampleOptions patterns{.patterns = learn::PatternOptions{2}};
    const learn::SheetGrid grid{{16, 16}};
    ASSERT_TRUE(save_as(opened("cave.tmx").maps[0], root / "sample.png", {{.open = open}}));
    const std::vector<std::pair<learn::Sources, std::string>> cases{
        {learn::MapFiles{{{root / "cave.tmx"}}, patterns}, "../cave.tmx"},
        {learn::MapFiles{{{root / "cave.tsx"}}}, "../cave.tsx"},
        {learn::TerrainSetFile{root / "cave.tmx", {.name = "cave"}}, "../cave.tmx"},
        {learn::PictureFiles{{{root / "sample.png"}}, patterns, grid}, "../sample.png"},
        {learn::SheetFile{root / "tiles.png", {grid}}, "../tiles.png"}};
    for (const auto& [sources, art] : cases) {
        files[recipe] = taken(learn::from_files(sources, recipe, read)).recipe;
        EXPECT_TRUE(contains(files[recipe], art));
        EXPECT_EQ(taken(load_recipe(recipe, {}, read)).tile_size(), grid.tile_size);
    }
}

TEST_F(LearningFromFiles, ASourceThatIsMissingIsNamed) {
    const fs::path recipe = root / "learned.yaml";
    EXPECT_TRUE(contains(learn::from_files(learn::MapFiles{}, recipe, read).error().message,
                         "there is no sample"));
    const learn::MapFiles sources{{{root / "cave.tmx"}, {root / "gone.tmx"}}};
    EXPECT_EQ(learn::from_files(sources, recipe, read).error().where.file, root / "gone.tmx");
}

TEST_F(LearningFromFiles, ImportGivesTheOpenerATilesetItsSheetAndAPreview) {
    OutputBatch batch({root / "padded.tsx"}, open);
    const learn::ImportOptions options{{{16, 16}}, learn::SheetLayout::plain, 1};
    ASSERT_TRUE(learn::import_file(root / "tiles.png", options, batch, read));
    EXPECT_EQ(batch.written().size(), 3U);
    EXPECT_TRUE(load_image(root / "padded.preview.png", read));
    const auto tileset = opened("padded.tsx").maps[0].tilesets()[0];
    EXPECT_EQ(tileset->name(), "tiles");
    EXPECT_EQ(tileset->settings().sheet->pixels->size(), (Size{8 * 18, 7 * 18}));

    OutputBatch over_the_sheet({root / "tiles.png"}, open);
    EXPECT_FALSE(learn::import_file(root / "tiles.png", options, over_the_sheet, read));
    EXPECT_EQ(files[root / "tiles.png"], contents_of(example("dig/tiles.png")));
}

TEST_F(LearningFromFiles, FillingChangesOnlyTheRerolledCells) {
    const fs::path rules = root / "rules.yaml";
    files[rules] =
        taken(learn::from_files(learn::MapFiles{{{root / "cave.tsx"}}}, rules, read)).recipe;
    const MapInput before = opened("cave.tmx");
    MapInput after = opened("cave.tmx");
    Map& map = *taken(find_level(after, {}));
    const Rect reroll{4, 4, 12, 6};
    EXPECT_EQ(taken(fill_map(map, rules, {{1, reroll}, {}, read})).cells, 72U);
    int changed = 0;
    for (const Layer& old : before.maps[0].layers()) {
        if (old.tiles() == nullptr) continue;
        const TileLayer& now = *map.find_layer(old.id())->tiles();
        for (const Point cell : CellsIn(map.size())) {
            if (now.tile_at(cell) == old.tiles()->tile_at(cell)) continue;
            ++changed;
            EXPECT_TRUE(reroll.contains(cell));
        }
    }
    EXPECT_GT(changed, 0);

    files[rules] = "tileloom: 1\nstepps: []\n";
    EXPECT_EQ(fill_map(map, rules, {.read = read}).error().where.line, 2U);
}

}  // namespace
}  // namespace tileloom::testing
