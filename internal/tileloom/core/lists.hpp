#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace tileloom {

/// What `change` makes of each item, in order.
template <typename Items, typename Change>
auto mapped(Items&& items, Change change) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(change, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (auto&& item : items) results.push_back(std::invoke(change, item));
    return results;
}

}  // namespace tileloom
