#include "ldtk/project.hpp"

#include <tileloom/core/text.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/render/cpu_renderer.hpp>

namespace tileloom::testing {
namespace {

SaveOptions saving_to(Disk& disk) {
    return {.open = [&disk](const std::filesystem::path& path) -> Result<ByteSink> {
        std::string& bytes = disk.files[to_utf8(path)] = {};
        return ByteSink([&bytes](std::string_view more) {
            bytes += more;
            return Status();
        });
    }};
}

std::string lines_of(const Result<Losses>& losses) {
    if (!losses) return "failed: " + to_string(losses.error());
    std::string lines;
    for (const Diagnostic& loss : *losses) lines += loss.message + "\n";
    return lines;
}

}  // namespace

FileReader Disk::reader() {
    return [this](const std::filesystem::path& path, std::size_t most) -> Result<std::string> {
        const std::string name = to_utf8(path.lexically_normal());
        reads.push_back(name);
        if (files.contains(name)) return files[name];
        if (path.is_absolute()) return read_file(name, most);
        return Error(ErrorCode::io, "not there", "", {name});
    };
}

Result<MapFile> Disk::try_load(const std::string& path, LoadOptions options) {
    options.read = reader();
    return load_map_file(path, options);
}

MapFile Disk::load(const std::string& path, const LoadOptions& options) {
    auto file = try_load(path, options);
    if (!file) throw std::runtime_error(to_string(file.error()));
    return *std::move(file);
}

std::string Disk::save(const MapFile& file, const std::string& path) {
    return lines_of(save_map_file(file, path, saving_to(*this)));
}

std::string Disk::save(const Map& map, const std::string& path) {
    return lines_of(save_map(map, path, saving_to(*this)));
}

Image Disk::image(const std::string& path) {
    return *decode_image(*reader()(path, SIZE_MAX));
}

Image numbered_pixels(Size size, std::uint8_t blue) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            image[{x, y}] = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), blue, 255};
    }
    return image;
}

std::string png_of(const Image& image) {
    std::string bytes;
    EXPECT_TRUE(write_png(image, [&](std::string_view more) {
        bytes += more;
        return Status();
    }));
    return bytes;
}

Project::Project(Size sheet, int side, int padding, int spacing)
    : root(Json::parse(R"({
        "jsonVersion": "1.5.3", "defaultGridSize": 16, "worldLayout": "Free", "worlds": [],
        "defaultLevelBgColor": "#102030",
        "defs": {"layers": [], "enums": [], "externalEnums": [], "levelFields": [],
                 "entities": [{"uid": 2, "identifier": "Chest", "width": 8, "height": 6,
                               "pivotX": 0.5, "pivotY": 1, "tags": [], "fieldDefs": []}],
                 "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "art/sheet.png"}]},
        "levels": [{"uid": 3, "iid": "level-a", "identifier": "A", "worldX": 0, "worldY": 0,
                    "pxWid": 64, "pxHei": 48, "fieldInstances": [], "layerInstances": []}]})")) {
    tileset().update({{"pxWid", sheet.width},
                      {"pxHei", sheet.height},
                      {"tileGridSize", side},
                      {"padding", padding},
                      {"spacing", spacing}});
    disk.files["game/art/sheet.png"] = png_of(numbered_pixels(sheet));
}

Json& Project::add_layer(const std::string& type, const std::string& name, int grid) {
    const std::size_t uid = 10 + root["defs"]["layers"].size();
    const Json sheet = type == "Entities" ? Json() : Json(1);
    root["defs"]["layers"].push_back({{"uid", uid},
                                      {"identifier", name},
                                      {"type", type},
                                      {"gridSize", grid},
                                      {"tilesetDefUid", sheet}});
    const int columns = (level()["pxWid"].get<int>() + grid - 1) / grid;
    const int rows = (level()["pxHei"].get<int>() + grid - 1) / grid;
    return level()["layerInstances"].emplace_back(
        Json{{"__identifier", name},
             {"__type", type},
             {"__gridSize", grid},
             {"__cWid", columns},
             {"__cHei", rows},
             {"__tilesetDefUid", sheet},
             {"layerDefUid", uid},
             {"intGridCsv", std::vector<int>(type == "IntGrid" ? columns * rows : 0)},
             {"gridTiles", Json::array()},
             {"autoLayerTiles", Json::array()},
             {"entityInstances", Json::array()}});
}

void Project::add_tile(Point pixel, int id, int flips, double alpha) {
    Json& layer = level()["layerInstances"].back();
    const int padding = tileset()["padding"];
    const int pitch = tileset()["tileGridSize"].get<int>() + tileset()["spacing"].get<int>();
    const int columns = (tileset()["pxWid"].get<int>() - 2 * padding + pitch - 1) / pitch;
    const int grid = layer["__gridSize"];
    const std::int64_t cell = pixel.x / grid + pixel.y / grid * layer["__cWid"].get<std::int64_t>();
    const bool by_hand = layer["__type"] == "Tiles";
    layer[by_hand ? "gridTiles" : "autoLayerTiles"].push_back(
        {{"px", {pixel.x, pixel.y}},
         {"src", {padding + id % columns * pitch, padding + id / columns * pitch}},
         {"t", id},
         {"f", flips},
         {"a", alpha},
         {"d", by_hand ? Json{cell} : Json{77, cell}}});
}

Json& Project::add_entity(const std::string& iid, const Json& fields) {
    return level()["layerInstances"].back()["entityInstances"].emplace_back(
        Json{{"iid", iid}, {"defUid", 2}, {"px", {20, 32}}, {"fieldInstances", fields}});
}

MapFile Project::load(const LoadOptions& options) {
    disk.files["game/p.ldtk"] = root.dump(1);
    return disk.load("game/p.ldtk", options);
}

std::string Project::error(const LoadOptions& options) {
    disk.files["game/p.ldtk"] = root.dump(1);
    const auto file = disk.try_load("game/p.ldtk", options);
    return file ? "no error" : to_string(file.error());
}

Json field(const std::string& name, const std::string& type, const Json& value) {
    return {{"__identifier", name}, {"__type", type}, {"__value", value}};
}

std::uint64_t tiles_in(const Map& map) {
    std::uint64_t count = 0;
    for (const Layer& layer : map.layers())
        count += layer.tiles() ? layer.tiles()->tile_count() : 0;
    return count;
}

std::vector<std::string> layer_names(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.layers().size());
    for (const Layer& layer : map.layers()) names.push_back(layer.name);
    return names;
}

Image picture_of(const Map& map, Rect view) {
    auto image = render_on_cpu(map, view);
    if (!image) throw std::runtime_error(to_string(image.error()));
    return *std::move(image);
}

::testing::AssertionResult look_alike(const Image& a, const Image& b, int tolerance) {
    if (a.size() != b.size())
        return ::testing::AssertionFailure()
               << to_string(a.size()) << " and " << to_string(b.size());
    const Color* left = a.cells().data();
    const Color* right = b.cells().data();
    bool blank = true;
    for (std::size_t i = 0, count = a.cells().size(); i < count; ++i) {
        const Color p = left[i];
        const Color q = right[i];
        blank = blank && p.a == 0;
        if (p == q) continue;
        // Colour counts as much as it shows.
        const int color = std::max({abs(p.r - q.r), abs(p.g - q.g), abs(p.b - q.b)}) * p.a / 255;
        if (std::max(color, abs(p.a - q.a)) <= tolerance && (tolerance > 0 || p.a == 0)) continue;
        return ::testing::AssertionFailure()
               << "they differ at " << i % a.size().width << ", " << i / a.size().width;
    }
    return blank ? ::testing::AssertionFailure() << "both are blank"
                 : ::testing::AssertionSuccess();
}

}  // namespace tileloom::testing
