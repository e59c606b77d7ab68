#pragma once

#include "translation.hpp"

namespace tileloom::store {

/// Brings a file of format 1 to the current one, and only adds to it. It runs within the
/// transaction of the first write, so a crash leaves the one format or the other.
Status migrate(Database& database, const Edition& current, Translations& translations);

}  // namespace tileloom::store
