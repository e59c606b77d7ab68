#pragma once

#include <functional>
#include <memory>

#include <tileloom/map/tileset.hpp>

namespace tileloom::formats {

using ImageTest = std::function<bool(const ImageSource&)>;

/// The tileset with no path for the loaded images that `chosen` accepts, so that a writer saves
/// their pixels instead of referring to them.
inline Result<std::shared_ptr<const Tileset>> without_files(
    const std::shared_ptr<const Tileset>& tileset, const ImageTest& chosen) {
    TilesetSettings settings = tileset->settings();
    bool changed = false;
    const auto forget = [&](std::optional<ImageSource>& image) {
        if (!image || !image->pixels || !chosen(*image)) return;
        image->path.clear();
        changed = true;
    };
    forget(settings.sheet);
    for (auto& [id, tile] : settings.tiles) forget(tile.image);
    if (!changed) return tileset;
    return Tileset::create(std::move(settings));
}

}  // namespace tileloom::formats
