#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "context.hpp"

namespace tileloom::collision {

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
