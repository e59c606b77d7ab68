#pragma once

#include "store/database.hpp"

namespace tileloom::store {

/// Whether the file is still empty. Fails unless it is that, or a world that this version reads.
Result<bool> is_new_world(Database& database);
/// Within a transaction.
Status create_tables(Database& database);

}  // namespace tileloom::store
