#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/object.hpp>
#include <tileloom/map/projection.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom {

/// What generates a world.
struct WorldOrigin {
    std::uint64_t seed = 0;
    std::string rules_hash;  ///< Any text that changes when the rules do.
    int generator_version = 1;
    /// For tiles that their tilesets do not name: a saved tile follows its name here when tiles
    /// are renumbered.
    std::map<std::string, Tile> tile_names;

    friend bool operator==(const WorldOrigin&, const WorldOrigin&) = default;
};

struct CellEdit {
    std::string layer;  ///< By name.
    Point cell;
    Tile tile;  ///< Empty where one was dug out.

    friend bool operator==(const CellEdit&, const CellEdit&) = default;
};

/// An entity that the game added, moved or changed, as it stands.
struct EntityEdit {
    Point cell;  ///< It is loaded with this cell.
    MapObject entity;
};

/// How a world differs from what its source gives.
struct WorldEdits {
    std::vector<CellEdit> cells;
    std::vector<std::string> removed_entities;  ///< By `source_id`.
    std::vector<EntityEdit> entities;
};

/// Remembers a world's edits. Workers call it from several threads at once.
/// `WorldFile` is one that keeps them in a SQLite file.
class WorldStore {
public:
    virtual ~WorldStore() = default;

    /// Adds them to those it has. A cell keeps its last edit, and a `source_id` its last edit or
    /// removal. It saves all of them or none, and success means that they will outlast a crash.
    virtual Status save(const WorldEdits& edits) = 0;

    /// The edits to the cells of `area`, and the edited entities whose cell is in it.
    /// `removed_entities` lists those of `entities` that were removed, or have an edit anywhere.
    virtual Result<WorldEdits> load(Rect area, std::span<const MapObject> entities) = 0;
};

/// The cell under an entity's centre, or under the foot of its picture.
Point cell_under(const MapObject& entity, const Projection& grid);

}  // namespace tileloom
