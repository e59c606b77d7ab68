#pragma once

#include <map>
#include <string>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/map/object_query.hpp>

#include "support/files.hpp"

namespace tileloom::testing {

inline fs::path fixture_path(const std::string& name) {
    return fs::path(TILELOOM_SOURCE_DIR) / "tests/fixtures" / name;
}

inline Map must_load(const fs::path& path, const LoadOptions& options = {.images = false}) {
    auto map = load_map(path, options);
    EXPECT_TRUE(map) << to_string(map.error());
    return *std::move(map);
}

/// The warnings, a line each.
inline std::string must_save(const Map& map, const fs::path& path,
                             const SaveOptions& options = {}) {
    const auto losses = save_map(map, path, options);
    EXPECT_TRUE(losses) << to_string(losses.error());
    std::string text;
    for (const Diagnostic& loss : *losses) text += loss.message + "\n";
    return text;
}

/// Every tile of every layer, with its cell.
inline std::string tiles_in(const Map& map) {
    std::string text;
    for (const Layer& layer : map.layers()) {
        if (!layer.tiles()) continue;
        layer.tiles()->for_each_tile(layer.tiles()->used_area(), [&](Point cell, Tile tile) {
            text += std::to_string(cell.x) + ',' + std::to_string(cell.y) + '=' +
                    std::to_string(tile.word()) + ' ';
        });
    }
    return text;
}

/// A 2x2 map around `body`, with a tileset of four tiles whose image is not there.
inline std::string tmx_around(const std::string& body, const std::string& attributes = "") {
    return R"(<map width="2" height="2" tilewidth="8" tileheight="8" )" + attributes + R"(>
<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8"><image source="sheet.png" width="16" height="16"/></tileset>
)" + body + "\n</map>";
}

inline std::string layer_around(const std::string& attributes, const std::string& data) {
    return R"(<layer name="ground" width="2" height="2"><data )" + attributes + ">" + data +
           "</data></layer>";
}

class TiledFiles : public ::testing::Test {
protected:
    Map from_text(const std::string& text) const {
        folder.write("map.tmx", text);
        return must_load(folder / "map.tmx");
    }

    /// Without the folder's name.
    std::string error_from(const std::string& text,
                           const LoadOptions& options = {.images = false}) const {
        folder.write("map.tmx", text);
        const auto map = load_map(folder / "map.tmx", options);
        std::string message = map ? "no error" : to_string(map.error());
        const std::string prefix = folder.path().string() + "/";
        for (std::size_t at = 0; (at = message.find(prefix)) != std::string::npos;)
            message.erase(at, prefix.size());
        return message;
    }

    Scratch folder;
};

}  // namespace tileloom::testing
