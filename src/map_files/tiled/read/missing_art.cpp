#include "tiled/read/missing_art.hpp"

#include <unordered_set>

#include <tileloom/core/text.hpp>

namespace tileloom::formats::tiled {
namespace {

struct MissingArt {
    const Error* error;
    std::optional<std::uint32_t> tile;  ///< Unless it is the whole tileset's.
};

std::vector<MissingArt> missing_art_of(const Tileset& tileset) {
    std::vector<MissingArt> missing;
    const auto add = [&](const std::optional<ImageSource>& image, std::optional<std::uint32_t> id) {
        if (const Error* failure = failure_of(image)) missing.push_back({failure, id});
    };
    const TilesetSettings& settings = tileset.settings();
    const auto* notes = notes_as<TilesetNotes>(settings.notes);
    if (notes != nullptr && notes->failure) missing.push_back({&*notes->failure, {}});
    add(settings.sheet, {});
    for (const auto& [id, tile] : settings.tiles) add(tile.image, id);
    return missing;
}

using TileIds = std::unordered_set<std::uint32_t>;

/// For each tileset, the tiles of the visible layers and the frames of their animations.
std::vector<TileIds> tiles_shown_in(const Map& map) {
    std::vector<TileIds> placed(map.tilesets().size());
    Tile last;
    const auto see = [&](Tile tile) {
        if (!tile.empty() && tile != std::exchange(last, tile))
            placed[tile.tileset()].insert(tile.id());
    };
    for (const Layer& layer : map.layers()) {
        if (!layer.effective_style().visible) continue;
        if (const ObjectLayer* objects = layer.objects()) {
            for (const MapObject& object : objects->objects) see(object.tile);
        } else if (const TileLayer* tiles = layer.tiles()) {
            for (const Chunk* chunk : tiles->chunks()) std::ranges::for_each(chunk->tiles, see);
        }
    }
    std::vector<TileIds> shown = placed;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        for (const auto& [id, tile] : map.tilesets()[index]->settings().tiles) {
            if (!placed[index].contains(id)) continue;
            for (const Frame& frame : tile.animation) shown[index].insert(frame.id);
        }
    }
    return shown;
}

void warn_of(const Error& failure, std::string excuse, Loading& loading) {
    Diagnostic& warning = loading.warnings.emplace_back(failure);
    warning.severity = Severity::warning;
    warning.details.push_back(std::move(excuse));
}

void report_missing_tiles(const Map& map, Loading& loading) {
    std::vector<TileIds> shown;
    for (std::size_t index = 0; index < map.tilesets().size(); ++index) {
        const Tileset& tileset = *map.tilesets()[index];
        const std::vector<MissingArt> missing = missing_art_of(tileset);
        if (missing.empty()) continue;
        if (shown.empty()) shown = tiles_shown_in(map);
        for (const auto& [error, tile] : missing) {
            if (tile ? shown[index].contains(*tile) : !shown[index].empty())
                loading.fault.report(*error);
        }
        const std::string name = "tileset " + in_quotes(tileset.name());
        warn_of(*missing.front().error,
                missing.front().tile ? name + " lacks " + count_of(missing.size(), "image") +
                                           ", which the map does not show"
                                     : "the map shows no tile of " + name + ", so it loads without",
                loading);
    }
}

void report_missing_pictures(const Map& map, Loading& loading) {
    for (const Layer& layer : map.layers()) {
        const Error* failure = layer.image() ? failure_of(layer.image()->image) : nullptr;
        if (!failure) continue;
        if (layer.effective_style().visible) {
            loading.fault.report(*failure);
        } else {
            warn_of(*failure,
                    "layer " + in_quotes(layer.name) + " is hidden, so the map loads without",
                    loading);
        }
    }
}

}  // namespace

const Error* failure_of(const std::optional<ImageSource>& image) {
    const auto* notes = image ? notes_as<ImageNotes>(image->notes) : nullptr;
    return notes != nullptr && notes->failure ? &*notes->failure : nullptr;
}

std::shared_ptr<const Tileset> missing_tileset(const std::string& path, Error error) {
    auto notes = std::make_shared<TilesetNotes>();
    notes->name = notes->read_name = to_utf8(path_from_utf8(path).stem());
    notes->failure = std::move(error);
    // Tiled refuses an embedded tileset whose tiles have no size.
    return *Tileset::create({.name = notes->name, .tile_size = {1, 1}, .notes = notes});
}

bool lacks_art(const Tileset& tileset) {
    return !missing_art_of(tileset).empty();
}

void report_missing_art(const Map& map, Loading& loading) {
    report_missing_tiles(map, loading);
    report_missing_pictures(map, loading);
}

void refuse_missing_art(const Tileset& tileset, Loading& loading) {
    for (const MissingArt& missing : missing_art_of(tileset)) loading.fault.report(*missing.error);
}

}  // namespace tileloom::formats::tiled
