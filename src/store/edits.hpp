#pragma once

#include <set>
#include <string>

#include "translation.hpp"

// Each runs within a transaction.
namespace tileloom::store {

Status write_edits(Database& database, Translations& translations, std::int64_t edition,
                   const WorldEdits& edits);
Status read_edits(Database& database, Translations& translations, Rect area,
                  std::span<const MapObject> entities, WorldEdits& edits);

/// Adds the names of the tiles that an edit has, and that are gone.
Status find_lost_tiles(Database& database, Translations& translations,
                       std::set<std::string>& names);

}  // namespace tileloom::store
