#pragma once

#include <functional>

#include <tileloom/map/map.hpp>

namespace tileloom::formats {

using ImageTest = std::function<bool(const ImageSource&)>;

/// A map with `settings`, and all else of `map` but its layers. The loaded images that
/// `has_no_file` accepts lose their paths, so that a writer saves their pixels.
Result<Map> layerless_copy(const Map& map, const MapSettings& settings,
                           const ImageTest& has_no_file = {});

}  // namespace tileloom::formats
