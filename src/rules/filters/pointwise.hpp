#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "filters/nodes.hpp"

namespace tileloom::rules::filtering {

/// Blocks are worked in runs of this many cells, so that one short run stands for a constant.
inline constexpr std::size_t run_cells = 64;

/// What nodes that apply a function cell by cell have in common, whatever the function.
template <typename Out, typename In, std::size_t arity>
class PointwiseBase : public Evaluator<Out> {
public:
    using Operands = std::array<Handle<In>, arity>;
    using Runs = std::array<const In*, arity>;

    explicit PointwiseBase(Operands operands)
        : Evaluator<Out>(access_of(operands)), operands_(std::move(operands)) {
        for (std::size_t k = 0; k < arity; ++k) {
            const std::optional<In> value = operands_[k].node().constant();
            varies_[k] = !value;
            constants_[k].fill(value.value_or(In{}));
        }
    }

    void fill(const Board& board, Rect block, std::span<Out> out) const final {
        const std::size_t count = cell_count(block);
        std::array<Scratch<In>, arity> scratch;
        // The first operand that varies is worked in place, so a chain of sums needs one buffer.
        In* spare = nullptr;
        if constexpr (std::is_same_v<In, Out>) spare = out.data();
        Runs runs{};
        for (std::size_t k = 0; k < arity; ++k) {
            runs[k] = constants_[k].data();
            if (!varies_[k]) continue;
            if (spare == nullptr) scratch[k].reset(count);
            In* values = spare ? std::exchange(spare, nullptr) : scratch[k].data();
            operands_[k].fill(board, block, {values, count});
            runs[k] = values;
        }
        for (std::size_t start = 0; start < count; start += run_cells) {
            const std::size_t length = std::min(run_cells, count - start);
            apply(runs, out.data() + start, length);
            for (std::size_t k = 0; k < arity; ++k) runs[k] += varies_[k] ? length : 0;
        }
    }

protected:
    In operand_at(std::size_t k, const Board& board, const Place& place) const {
        return varies_[k] ? operands_[k].node().at(board, place) : constants_[k][0];
    }

private:
    /// `out` may be one of `runs`, but overlaps them in no other way.
    virtual void apply(const Runs& runs, Out* out, std::size_t length) const = 0;

    static Access access_of(const Operands& operands) {
        Access access;
        for (const Handle<In>& operand : operands) access |= operand.access();
        return access;
    }

    Operands operands_;
    std::array<bool, arity> varies_;
    std::array<std::array<In, run_cells>, arity> constants_;
};

template <typename Out, typename In, typename Function, std::size_t... k>
class Pointwise final : public PointwiseBase<Out, In, sizeof...(k)> {
public:
    using Base = PointwiseBase<Out, In, sizeof...(k)>;

    Pointwise(Function function, typename Base::Operands operands)
        : Base(std::move(operands)), function_(std::move(function)) {}

    Out at(const Board& board, Place place) const override {
        const std::array<In, sizeof...(k)> values{this->operand_at(k, board, place)...};
        return function_(values[k]...);
    }

private:
    void apply(const typename Base::Runs& runs, Out* out, std::size_t length) const override {
        // The compiler must assume that a store to `out` changes anything but local copies.
        const Function function = function_;
        const typename Base::Runs inputs = runs;
        for (std::size_t i = 0; i < length; ++i) out[i] = function(inputs[k][i]...);
    }

    Function function_;
};

/// A filter, or a matcher if `function` returns `bool`. Keep `function` free of branches and
/// calls, and the compiler turns it into vector instructions.
template <typename Function, typename First, typename... Rest>
auto pointwise(Function function, First first, Rest... rest) {
    using In = typename std::remove_cvref_t<decltype(first.node())>::Value;
    using Answer = decltype(function(In{}, *rest.node().constant()...));
    using Out = std::conditional_t<std::is_same_v<Answer, bool>, Bit, float>;
    if (first.node().constant() && (rest.node().constant() && ...)) {
        const Out value = function(*first.node().constant(), *rest.node().constant()...);
        return make_node<Constant<Out>>(value);
    }
    return [&]<std::size_t... k>(std::index_sequence<k...>) {
        return make_node<Pointwise<Out, In, Function, k...>>(
            std::move(function), std::array{std::move(first), std::move(rest)...});
    }(std::index_sequence_for<First, Rest...>{});
}

}  // namespace tileloom::rules::filtering
