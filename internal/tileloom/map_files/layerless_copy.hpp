#pragma once

#include <functional>

#include <tileloom/map/map.hpp>

namespace tileloom::formats {

using ImageTest = std::function<bool(const ImageSource&)>;

/// A map with `settings`, and all else of `map` but its layers. The loaded images that
/// `has_no_file` accepts lose their paths, so that a writer saves their pixels.
Result<Map> layerless_copy(const Map& map, const MapSettings& settings,
                           const ImageTest& has_no_file = {});

/// Adds an empty layer of tiles or objects that is like `layer`, but in no group. With an `id` of
/// 0, `map` chooses one.
Status add_blank_layer(Map& map, const Layer& layer, std::uint32_t id);

}  // namespace tileloom::formats
