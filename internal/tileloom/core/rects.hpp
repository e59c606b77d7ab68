#pragma once

#include <vector>

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// Takes the cells of `hole` out of `areas`, cutting those that it touches into smaller ones.
void subtract(std::vector<Rect>& areas, Rect hole);

}  // namespace tileloom
