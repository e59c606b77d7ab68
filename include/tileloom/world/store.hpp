#pragma once

#include <span>
#include <string>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/object.hpp>

namespace tileloom {

struct CellEdit {
    std::string layer;  ///< By name.
    Point cell;
    Tile tile;  ///< Empty where one was dug out.

    friend bool operator==(const CellEdit&, const CellEdit&) = default;
};

/// How a world differs from what its source gives.
struct WorldEdits {
    std::vector<CellEdit> cells;
    std::vector<std::string> removed_entities;  ///< By `source_id`.
};

/// Remembers a world's edits. Workers call it from several threads at once.
/// `WorldFile` is one that keeps them in a SQLite file.
class WorldStore {
public:
    virtual ~WorldStore() = default;

    /// Adds them to those it has; a cell keeps its last edit. It saves all of them or none, and
    /// success means that they will outlast a crash.
    virtual Status save(const WorldEdits& edits) = 0;

    /// The edits to the cells of `area`, and which of `entities` were removed.
    virtual Result<WorldEdits> load(Rect area, std::span<const MapObject> entities) = 0;
};

}  // namespace tileloom
