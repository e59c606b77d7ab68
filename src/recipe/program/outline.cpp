
#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

Type tileset_type() {
    return either_of({
        Is::path,
        record_of({
            {"image", Is::path, "A sheet of tiles, numbered row by row from 0."},
            {"colors", table_of(Is::text, Is::text),
             "In place of a sheet: a plain tile for each name, in a colour such as \"#4a8f3c\" or "
             "olive."},
            {"from", Is::path, "In place of a sheet: a map, or a file of tilesets."},
            {"level", Is::text, "Which map of a world or a project. By default, its first."},
            {"tileset", Is::text, "Which of that file's tilesets. By default, its first."},
            {"name", Is::text, "By default, its own, or that of the image."},
            {"tile_size", Is::size, "In pixels.", "16"},
            {"margin", whole_from(0, 4096), "Pixels before the first row and column.", "0"},
            {"spacing", whole_from(0, 4096), "Pixels between tiles.", "0"},
            {"tiles", table_of(Is::text, list_of(whole_from(0, 1'000'000))),
             "Names for the sheet's tiles. Several numbers are variants."},
        }),
    });
}

Type entity_type() {
    return record_of({
        {"class", Is::text, "By default, the marker's type."},
        {"tile", tile_choice(), "Its picture. Without one it is a point."},
        {"properties", table_of(Is::text, Is::attribute),
         "Fixed values. The marker's own properties come before these."},
        {"computed", table_of(Is::text, Is::filter),
         "Values that are worked out at its place in the finished level."},
    });
}

}  // namespace

const Type& recipe_type() {
    static const Type type = record_of({
        {"tileloom", Is::text, "The version of this format: 1.", required},
        {"generator", whole_from(1, 1'000'000),
         "The oldest generator that may make it. A Tileloom with an older one refuses it.", "1"},
        {"include", list_of(Is::path),
         "Other recipes, whose contents come before this one's. Where both name the same thing, "
         "this one counts."},
        {"size", Is::size, "In cells. `--size` replaces it.", "32"},
        {"endless", Is::flag,
         "The world has no edges, and `size` is only the window that is made without `--region`.",
         "false"},
        {"parameters", table_of(Is::text, Is::filter),
         "Numbers, or true and false, that `--set` can replace."},
        {"fields", table_of(Is::text, Is::filter),
         "Named formulas. A number that depends on no step is worked out once; any other formula, "
         "wherever it is used."},
        {"tilesets", list_of(tileset_type()), "Tiled tilesets, or sheets described here."},
        {"tile_size", Is::size,
         "Of a cell, in pixels. By default, that of the map that the first tileset comes from, or "
         "of its isometric grid, or of its tiles."},
        {"grid", choice_of({"orthogonal", "isometric"}), "How cells are laid out.", "orthogonal"},
        {"background", Is::text, "The map's colour."},
        {"layers", list_of(layer_type()),
         "The tile layers from the bottom up. By default, in the order that steps name them."},
        {"groups", table_of(Is::text, list_of(Is::step)), "Named lists of steps, for `use`."},
        {"steps", list_of(Is::step), "What to do, in order."},
        {"entities", table_of(Is::marker, entity_type()),
         "The marker types that become entities. Without this key, all do."},
        {"collision",
         record_of({
             {"from", choice_of({"walkable", "tiles", "nothing"}),
              "The cells that are not walkable, or the tiles' own shapes. By default the first, if "
              "the recipe has the tag `walkable`."},
             {"as", choice_of({"rectangles", "outlines"}),
              "Merged rectangles, or closed outlines with no seams.", "rectangles"},
         }),
         "What the map's hidden layer `collision` holds."},
        {"properties", table_of(Is::text, Is::attribute), "Of the map."},
        {"require", list_of(Is::condition), "What must be true of the finished level."},
        {"retries", whole_from(0, 10'000),
         "How often to start again when a step or a `require` line fails.", "20"},
    });
    return type;
}

Type type_of(const StepKind& kind) {
    Type type = record_of(kind.keys);
    type.keys.push_back({"id", Is::text,
                         "Its name in reports, and the name of its random stream. By default, its "
                         "kind and subject."});
    type.keys.push_back({"if", Is::flag, "Whether it runs at all.", "true"});
    type.keys.push_back({"quiet", Is::flag, "Gives no warning when it matches nothing.", "false"});
    type.keys.push_back({"binding", Is::flag,
                         "Whether what it promises must still hold in the finished level.",
                         "true"});
    return type;
}

}  // namespace tileloom::recipe
