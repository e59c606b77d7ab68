#pragma once

#include <cstdint>
#include <span>

#include <tileloom/render/draw_list.hpp>

namespace tileloom::render {

/// Lays pixels over others with a batch's tint, opacity and blend mode.
class Brush {
public:
    explicit Brush(const DrawBatch& batch);

    /// `source` has as many pixels as `target`.
    void paint(const Color* source, std::span<Color> target) const;

private:
    Color tint_;
    std::uint32_t opacity_;  ///< Up to 255.
    BlendMode mode_;
};

}  // namespace tileloom::render
