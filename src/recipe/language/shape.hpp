#pragma once

#include <functional>
#include <string>

#include "language/scope.hpp"
#include "language/type.hpp"

// Holds a node against its type, without reading what its text means.
namespace tileloom::recipe {

/// Of an `either`, the part that the node has the shape of. Any other type is returned as it is.
const Type& type_for(const Type& type, const DocumentNode& node);

/// Records unknown and missing keys and wrong shapes, and returns whether there were none.
/// `owner` is what messages call the node. Steps are not entered.
bool check_shape(Scope& scope, const Type& given, const DocumentNode& node,
                 const std::string& owner);

/// Visits the names that may be mentioned there first.
void for_each_new_name(const Type& given, const DocumentNode& node,
                       const std::function<void(Name::Kind, const DocumentNode&)>& visit);

/// "a number from 0 to 1", "a list of tiles".
std::string describe(const Type& type);

/// As short as it can be while it still tells one filter's value from the next.
std::string spell(double number);

}  // namespace tileloom::recipe
