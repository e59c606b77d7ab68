#pragma once

#include <tileloom/wfc/endless.hpp>

#include "cell_limits.hpp"

namespace tileloom::wfc {

/// Asks `options.steer` about an area of the plane. The limits count from the area's corner.
Result<CellLimits> steered_limits(const Adjacency& adjacency, const EndlessOptions& options,
                                  Rect area);

}  // namespace tileloom::wfc
