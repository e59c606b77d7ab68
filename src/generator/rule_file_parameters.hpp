#pragma once

#include <vector>

#include <tileloom/formats/rules_file.hpp>
#include <tileloom/generator/rules.hpp>

namespace tileloom::generator {

/// What `RulesSettings` ask of each stage of a rule file's work.
struct RuleFileOptions {
    RulesOptions loading;
    ArtOptions art;
    GenerateOptions solving;
};

Result<RuleFileOptions> read_rule_file_parameters(const RulesSettings& settings);

/// With the values that `model` has by itself. An empty value leaves the choice to the file.
std::vector<Recipe::Parameter> list_rule_file_parameters(const TileModel& model);

}  // namespace tileloom::generator
