#include <algorithm>
#include <array>
#include <cstdint>

#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/splits.hpp>

#include "filters/kernel.hpp"

// Questions about the ring of eight cells around one.
namespace tileloom::rules {

using namespace filtering;

namespace {

constexpr bool judge_ring(unsigned ring, LocalTest test) {
    // Clockwise from the top, so sides are at even places. Each shares an edge with the next.
    constexpr std::array<unsigned, 8> clockwise{2, 4, 16, 128, 64, 32, 8, 1};
    const auto has = [&](std::size_t place) { return (ring & clockwise[place % 8]) != 0; };
    int sides = 0;
    int joins = 0;
    int lone_corners = 0;
    for (std::size_t side = 0; side < 8; side += 2) {
        if (has(side)) ++sides;
        if (has(side) && has(side + 1) && has(side + 2)) ++joins;
        if (!has(side) && has(side + 1) && !has(side + 2)) ++lone_corners;
    }
    const bool sides_are_joined = sides - joins == 1 || joins == 4;
    if (test == LocalTest::exact) return sides_are_joined;
    const bool dead_end = (ring & (ring - 1)) == 0;
    return sides_are_joined && lone_corners == 0 && !dead_end;
}

using RingVerdicts = std::array<Bit, 256>;

constexpr RingVerdicts judge_rings(LocalTest test) {
    RingVerdicts verdicts{};
    for (unsigned ring = 0; ring < verdicts.size(); ++ring)
        verdicts[ring] = judge_ring(ring, test) ? 1 : 0;
    return verdicts;
}

template <LocalTest test>
constexpr RingVerdicts ring_verdicts = judge_rings(test);  // NOLINT(*-c-style-cast): it has none.

template <LocalTest test>
Bit can_leave(Around<Bit> at) {
    const int ring = at(-1, -1) | at(0, -1) << 1 | at(1, -1) << 2 | at(-1, 0) << 3 | at(1, 0) << 4 |
                     at(-1, 1) << 5 | at(0, 1) << 6 | at(1, 1) << 7;
    return ring_verdicts<test>[ring & 255];
}

float ring_count(Around<Bit> at) {
    return static_cast<Bit>(at(-1, -1) + at(0, -1) + at(1, -1) + at(-1, 0) + at(1, 0) + at(-1, 1) +
                            at(0, 1) + at(1, 1));
}

/// A matcher that is its source on the board, and 0 off the board.
class OnBoard final : public Evaluator<Bit> {
public:
    explicit OnBoard(Matcher source) : Evaluator(source.access()), source_(std::move(source)) {}

    Bit at(const Board& board, Place place) const override {
        return board.area().contains(place.cell) ? source_.node().at(board, place) : 0;
    }

    void fill(const Board& board, Rect block, std::span<Bit> out) const override {
        const Rect inside = intersection(block, board.area());
        if (inside == block) {
            source_.fill(board, block, out);
            return;
        }
        std::fill_n(out.data(), cell_count(block), 0);
        const Scratch<Bit> bits(cell_count(inside));
        source_.fill(board, inside, bits.cells());
        for (std::ptrdiff_t y = 0; y < inside.height; ++y) {
            std::copy_n(bits.data() + y * inside.width, inside.width,
                        &out[(y + inside.y - block.y) * block.width + (inside.x - block.x)]);
        }
    }

private:
    Matcher source_;
};

}  // namespace

Filter count_neighbours(Matcher matcher) {
    return make_kernel<Stencil<float, Bit, ring_count>>(std::move(matcher), 1);
}

bool is_safe_to_remove(std::uint8_t ring, LocalTest test) {
    return (test == LocalTest::exact ? ring_verdicts<LocalTest::exact>
                                     : ring_verdicts<LocalTest::single_arc>)[ring] != 0;
}

Matcher removal_preserves_connectivity(Matcher region, LocalTest test) {
    Matcher cells = make_node<OnBoard>(std::move(region));
    if (test == LocalTest::exact)
        return make_kernel<Stencil<Bit, Bit, can_leave<LocalTest::exact>>>(std::move(cells), 1);
    return make_kernel<Stencil<Bit, Bit, can_leave<LocalTest::single_arc>>>(std::move(cells), 1);
}

}  // namespace tileloom::rules
