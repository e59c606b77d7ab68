#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom {

/// Its layers keep their ids. The two maps share their tilesets, which never change.
Result<Map> copy_of(const Map& map);

}  // namespace tileloom
