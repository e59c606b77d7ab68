#pragma once

#include <functional>

#include <tileloom/map/map.hpp>

namespace tileloom::formats {

using ImageTest = std::function<bool(const ImageSource&)>;

struct BlankCopyOptions {
    /// The loaded images that it accepts lose their paths, so that a writer saves their pixels.
    ImageTest has_no_file;
    std::function<bool(const Layer&)> is_left_out;
    bool keeps_layer_ids = true;  ///< Otherwise the layers are numbered from 1.
};

/// A map with `settings`, and all else of `map`. Of its layers, it has those of tiles and of
/// objects, empty and out of their groups.
Result<Map> blank_copy(const Map& map, const MapSettings& settings,
                       const BlankCopyOptions& options = {});

}  // namespace tileloom::formats
