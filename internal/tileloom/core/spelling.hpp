#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <tileloom/core/lists.hpp>

namespace tileloom {

using Names = std::span<const std::string_view>;

/// The name of each item, or each key of a map. The items must outlive the result.
template <typename Items, typename Name = std::identity>
std::vector<std::string_view> names_of(const Items& items, Name name = {}) {
    return mapped(items, [&](const auto& item) -> std::string_view {
        if constexpr (requires { item.first; }) {
            return item.first;
        } else {
            return std::invoke(name, item);
        }
    });
}

/// The name that `word` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearest_name(std::string_view word, Names names);

/// The first few names in quotes, separated by commas.
std::string list_names(Names names);

/// The hint for an unknown word: "did you mean ...?", or else the names to choose from.
std::string suggest(std::string_view word, Names names);

/// "corner" for "corner 2".
std::string without_number(const std::string& name);

/// Empty lines count too, but for the one after a final line break.
std::vector<std::string> split_lines(std::string_view text);

}  // namespace tileloom
