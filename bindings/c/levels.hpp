#pragma once

#include <variant>
#include <vector>

#include "rules.hpp"

namespace tileloom::c {

struct RecipeLevel {
    Recipe recipe;
    Level level;
};

struct RuleFileLevel {
    std::shared_ptr<const RuleFileWithArt> rules;
    Tiling tiling;
};

using AnyLevel = std::variant<RecipeLevel, RuleFileLevel>;

}  // namespace tileloom::c

struct tileloom_level {
    explicit tileloom_level(tileloom::c::AnyLevel level);

    tileloom::c::AnyLevel made;
    std::vector<const char*> layer_names;
    std::vector<const char*> tile_names;
    tileloom_level_info info{};
};
