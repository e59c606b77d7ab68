#include "matching.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>

namespace tileloom::store {
namespace {

/// What a pass asks of a pair of tiles.
enum Demand : std::uint16_t {
    same_name = 1U << 0,
    name_became_class = 1U << 1,
    class_became_name = 1U << 2,
    same_terrain = 1U << 3,
    same_picture = 1U << 4,
    same_tileset = 1U << 5,
    was_unnamed = 1U << 6,
    is_unnamed = 1U << 7,
    /// The later tile may be paired already: a variant that was deleted falls back on another.
    may_share = 1U << 8,
    same_class = 1U << 9,
};

/// From the surest to the least sure. A picture alone never joins two names, since two colours of
/// a recipe may look alike.
constexpr std::array<unsigned, 16> matching_passes{same_name | same_terrain | same_picture,
                                                   same_name | same_picture,
                                                   same_name | same_terrain,
                                                   same_name,
                                                   same_class | same_picture,
                                                   same_class | same_terrain,
                                                   name_became_class,
                                                   class_became_name,
                                                   same_terrain | same_picture,
                                                   same_picture | was_unnamed,
                                                   same_picture | is_unnamed,
                                                   same_terrain | was_unnamed,
                                                   same_terrain | is_unnamed,
                                                   may_share | same_name | same_terrain,
                                                   may_share | same_name,
                                                   may_share | same_terrain | was_unnamed};

/// Name, terrain, picture and tileset, of which those that the pass ignores are blank.
using Likeness = std::tuple<std::string_view, std::string_view, std::uint64_t, std::uint32_t>;

/// One for each terrain of the tile. None if it lacks a mark that the pass asks for.
std::vector<Likeness> likenesses_of(const TileMarks& marks, unsigned pass, bool is_old,
                                    std::uint32_t tileset) {
    const auto asks = [&](unsigned demands) { return (pass & demands) != 0; };
    if (asks(is_old ? was_unnamed : is_unnamed) && !marks.name.empty()) return {};
    std::string_view name;
    if (asks(same_name | same_class | name_became_class | class_became_name)) {
        const bool by_class = asks(same_class | (is_old ? class_became_name : name_became_class));
        name = by_class ? marks.class_name : marks.name;
        if (name.empty()) return {};
    }
    const std::uint64_t picture = asks(same_picture) ? marks.picture : 0;
    if (asks(same_picture) && picture == 0) return {};
    if (!asks(same_tileset)) tileset = 0;
    if (!asks(same_terrain)) return {{name, {}, picture, tileset}};
    std::vector<Likeness> all;
    all.reserve(marks.terrains.size());
    for (const std::string& terrain : marks.terrains)
        all.emplace_back(name, terrain, picture, tileset);
    return all;
}

std::string_view sheet_of(const Edition& edition, std::size_t tileset) {
    const std::vector<std::string>& sheets = edition.catalog.sheets;
    return tileset < sheets.size() ? sheets[tileset] : std::string_view();
}

}  // namespace

Matching::Matching(const Edition& from, const Edition& to) : tilesets_(from.tilesets.size()) {
    std::vector<bool> is_taken(to.tilesets.size());
    for (const auto& [by_name, by_sheet] : {std::pair(true, true), {false, true}, {true, false}}) {
        for (std::size_t old = 0; old < tilesets_.size(); ++old) {
            const std::string_view sheet = sheet_of(from, old);
            if (by_sheet && sheet.empty()) continue;
            for (std::uint32_t now = 0; now < is_taken.size() && !tilesets_[old]; ++now) {
                if (is_taken[now] || (by_name && from.tilesets[old] != to.tilesets[now]) ||
                    (by_sheet && sheet != sheet_of(to, now)))
                    continue;
                tilesets_[old] = now;
                is_taken[now] = true;
            }
        }
    }
}

void Matching::pair(Tile old, std::optional<Tile> now) {
    if (paired_.try_emplace(old.word(), now).second && now) taken_.insert(now->word());
}

void Matching::pair_by_marks(const Catalog& from, const Catalog& to) {
    for (const unsigned pass : matching_passes) {
        // A plain tile must not become a named one that looks the same, while it has a plain match.
        for (const unsigned plainness : {unsigned{was_unnamed | is_unnamed}, 0U}) {
            run_pass(pass | plainness | same_tileset, from, to);
            run_pass(pass | plainness, from, to);
        }
    }
    for (const TileMarks& marks : from.tiles) {
        if (paired_.contains(marks.tile.word())) continue;
        // A tile with nothing but a picture was painted over, unless a named one has its place.
        const std::optional<Tile> place = (*this)(marks.tile);
        const TileMarks* there = place ? to.find(*place) : nullptr;
        const bool is_replaced =
            there != nullptr && there->picture != 0 && there->has_name_or_terrain();
        if (marks.has_name_or_terrain() || is_replaced) pair(marks.tile, std::nullopt);
    }
}

void Matching::run_pass(unsigned pass, const Catalog& from, const Catalog& to) {
    std::map<Likeness, std::pair<Tiles, Tiles>> groups;
    for (const TileMarks& marks : from.tiles) {
        if (paired_.contains(marks.tile.word())) continue;
        const std::uint32_t home = tileset(marks.tile.tileset()).value_or(Tile::max_tilesets);
        for (const Likeness& likeness : likenesses_of(marks, pass, true, home))
            groups[likeness].first.push_back(marks.tile);
    }
    if (groups.empty()) return;
    for (const TileMarks& marks : to.tiles) {
        for (const Likeness& likeness : likenesses_of(marks, pass, false, marks.tile.tileset())) {
            if (const auto group = groups.find(likeness); group != groups.end())
                group->second.second.push_back(marks.tile);
        }
    }
    for (auto& [likeness, group] : groups)
        pair_alike(pass, std::move(group.first), std::move(group.second));
}

void Matching::pair_alike(unsigned pass, Tiles olds, Tiles news) {
    const bool shares = (pass & may_share) != 0;
    const auto drop_paired = [&] {
        std::erase_if(olds, [&](Tile tile) { return paired_.contains(tile.word()); });
        if (!shares) std::erase_if(news, [&](Tile tile) { return taken_.contains(tile.word()); });
    };
    drop_paired();
    // Variants that all moved are taken to have kept their order. If some came or went, those
    // that kept their ids are taken to have stayed.
    if (olds.size() != news.size() || (pass & same_picture) != 0) {
        for (const Tile old : olds) {
            const std::optional<Tile> place = (*this)(old);
            if (place && std::ranges::binary_search(news, place->word(), {}, &Tile::word))
                pair(old, place);
        }
        drop_paired();
    }
    if (news.empty()) return;
    for (std::size_t rank = 0; rank < olds.size() && (shares || rank < news.size()); ++rank)
        pair(olds[rank], news[rank % news.size()]);
}

std::optional<Tile> Matching::operator()(Tile old) const {
    if (const auto found = paired_.find(old.word()); found != paired_.end()) return found->second;
    const std::optional<std::uint32_t> index = tileset(old.tileset());
    const std::optional<Tile> place = index ? Tile::pack(old.id(), *index) : std::nullopt;
    if (place && taken_.contains(place->word())) return {};
    return place;
}

}  // namespace tileloom::store
