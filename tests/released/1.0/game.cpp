// Written against 1.0. It prints game.txt, as game.c and game.js do, and then opens the saved
// world.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/collision/tracker.hpp>
#include <tileloom/formats/generate_map.hpp>
#include <tileloom/formats/level_file.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/map/object_query.hpp>
#include <tileloom/recipe/endless_world.hpp>
#include <tileloom/render/cpu_renderer.hpp>
#include <tileloom/render/saved_node.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>
#include <tileloom/wfc/solve.hpp>
#include <tileloom/world/streamer.hpp>
#include <tileloom/world/world_runtime.hpp>

namespace {

using namespace tileloom;

void expect(bool holds, const std::string& what) {
    if (holds) return;
    std::cerr << "failed: " << what << '\n';
    std::_Exit(1);
}

template <typename T, typename E>
T take(Result<T, E> result) {
    if (!result) expect(false, to_string(result.error()));
    return *std::move(result);
}

void take(const Status& status) {
    if (!status) expect(false, to_string(status.error()));
}

std::uint32_t fold(std::uint32_t sum, std::uint32_t value) {
    return sum * 31 + value;
}

template <typename Cells>
std::uint32_t checksum(const Cells& cells) {
    return std::accumulate(cells.begin(), cells.end(), 0U, fold);
}

std::uint32_t checksum(const Map& map, const char* layer, Rect area) {
    std::uint32_t sum = 0;
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
        for (std::int32_t x = area.x; x < area.right(); ++x)
            sum = fold(sum, map.find_layer(layer)->tiles()->tile_at({x, y}).word());
    }
    return sum;
}

void generate_levels() {
    const Recipe recipe = take(
        load_recipe("dungeon/recipe.yaml", {.size = {{48, 36}}, .parameters = {{"locks", "2"}}}));
    const Level level = take(generate(recipe, 7));
    std::cout << "level " << recipe.layer_names()[0] << ' ' << checksum(level.layers[0].cells())
              << ' ' << checksum(level.walkable->cells()) << '\n'
              << "entities " << level.entities.size() << ' ' << level.entities[0].id << '\n';

    const Map crypt = take(generate_map("crypt/rules.js", {.size = {{24, 16}}, .seed = 7}));
    std::cout << "rule file " << checksum(crypt, "layer0", {0, 0, 24, 16}) << '\n';

    const auto faulty = load_recipe("language/faulty.yaml");
    expect(!faulty && faulty.error().code == ErrorCode::invalid_input, "a fault is bad input");
    std::cout << "fault at line " << faulty.error().findings[0].where.line << '\n';
}

void edit_map() {
    Map map = take(load_map("dig/cave.tmx"));
    TileLayer& rock = *map.find_layer("rock")->tiles();
    const Terrain terrain = take(find_terrain(map.tilesets(), "cave"));
    take(apply_terrain(rock, terrain, {}, {.seed = 3}));
    CollisionTracker tracker;
    take(tracker.update(map));
    TerrainBrush brush = take(TerrainBrush::create(rock, terrain.set));
    take(brush.paint({23, 12}, 0));
    take(brush.paint({10, 8}, terrain.color));
    expect(!take(tracker.update(map)).empty(), "edits change the collision");

    take(save_map(map, "dug.tmj"));
    map = take(load_map("dug.tmj"));
    const CollisionGeometry solids = take(extract_collision(map));
    const CollisionOutlines outlines = take(trace_outlines(map));
    const Image picture = take(render_on_cpu(map, {320, 160, 96, 64}));
    std::uint32_t pixels = 0;
    for (const Color pixel : picture.cells())
        pixels = fold(fold(fold(fold(pixels, pixel.r), pixel.g), pixel.b), pixel.a);
    std::cout << "tiles " << checksum(map, "rock", {0, 0, 40, 18}) << '\n'
              << "objects " << find_objects(map, {}).size() << '\n'
              << "solids " << solids.rects.size() + solids.shapes.size() << '\n'
              << "outlines " << outlines.loops.size() + outlines.one_way_edges.size() << '\n'
              << "pixels " << pixels << '\n';

    const SavedNode saved{{"map", "cave"}, {"snap", "none"}};
    const auto node = take(restore_node(saved, [&](const std::string&) { return &map; }));
    expect(node->asset_key == "cave", "a saved node is restored");
}

void stream_world() {
    const EndlessWorld world =
        take(EndlessWorld::create(take(load_recipe("endless/recipe.yaml")), 7));
    const Box home{-64, -64, 128, 128};
    Map map = take(world.blank_map());
    Streamer fresh = take(Streamer::create(map, world.source()));
    std::cout << "chunks " << take(fresh.update(home)).loaded.size() << '\n'
              << "roads " << checksum(map, "roads", {-16, -16, 32, 32}) << '\n';

    Map played = take(world.blank_map());
    WorldFile file = take(WorldFile::open("stored/world.db", played, world.origin()));
    expect(file.warnings().empty(), "the recipe has the origin that it was saved with");
    Streamer streamer = take(Streamer::create(played, world.source(), {.store = &file}));
    take(streamer.update(home));
    TileLayer& things = *played.find_layer("things")->tiles();
    expect(things.tile_at({-3, 2}) == Tile::pack(9, 0, {.flip_x = true}), "the saved edit is back");
    take(things.set_tile({-3, 2}, {}));
    take(streamer.save());
}

void read_baked_entities() {
    const ChunkContent baked =
        take(take(WorldFile::open("stored/world.db")).source()({16, -8, 4, 12}, {}));
    const auto named = [&](const char* id) {
        const auto found = std::ranges::find(baked.entities, id, &MapObject::source_id);
        expect(found != baked.entities.end(), id);
        return *found;
    };
    const Shape triangle{.kind = ShapeKind::polygon,
                         .position = {264, -8},
                         .rotation = 30,
                         .points = {{0, 0}, {8, 0}, {0, 6.5}}};
    const Properties properties{
        {"nothing", std::monostate{}},
        {"flag", true},
        {"whole", std::int64_t{-5'000'000'000}},
        {"number", 0.1},
        {"text", std::string("a \"b\"\n")},
        {"color", Color{1, 2, 3, 4}},
        {"cell", Point{-1, 2}},
        {"file", FileRef{"chest.ogg"}},
        {"object", ObjectRef{0, "sign"}},
        {"tile", TileRef{"ruins", {16, 0, 16, 16}}},
        {"list", PropertyList{{"", std::int64_t{1}}, {"", std::int64_t{2}}}},
        {"class", Properties{{"coins", std::int64_t{12}}}, "Loot"}};
    const MapObject chest = named("every-property");
    expect(chest.name == "Zoë" && chest.shape == triangle && chest.properties == properties,
           "the chest is whole");
    expect(
        named("sign").text == Text{.text = "North", .bold = true, .across = Text::Across::center},
        "the sign is whole");
}

void spawn_level() {
    int spawned = 0;
    Spawner spawner;
    spawner.factories["key"] = [&](const ObjectDescriptor&, const SpawnContext&) {
        ++spawned;
        return std::make_unique<Spawned>();
    };
    WorldRuntime world(take(open_levels("stored/dungeon.ldtk")));
    for (const LevelInfo* level : world.layout().levels_in({0, 0, 64, 64}))
        take(world.load(level->id, {.spawner = &spawner}));
    expect(spawned == 3, "every key is spawned");
}

void use_the_solver() {
    enum : std::uint8_t { sea, sand, grass };
    wfc::RuleSetSettings settings{.tiles = {{"sea", 3}, {"sand", 1}, {"grass", 3}}};
    for (const Side side : all_sides) {
        for (const wfc::Face tile : {sea, sand, grass}) {
            settings.fits.push_back({tile, side, tile});
            settings.fits.push_back({tile, side, sand});
        }
    }
    wfc::SolveOptions options{.size = {20, 10}, .seed = 7};
    options.constraints.pins = {{{10, 5}, grass}};
    const std::uint32_t sum =
        checksum(take(solve(take(wfc::RuleSet::create(settings)), options)).tiles.cells());
    expect(sum == 94'017'946U, "the solver's map, not " + std::to_string(sum));
}

void use_the_rules_layer() {
    using namespace rules;
    Layout layout;
    const Field height = layout.field("height");
    const Tag meadow = layout.tag("meadow");
    const Matcher even_row =
        Matcher::from([](const Board&, Place place) { return place.cell.y % 2 == 0; });
    const std::vector stages{store_field("hills", height, noise({.scale = 10, .octaves = 3})),
                             set_tag("meadows", meadow, Filter(height) > 0.45 && even_row)};
    Board board = take(Board::create(layout, {0, 0, 32, 32}, 7));
    take(run_stages(board, stages));
    const std::uint32_t sum = checksum(board[meadow].cells());
    expect(sum == 2'495'856'183U, "the stages' meadow, not " + std::to_string(sum));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test
    generate_levels();
    edit_map();
    stream_world();
    read_baked_entities();
    spawn_level();
    use_the_solver();
    use_the_rules_layer();
}
