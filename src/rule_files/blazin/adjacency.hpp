#pragma once

#include <vector>

#include "blazin/tiles.hpp"

namespace tileloom::formats {

struct Adjacency {
    wfc::RuleSetSettings settings;
    std::vector<Diagnostic> unknown_types;
    std::vector<Diagnostic> one_sided_exceptions;
};

/// Two tiles fit when their facing sockets are each other's reverse and neither bans the other.
Result<Adjacency> derive_adjacency(const std::vector<BlazinTile>& tiles, const SourceText& source);

}  // namespace tileloom::formats
