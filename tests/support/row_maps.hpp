#pragma once

#include <string>

#include "files.hpp"

namespace tileloom::testing {

/// A Tiled map of one row, with a layer for each name and its gids. It uses the caves' tiles.
inline std::string row_map(int width,
                           std::initializer_list<std::pair<std::string, std::string>> layers) {
    const std::string size = "width='" + std::to_string(width) + "' height='1'";
    std::string text = "<map orientation='orthogonal' tilewidth='16' tileheight='16' " + size +
                       "><tileset firstgid='1' source='" +
                       example("caves/tiles.tsx").generic_string() + "'/>";
    for (const auto& [name, gids] : layers) {
        text.append("<layer name='").append(name).append("' ").append(size);
        text.append("><data encoding='csv'>").append(gids).append("</data></layer>");
    }
    return text + "</map>";
}

/// Over gid 1 of the layer "plan", it draws `gid` on "art". Its second rule waits for gid 9.
inline std::string swap_rule(const std::string& gid) {
    return row_map(3, {{"input_plan", "1,0,9"}, {"output_art", gid + ",0,9"}});
}

}  // namespace tileloom::testing
