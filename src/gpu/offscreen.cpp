#include <tileloom/gpu/renderer.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom {

Result<Image> OffscreenRenderer::render(const MeshList& list) {
    if (list.size.empty()) return Image();
    if (std::max(list.size.width, list.size.height) <= max_side) return draw_and_read(list);
    return Error(
        ErrorCode::invalid_input,
        to_string(list.size) + " pixels pass the limit of " + std::to_string(max_side) + " a side",
        "draw it in pieces");
}

}  // namespace tileloom
