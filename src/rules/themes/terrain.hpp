#pragma once

#include <string>
#include <vector>

#include <tileloom/rules/themes.hpp>

namespace tileloom::rules::theming {

std::vector<Tag> areas_of(const std::vector<Theme>& themes);

/// The stage that blends the themes' terrain layers. Counts the cells that got weights.
Stage blend_terrain(const std::string& name, const std::vector<Theme>& themes, Blend blend);

}  // namespace tileloom::rules::theming
