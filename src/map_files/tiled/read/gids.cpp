#include "tiled/read/gids.hpp"

#include <array>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "tiled/notes.hpp"

namespace tileloom::formats::tiled {
namespace {

constexpr std::size_t most_remembered = 1 << 16;

/// A tile's orientation bits, by a gid's four.
constexpr std::array<std::uint32_t, 16> turn_bits = [] {
    std::array<std::uint32_t, 16> bits{};
    for (std::uint32_t flags = 0; flags < 16; ++flags)
        bits[flags] = Tile::pack(0, 0, orientation_in(flags << 28))->word() ^ Tile::pack(0)->word();
    return bits;
}();

}  // namespace

void GidTable::add(std::uint32_t first_gid, std::uint32_t tileset_index) {
    by_first_gid_[first_gid] = tileset_index;
    remembered_.clear();
}

std::optional<Tile> GidTable::find(std::uint32_t gid) const {
    const std::uint32_t number = gid & gid_bits;
    if (number == 0) return Tile{};
    auto owner = by_first_gid_.upper_bound(number);
    if (owner == by_first_gid_.begin()) return {};
    --owner;
    const auto tile = Tile::pack(number - owner->first, owner->second, orientation_in(gid));
    return tile && tilesets_->accepts(*tile) ? tile : std::nullopt;
}

std::size_t GidTable::find_all(std::span<const std::uint32_t> gids, std::span<Tile> tiles) {
    remembered_.resize(most_remembered);
    for (std::size_t i = 0; i < gids.size(); ++i) {
        const std::uint32_t number = gids[i] & gid_bits;
        Tile tile = remembered_[number % most_remembered];
        // One comparison, since whether a cell is empty is hard to predict.
        if (number > (tile.empty() ? 0 : most_remembered - 1)) {
            const auto found = find(number);
            if (!found) return i;
            tile = *found;
            if (number < most_remembered) remembered_[number] = tile;
        }
        tiles[i] = Tile::from_word(tile.word() | turn_bits[gids[i] >> 28]);
    }
    return gids.size();
}

Error GidTable::refusal(std::uint32_t gid, const std::string& holder) const {
    const std::uint32_t number = gid & gid_bits;
    Error error(ErrorCode::invalid_input,
                fmt::format("{} has gid {}, which is in no tileset", holder, number),
                "was a tileset removed, or its image made smaller?");
    auto owner = by_first_gid_.upper_bound(number);
    if (owner == by_first_gid_.begin()) return error;
    const Tileset& nearest = *(*tilesets_)[(--owner)->second];
    const auto* notes = notes_as<TilesetNotes>(nearest.settings().notes);
    if (notes != nullptr && notes->failure) {
        error = *notes->failure;
        error.details.push_back(holder + " has one of its tiles");
        return error;
    }
    error.details.push_back(fmt::format("tileset {} starts at gid {}, and has {} tiles",
                                        in_quotes(nearest.name()), owner->first,
                                        nearest.tile_count()));
    return error;
}

}  // namespace tileloom::formats::tiled
