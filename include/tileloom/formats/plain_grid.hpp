#pragma once

#include <cstddef>

#include <tileloom/formats/files.hpp>
#include <tileloom/recipe/recipe.hpp>
#include <tileloom/recipe/tiling.hpp>

namespace tileloom {

/// One layer's sprite indices, a row a line, with -1 for an empty cell.
Status write_csv(const TileModel& model, const Tiling& tiling, std::size_t layer,
                 const ByteSink& sink);
Status write_csv(const Level& level, std::size_t layer, const ByteSink& sink);

/// The whole map as the JSON that docs/outputs.md describes.
Status write_plain_grid(const TileModel& model, const Tiling& tiling, const ByteSink& sink);
Status write_plain_grid(const Recipe& recipe, const Level& level, const ByteSink& sink);

}  // namespace tileloom
