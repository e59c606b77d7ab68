#include <algorithm>
#include <cmath>
#include <vector>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "filters/nodes.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

class Coordinate final : public Evaluator<float> {
public:
    explicit Coordinate(bool across) : Evaluator({}), across_(across) {}

    float at(const Board& /*board*/, Place place) const override {
        const Vec2 position = to_vec2(place.cell) + place.shift;
        return static_cast<float>(across_ ? position.x : position.y);
    }

    void fill(const Board& /*board*/, Rect block, std::span<float> out) const override {
        float* row = out.data();
        for (std::int32_t y = block.y; y < block.bottom(); ++y, row += block.width) {
            for (std::int32_t x = 0; x < block.width; ++x)
                row[x] = static_cast<float>(across_ ? block.x + x : y);
        }
    }

private:
    bool across_;
};

class InRectangle final : public Evaluator<Bit> {
public:
    explicit InRectangle(Rect area) : Evaluator({}), area_(area) {}

    Bit at(const Board& /*board*/, Place place) const override {
        return area_.contains(place.cell) ? 1 : 0;
    }

    void fill(const Board& /*board*/, Rect block, std::span<Bit> out) const override {
        std::fill_n(out.data(), cell_count(block), 0);
        const Rect inside = intersection(block, area_);
        for (std::int32_t y = inside.y; y < inside.bottom(); ++y) {
            const std::ptrdiff_t row = std::ptrdiff_t{y - block.y} * block.width;
            std::fill_n(out.data() + row + (inside.x - block.x), inside.width, 1);
        }
    }

private:
    Rect area_;
};

class HasLabel final : public Evaluator<Bit> {
public:
    HasLabel(Labels layer, std::vector<std::uint16_t> values)
        : Evaluator({.reads = {layer}}),
          layer_(layer),
          values_(std::move(values)),
          wanted_(std::ranges::max(values_) + 2) {
        for (const std::uint16_t value : values_) wanted_[value] = 1;
    }

    Bit at(const Board& board, Place place) const override {
        return is_wanted(board[layer_].clamped(place.cell));
    }

    void fill(const Board& board, Rect block, std::span<Bit> out) const override {
        const std::size_t count = cell_count(block);
        const Scratch<std::uint16_t> scratch(count);
        board[layer_].read(block, scratch.cells());
        const std::uint16_t* labels = scratch.data();
        // A few passes of vector comparisons beat one of look-ups.
        if (values_.size() > 8) {
            for (std::size_t i = 0; i < count; ++i) out[i] = is_wanted(labels[i]);
            return;
        }
        std::fill_n(out.data(), count, 0);
        for (const std::uint16_t value : values_) {
            for (std::size_t i = 0; i < count; ++i) out[i] |= static_cast<Bit>(labels[i] == value);
        }
    }

private:
    Bit is_wanted(std::size_t label) const { return wanted_[std::min(label, wanted_.size() - 1)]; }

    Labels layer_;
    std::vector<std::uint16_t> values_;
    std::vector<Bit> wanted_;  ///< By label. The last entry stands for all higher labels.
};

class Checked final : public Evaluator<float> {
public:
    Checked(Filter source, Error fault)
        : Evaluator(source.access() | Access{.hints = Hints::may_fault}),
          source_(std::move(source)),
          fault_(std::move(fault)) {}

    float at(const Board& board, Place place) const override {
        const float value = source_.at(board, place);
        if (std::isfinite(value)) return value;
        board.report_fault(place.cell, fault_);
        return 0;
    }

    void fill(const Board& board, Rect block, std::span<float> out) const override {
        source_.fill(board, block, out);
        const std::span<float> values = out.first(cell_count(block));
        const auto is_faulty = [](float value) { return !std::isfinite(value); };
        std::uint32_t faulty = 0;
        for (const float value : values) faulty |= is_faulty(value) ? 1 : 0;
        if (faulty == 0) return;

        const auto first = std::ranges::find_if(values, is_faulty) - values.begin();
        board.report_fault(block.origin() + Point{static_cast<std::int32_t>(first % block.width),
                                                  static_cast<std::int32_t>(first / block.width)},
                           fault_);
        std::ranges::replace_if(values, is_faulty, 0.0f);
    }

private:
    Filter source_;
    Error fault_;
};

class OnLattice final : public Evaluator<Bit> {
public:
    OnLattice(Size spacing, Point origin)
        : Evaluator({}), spacing_(spacing), phase_(wrapped(origin, spacing)) {}

    Bit at(const Board& /*board*/, Place place) const override {
        return wrapped(place.cell, spacing_) == phase_ ? 1 : 0;
    }

    void fill(const Board& /*board*/, Rect block, std::span<Bit> out) const override {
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

Filter position_x() {
    return make_node<Coordinate>(true);
}

Filter position_y() {
    return make_node<Coordinate>(false);
}

Matcher within(Rect area) {
    return make_node<InRectangle>(area);
}

Matcher labelled(Labels layer, std::vector<std::uint16_t> values) {
    if (values.empty()) return nowhere();
    return make_node<HasLabel>(layer, std::move(values));
}

Filter checked(Filter source, Error fault) {
    const std::optional<float> fixed = source.node().constant();
    if (fixed && std::isfinite(*fixed)) return source;
    return make_node<Checked>(std::move(source), std::move(fault));
}

Matcher on_lattice(Size spacing, Point origin) {
    if (spacing.empty()) return nowhere();
    return make_node<OnLattice>(spacing, origin);
}

}  // namespace tileloom::rules
