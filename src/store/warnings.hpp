#pragma once

#include <vector>

#include "translation.hpp"

namespace tileloom::store {

/// Says how `current` differs from the file's last edition, and which of the file's tiles are
/// gone. It runs within a transaction.
Status warn_of_changes(Database& database, const Edition& current, Translations& translations,
                       std::vector<Diagnostic>& warnings);

}  // namespace tileloom::store
