#include <tileloom/autotile/wang_tables.hpp>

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

void tabulate_tiles(detail::WangTables& set) {
    const WangSetSettings& settings = set.settings;
    set.tileset_bits = Tile::pack(0, settings.tileset)->word() ^ Tile::pack(0)->word();
    set.kept_bits = settings.keep_flips ? detail::orientation_bits : 0;
    const auto add_member = [&](std::size_t id) {
        set.members.resize(std::max(set.members.size(), id + 3));
        set.members[id + 1] = UINT8_MAX;
    };
    for (const std::uint32_t id : settings.members) add_member(id);

    std::vector<std::vector<WangTile>> by_mask(mask_count + 1);
    for (const WangTile& tile : settings.tiles) {
        add_member(tile.id);
        if (tile.weight == 0) continue;
        by_mask[tile.mask].push_back(tile);
        set.masks[tile.mask] = true;
        set.placed.push_back(*Tile::pack(tile.id, settings.tileset));
        if (tile.orientation != Orientation{}) set.kept_bits = 0;
    }
    set.variants.reserve(by_mask.size());
    for (const std::vector<WangTile>& tiles : by_mask)
        set.variants.emplace_back(tiles, settings.tileset);
}

void borrow_nearest(detail::WangTables& set, std::span<const std::uint8_t> missing_masks) {
    for (const std::uint8_t missing : missing_masks) {
        std::size_t nearest = missing;
        int least = std::numeric_limits<int>::max();
        for (std::size_t mask = 0; mask < mask_count; ++mask) {
            const int distance = mask_distance(set.settings.kind, missing, mask);
            if (!set.masks[mask] || distance >= least) continue;
            least = distance;
            nearest = mask;
        }
        set.variants[missing] = set.variants[nearest];
    }
}

void tabulate_neighbours(detail::WangTables& set) {
    set.variants_at[detail::not_terrain] = mask_count;
    for (std::size_t neighbours = 0; neighbours < mask_count; ++neighbours) {
        if (neighbours == detail::not_terrain) continue;
        const std::uint8_t mask = mask_of(set.settings.kind, static_cast<std::uint8_t>(neighbours));
        set.variants_at[neighbours] = mask;
        set.only_tiles[neighbours] = set.variants[mask].pick({}, 0);
        set.has_choice = set.has_choice || set.variants[mask].has_choice();
        set.lacking[neighbours] = !set.masks[mask];
    }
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
    const auto tables = std::make_shared<detail::WangTables>();
    tables->settings = std::move(settings);
    tabulate_tiles(*tables);
    WangSet set(tables);
    if (set.settings().use_nearest) borrow_nearest(*tables, set.missing_masks());
    tabulate_neighbours(*tables);
    return set;
}

const WangSetSettings& WangSet::settings() const {
    return tables_->settings;
}

bool WangSet::is_member(Tile tile) const {
    return tables_->is_member(tile);
}

bool WangSet::has(std::uint8_t mask) const {
    return tables_->masks[mask];
}

Tile WangSet::pick(std::uint8_t mask, Point cell, std::uint64_t seed) const {
    return tables_->variants[mask].pick(cell, seed);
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
    const std::string terrain =
        settings().name.empty() ? "the terrain" : in_quotes(settings().name);
    if (mask == mask_of(kind(), UINT8_MAX)) return terrain + " all round";
    if (mask != 0) return terrain + " at the " + detail::list_places(kind(), mask) + " only";
    return terrain + (kind() == WangKind::corner ? " at no corner, as in a strip one cell wide"
                                                 : " at no side, as in a lone cell");
}

Status WangSet::check(const TilesetList& tilesets) const {
    for (const Tile tile : tables_->placed) {
        if (!tilesets.accepts(tile)) return tilesets.check(tile);
    }
    return {};
}

}  // namespace tileloom
