#pragma once

#include <string>

#include "files.hpp"

namespace tileloom::testing {

/// A recipe with rock left of column 12, as changed by `extra`, and an unseen wall in column 22.
inline std::string cliff_recipe(const std::string& extra) {
    return "tileloom: 1\nsize: 24x16\ntilesets: " + example("caves/tiles.tsx").generic_string() +
           R"yaml(
steps:
  - {set: rock, where: (x < 12))yaml" +
           extra + R"yaml(}
  - {set: walkable, where: not rock and x != 22}
  - {paint: backdrop, tile: backdrop}
  - {autotile: cliff, terrain: rock, where: rock}
)yaml";
}

}  // namespace tileloom::testing
