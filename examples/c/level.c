/* Generates a level, lists what a game would spawn and collide with, and saves it.
 *
 *     level RULES SEED OUTPUT...
 */
#include <stdio.h>
#include <stdlib.h>

#include <tileloom.h>

static void check(tileloom_error* error) {
    if (error == NULL) return;
    fprintf(stderr, "%s\n", tileloom_error_text(error));
    tileloom_error_free(error);
    exit(EXIT_FAILURE);
}

static void list_entities(const tileloom_map* map) {
    const int32_t layer = tileloom_map_find_layer(map, "entities");
    if (layer < 0) return;
    tileloom_objects* objects = NULL;
    check(tileloom_map_objects(map, layer, &objects));
    size_t count = 0;
    const tileloom_object* entities = tileloom_objects_list(objects, &count);
    for (size_t i = 0; i < count; ++i)
        printf("%s at %g, %g\n", entities[i].class_name, entities[i].box.x, entities[i].box.y);
    tileloom_objects_free(objects);
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fputs("usage: level RULES SEED OUTPUT...\n", stderr);
        return EXIT_FAILURE;
    }
    tileloom_rules* rules = NULL;
    tileloom_level* level = NULL;
    tileloom_map* map = NULL;
    check(tileloom_rules_load(argv[1], NULL, &rules));
    check(tileloom_generate(rules, strtoull(argv[2], NULL, 10), NULL, NULL, &level));
    check(tileloom_level_to_map(level, &map));

    list_entities(map);
    tileloom_objects* solids = NULL;
    size_t count = 0;
    check(tileloom_map_collision(map, -1, NULL, NULL, &solids));
    tileloom_objects_list(solids, &count);
    const tileloom_map_info* info = tileloom_map_describe(map);
    printf("%dx%d cells, %d solids\n", (int)info->width, (int)info->height, (int)count);

    for (int i = 3; i < argc; ++i) check(tileloom_level_save(level, argv[i], NULL));

    tileloom_objects_free(solids);
    tileloom_map_free(map);
    tileloom_level_free(level);
    tileloom_rules_free(rules);
    return EXIT_SUCCESS;
}
