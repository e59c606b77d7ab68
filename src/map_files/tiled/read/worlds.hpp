#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tiled/read/reading.hpp"

namespace tileloom::formats::tiled {

/// A map as a world lists it, or as one of its patterns finds it.
struct ListedMap {
    WorldNotes::Place place;
    Rect bounds;  ///< Its size is empty if the world gives none.
    const json::Value* entry;

    std::string name() const;
};

/// Lists the world's maps without opening them. The maps that patterns find come last.
std::vector<ListedMap> list_maps(Fields& root, Reading& reading);
/// Nothing after a fault.
std::optional<Map> read_listed_map(const ListedMap& listed, const Fields& root, Reading& reading);

void read_world(Fields& root, Reading& reading, MapFile& file);

}  // namespace tileloom::formats::tiled
