/* Written against 1.0. It prints game.txt, as game.cpp and game.js do, and opens the saved world.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tileloom.h>

static void expect(int holds, const char* what) {
    if (holds) return;
    (void)fprintf(stderr, "failed: %s\n", what);
    _Exit(1);
}

static void check(tileloom_error* error) {
    if (error != NULL) expect(0, tileloom_error_text(error));
}

static uint32_t fold(uint32_t sum, uint32_t value) {
    return sum * 31 + value;
}

static uint32_t sum_of_bytes(const uint8_t* bytes, size_t count) {
    uint32_t sum = 0;
    for (size_t at = 0; at < count; ++at) sum = fold(sum, bytes[at]);
    return sum;
}

static uint32_t sum_of_tiles(const tileloom_map* map, const char* layer, tileloom_rect area) {
    tileloom_tile tiles[1024];
    const size_t count = (size_t)area.width * (size_t)area.height;
    uint32_t sum = 0;
    check(tileloom_map_read_tiles(map, tileloom_map_find_layer(map, layer), &area, tiles, count));
    for (size_t at = 0; at < count; ++at) sum = fold(sum, tiles[at]);
    return sum;
}

static void print_count(const char* name, tileloom_objects* objects) {
    size_t count = 0;
    tileloom_objects_list(objects, &count);
    printf("%s %zu\n", name, count);
    tileloom_objects_free(objects);
}

static void generate_level(void) {
    enum { cell_count = 48 * 36 };
    int32_t cells[cell_count];
    uint8_t walkable[cell_count];
    tileloom_rules* rules = NULL;
    tileloom_level* level = NULL;
    tileloom_objects* entities = NULL;
    tileloom_options* options = tileloom_options_new();
    tileloom_options_set_size(options, 48, 36);
    tileloom_options_set_parameter(options, "locks", "2");
    check(tileloom_rules_load("dungeon/recipe.yaml", options, &rules));
    check(tileloom_generate(rules, 7, NULL, NULL, &level));
    check(tileloom_level_read_layer(level, 0, cells, cell_count));
    check(tileloom_level_read_walkable(level, walkable, cell_count));
    check(tileloom_level_entities(level, &entities));

    uint32_t sum = 0;
    for (size_t at = 0; at < cell_count; ++at) sum = fold(sum, (uint32_t)(cells[at] + 1));
    printf("level %s %" PRIu32 " %" PRIu32 "\n", tileloom_level_describe(level)->layer_names[0],
           sum, sum_of_bytes(walkable, cell_count));
    size_t count = 0;
    const tileloom_object* first = tileloom_objects_list(entities, &count);
    printf("entities %zu %s\n", count, first->id);
    tileloom_objects_free(entities);
    tileloom_level_free(level);
    tileloom_rules_free(rules);
    tileloom_options_free(options);
}

static void generate_map(void) {
    tileloom_map* map = NULL;
    tileloom_options* options = tileloom_options_new();
    tileloom_options_set_size(options, 24, 16);
    check(tileloom_generate_map("crypt/rules.js", 7, options, &map));
    printf("rule file %" PRIu32 "\n", sum_of_tiles(map, "layer0", (tileloom_rect){0, 0, 24, 16}));
    tileloom_map_free(map);
    tileloom_options_free(options);

    size_t count = 0;
    tileloom_error* error = tileloom_generate_map("language/faulty.yaml", 7, NULL, &map);
    expect(tileloom_error_code(error) == TILELOOM_ERROR_INVALID_INPUT, "a fault is bad input");
    printf("fault at line %" PRId32 "\n", tileloom_error_findings(error, &count)->line);
    tileloom_error_free(error);
}

static void edit_map(void) {
    tileloom_map* map = NULL;
    check(tileloom_map_load("dig/cave.tmx", NULL, &map));
    const int32_t rock = tileloom_map_find_layer(map, "rock");
    check(tileloom_map_autotile(map, rock, "cave", NULL, 3, NULL));
    check(tileloom_map_dig(map, rock, 23, 12, "cave", NULL));
    check(tileloom_map_paint(map, rock, 10, 8, "cave", "rock", NULL));
    check(tileloom_map_save(map, "dug.tmj", NULL));
    tileloom_map_free(map);

    check(tileloom_map_load("dug.tmj", NULL, &map));
    const tileloom_map_info* info = tileloom_map_describe(map);
    printf("tiles %" PRIu32 "\n",
           sum_of_tiles(map, "rock", (tileloom_rect){0, 0, info->width, info->height}));
    tileloom_objects* objects = NULL;
    check(tileloom_map_objects(map, -1, &objects));
    print_count("objects", objects);
    check(tileloom_map_collision(map, -1, NULL, NULL, &objects));
    print_count("solids", objects);
    check(tileloom_map_outlines(map, -1, NULL, NULL, &objects));
    print_count("outlines", objects);
    uint8_t rgba[96 * 64 * 4];
    check(tileloom_map_draw(map, &(tileloom_rect){320, 160, 96, 64}, 0, NULL, rgba, sizeof rgba));
    printf("pixels %" PRIu32 "\n", sum_of_bytes(rgba, sizeof rgba));
    tileloom_map_free(map);
}

static void stream_world(void) {
    const tileloom_box home = {-64, -64, 128, 128};
    const tileloom_changes* changes = NULL;
    tileloom_rules* rules = NULL;
    tileloom_world* world = NULL;
    size_t warnings = 0;
    check(tileloom_rules_load("endless/recipe.yaml", NULL, &rules));
    check(tileloom_world_open(rules, 7, "stored/world.db", NULL, &world));
    tileloom_world_warnings(world, &warnings);
    expect(warnings == 0, "the recipe has the origin that it was saved with");
    check(tileloom_world_update(world, &home, 1, &changes));
    const tileloom_map* map = tileloom_world_map(world);
    printf("chunks %" PRId32 "\n", changes->loaded_count);
    printf("roads %" PRIu32 "\n", sum_of_tiles(map, "roads", (tileloom_rect){-16, -16, 32, 32}));
    expect(tileloom_map_tile(map, tileloom_map_find_layer(map, "things"), -3, 2) ==
               (TILELOOM_TILE(9, 0) | TILELOOM_FLIP_X),
           "the saved edit is back");
    check(tileloom_world_save(world));
    tileloom_world_free(world);
    tileloom_rules_free(rules);
}

/* Programs that were compiled against 1.0 step through arrays of these. */
static void check_sizes(void) {
    if (sizeof(void*) != 8) return;
    expect(sizeof(tileloom_finding) == 40 && sizeof(tileloom_layer) == 40 &&
               sizeof(tileloom_tileset) == 56 && sizeof(tileloom_property) == 40 &&
               sizeof(tileloom_object) == 112,
           "the structures keep their sizes");
}

int main(void) {
    check_sizes();
    generate_level();
    generate_map();
    edit_map();
    stream_world();
    return 0;
}
