#pragma once

#include <memory>
#include <variant>

#include <tileloom/recipe/recipe.hpp>

#include "options.hpp"

namespace tileloom::c {

struct RuleFileWithArt {
    RulesFile file;
    Result<Art> art;  ///< A level needs none, so a fault in it waits until a map is asked for.
};

}  // namespace tileloom::c

struct tileloom_rules {
    std::variant<tileloom::Recipe, std::shared_ptr<const tileloom::c::RuleFileWithArt>> source;
    tileloom::GenerateOptions options;  ///< That they were loaded with.
    tileloom::c::Findings warnings;
};
