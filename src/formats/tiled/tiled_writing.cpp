#include "tiled/tiled_writing.hpp"

#include <algorithm>
#include <array>

#include <tileloom/core/text.hpp>

namespace tileloom::formats {
namespace {

namespace fs = std::filesystem;

/// Tiled resolves ".." as text and the system follows links. Where the two would disagree, only
/// an absolute path suits both.
std::string path_from(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path from = fs::absolute(folder.empty() ? "." : folder, error);
    const fs::path to = fs::absolute(file, error);
    const fs::path as_text = to.lexically_normal().lexically_proximate(from.lexically_normal());
    if (fs::weakly_canonical(from / as_text, error) == fs::weakly_canonical(to, error)) {
        // Tiled takes "name:rest" for a URL.
        const bool like_url =
            as_text.is_relative() && to_utf8(as_text).find(':') != std::string::npos;
        return (like_url ? "./" : "") + to_utf8(as_text);
    }
    return to_utf8(fs::weakly_canonical(to, error));
}

std::uint32_t gid_of(Tile tile, const std::vector<PlacedTileset>& tilesets) {
    if (tile.empty()) return 0;
    const Orientation turn = tile.orientation();
    return (tilesets[tile.tileset()].first_gid + tile.id()) | (turn.flip_x ? 0x80000000 : 0) |
           (turn.flip_y ? 0x40000000 : 0) | (turn.transpose ? 0x20000000 : 0) |
           (turn.hex_turn ? 0x10000000 : 0);
}

}  // namespace

Result<std::vector<PlacedTileset>> place_tilesets(const Map& map, const fs::path& folder) {
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() != nullptr && layer.tiles()->bounds() != Rect::at({}, map.size())) {
            return Error(ErrorCode::invalid_input,
                         "layer " + in_quotes(layer.name) +
                             " must have the map's size to be written for Tiled");
        }
    }
    std::vector<PlacedTileset> placed;
    std::uint32_t first_gid = 1;
    for (const auto& tileset : map.tilesets()) {
        const TilesetSettings& settings = tileset->settings();
        if (settings.sheet->path.empty()) {
            return Error(ErrorCode::invalid_input,
                         "the image of tileset " + in_quotes(settings.name) + " has no path",
                         "save the image, and give the tileset its path");
        }
        placed.push_back(
            {*tileset, first_gid, path_from(folder, path_from_utf8(settings.sheet->path))});
        first_gid += tileset->tile_count();
    }
    return placed;
}

void write_gids(TextOutput& out, const TileLayer& layer,
                const std::vector<PlacedTileset>& tilesets) {
    const Size size = layer.bounds()->size();
    std::vector<Tile> tiles(size.width);
    std::vector<std::uint32_t> gids(size.width);
    for (std::int32_t y = 0; y < size.height && out.ok(); ++y) {
        layer.read({0, y, size.width, 1}, tiles);
        std::ranges::transform(tiles, gids.begin(),
                               [&](Tile tile) { return gid_of(tile, tilesets); });
        out.numbers<std::uint32_t>(gids);
        out.print("{}\n", y + 1 < size.height ? "," : "");
    }
}

std::uint32_t next_layer_id(const Map& map) {
    std::uint32_t last = 0;
    for (const Layer& layer : map.layers()) last = std::max(last, layer.id());
    return last + 1;
}

std::uint32_t next_object_id(const Map& map) {
    std::uint32_t last = 0;
    for (const Layer& layer : map.layers()) {
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects) last = std::max(last, object.id);
    }
    return last + 1;
}

SpelledProperty spell(const PropertyValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return {"bool", fmt::format("{}", *flag)};
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return {"int", std::to_string(*whole)};
    return {"string", std::get<std::string>(value)};
}

}  // namespace tileloom::formats
