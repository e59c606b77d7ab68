#pragma once

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom::formats {

/// Fails unless `write_png` takes that many whole pixels, which need not fit a `Size`.
Result<Size> checked_png_size(Vec2 pixels);

}  // namespace tileloom::formats
