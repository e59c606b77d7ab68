#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include <tileloom/formats/map_file.hpp>

// Builds small LDtk projects, and loads and saves them in memory.
namespace tileloom::testing {

using Json = nlohmann::json;

/// Files by path. A path that it lacks is read from the file system if it is absolute.
struct Disk {
    std::map<std::string, std::string> files;
    std::vector<std::string> reads;

    FileReader reader();
    Result<MapFile> try_load(const std::string& path, LoadOptions options = {});
    MapFile load(const std::string& path, const LoadOptions& options = {});
    /// Each returns the losses, one a line.
    std::string save(const MapFile& file, const std::string& path);
    std::string save(const Map& map, const std::string& path);
    Json json(const std::string& path) const { return Json::parse(files.at(path)); }
    Image image(const std::string& path);
};

/// Every pixel is opaque, and different from every other.
Image numbered_pixels(Size size, std::uint8_t blue = 0);
std::string png_of(const Image& image);

/// "game/p.ldtk": one level of 64x48, with the tileset "Sheet" (uid 1) and no layers yet.
struct Project {
    explicit Project(Size sheet = {64, 32}, int side = 16, int padding = 0, int spacing = 0);

    Json& level() { return root["levels"][0]; }
    Json& tileset() { return root["defs"]["tilesets"][0]; }
    /// Adds a layer under the others, and returns its instance.
    Json& add_layer(const std::string& type, const std::string& name, int grid = 16);
    /// To the layer added last.
    void add_tile(Point pixel, int id, int flips = 0, double alpha = 1);
    Json& add_entity(const std::string& iid, const Json& fields = Json::array());

    MapFile load(const LoadOptions& options = {});
    std::string error(const LoadOptions& options = {});

    Json root;
    Disk disk;
};

Json field(const std::string& name, const std::string& type, const Json& value);
std::uint64_t tiles_in(const Map& map);
std::vector<std::string> layer_names(const Map& map);
Image picture_of(const Map& map, Rect view);
::testing::AssertionResult look_alike(const Image& a, const Image& b, int tolerance = 0);

}  // namespace tileloom::testing
