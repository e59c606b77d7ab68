#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom::learn {

/// For each terrain set, every case and an island. A tileset without one is shown as it is.
Result<Map> make_preview(const std::shared_ptr<const Tileset>& tileset);

}  // namespace tileloom::learn
