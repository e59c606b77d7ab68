#pragma once

#include <tileloom/dress/dress.hpp>
#include <tileloom/formats/map_file.hpp>

namespace tileloom {

/// Reads Tiled's `rules.txt`, a rule map, or the auto-layers of an LDtk project. Of a project,
/// `options.level` names the level whose optional groups, biome and seeds count; by default, the
/// first.
Result<DressRules> load_dress_rules(const std::filesystem::path& path,
                                    const LoadOptions& options = {}, const DressStyle& style = {});

/// The rules that a map carries: those of its LDtk project, or nothing. It fails if the project is
/// too old for them to be run.
Result<std::optional<DressRules>> dress_rules_of(const Map& map);

/// Dresses those auto-layers of a map again whose IntGrid, hiding layer or biome has changed since
/// they were loaded or dressed. They keep their seeds. Returns whether there were any. It fails,
/// and changes nothing, if one of them has been painted on by hand.
Result<bool> refresh_dressing(Map& map, const Job& job = {});

}  // namespace tileloom
