#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ldtk/reading.hpp"

namespace tileloom::formats::ldtk {

/// A level as the project lists it. Its layers may be in a file of their own.
struct ListedLevel {
    json::Fields fields;
    WorldPlace place;

    bool is_external() const {
        return !fields.has("layerInstances") && fields.has("externalRelPath");
    }

    bool is_called(std::string_view wanted) {
        return fields.text("identifier") == wanted || fields.text("iid") == wanted ||
               full_name() == wanted;
    }

    /// Each world names its levels by itself, so names repeat.
    std::string full_name() {
        return (place.world.empty() ? "" : place.world + '/') + fields.text("identifier");
    }
};

/// Those of all its worlds, in order.
std::vector<ListedLevel> list_levels(json::Fields project);
/// Nothing after a fault.
std::optional<Map> read_listed_level(ListedLevel& level, ProjectReading& project);

}  // namespace tileloom::formats::ldtk
