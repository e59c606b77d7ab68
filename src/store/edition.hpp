#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/formats/world_file.hpp>

#include "database.hpp"
#include "encoding.hpp"

namespace tileloom::store {

/// From the earlier names of layers to their current ones.
using Renames = std::map<std::string, std::string, std::less<>>;

/// One state of the generator and its tiles. A file keeps every edition that wrote to it, and each
/// tile in the numbers of the edition that wrote it, so no change of recipe rewrites anything.
struct Edition {
    WorldOrigin origin;
    std::vector<std::string> layers;
    std::vector<std::string> tilesets;
    Catalog catalog;

    static Edition of(const Map& map, WorldOrigin origin);
    static Result<Edition> read(Database& database, std::int64_t id);
    /// The edition's id in the file, or 0. `find` and `insert` need a file of the current format.
    Result<std::int64_t> find(Database& database) const;
    Result<std::int64_t> insert(Database& database) const;

    /// In words, what has changed since `old`, apart from the tiles.
    std::vector<std::string> changes_since(const Edition& old, const Renames& renames = {}) const;
};

/// Maps the layer names of all the file's editions to those of `current`.
Result<Renames> read_renames(Database& database, const Edition& current);

Status write_catalog(Database& database, std::int64_t edition, const Catalog& catalog);

}  // namespace tileloom::store
