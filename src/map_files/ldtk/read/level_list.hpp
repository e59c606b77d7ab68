#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ldtk/read/reading.hpp"

namespace tileloom::formats::ldtk {

/// A level as the project lists it. Its layers may be in a file of their own.
struct ListedLevel {
    json::Fields fields;
    WorldPlace place;
    std::string name;

    bool is_external() const {
        return !fields.has("layerInstances") && fields.has("externalRelPath");
    }

    bool is_called(std::string_view wanted) {
        return name == wanted || fields.text("iid") == wanted || full_name() == wanted;
    }

    /// Each world names its levels by itself, so names repeat.
    std::string full_name() const { return (place.world.empty() ? "" : place.world + '/') + name; }
};

/// The levels of all the project's worlds, in order.
std::vector<ListedLevel> list_levels(json::Fields project, const Annex& annex);
/// Nothing after a fault.
std::optional<Map> read_listed_level(ListedLevel& level, ProjectReading& project);

}  // namespace tileloom::formats::ldtk
