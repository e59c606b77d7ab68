#pragma once

#include "store/edition.hpp"

// Both run within a transaction.
namespace tileloom::store {

Status write_edits(Database& database, std::int64_t edition, const WorldEdits& edits);
Status read_edits(Database& database, Translations& translations, Rect area,
                  std::span<const MapObject> entities, WorldEdits& edits);

}  // namespace tileloom::store
