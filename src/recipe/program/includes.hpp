#pragma once

#include "language/scope.hpp"

namespace tileloom::recipe {

/// Checks the version and the outline of a document and of all that it includes, and joins them
/// into one. After a fault in `scope`, the result is of no use.
DocumentNode with_includes(Scope& scope, const DocumentNode& document);

}  // namespace tileloom::recipe
