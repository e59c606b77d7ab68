#include <tileloom/rules/filter.hpp>

#include "filters/nodes.hpp"

namespace tileloom::rules {
namespace filtering {
namespace {

template <typename T, typename Layer>
class LayerReader final : public Evaluator<T> {
public:
    explicit LayerReader(Layer layer) : Evaluator<T>({.reads = {layer}}), layer_(layer) {}

    T at(const Board& board, Place place) const override {
        const Raster<T>& cells = board[layer_];
        if constexpr (std::is_same_v<T, float>) {
            return bilinear(place, [&](Point by) { return cells.clamped(place.cell + by); });
        } else {
            return cells.clamped(place.cell);
        }
    }
    void fill(const Board& board, Rect block, std::span<T> out) const override {
        const Raster<T>& cells = board[layer_];
        // A kernel's `at` asks for rows too short to be worth a call each.
        if (block.width > 5 || block.empty() || intersection(block, cells.area()) != block) {
            cells.read(block, out);
            return;
        }
        const std::ptrdiff_t stride = cells.area().width;
        const T* first = &cells[block.origin()];
        for (std::ptrdiff_t x = 0; x < block.width; ++x) {
            for (std::ptrdiff_t y = 0; y < block.height; ++y)
                out[y * block.width + x] = first[y * stride + x];
        }
    }

private:
    Layer layer_;
};

template <typename T, typename Answer>
class UserFunction final : public Evaluator<T> {
public:
    UserFunction(std::function<Answer(const Board&, Place)> function, Access access)
        : Evaluator<T>(std::move(access)), function_(std::move(function)) {}

    T at(const Board& board, Place place) const override { return function_(board, place); }

private:
    std::function<Answer(const Board&, Place)> function_;
};

template <typename T>
Raster<T> evaluate_node(const Evaluator<T>& node, const Board& board, const Job& job) {
    Raster<T> result(board.area());
    for_each_block_reaching(node.access().reach, board.area(), job, [&](Rect block) {
        const Scratch<T> values(cell_count(block));
        node.fill(board, block, values.cells());
        result.write(block, values.cells());
        return std::uint64_t{0};
    });
    return result;
}

}  // namespace
}  // namespace filtering

using namespace filtering;

Filter::Filter(double constant)
    : Filter(make_node<Constant<float>>(static_cast<float>(constant))) {}

Filter::Filter(Field field) : Filter(make_node<LayerReader<float, Field>>(field)) {}

Filter Filter::from(std::function<float(const Board&, Place)> function, Access access) {
    return make_node<UserFunction<float, float>>(std::move(function), std::move(access));
}

Raster<float> Filter::evaluate(const Board& board, const Job& job) const {
    return evaluate_node(*node_, board, job);
}

Matcher::Matcher() : Matcher(make_node<Constant<Bit>>(Bit{1})) {}

Matcher::Matcher(Tag tag) : Matcher(make_node<LayerReader<Bit, Tag>>(tag)) {}

Matcher Matcher::from(std::function<bool(const Board&, Place)> function, Access access) {
    return make_node<UserFunction<Bit, bool>>(std::move(function), std::move(access));
}

Mask Matcher::evaluate(const Board& board, const Job& job) const {
    return evaluate_node(*node_, board, job);
}

}  // namespace tileloom::rules
