#pragma once

#include "translation.hpp"

namespace tileloom::store {

/// Whether the file is still empty. Fails unless it is that, or a world that this version reads.
Result<bool> is_new_world(Database& database);
/// A file of format 1 has no catalogs and no edited entities.
Result<bool> has_first_format(Database& database);

/// It runs within a transaction.
Status create_tables(Database& database);

/// Brings a file of format 1 to the current one, and only adds to it. It runs within the
/// transaction of the first write, so a crash leaves the one format or the other.
Status migrate(Database& database, const Edition& current, Translations& translations);

}  // namespace tileloom::store
