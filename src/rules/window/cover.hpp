#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/core/geometry.hpp>

// Sets of cells, as lists of rectangles.
namespace tileloom::rules::windows {

/// Joins areas wherever one around both is less work, given that each is worked with `overhang`
/// cells around it.
void join_near(std::vector<Rect>& areas, std::int32_t overhang);

}  // namespace tileloom::rules::windows
