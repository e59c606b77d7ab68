#pragma once

#include "tiled/plan.hpp"

// Whether one match of a rule can decide another, and that one a third, across the map.
namespace tileloom::dressing::automap {

/// Whether what a match draws can make or spoil a later match of the same rule.
bool feeds_itself(const CompiledRule& rule, const Pass& pass, const Plan& plan);

/// The box around the anchors whose claims can decide a match at (0, 0), which is among them.
/// Nothing if they have no bound.
std::optional<Rect> rivals_of(const CompiledRule& rule);

/// What the pattern lets that cell hold.
const SymbolSet& allowed_by(const Pattern& pattern, std::uint32_t target, Point cell);

}  // namespace tileloom::dressing::automap
