#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom::collision {

/// In pixels: far above the errors of a transform, and far below what a designer can mean.
inline constexpr double negligible = 1e-6;
/// No offset or object lies further from the origin.
inline constexpr double farthest_pixel = 1e9;

/// A class and whether it is one-way, as a number. Only equal surfaces merge.
/// Numbers are given out as classes are met, so no result may depend on their order.
using Surface = std::uint32_t;
inline constexpr Surface no_surface = UINT32_MAX;

constexpr bool is_one_way(Surface surface) {
    return surface % 2 == 1;
}

enum class Product : std::uint8_t { shapes, outlines };

/// What all the stages of one extraction share.
class Context {
public:
    Context(CollisionOptions options, Product product, std::stop_token stop = {});

    const CollisionOptions& options() const { return options_; }
    bool chooses_layers() const {
        return !options_.layer_ids.empty() || !options_.layer_names.empty();
    }
    /// Whether outlines or chains are wanted.
    bool traces() const { return product_ == Product::outlines; }
    /// The stages then end early, with results that must not be used.
    bool is_stopped() const { return stop_.stop_requested(); }

    /// Whether a tile layer was found to have no collision of its own. The answer is kept, so that
    /// digging out the last rock does not make the grass solid.
    std::optional<bool> is_marker(const Layer& layer) const;
    void set_marker(const Layer& layer, bool is_marker);

    /// What the designer `marked` outranks `one_way_classes`.
    Surface surface_of(const std::string& class_name, std::optional<bool> marked = {});
    const std::string& class_of(Surface surface) const { return classes_[surface / 2]; }

    /// Keeps the first error. The work goes on without the shape that caused it.
    void report(Error error);
    /// Hands that error over, and forgets it. After a request to stop, it is that.
    Status take_status();

private:
    CollisionOptions options_;
    Product product_;
    std::stop_token stop_;
    std::map<std::pair<const Layer*, std::uint32_t>, bool> markers_;  ///< By layer and its id.
    std::vector<std::string> classes_;
    std::map<std::string, std::uint32_t> class_numbers_;
    Status status_;
};

/// Splits at medians, and sorts the blocks that fit the cache. After a request to stop, the order
/// is any.
template <typename Item, typename Less = std::less<>>
void sort_until_stopped(std::vector<Item>& items, const Context& context, Less less = {}) {
    constexpr std::ptrdiff_t block = 16'384;
    std::vector pending{std::pair(items.begin(), items.end())};
    while (!pending.empty() && !context.is_stopped()) {
        const auto [first, last] = pending.back();
        pending.pop_back();
        if (last - first <= block) {
            std::sort(first, last, less);
            continue;
        }
        const auto middle = first + (last - first) / 2;
        std::nth_element(first, middle, last, less);
        pending.emplace_back(middle, last);
        pending.emplace_back(first, middle);
    }
}

}  // namespace tileloom::collision
