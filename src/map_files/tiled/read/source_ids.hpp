#pragma once

#include <tileloom/map/map.hpp>

namespace tileloom::formats::tiled {

/// Tiled refers to an object by number. This gives each reference its target's `source_id` too.
void add_source_ids_to_references(Map& map);

}  // namespace tileloom::formats::tiled
