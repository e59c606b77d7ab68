#pragma once

#include <tileloom/map/object.hpp>

namespace tileloom {

/// As `transformed` by `projection` and then by `next`, but as editors show a shape on a slanted
/// grid: it is projected unturned, and its rotation is applied on the screen.
Shape projected(Shape shape, Affine projection, const Affine& next = {});

}  // namespace tileloom
