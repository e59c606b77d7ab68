#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tileloom {

using Names = std::span<const std::string_view>;

/// The name that `word` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearest_name(std::string_view word, Names names);

/// The first few names in quotes, separated by commas.
std::string list_names(Names names);

/// The hint for an unknown word: "did you mean ...?", or else the names to choose from.
std::string suggest(std::string_view word, Names names);

}  // namespace tileloom
