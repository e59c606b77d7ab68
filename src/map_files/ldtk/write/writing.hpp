#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ldtk/draft/draft.hpp"
#include "ldtk/draft/sheets.hpp"

namespace tileloom::formats::ldtk {

/// What the parts of a map share while they are written.
struct LevelWriting {
    Draft& draft;
    Sheets& sheets;
    const Map& map;
    Rect area;  ///< The display pixels that become the level.
    std::uint32_t object_count = 0;
};

/// A layer instance, until all the definitions are known.
struct LayerDraft {
    json::Object members;
    Point offset;  ///< Includes the definition's offset.
    Size cells;
    std::optional<Uid> tileset;
    std::vector<LayerTile> tiles;
    json::Numbers values;
    json::Array entities;
};

/// By their definitions.
using LayerDrafts = std::map<const json::Object*, LayerDraft>;

/// Tiles that can share an LDtk layer.
struct TilePart {
    Uid tileset = 0;
    std::int32_t grid = 16;
    Point offset;
    std::vector<LayerTile> tiles;
};

/// One part for each tileset that it is written with, and at least one. A part with no tiles has
/// no tileset.
std::vector<TilePart> split_by_tileset(const Layer& layer, LevelWriting& level);

/// The tiles that the rules of an auto-layer with so many cells give, in the editor's order.
Result<std::vector<LayerTile>> run_rules(const Map& map, const LayerNotes& notes, Size cells);

/// A level or an entity, whose fields are to be written.
struct FieldOwner {
    FieldDefinitions& definitions;  ///< Missing definitions are added.
    const json::Object& former;     ///< As it was read.
    std::string iid;
    // An object has these besides its properties.
    std::string name;
    std::optional<std::string> words;
    std::optional<SheetTile> picture;  ///< For the editor to show in its place.
    std::optional<Size> cells;         ///< Of its layer.
};

/// The `fieldInstances`.
json::Array write_fields(const Properties& properties, const FieldOwner& owner,
                         LevelWriting& level);
json::Object tile_rect_of(const SheetTile& tile);

json::Array write_entities(const Layer& layer, Point offset, std::int32_t grid,
                           LevelWriting& level);

/// `claimed` holds the layer definitions that earlier levels have used.
Result<LayerDrafts> write_layers(LevelWriting& level, std::set<const json::Object*>& claimed);
/// An instance of every definition, from the top down. It takes the contents of `layers`.
Result<json::Array> finish_layers(LayerDrafts& layers, const json::Object& level, Draft& draft);

/// The level, as yet without layers and neighbours.
json::Object write_level(LevelWriting& level, const std::string& identifier);
/// The display pixels around all of the map.
Result<Rect> level_area_of(const Map& map);

/// Adds what LDtk derives from the places of a world's finished `levels`. Those of a linear
/// world then have no position.
void link_levels(json::Object& world);
/// Gives entities the tile and the colour that their fields decide.
void derive_looks(Definitions::List& worlds, const Draft& draft);
json::Array table_of_contents(const Definitions::List& worlds, const Definitions& entities,
                              bool with_old_form);

/// Moves the layers of each finished level into a file of its own, in the folder where the editor
/// looks for it. With `numbers_files`, the name of a new one starts with its index.
Status write_level_files(std::span<json::Object* const> levels, bool numbers_files, Draft& draft);

LayerKind kind_of(const json::Object& definition);
std::int32_t grid_of(const json::Object& definition);

/// An empty instance in a level of that size. Fails if it is an IntGrid of more cells.
Result<LayerDraft> start_instance(const json::Object& definition, Size level, Point offset,
                                  std::int64_t most_values);
Point offset_of(const json::Object& definition);

/// Copies the values, whose first cell lies at `corner` in the level, and defines those in use.
/// Returns whether all of them fit.
bool copy_values(const ValueLayer& values, Vec2 corner, LayerDraft& instance,
                 json::Object& definition, Draft& draft);

}  // namespace tileloom::formats::ldtk
