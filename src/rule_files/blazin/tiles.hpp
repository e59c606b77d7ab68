#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "blazin/fields.hpp"
#include "rules_source.hpp"

namespace tileloom::formats {

inline constexpr std::int32_t max_layers = 64;
inline constexpr std::size_t max_socket_bytes = 1024;

struct Ban {
    std::string type;
    std::size_t offset;
};

/// One orientation of one entry of `tiles`.
struct BlazinTile {
    std::uint32_t entry = 0;
    Orientation orientation;
    std::string name;  ///< With its orientation.
    TileOrigin origin;
    double weight = 0;
    std::int32_t layer = 0;
    std::array<std::vector<Ban>, 4> bans;  ///< Indexed by `Side`.
};

/// The entries in order, so that each keeps its index, and then the copies that symmetry adds.
std::vector<BlazinTile> read_tiles(Fields& fields, const js::Value& list, const js::Value* options);

struct Adjacency {
    wfc::RuleSetSettings settings;
    std::vector<Diagnostic> unknown_types;
    std::vector<Diagnostic> one_sided_exceptions;
};

/// Two tiles fit when their facing sockets are each other's reverse and neither bans the other.
Result<Adjacency> derive_adjacency(const std::vector<BlazinTile>& tiles, const SourceText& source);

}  // namespace tileloom::formats
