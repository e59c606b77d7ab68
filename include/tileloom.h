/* Tileloom's C99 interface. docs/c.md is the introduction.
 *
 * - A function that can fail returns NULL for success, or an error for you to free. On failure it
 *   sets its result handle to NULL. No exception leaves the library.
 * - Text is UTF-8. Text and arrays that a handle gives out live as long as that handle.
 * - Every `_free` takes NULL, and so does every `options` parameter.
 * - The structures never change. Later versions add functions, and may add error codes and kinds.
 * - Threads may share rules, levels, reports and options that none of them changes. Use a map, a
 *   project or a world from one thread at a time.
 */
#ifndef TILELOOM_H
#define TILELOOM_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TILELOOM_BUILDING_C)
#define TILELOOM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TILELOOM_API __attribute__((visibility("default")))
#else
#define TILELOOM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tileloom_error tileloom_error;
typedef struct tileloom_report tileloom_report;
typedef struct tileloom_options tileloom_options;
typedef struct tileloom_rules tileloom_rules;
typedef struct tileloom_level tileloom_level;
typedef struct tileloom_map tileloom_map;
typedef struct tileloom_dress_rules tileloom_dress_rules;
typedef struct tileloom_objects tileloom_objects;
typedef struct tileloom_project tileloom_project;
typedef struct tileloom_world tileloom_world;
typedef struct tileloom_task tileloom_task;

typedef struct tileloom_rect {
    int32_t x, y, width, height;
} tileloom_rect;

typedef struct tileloom_box {
    double x, y, width, height;
} tileloom_box;

/* 0 is an empty cell. Bits 0 to 19 hold the id plus one, 20 to 27 the tileset's index, and the
 * rest the flips. Transposing comes before the other flips, as in Tiled. */
typedef uint32_t tileloom_tile;
#define TILELOOM_TILE(id, tileset) ((tileloom_tile)((id) + 1) | (tileloom_tile)(tileset) << 20)
#define TILELOOM_TILE_ID(tile) ((int32_t)(0xfffffU & (tile)) - 1)
#define TILELOOM_TILE_TILESET(tile) ((int32_t)((tile) >> 20 & 0xffU))
#define TILELOOM_HEX_TURN 0x10000000U
#define TILELOOM_FLIP_X 0x20000000U
#define TILELOOM_FLIP_Y 0x40000000U
#define TILELOOM_TRANSPOSE 0x80000000U

/* Such as "1.2.0". */
TILELOOM_API const char* tileloom_version(void);
/* What outputs record beside their seed. */
TILELOOM_API int32_t tileloom_generator_version(void);

/* ---- Errors ---- */

enum {
    TILELOOM_ERROR_INVALID_INPUT = 1,
    TILELOOM_ERROR_IO = 2,
    TILELOOM_ERROR_UNSATISFIABLE = 3,    /* Proved: no seed will help. */
    TILELOOM_ERROR_BUDGET_EXHAUSTED = 4, /* Another seed might succeed. */
    TILELOOM_ERROR_CANCELLED = 5,
    TILELOOM_ERROR_OUT_OF_MEMORY = 6,
    TILELOOM_ERROR_UNEXPECTED = 7 /* A fault in the library, or an exception from a callback. */
};

typedef struct tileloom_finding {
    const char* file;     /* Like the hint, it may be empty. */
    const char* message;  /* The first line is the cause, and each further one a detail. */
    const char* hint;     /* The remedy. */
    int32_t line, column; /* From 1, or 0. */
    int32_t is_error;     /* Otherwise it is a warning. */
} tileloom_finding;

TILELOOM_API int32_t tileloom_error_code(const tileloom_error* error);
/* Place, cause and remedy, as the command line prints them. */
TILELOOM_API const char* tileloom_error_text(const tileloom_error* error);
/* The same in parts. A recipe may have several. */
TILELOOM_API const tileloom_finding* tileloom_error_findings(const tileloom_error* error,
                                                             size_t* count);
TILELOOM_API void tileloom_error_free(tileloom_error* error);

/* ---- Reports ----
 * What a call found out. Each call says which parts it gives; the others are empty. */

typedef struct tileloom_step {
    uint64_t count; /* In a level's report: how many cells, markers or rooms it matched. */
    const char* name;
    const char* file;
    const char* changes; /* In a cell's explanation: what it did there, a line each. */
    int32_t line, column;
} tileloom_step;

typedef struct tileloom_failure {
    uint64_t seed;
    tileloom_finding finding;
    int32_t code; /* As of an error. */
} tileloom_failure;

typedef struct tileloom_sweep_info {
    const tileloom_failure* failures; /* By seed. */
    int32_t failure_count;
    int32_t retried; /* How many seeds needed more than one attempt. */
    int32_t most_retries;
} tileloom_sweep_info;

TILELOOM_API const tileloom_finding* tileloom_report_findings(const tileloom_report* report,
                                                              size_t* count);
TILELOOM_API const char* tileloom_report_text(const tileloom_report* report);
TILELOOM_API const tileloom_step* tileloom_report_steps(const tileloom_report* report,
                                                        size_t* count);
TILELOOM_API const tileloom_sweep_info* tileloom_report_sweep(const tileloom_report* report);
/* The bytes of a PNG file. */
TILELOOM_API const uint8_t* tileloom_report_png(const tileloom_report* report, size_t* size);
TILELOOM_API void tileloom_report_free(tileloom_report* report);

/* ---- Options ----
 * Each call takes those that concern it, and copies them. It refuses one of them that means nothing
 * for its input, such as a tolerance for learning from maps. A setter cannot fail; a wrong value is
 * reported by the call that gets the options. Most are the command line's flags of the same names.
 */

/* NULL if memory has run out. */
TILELOOM_API tileloom_options* tileloom_options_new(void);
TILELOOM_API void tileloom_options_free(tileloom_options* options);

/* For loading rules. Filling takes the parameters too, and learning the size. */
TILELOOM_API void tileloom_options_set_size(tileloom_options* options, int32_t width,
                                            int32_t height);
TILELOOM_API void tileloom_options_set_parameter(tileloom_options* options, const char* name,
                                                 const char* value);
/* Allows regions and worlds of rules that do not say `endless: true`. */
TILELOOM_API void tileloom_options_set_endless(tileloom_options* options, int32_t endless);
TILELOOM_API void tileloom_options_set_wrap(tileloom_options* options, int32_t wrap);
/* The next seven set the parameters that every rule file has. */
TILELOOM_API void tileloom_options_set_subset(tileloom_options* options, const char* name);
/* "fill", "open" or "keep". */
TILELOOM_API void tileloom_options_set_rooms(tileloom_options* options, const char* handling);
TILELOOM_API void tileloom_options_add_floor(tileloom_options* options, const char* name);
/* "fewest" or "scanline". */
TILELOOM_API void tileloom_options_set_order(tileloom_options* options, const char* order);
TILELOOM_API void tileloom_options_set_effort(tileloom_options* options, int32_t effort);
TILELOOM_API void tileloom_options_set_tileset(tileloom_options* options, const char* image);
TILELOOM_API void tileloom_options_set_tile_size(tileloom_options* options, int32_t width,
                                                 int32_t height);

/* For loading a map or a project, and for learning: only this level of the file. For saving into a
 * project: the level to add or to replace. Without it, none is replaced. */
TILELOOM_API void tileloom_options_set_level(tileloom_options* options, const char* name);
/* For saving a level or a map: it joins this LDtk project, and all of that is saved to the call's
 * path, which may be the project's own. */
TILELOOM_API void tileloom_options_set_into(tileloom_options* options, const char* project);
/* For saving collision, and for learning: only these layers or groups. */
TILELOOM_API void tileloom_options_add_layer(tileloom_options* options, const char* name);

/* For saving a map: copies external tilesets into it, as Phaser needs. A level's always are. */
TILELOOM_API void tileloom_options_set_embed(tileloom_options* options, int32_t embed);
/* "tmx" or "tmj", whatever the name ends in. */
TILELOOM_API void tileloom_options_set_format(tileloom_options* options, const char* format);
/* Of Tiled's tile layers: "csv", "xml", "base64", "gzip", "zlib" or "zstd". */
TILELOOM_API void tileloom_options_set_encoding(tileloom_options* options, const char* encoding);

/* For saving a map or a project as ".png". `tileloom_map_draw` also hides the layers. */
TILELOOM_API void tileloom_options_add_hidden_layer(tileloom_options* options, const char* name);
TILELOOM_API void tileloom_options_set_time(tileloom_options* options, double milliseconds);
/* Only these pixels, or only these cells. */
TILELOOM_API void tileloom_options_set_pixels(tileloom_options* options,
                                              const tileloom_rect* pixels);
TILELOOM_API void tileloom_options_set_cells(tileloom_options* options, const tileloom_rect* cells);
/* For drawing a step or an expression: how many pixels a cell is wide, from 1 to 64. */
TILELOOM_API void tileloom_options_set_zoom(tileloom_options* options, int32_t zoom);

/* For autotiling a layer: the terrain that it borders on. By default, what lies beneath. */
TILELOOM_API void tileloom_options_set_background(tileloom_options* options, const char* color);
/* A case that the set lacks gets the most similar tile. */
TILELOOM_API void tileloom_options_set_nearest(tileloom_options* options, int32_t nearest);
/* The terrain ends at the edge of the map. */
TILELOOM_API void tileloom_options_set_outside_empty(tileloom_options* options, int32_t empty);
/* For filling: cells under a tile or an object of this layer stay as they are. */
TILELOOM_API void tileloom_options_add_lock(tileloom_options* options, const char* layer);
/* For merging: cells that no part has stay empty. */
TILELOOM_API void tileloom_options_set_allow_gaps(tileloom_options* options, int32_t allow);

/* For learning: a sample of what must not occur. */
TILELOOM_API void tileloom_options_add_negative(tileloom_options* options, const char* path);
/* The opposite edges of each sample meet. */
TILELOOM_API void tileloom_options_set_periodic(tileloom_options* options, int32_t periodic);
/* Learns squares of that side, from 2 to 8, and not only pairs. */
TILELOOM_API void tileloom_options_set_patterns(tileloom_options* options, int32_t side);
/* With patterns, the poses in which samples also count: "none", "mirror", "turn" or "all". */
TILELOOM_API void tileloom_options_set_symmetry(tileloom_options* options, const char* symmetry);
/* With patterns, for a side view: maps stand on the samples' bottom rows. */
TILELOOM_API void tileloom_options_set_ground(tileloom_options* options, int32_t ground);
/* Learns this terrain set, and not the map's cells. */
TILELOOM_API void tileloom_options_set_terrain_set(tileloom_options* options, const char* name);
/* How far the touching edges of a sheet's tiles may differ, from 0 to 255. */
TILELOOM_API void tileloom_options_set_tolerance(tileloom_options* options, int32_t tolerance);
/* For learning and importing, these and the tile size cut an image into tiles. */
TILELOOM_API void tileloom_options_set_margin(tileloom_options* options, int32_t pixels);
TILELOOM_API void tileloom_options_set_spacing(tileloom_options* options, int32_t pixels);
/* For importing: "blob47", "corner16", "edge16", "3x3", "a2" or "plain". By default, it is told. */
TILELOOM_API void tileloom_options_set_layout(tileloom_options* options, const char* layout);
/* Repeats each tile's outermost pixels, so that filtering shows no lines. */
TILELOOM_API void tileloom_options_set_extrude(tileloom_options* options, int32_t pixels);

/* In place of the file system. Gives a file's bytes, which must stay valid until it is called again
 * or the call ends, or NULL if there is no such file. It is not called after that. */
typedef const void* (*tileloom_reader)(void* user, const char* path, size_t* size);
TILELOOM_API void tileloom_options_set_reader(tileloom_options* options, tileloom_reader reader,
                                              void* user);
/* With a reader, finds a Tiled project, files named in the wrong letter case, and the maps of a
 * world's patterns. The path of a folder ends in a slash. It gives the names in that folder, a line
 * each and with a final slash for a folder, or NULL. */
TILELOOM_API void tileloom_options_set_lister(tileloom_options* options, tileloom_reader lister,
                                              void* user);
/* In place of the file system, takes each file that is saved, whole. Returns 0 for success. */
typedef int32_t (*tileloom_writer)(void* user, const char* path, const void* bytes, size_t size);
TILELOOM_API void tileloom_options_set_writer(tileloom_options* options, tileloom_writer writer,
                                              void* user);
/* For long work: takes the share of a stage that is done. Returns 0 to go on, or else cancels. */
typedef int32_t (*tileloom_progress)(void* user, const char* stage, double done);
TILELOOM_API void tileloom_options_set_progress(tileloom_options* options,
                                                tileloom_progress progress, void* user);

/* For calls on maps, projects and files that give no report: takes each warning, such as of what a
 * format cannot carry or a terrain set lacks. The finding is valid during the call. */
typedef void (*tileloom_warner)(void* user, const tileloom_finding* warning);
TILELOOM_API void tileloom_options_set_warner(tileloom_options* options, tileloom_warner warner,
                                              void* user);

/* For a world: lends it threads, since the library starts none. It must return at once, and have
 * `tileloom_task_run` called exactly once on any thread. Without it, updates do the work. */
typedef void (*tileloom_launcher)(void* user, tileloom_task* task);
TILELOOM_API void tileloom_options_set_launcher(tileloom_options* options,
                                                tileloom_launcher launcher, void* user);
TILELOOM_API void tileloom_task_run(tileloom_task* task);
/* The most chunks that an update after the first makes. The default is 8. */
TILELOOM_API void tileloom_options_set_chunk_budget(tileloom_options* options, int32_t chunks);

/* ---- Generating ---- */

/* From a recipe or a rule file to a map, in one call. */
TILELOOM_API tileloom_error* tileloom_generate_map(const char* path, uint64_t seed,
                                                   const tileloom_options* options,
                                                   tileloom_map** map);

/* Reads a recipe or a rule file, and its art, for any number of levels. */
TILELOOM_API tileloom_error* tileloom_rules_load(const char* path, const tileloom_options* options,
                                                 tileloom_rules** rules);
TILELOOM_API const tileloom_finding* tileloom_rules_warnings(const tileloom_rules* rules,
                                                             size_t* count);
/* Whether they can make a world. */
TILELOOM_API int32_t tileloom_rules_are_endless(const tileloom_rules* rules);

typedef struct tileloom_parameter {
    const char* name;
    const char* value; /* The rules' own, whatever the options gave instead. */
} tileloom_parameter;

typedef struct tileloom_rules_info {
    const char* summary; /* Such as "12 steps" or "40 tiles". */
    const tileloom_parameter* parameters;
    const tileloom_step* steps;
    const char* const* field_names; /* Each is an expression for `tileloom_draw_expression`. */
    int32_t parameter_count, step_count, field_count;
    int32_t width, height; /* In cells. */
} tileloom_rules_info;

TILELOOM_API const tileloom_rules_info* tileloom_rules_describe(const tileloom_rules* rules);
TILELOOM_API void tileloom_rules_free(tileloom_rules* rules);

/* A `region`, unless NULL, is a window on the endless map. The level may outlive the rules. It
 * refuses a size, parameters, wrap, rooms or effort other than those that they were loaded with. */
TILELOOM_API tileloom_error* tileloom_generate(const tileloom_rules* rules, uint64_t seed,
                                               const tileloom_rect* region,
                                               const tileloom_options* options,
                                               tileloom_level** level);

/* A level is the plain grid: numbers that need no art. */
typedef struct tileloom_level_info {
    const char* const* layer_names; /* From the bottom up. */
    const char* const* tile_names;  /* What the numbers in the layers stand for. */
    tileloom_rect area;
    int32_t layer_count, tile_count;
    int32_t has_walkable;
} tileloom_level_info;

TILELOOM_API const tileloom_level_info* tileloom_level_describe(const tileloom_level* level);
/* These fill `cells` row by row. `count` must be the area's. An empty cell is -1. */
TILELOOM_API tileloom_error* tileloom_level_read_layer(const tileloom_level* level, int32_t layer,
                                                       int32_t* cells, size_t count);
TILELOOM_API tileloom_error* tileloom_level_read_walkable(const tileloom_level* level,
                                                          uint8_t* cells, size_t count);
/* Points, in cells. */
TILELOOM_API tileloom_error* tileloom_level_entities(const tileloom_level* level,
                                                     tileloom_objects** entities);
/* Its warnings, its steps with their counts, and as text the notes on how it was made. */
TILELOOM_API tileloom_error* tileloom_level_report(const tileloom_level* level,
                                                   tileloom_report** report);
/* How many attempts failed first. */
TILELOOM_API int32_t tileloom_level_retries(const tileloom_level* level);
TILELOOM_API tileloom_error* tileloom_level_to_map(const tileloom_level* level, tileloom_map** map);
/* A ".json" is the plain grid. Anything else is saved as its map is. */
TILELOOM_API tileloom_error* tileloom_level_save(const tileloom_level* level, const char* path,
                                                 const tileloom_options* options);
/* 1 if a file of that name is saved with the options' encoding, and 0 if it would refuse one. */
TILELOOM_API int32_t tileloom_takes_encoding(const char* path);
TILELOOM_API void tileloom_level_free(tileloom_level* level);

/* ---- Working on rules ---- */

/* Every error and warning that can be found without generating, as findings. It fails only if the
 * file cannot be read, so it takes rules that do not load. */
TILELOOM_API tileloom_error* tileloom_check(const char* path, const tileloom_options* options,
                                            tileloom_report** report);
/* Makes a level for each of `runs` seeds. Gives the sweep's info, warnings of steps that never
 * matched and, for a `contact_sheet`, a PNG of each map in small. */
TILELOOM_API tileloom_error* tileloom_sweep(const tileloom_rules* rules, uint64_t first_seed,
                                            int32_t runs, int32_t contact_sheet,
                                            const tileloom_options* options,
                                            tileloom_report** report);

/* As `tileloom_generate`. But where a recipe runs out of retries, this and the next three show what
 * there is of the level, and the failure is among the warnings. */
TILELOOM_API tileloom_error* tileloom_inspect(const tileloom_rules* rules, uint64_t seed,
                                              const tileloom_options* options,
                                              tileloom_level** level);
/* The steps that changed the cell, in order, and warnings. */
TILELOOM_API tileloom_error* tileloom_explain_cell(const tileloom_rules* rules, uint64_t seed,
                                                   int32_t x, int32_t y,
                                                   const tileloom_options* options,
                                                   tileloom_report** report);
/* These three give a PNG, warnings, and as text any captions. This one shows what a step changed;
 * give its name, or its number from 1. */
TILELOOM_API tileloom_error* tileloom_draw_step(const tileloom_rules* rules, uint64_t seed,
                                                const char* step, const tileloom_options* options,
                                                tileloom_report** report);
/* A field, a tag or any expression, in grey. */
TILELOOM_API tileloom_error* tileloom_draw_expression(const tileloom_rules* rules, uint64_t seed,
                                                      const char* expression,
                                                      const tileloom_options* options,
                                                      tileloom_report** report);
/* Each tile that cannot be placed, with the tile that would mend it. */
TILELOOM_API tileloom_error* tileloom_draw_tile_faults(const tileloom_rules* rules,
                                                       tileloom_report** report);

/* As text: the JSON Schema of recipes, for editors, and their reference page, in Markdown. */
TILELOOM_API tileloom_error* tileloom_recipe_schema(tileloom_report** report);
TILELOOM_API tileloom_error* tileloom_recipe_reference(tileloom_report** report);

/* ---- Learning and importing ----
 * Both give warnings of what the art lacks, and as text a summary. */

/* Saves a recipe, from sample maps or images, from a terrain set, or from a sheet. An image is a
 * sample with patterns, and else a sheet, which needs a tile size. */
TILELOOM_API tileloom_error* tileloom_learn(const char* const* sources, size_t count,
                                            const char* recipe, const tileloom_options* options,
                                            tileloom_report** report);
/* Saves a ".tsx" or ".tsj" with the terrain sets of a sheet in a common layout, and a preview
 * beside it. It needs a tile size. */
TILELOOM_API tileloom_error* tileloom_import(const char* sheet, const char* tileset,
                                             const tileloom_options* options,
                                             tileloom_report** report);

/* ---- Maps ---- */

enum {
    TILELOOM_LAYER_TILE = 0,
    TILELOOM_LAYER_OBJECT = 1,
    TILELOOM_LAYER_IMAGE = 2,
    TILELOOM_LAYER_VALUE = 3,
    TILELOOM_LAYER_GROUP = 4
};

/* With the style of its groups. */
typedef struct tileloom_layer {
    double opacity, offset_x, offset_y;
    const char* name;
    int32_t kind, visible;
} tileloom_layer;

typedef struct tileloom_tileset {
    const char* name;
    const char* image;     /* Its path. Empty for a collection, and for a sheet that was made. */
    const uint8_t* pixels; /* Straight RGBA, row by row. NULL if there is no sheet to be had. */
    int32_t image_width, image_height;
    int32_t tile_width, tile_height, margin, spacing, columns, tile_count;
} tileloom_tileset;

typedef struct tileloom_map_info {
    const tileloom_layer* layers; /* From the bottom up. Other calls take an index into them. */
    const tileloom_tileset* tilesets;
    const char* grid; /* "orthogonal", "isometric", "staggered", "hexagonal" or "oblique". */
    int32_t layer_count, tileset_count;
    int32_t width, height, cell_width, cell_height, infinite;
} tileloom_map_info;

/* Any file of Tiled or LDtk; of several levels, by default the first. A missing image is no error
 * until the map is drawn. */
TILELOOM_API tileloom_error* tileloom_map_load(const char* path, const tileloom_options* options,
                                               tileloom_map** map);
/* As ".tmx", ".tmj", ".ldtk", ".csv", ".json" or ".png". A failure leaves files as they were. One
 * level may not replace the file that it shares with others: save a project for that. */
TILELOOM_API tileloom_error* tileloom_map_save(const tileloom_map* map, const char* path,
                                               const tileloom_options* options);
TILELOOM_API const tileloom_map_info* tileloom_map_describe(const tileloom_map* map);
TILELOOM_API const char* tileloom_map_name(const tileloom_map* map);
/* As text, the JSON of the command `info`. */
TILELOOM_API tileloom_error* tileloom_map_summary(const tileloom_map* map,
                                                  tileloom_report** report);
/* The first of that name, or -1. */
TILELOOM_API int32_t tileloom_map_find_layer(const tileloom_map* map, const char* name);
TILELOOM_API void tileloom_map_free(tileloom_map* map);

/* A value layer gives its number. Outside the map, and for any other layer, it is 0. */
TILELOOM_API tileloom_tile tileloom_map_tile(const tileloom_map* map, int32_t layer, int32_t x,
                                             int32_t y);
TILELOOM_API tileloom_error* tileloom_map_set_tile(tileloom_map* map, int32_t layer, int32_t x,
                                                   int32_t y, tileloom_tile tile);
/* Row by row. `count` must be the area's, and what lies outside the map is left out. */
TILELOOM_API tileloom_error* tileloom_map_read_tiles(const tileloom_map* map, int32_t layer,
                                                     const tileloom_rect* area,
                                                     tileloom_tile* tiles, size_t count);
TILELOOM_API tileloom_error* tileloom_map_write_tiles(tileloom_map* map, int32_t layer,
                                                      const tileloom_rect* area,
                                                      const tileloom_tile* tiles, size_t count);

/* In a world, cells that are not loaded read as empty. This generates those of `area` at once, and
 * they can be read at least until the next update. In any other map it does nothing. */
TILELOOM_API tileloom_error* tileloom_map_fetch_tiles(tileloom_map* map, int32_t layer,
                                                      const tileloom_rect* area);

/* The next six keep the layers "blocked" and "collision" of a generated map true to its tiles,
 * which setting and writing tiles do not. */

/* Gives every tile of the layer the one of that terrain that fits its neighbours. A NULL `color` is
 * the set's first. */
TILELOOM_API tileloom_error* tileloom_map_autotile(tileloom_map* map, int32_t layer,
                                                   const char* terrain_set, const char* color,
                                                   uint64_t seed, const tileloom_options* options);
/* Draws those cells with a corner set on the dual grid, and hides the layer. The first call adds
 * the layer "NAME dual" directly above it, so take the map's `layers` and their indices anew. Fails
 * on the map of a world. */
TILELOOM_API tileloom_error* tileloom_map_autotile_dual(tileloom_map* map, int32_t layer,
                                                        const char* terrain_set, const char* color,
                                                        uint64_t seed,
                                                        const tileloom_options* options);
/* Likewise paints one cell, and mends those around it. */
TILELOOM_API tileloom_error* tileloom_map_paint(tileloom_map* map, int32_t layer, int32_t x,
                                                int32_t y, const char* terrain_set,
                                                const char* color, const tileloom_options* options);
/* Empties one cell, and mends those around it. */
TILELOOM_API tileloom_error* tileloom_map_dig(tileloom_map* map, int32_t layer, int32_t x,
                                              int32_t y, const char* terrain_set,
                                              const tileloom_options* options);
/* Paints one cell with a plain tile, or empties it with 0. */
TILELOOM_API tileloom_error* tileloom_map_paint_tile(tileloom_map* map, int32_t layer, int32_t x,
                                                     int32_t y, tileloom_tile tile);
/* Fills the empty cells by the recipe or rule file at `rules`, or makes those of `reroll` again if
 * that is not NULL. `filled` gets their number, unless it is NULL. The map may gain layers and
 * tilesets, so take both anew. A failure leaves it as it was. Fails on the map of a world. */
TILELOOM_API tileloom_error* tileloom_map_fill(tileloom_map* map, const char* rules, uint64_t seed,
                                               const tileloom_rect* reroll,
                                               const tileloom_options* options, uint64_t* filled);

/* Draws those pixels on the CPU, as straight RGBA. `size` must be four bytes for each. */
TILELOOM_API tileloom_error* tileloom_map_draw(const tileloom_map* map, const tileloom_rect* pixels,
                                               double milliseconds, const tileloom_options* options,
                                               uint8_t* rgba, size_t size);

/* ---- Dressing ----
 * An artist's rules draw a map: LDtk's auto-layers, or Tiled's Automapping. They add layers as they
 * need them, also after an edit, so find layers anew whenever `tileloom_map_revision` has changed.
 */

/* A "rules.txt", a rule map, or an LDtk project, of which the options may name a level. */
TILELOOM_API tileloom_error* tileloom_dress_rules_load(const char* path,
                                                       const tileloom_options* options,
                                                       tileloom_dress_rules** rules);
TILELOOM_API void tileloom_dress_rules_free(tileloom_dress_rules* rules);

/* Draws all the art afresh. NULL `rules` are the map's own: those of its LDtk project, or those
 * that Tiled would find. With a NULL `seed`, LDtk's layers keep theirs, and Tiled's rules take 0.
 * Gives warnings, and as steps the rules with their matches, unless `report` is NULL.
 *
 * From then on, setting, writing, painting and digging dress their surroundings, until the map is
 * autotiled or filled. The map may outlive the rules. Fails on the map of a world. */
TILELOOM_API tileloom_error* tileloom_map_dress(tileloom_map* map,
                                                const tileloom_dress_rules* rules,
                                                const uint64_t* seed,
                                                const tileloom_options* options,
                                                tileloom_report** report);
/* Sets a number of a value layer, or a tile, in the first layer of that name. The art follows if
 * the map was dressed or carries LDtk's rules, as do a generated map's "blocked" and "collision".
 * `changed` gets a rectangle around the cells that were drawn again, unless it is NULL. */
TILELOOM_API tileloom_error* tileloom_map_set_cell(tileloom_map* map, const char* layer, int32_t x,
                                                   int32_t y, uint32_t value,
                                                   tileloom_rect* changed);
/* As steps, the rules that drew the cell of a dressed map, from the bottom up. */
TILELOOM_API tileloom_error* tileloom_map_explain_cell(const tileloom_map* map, int32_t x,
                                                       int32_t y, tileloom_report** report);
/* Changes whenever the map's lists of layers and tilesets do. */
TILELOOM_API uint32_t tileloom_map_revision(const tileloom_map* map);

/* ---- Objects, entities and collision ---- */

enum {
    TILELOOM_PROPERTY_NOTHING = 0,
    TILELOOM_PROPERTY_BOOLEAN = 1,
    TILELOOM_PROPERTY_INTEGER = 2,
    TILELOOM_PROPERTY_NUMBER = 3,
    TILELOOM_PROPERTY_TEXT = 4
};

/* Lists and classes are flattened, with names such as "loot.0.count". A colour is the text
 * "#aarrggbb", and a reference to an object is that object's id. */
typedef struct tileloom_property {
    int64_t integer; /* For a boolean too. */
    double number;   /* For a boolean and an integer too. */
    const char* name;
    const char* text;
    int32_t kind;
} tileloom_property;

enum {
    TILELOOM_SHAPE_RECTANGLE = 0,
    TILELOOM_SHAPE_ELLIPSE = 1,
    TILELOOM_SHAPE_CAPSULE = 2,
    TILELOOM_SHAPE_POINT = 3,
    TILELOOM_SHAPE_POLYGON = 4,
    TILELOOM_SHAPE_POLYLINE = 5,
    TILELOOM_SHAPE_TILE = 6,
    TILELOOM_SHAPE_TEXT = 7
};

typedef struct tileloom_object {
    tileloom_box box; /* Before it is turned clockwise about its top left corner, */
    double rotation;  /* by so many degrees. */
    const char* id;
    const char* name;
    const char* class_name;
    const tileloom_property* properties;
    const double* points; /* Of a polygon or a polyline, as x, y, x, y, from the box's corner. */
    int32_t property_count, point_count;
    int32_t shape;
    int32_t layer;      /* An index, or -1. */
    tileloom_tile tile; /* In a map. */
    int32_t tile_index; /* In a level: an index into its tile names, or -1. */
    int32_t one_way;    /* Collision that is solid only from above. */
} tileloom_object;

/* Each of these makes a copy, in logical pixels: on an isometric map, they run along its cells.
 * A `layer` of -1 means all of them. */
TILELOOM_API tileloom_error* tileloom_map_objects(const tileloom_map* map, int32_t layer,
                                                  tileloom_objects** objects);
/* The collision of the tiles in `cells`, or in all if that is NULL: whole cells as merged
 * rectangles, then the other shapes. One `layer` may also be of objects, or of tiles with no
 * shapes, whose painted cells are then solid. */
TILELOOM_API tileloom_error* tileloom_map_collision(const tileloom_map* map, int32_t layer,
                                                    const tileloom_rect* cells,
                                                    const tileloom_options* options,
                                                    tileloom_objects** shapes);
/* The same as polygons with no inner seams, clockwise round solids, then one-way polylines. */
TILELOOM_API tileloom_error* tileloom_map_outlines(const tileloom_map* map, int32_t layer,
                                                   const tileloom_rect* cells,
                                                   const tileloom_options* options,
                                                   tileloom_objects** outlines);
/* Saves the shapes, and any `outlines`, as the JSON of the command `collide`. */
TILELOOM_API tileloom_error* tileloom_map_save_collision(const tileloom_map* map, const char* path,
                                                         const tileloom_rect* cells,
                                                         int32_t outlines,
                                                         const tileloom_options* options);

TILELOOM_API const tileloom_object* tileloom_objects_list(const tileloom_objects* objects,
                                                          size_t* count);
/* NULL if it has none of that name. */
TILELOOM_API const tileloom_property* tileloom_object_property(const tileloom_object* object,
                                                               const char* name);
TILELOOM_API void tileloom_objects_free(tileloom_objects* objects);

/* ---- Projects and shards ---- */

/* All levels of an LDtk project or a Tiled world, or any single map. Of a world file, it takes
 * those `cells`, or all that are baked if that is NULL. */
TILELOOM_API tileloom_error* tileloom_project_load(const char* path, const tileloom_rect* cells,
                                                   const tileloom_options* options,
                                                   tileloom_project** project);
/* The project owns them, and `tileloom_map_free` leaves them alone. It saves their edits. */
TILELOOM_API tileloom_map* const* tileloom_project_maps(tileloom_project* project, size_t* count);
/* These do for all levels what the calls of the same names do for a map. */
TILELOOM_API tileloom_error* tileloom_project_save(tileloom_project* project, const char* path,
                                                   const tileloom_options* options);
TILELOOM_API tileloom_error* tileloom_project_save_collision(tileloom_project* project,
                                                             const char* path,
                                                             const tileloom_rect* cells,
                                                             int32_t outlines,
                                                             const tileloom_options* options);
TILELOOM_API tileloom_error* tileloom_project_summary(tileloom_project* project,
                                                      tileloom_report** report);
TILELOOM_API void tileloom_project_free(tileloom_project* project);

/* Joins the saved regions of one endless map, or folders of them, into the file at `path`: a map, a
 * picture, or a world file, which keeps any edits. They must cover the `expected` cells, and `area`
 * gets those that they do; either may be NULL. */
TILELOOM_API tileloom_error* tileloom_merge(const char* const* parts, size_t count,
                                            const char* path, const tileloom_rect* expected,
                                            const tileloom_options* options, tileloom_rect* area);

/* ---- Streaming ---- */

/* What an update did. Each chunk is given by its cells. It is valid until the next update. */
typedef struct tileloom_changes {
    const tileloom_rect* loaded;
    const tileloom_rect* unloaded;
    const tileloom_finding* failures; /* Of chunks and saves, which will be tried again. */
    int32_t loaded_count, unloaded_count, failure_count;
    int32_t missing; /* How many chunks are wanted and not yet there. */
} tileloom_changes;

/* The world of endless rules. Edits to its map, in loaded chunks or not, go to the SQLite file
 * at `save_path`, or stay in memory if that is NULL. */
TILELOOM_API tileloom_error* tileloom_world_open(const tileloom_rules* rules, uint64_t seed,
                                                 const char* save_path,
                                                 const tileloom_options* options,
                                                 tileloom_world** world);
/* The same for a game that keeps its saves itself. It copies the bytes of a world file, or starts
 * a new world if `size` is 0. Edits last only once you have stored `tileloom_world_bytes`. */
TILELOOM_API tileloom_error* tileloom_world_open_bytes(const tileloom_rules* rules, uint64_t seed,
                                                       const void* bytes, size_t size,
                                                       const tileloom_options* options,
                                                       tileloom_world** world);
/* The seed that a world file with those bytes was last saved with. */
TILELOOM_API tileloom_error* tileloom_world_seed_in(const void* bytes, size_t size, uint64_t* seed);
/* How the recipe or the seed differs from what the file was saved with, and which tiles are gone.
 */
TILELOOM_API const tileloom_finding* tileloom_world_warnings(const tileloom_world* world,
                                                             size_t* count);
/* The world owns it, and `tileloom_map_free` leaves it alone. Its object layer "entities" holds
 * those of the loaded chunks. */
TILELOOM_API tileloom_map* tileloom_world_map(tileloom_world* world);
/* Loads the chunks around the views, which are in pixels, and unloads the others. `changes` may be
 * NULL. */
TILELOOM_API tileloom_error* tileloom_world_update(tileloom_world* world, const tileloom_box* views,
                                                   size_t count, const tileloom_changes** changes);
/* Adds an entity, or replaces the one with its id, in a loaded chunk or not. One whose id is NULL
 * or empty gets a random one. It copies the entity, and ignores `layer`, `tile_index` and
 * `one_way`. Unless `id` is NULL, it gets the id, which is valid until the next such call. */
TILELOOM_API tileloom_error* tileloom_world_put_entity(tileloom_world* world,
                                                       const tileloom_object* entity,
                                                       const char** id);
/* These two change a loaded entity. This one puts its box's corner there, in any chunk. */
TILELOOM_API tileloom_error* tileloom_world_move_entity(tileloom_world* world, const char* id,
                                                        double x, double y);
/* Adds or replaces one property. A boolean and an integer are taken from `integer`. */
TILELOOM_API tileloom_error* tileloom_world_set_entity_property(tileloom_world* world,
                                                                const char* id,
                                                                const tileloom_property* property);
/* The recipe never brings it back. */
TILELOOM_API tileloom_error* tileloom_world_remove_entity(tileloom_world* world, const char* id);
/* Returns once the file has every edit. Freeing the world saves too, but cannot report failure. */
TILELOOM_API tileloom_error* tileloom_world_save(tileloom_world* world);
/* Saves, and gives the whole world file. The bytes are valid until the next such call. */
TILELOOM_API tileloom_error* tileloom_world_bytes(tileloom_world* world, size_t* size,
                                                  const void** bytes);
TILELOOM_API void tileloom_world_free(tileloom_world* world);

#ifdef __cplusplus
}
#endif

#endif
