#pragma once

#include <vector>

#include "rules.hpp"

struct tileloom_level {
    explicit tileloom_level(tileloom::GeneratedLevel made);

    tileloom::GeneratedLevel level;
    std::vector<const char*> layer_names;
    std::vector<const char*> tile_names;
    tileloom_level_info info{};
};
