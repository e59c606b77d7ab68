#include <algorithm>
#include <memory>

#include <tileloom/rules/matchers.hpp>

namespace tileloom::rules {
namespace {

class LatticeNode final : public Evaluator<std::uint8_t> {
public:
    LatticeNode(Size spacing, Point origin)
        : Evaluator({}), spacing_(spacing), phase_(wrapped(origin, spacing)) {}

    std::uint8_t at(const Board& /*board*/, Place place) const override {
        return wrapped(place.cell, spacing_) == phase_ ? 1 : 0;
    }

    void fill(const Board& /*board*/, Rect block, std::span<std::uint8_t> out) const override {
        std::fill_n(out.begin(), block.size().area(), 0);
        const Point first = wrapped(phase_ - wrapped(block.origin(), spacing_), spacing_);
        for (std::int64_t y = first.y; y < block.height; y += spacing_.height) {
            for (std::int64_t x = first.x; x < block.width; x += spacing_.width)
                out[static_cast<std::size_t>(y * block.width + x)] = 1;
        }
    }

private:
    Size spacing_;
    Point phase_;
};

}  // namespace

Matcher on_lattice(Size spacing, Point origin) {
    if (spacing.empty()) return nowhere();
    return Matcher(std::make_shared<LatticeNode>(spacing, origin));
}

}  // namespace tileloom::rules
