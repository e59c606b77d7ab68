#pragma once

#include <vector>

#include "rules.hpp"

struct tileloom_level {
    explicit tileloom_level(tileloom::GeneratedLevel made);

    tileloom::GeneratedLevel level;
    /// The warnings of an inspection, which include the level's own.
    std::optional<std::vector<tileloom::Diagnostic>> inspected;
    std::vector<const char*> layer_names;
    std::vector<const char*> tile_names;
    tileloom_level_info info{};
};
