#pragma once

#include <cstddef>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/level.hpp>

namespace tileloom {

/// One layer's sprite indices, a row a line, with -1 for an empty cell.
Status write_csv(const TileModel& model, const Level& level, std::size_t layer,
                 const ByteSink& sink);

/// The whole level as the JSON that docs/outputs.md describes.
Status write_plain_grid(const TileModel& model, const Level& level, const ByteSink& sink);

}  // namespace tileloom
