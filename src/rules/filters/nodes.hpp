#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/scheduling.hpp>

// What the built-in filters and matchers share.
namespace tileloom::rules::filtering {

using Bit = std::uint8_t;

/// `Filter` for numbers and `Matcher` for bits.
template <typename T>
using Handle = std::conditional_t<std::is_same_v<T, float>, Filter, Matcher>;

template <typename Kind, typename... Arguments>
Handle<typename Kind::Value> make_node(Arguments&&... arguments) {
    // One deleter serves every kind of node, which compiles far quicker than `make_shared`.
    using Base = Evaluator<typename Kind::Value>;
    const Base* node = new Kind(std::forward<Arguments>(arguments)...);
    return Handle<typename Kind::Value>(std::shared_ptr<const Base>(node));
}

inline std::size_t cell_count(Rect block) {
    return static_cast<std::size_t>(block.size().area());
}

/// Uninitialised working memory. The few cells that `at` needs stay off the heap, and whole blocks
/// stay off the stack, which deep expressions would overrun.
template <typename T>
class Scratch {
public:
    Scratch() = default;
    explicit Scratch(std::size_t count) { reset(count); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    void reset(std::size_t count) {
        if (count > small_.size()) large_.reset(new T[count]);
        cells_ = {count > small_.size() ? large_.get() : small_.data(), count};
    }

    T* data() const { return cells_.data(); }
    std::span<T> cells() const { return cells_; }

private:
    std::array<T, 128 / sizeof(T)> small_;
    std::unique_ptr<T[]> large_;  // NOLINT(modernize-avoid-c-arrays)
    std::span<T> cells_;
};

template <typename T>
class Constant final : public Evaluator<T> {
public:
    explicit Constant(T value) : Evaluator<T>({}), value_(value) {}

    T at(const Board& /*board*/, Place /*place*/) const override { return value_; }
    void fill(const Board& /*board*/, Rect block, std::span<T> out) const override {
        std::fill_n(out.data(), cell_count(block), value_);
    }
    std::optional<T> constant() const override { return value_; }

private:
    T value_;
};

/// Stands in for a node with bad settings: it gives 0, and fails the stage that asks it.
template <typename T>
Handle<T> refusal(const std::string& cause) {
    const auto refuse = [fault = Error(ErrorCode::invalid_input, cause)](const Board& board,
                                                                         Place) {
        board.report_fault(board.focus().origin(), fault);
        return T{};
    };
    return Handle<T>::from(refuse, {.hints = Hints::may_fault});
}

/// A refusal, if asking `source` up to `cells` away would pass `max_reach`.
template <typename T>
std::optional<Handle<T>> refuse_reach(const Access& source, double cells) {
    if (source.reach + cells <= max_reach) return std::nullopt;
    return refusal<T>("an expression reaches further than " + std::to_string(max_reach) + " cells");
}

std::size_t count_ones(std::span<const Bit> bits);

/// Like `fill`, but `out` is right only where `guard` is `wanted`, and no other cell can report a
/// fault. So a guarded division fails just where `at` would.
template <typename T>
void fill_where(const Evaluator<T>& node, const Board& board, Rect block, const Bit* guard,
                Bit wanted, std::span<T> out) {
    if (!may_fault(node.access())) {
        node.fill(board, block, out);
        return;
    }
    std::ranges::fill(out, T{});
    for (std::int32_t y = 0; y < block.height; ++y) {
        const Bit* row = guard + std::ptrdiff_t{y} * block.width;
        const Bit* end = row + block.width;
        for (const Bit* first = std::find(row, end, wanted); first != end;) {
            const Bit* gap = std::find(first, end, wanted ^ 1);
            const Rect run{block.x + static_cast<std::int32_t>(first - row), block.y + y,
                           static_cast<std::int32_t>(gap - first), 1};
            if (run.width == 1) {
                out[first - guard] = node.at(board, run.origin());
            } else {
                node.fill(board, run, out.subspan(first - guard, run.width));
            }
            first = std::find(gap, end, wanted);
        }
    }
}

/// Copies `from` to `to` where `guard` is 1.
template <typename T>
void blend(const Bit* guard, const T* from, std::span<T> to) {
    for (std::size_t i = 0; i < to.size(); ++i) {
        const T fresh = from[i];
        const T old = to[i];
        to[i] = guard[i] != 0 ? fresh : old;
    }
}

template <typename T>
void blend(const Bit* guard, T fresh, std::span<T> to) {
    for (std::size_t i = 0; i < to.size(); ++i) {
        const T old = to[i];
        to[i] = guard[i] != 0 ? fresh : old;
    }
}

/// `for_each_block`, with blocks large enough that margins of `reach` cells are a small share.
std::uint64_t for_each_block_reaching(std::int32_t reach, Rect area, const Job& job,
                                      const std::function<std::uint64_t(Rect)>& visit);

/// The value at `place` from those at the centres of the cells around it. It asks `cell_value`
/// about no cell that has no weight.
template <typename CellValue>
float bilinear(Place place, const CellValue& cell_value) {
    const auto between = [](double shift, const auto& value_at) {
        const float own = value_at(0);
        if (shift == 0) return own;
        const float other = value_at(shift < 0 ? -1 : 1);
        const auto share = static_cast<float>(shift < 0 ? -shift : shift);
        return own == other ? own : own * (1 - share) + other * share;
    };
    return between(place.shift.y, [&](std::int32_t y) {
        return between(place.shift.x, [&](std::int32_t x) { return cell_value(Point{x, y}); });
    });
}

}  // namespace tileloom::rules::filtering
