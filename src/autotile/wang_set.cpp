#include <tileloom/autotile/wang_set.hpp>

#include <cmath>
#include <limits>
#include <utility>

#include <tileloom/core/text.hpp>

#include "patterns.hpp"

namespace tileloom {
namespace {

constexpr std::size_t mask_count = 256;

Status check_member_id(std::uint32_t id) {
    if (id <= Tile::max_id) return {};
    return Error(ErrorCode::invalid_input, "a Wang set cannot have a tile " + std::to_string(id) +
                                               "; the limit is " + std::to_string(Tile::max_id));
}

Status check_settings(const WangSetSettings& settings) {
    if (settings.tileset >= Tile::max_tilesets) {
        return Error(ErrorCode::invalid_input,
                     "no map has a tileset " + std::to_string(settings.tileset));
    }
    for (const WangTile& tile : settings.tiles) {
        if (Status id = check_member_id(tile.id); !id) return id;
        if (std::isfinite(tile.weight) && tile.weight >= 0) continue;
        return Error(ErrorCode::invalid_input,
                     "tile " + std::to_string(tile.id) + " needs a finite weight of 0 or more");
    }
    for (const std::uint32_t member : settings.members) {
        if (Status id = check_member_id(member); !id) return id;
    }
    return {};
}

/// One wrong side shows more than four wrong corners.
int mask_distance(WangKind kind, std::size_t a, std::size_t b) {
    int distance = 0;
    for (const std::size_t place : detail::places_of(kind)) {
        if (((a ^ b) & detail::bit_of(kind, place)) != 0)
            distance += detail::is_corner(place) ? 1 : 5;
    }
    return distance;
}

constexpr std::uint64_t whole_bucket = std::uint64_t{1} << 32;

/// The weights, scaled to add up to exactly one bucket for each tile.
std::vector<std::uint64_t> bucket_shares(std::span<const WangTile> tiles) {
    // Dividing by the largest weight keeps the sum finite.
    double largest = 0;
    for (const WangTile& tile : tiles) largest = std::max(largest, tile.weight);
    double total = 0;
    for (const WangTile& tile : tiles) total += tile.weight / largest;

    const auto all = static_cast<double>(tiles.size() * whole_bucket);
    std::vector<std::uint64_t> shares;
    shares.reserve(tiles.size());
    double sum = 0;
    std::uint64_t given = 0;
    for (const WangTile& tile : tiles) {
        sum += tile.weight / largest;
        shares.push_back(static_cast<std::uint64_t>(sum / total * all) - given);
        given += shares.back();
    }
    return shares;
}

}  // namespace

detail::Variants::Variants(std::span<const WangTile> tiles, std::uint32_t tileset) {
    if (tiles.empty()) return;
    count_ = tiles.size();
    buckets_.resize(count_);
    std::vector<std::uint64_t> shares = bucket_shares(tiles);
    std::vector<std::size_t> light;
    std::vector<std::size_t> heavy;
    for (std::size_t index = 0; index < count_; ++index) {
        buckets_[index].tiles.fill(*Tile::pack(tiles[index].id, tileset, tiles[index].orientation));
        (shares[index] < whole_bucket ? light : heavy).push_back(index);
    }
    // A heavy tile fills up the bucket of a light one, and may then be light itself.
    while (!light.empty() && !heavy.empty()) {
        const std::size_t taker = light.back();
        const std::size_t giver = heavy.back();
        light.pop_back();
        buckets_[taker].tiles[0] = buckets_[giver].tiles[1];
        buckets_[taker].limit = static_cast<std::uint32_t>(shares[taker]);
        shares[giver] -= whole_bucket - shares[taker];
        if (shares[giver] >= whole_bucket) continue;
        heavy.pop_back();
        light.push_back(giver);
    }
}

Result<WangSet> WangSet::create(WangSetSettings settings) {
    if (const Status valid = check_settings(settings); !valid) return valid.error();
    return WangSet(std::move(settings));
}

WangSet::WangSet(WangSetSettings settings)
    : settings_(std::move(settings)),
      members_(1),
      tileset_bits_(Tile::pack(0, settings_.tileset)->word() ^ Tile::pack(0)->word()),
      kept_bits_(settings_.keep_flips ? detail::orientation_bits : 0) {
    const auto add_member = [&](std::size_t id) {
        members_.resize(std::max(members_.size(), id + 3));
        members_[id + 1] = UINT8_MAX;
    };
    for (const std::uint32_t id : settings_.members) add_member(id);

    std::vector<std::vector<WangTile>> by_mask(mask_count);
    for (const WangTile& tile : settings_.tiles) {
        add_member(tile.id);
        if (tile.weight == 0) continue;
        by_mask[tile.mask].push_back(tile);
        masks_[tile.mask] = true;
        placed_.push_back(*Tile::pack(tile.id, settings_.tileset));
        if (tile.orientation != Orientation{}) kept_bits_ = 0;
    }
    variants_.reserve(mask_count + 1);
    for (const std::vector<WangTile>& tiles : by_mask)
        variants_.emplace_back(tiles, settings_.tileset);
    variants_.emplace_back();
    if (settings_.use_nearest) borrow_nearest();
    tabulate_neighbours();
}

void WangSet::tabulate_neighbours() {
    variants_at_[detail::not_terrain] = mask_count;
    for (std::size_t neighbours = 0; neighbours < mask_count; ++neighbours) {
        if (neighbours == detail::not_terrain) continue;
        const std::uint8_t mask = mask_of(kind(), static_cast<std::uint8_t>(neighbours));
        variants_at_[neighbours] = mask;
        only_tiles_[neighbours] = pick(mask, {});
        has_choice_ = has_choice_ || variants_[mask].has_choice();
        lacking_[neighbours] = !has(mask);
    }
}

void WangSet::borrow_nearest() {
    for (const std::uint8_t missing : missing_masks()) {
        std::size_t nearest = missing;
        int least = std::numeric_limits<int>::max();
        for (std::size_t mask = 0; mask < mask_count; ++mask) {
            const int distance = mask_distance(kind(), missing, mask);
            if (!masks_[mask] || distance >= least) continue;
            least = distance;
            nearest = mask;
        }
        variants_[missing] = variants_[nearest];
    }
}

std::vector<std::uint8_t> WangSet::missing_masks() const {
    std::vector<std::uint8_t> missing;
    for (std::size_t index = 0; index < mask_count; ++index) {
        const auto mask = static_cast<std::uint8_t>(index);
        if (detail::can_occur(kind(), mask) && !has(mask)) missing.push_back(mask);
    }
    return missing;
}

std::string WangSet::describe(std::uint8_t mask) const {
    const std::string terrain = settings_.name.empty() ? "the terrain" : in_quotes(settings_.name);
    if (mask == mask_of(kind(), UINT8_MAX)) return terrain + " all round";
    if (mask != 0) return terrain + " at the " + detail::list_places(kind(), mask) + " only";
    return terrain + (kind() == WangKind::corner ? " at no corner, as in a strip one cell wide"
                                                 : " at no side, as in a lone cell");
}

Status WangSet::check(const TilesetList& tilesets) const {
    for (const Tile tile : placed_) {
        if (!tilesets.accepts(tile)) return tilesets.check(tile);
    }
    return {};
}

}  // namespace tileloom
