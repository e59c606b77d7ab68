#pragma once

#include "database.hpp"

namespace tileloom::store {

/// Whether the file is still empty. Fails unless it is that, or a world that this version reads.
Result<bool> is_new_world(Database& database);
/// A file of format 1 has no catalogs and no edited entities.
Result<bool> has_first_format(Database& database);

/// Each runs within a transaction.
Status create_tables(Database& database);
/// Takes a file from format 1 to 2. Each of its editions then needs a catalog.
Status add_second_tables(Database& database);

}  // namespace tileloom::store
