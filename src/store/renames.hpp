#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tileloom::store {

/// From the earlier names of layers to their current ones.
using Renames = std::map<std::string, std::string, std::less<>>;

/// `editions` has the layers of each, oldest first, and ends with the current one. A layer counts
/// as renamed where a new name takes its place in the stack, unless some edition has both names.
Renames find_renames(std::span<const std::vector<std::string>> editions);

}  // namespace tileloom::store
