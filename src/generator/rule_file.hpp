#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <tileloom/formats/rules_file.hpp>

#include <tileloom/generator/engine.hpp>
#include <tileloom/generator/rules.hpp>
#include <tileloom/recipe/tiles.hpp>

namespace tileloom::generator {

/// A rule file with its art, as its engine and its levels share it.
class LoadedRuleFile {
public:
    LoadedRuleFile(RulesFile loaded, Result<Art> its_art)
        : file(std::move(loaded)), art(std::move(its_art)) {}

    const RulesFile file;
    /// A level needs no art, so a fault in it waits until a map is asked for.
    const Result<Art> art;
    const std::vector<std::uint8_t> is_floor = floor_table(file.model());

    /// The errors of `RulesFile::check`. They are found once, since many seeds may fail of them.
    const std::vector<Diagnostic>& faults() const;

    /// By tile, 1 if a probe names it: by its name, with or without the number at the end, by its
    /// type, or as "walkable".
    std::vector<std::uint8_t> tiles_named(const std::string& probe) const;
    /// What `tiles_named` takes, without the names that have numbers. Sorted.
    std::vector<std::string> probe_names() const;

private:
    mutable std::once_flag checked_;
    mutable std::vector<Diagnostic> faults_;
};

/// The level keeps the tiling as it is: two bytes a cell, however many layers it shows on.
GeneratedLevel level_of_tiling(std::shared_ptr<const Engine> engine,
                               std::shared_ptr<const LoadedRuleFile> rules, Tiling tiling);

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
