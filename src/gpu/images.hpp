#pragma once

#include <array>

#include <tileloom/render/mesh_list.hpp>

// Pixels on their way to a device, and back.
namespace tileloom::gpu {

/// Before anything is drawn, so that a frame is whole or not there.
Status check_images(const MeshList& list, std::int32_t max_side);

/// From premultiplied channels between 0 and 1.
Color straight_color(const std::array<float, 4>& premultiplied);

}  // namespace tileloom::gpu
