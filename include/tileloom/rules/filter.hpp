#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <tileloom/core/job.hpp>
#include <tileloom/rules/board.hpp>

// The two kinds of question about a place. Both are immutable, cheap to copy, and safe to share
// between threads. filters.hpp and matchers.hpp have the ready-made ones.
namespace tileloom::rules {

/// What a filter or a matcher is made of. `T` is `float`, or `std::uint8_t` for 0 and 1.
template <typename T>
class Evaluator {
public:
    using Value = T;

    explicit Evaluator(Access access) : access_(std::move(access)) {}
    virtual ~Evaluator() = default;

    const Access& access() const { return access_; }

    /// Any place within `Board::max_coordinate` may be asked, on the board or off it.
    virtual T at(const Board& board, Place place) const = 0;

    /// Gives exactly what `at` does for each cell of `block`, row by row. Override it for speed.
    virtual void fill(const Board& board, Rect block, std::span<T> out) const {
        T* next = out.data();
        for (std::int32_t y = block.y; y < block.bottom(); ++y) {
            for (std::int32_t x = block.x; x < block.right(); ++x) *next++ = at(board, Point{x, y});
        }
    }

    /// The value, if it is known to be the same everywhere and on every board.
    virtual std::optional<T> constant() const { return std::nullopt; }

private:
    Access access_;
};

/// A number for each place.
class Filter {
public:
    Filter(double constant = 0);
    /// Bilinear between the centres of cells, and clamped to the board. So a place with a shift
    /// reads one cell further than `access` says.
    Filter(Field field);
    explicit Filter(std::shared_ptr<const Evaluator<float>> node) : node_(std::move(node)) {}
    /// An `access` that is given must name all that `function` reads.
    static Filter from(std::function<float(const Board&, Place)> function,
                       Access access = Access::unknown());

    const Evaluator<float>& node() const { return *node_; }
    const Access& access() const { return node_->access(); }
    float at(const Board& board, Place place) const { return node_->at(board, place); }
    void fill(const Board& board, Rect block, std::span<float> out) const {
        node_->fill(board, block, out);
    }
    /// For the whole board.
    Raster<float> evaluate(const Board& board, const Job& job = {}) const;

private:
    std::shared_ptr<const Evaluator<float>> node_;
};

/// Yes or no for each place.
class Matcher {
public:
    /// Matches everywhere.
    Matcher();
    /// Clamped to the board.
    Matcher(Tag tag);
    explicit Matcher(std::shared_ptr<const Evaluator<std::uint8_t>> node)
        : node_(std::move(node)) {}
    /// An `access` that is given must name all that `function` reads.
    static Matcher from(std::function<bool(const Board&, Place)> function,
                        Access access = Access::unknown());

    const Evaluator<std::uint8_t>& node() const { return *node_; }
    const Access& access() const { return node_->access(); }
    bool at(const Board& board, Place place) const { return node_->at(board, place) != 0; }
    void fill(const Board& board, Rect block, std::span<std::uint8_t> out) const {
        node_->fill(board, block, out);
    }
    /// For the whole board.
    Mask evaluate(const Board& board, const Job& job = {}) const;

private:
    std::shared_ptr<const Evaluator<std::uint8_t>> node_;
};

}  // namespace tileloom::rules
