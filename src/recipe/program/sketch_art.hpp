#pragma once

#include "program/program.hpp"

namespace tileloom::recipe {

/// Dresses a map that has no rules of its own, such as one that was saved for Tiled. Its art may
/// have been touched up by hand, so that stays wherever no `filled` cell is within the rules'
/// reach.
Status dress_around(Map& map, const Dressing& dressing, std::span<const Point> filled);

}  // namespace tileloom::recipe
