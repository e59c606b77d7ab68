#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "board/bands.hpp"
#include "filters/nodes.hpp"

namespace tileloom::rules::filtering {

/// A source's values over a block and a margin around it. A kernel may overwrite them.
template <typename T>
struct Padded {
    Rect block;
    std::int32_t margin;
    T* values;

    std::ptrdiff_t width() const { return std::ptrdiff_t{block.width} + 2 * margin; }
    std::ptrdiff_t height() const { return std::ptrdiff_t{block.height} + 2 * margin; }
    /// A row, starting at the margin's left edge. Row 0 is the block's first.
    T* row(std::ptrdiff_t y) const { return values + (y + margin) * width(); }
};

/// A node that computes each cell from nearby cells of its source. Even `at` fills a block of the
/// source, because reading cell by cell would cost exponential time in the depth of nesting.
template <typename Out, typename In>
class Kernel : public Evaluator<Out> {
public:
    Kernel(Handle<In> source, std::int32_t radius)
        : Evaluator<Out>(source.access().further(radius)),
          source_(std::move(source)),
          radius_(radius) {}

    Out at(const Board& board, Place place) const final {
        // A count of cells stays whole between their centres.
        if constexpr (std::is_same_v<Out, float> && std::is_same_v<In, float>) {
            if (place.shift != Vec2{}) return between_cells(board, place);
        }
        Out value{};
        fill(board, Rect::at(place.cell, {1, 1}), {&value, 1});
        return value;
    }

    void fill(const Board& board, Rect block, std::span<Out> out) const final {
        if (block.empty()) return;
        const Rect padded = grown(block, radius_);
        const Scratch<In> values(cell_count(padded));
        source_.fill(board, padded, values.cells());
        apply({block, radius_, values.data()}, out.data());
    }

private:
    virtual void apply(Padded<In> window, Out* out) const = 0;

    float between_cells(const Board& board, Place place) const {
        const Point back{place.shift.x < 0 ? 1 : 0, place.shift.y < 0 ? 1 : 0};
        const Size size{place.shift.x == 0 ? 1 : 2, place.shift.y == 0 ? 1 : 2};
        std::array<float, 4> values{};
        fill(board, Rect::at(place.cell - back, size), values);
        return bilinear(
            place, [&](Point by) { return values[(by.y + back.y) * size.width + by.x + back.x]; });
    }

    Handle<In> source_;
    std::int32_t radius_;
};

/// `Kind` is built from the source, the radius and `settings`.
template <typename Kind, typename Source, typename... Settings>
Handle<typename Kind::Value> make_kernel(Source source, double radius, Settings... settings) {
    if (auto refused = refuse_reach<typename Kind::Value>(source.access(), radius))
        return *std::move(refused);
    return make_node<Kind>(std::move(source), static_cast<std::int32_t>(radius), settings...);
}

/// Gives a source's value by its offset from one cell.
template <typename T>
struct Around {
    const T* centre;
    std::ptrdiff_t stride;

    T operator()(std::ptrdiff_t x, std::ptrdiff_t y) const { return centre[y * stride + x]; }
};

/// A kernel that is a small formula of `Around`, which the compiler turns into vector instructions.
template <typename Out, typename In, auto formula>
class Stencil final : public Kernel<Out, In> {
public:
    using Kernel<Out, In>::Kernel;

private:
    void apply(Padded<In> window, Out* out) const override {
        for (std::int32_t y = 0; y < window.block.height; ++y, out += window.block.width)
            apply_to_row(window.row(y) + window.margin, window.width(), out, window.block.width);
    }

    [[gnu::flatten]] static void apply_to_row(const In* __restrict row, std::ptrdiff_t stride,
                                              Out* __restrict out, std::ptrdiff_t count) {
        for (std::ptrdiff_t x = 0; x < count; ++x) out[x] = formula(Around<In>{row + x, stride});
    }
};

}  // namespace tileloom::rules::filtering
