#include "translation.hpp"

#include <algorithm>
#include <utility>

#include <tileloom/map/poses.hpp>
#include <tileloom/map/unturned.hpp>

namespace tileloom::store {
namespace {

std::string numbered_name(const Edition& edition, Tile tile) {
    const bool is_listed = tile.tileset() < edition.tilesets.size();
    return (is_listed ? edition.tilesets[tile.tileset()] : "") + ' ' + std::to_string(tile.id());
}

/// Whether the name only repeats what the tileset says, as a recipe's names do: "wall", "wall 7
/// turned 90" or "ruins 12". Such a name changes with the tile's id, or passes to another variant.
bool is_from_tileset(const Edition& edition, std::string_view name, Tile tile) {
    if (tile.empty()) return true;
    std::vector<std::string> stems{numbered_name(edition, tile)};
    if (const TileMarks* marks = edition.catalog.find(tile))
        stems.insert(stems.end(), {marks->name, marks->class_name});
    const std::string id = ' ' + std::to_string(tile.id());
    const std::string turns = spell_turns(tile.orientation());
    // A recipe adds primes to a name that is in use.
    const std::string_view unprimed = name.substr(0, name.find_last_not_of('\'') + 1);
    return std::ranges::any_of(stems, [&](const std::string& stem) {
        return name == stem + turns || unprimed == stem + turns || unprimed == stem + id + turns;
    });
}

}  // namespace

Translation::Translation(Edition from, const Edition& to, const TilesetList& tilesets)
    : from_(std::move(from)),
      tilesets_(&tilesets),
      cell_size_(to.catalog.cell_size),
      same_(from_.tilesets == to.tilesets && from_.catalog == to.catalog &&
            from_.origin.tile_names == to.origin.tile_names),
      matching_(from_, to) {
    if (same_) return;
    follow_given_names(to);
    matching_.pair_by_marks(from_.catalog, to.catalog);
}

void Translation::follow_given_names(const Edition& to) {
    const auto settle = [&](Tile old, std::optional<Tile> now) {
        given_.try_emplace(old.word(), now);
        if (old == unturned(old)) matching_.pair(old, now ? unturned(*now) : now);
    };
    const auto& names = to.origin.tile_names;
    for (const auto& [name, tile] : from_.origin.tile_names) {
        const auto now = names.find(name);
        if (now == names.end() || tile.empty()) continue;
        if (!is_from_tileset(from_, name, tile) || !is_from_tileset(to, name, now->second))
            settle(tile, now->second);
    }
    // An edition that names no tile says nothing about which are gone.
    if (names.empty()) return;
    for (const auto& [name, tile] : from_.origin.tile_names) {
        if (names.contains(name) || is_from_tileset(from_, name, tile)) continue;
        const TileMarks* marks = from_.catalog.find(tile);
        if (marks == nullptr || !marks->has_name_or_terrain()) settle(tile, std::nullopt);
    }
}

std::optional<Tile> Translation::look_up(Tile tile) const {
    if (tile.empty()) return tile;
    std::optional<Tile> now;
    if (const auto exact = given_.find(tile.word()); exact != given_.end()) {
        now = exact->second;
    } else {
        const auto given = given_.find(unturned(tile).word());
        now = given != given_.end() ? given->second : matching_(unturned(tile));
        if (now && !now->empty()) {
            Orientation turn = now->orientation().then(tile.orientation());
            turn.hex_turn = tile.orientation().hex_turn;
            now = Tile::pack(now->id(), now->tileset(), turn);
        }
    }
    if (!now || now->empty() || !tilesets_->accepts(*now)) return {};
    return now;
}

void Translation::rescale(Shape& shape) const {
    const Size old = from_.catalog.cell_size;
    if (old == cell_size_ || old.empty() || cell_size_.empty()) return;
    const auto scale = [&](Vec2& vector) { vector = vector * to_vec2(cell_size_) / to_vec2(old); };
    scale(shape.position);
    scale(shape.size);
    std::ranges::for_each(shape.points, scale);
}

bool Translation::keeps_numbers() const {
    if (same_) return true;
    for (std::uint32_t index = 0; index < from_.tilesets.size(); ++index) {
        if (matching_.tileset(index) != index) return false;
    }
    const auto stays = [&](Tile tile) { return look_up(tile) == tile; };
    return std::ranges::all_of(from_.catalog.tiles, stays, &TileMarks::tile) &&
           std::ranges::all_of(from_.origin.tile_names,
                               [&](const auto& named) { return stays(named.second); });
}

Catalog Translation::catalog_with_pictures(const Catalog& to) const {
    std::map<std::uint32_t, TileMarks> by_word;
    for (const TileMarks& marks : from_.catalog.tiles) by_word[marks.tile.word()] = marks;
    // A tile with no marks can only have kept its id.
    std::map<std::uint32_t, std::uint32_t> old_tilesets;
    for (std::uint32_t index = 0; index < from_.tilesets.size(); ++index) {
        if (const auto now = matching_.tileset(index)) old_tilesets[*now] = index;
    }
    for (const TileMarks& marks : to.tiles) {
        const auto tileset = old_tilesets.find(marks.tile.tileset());
        if (tileset == old_tilesets.end()) continue;
        if (const auto old = Tile::pack(marks.tile.id(), tileset->second))
            by_word.try_emplace(old->word(), TileMarks{*old});
    }
    Catalog catalog{from_.catalog.cell_size, from_.catalog.sheets};
    for (auto& [word, marks] : by_word) {
        const std::optional<Tile> now = (*this)(marks.tile);
        const TileMarks* there = now ? to.find(*now) : nullptr;
        if (marks.picture == 0 && there != nullptr) marks.picture = there->picture;
        if (marks.has_name_or_terrain() || marks.picture != 0)
            catalog.tiles.push_back(std::move(marks));
    }
    return catalog;
}

std::string Translation::name_of(Tile tile) const {
    if (given_.contains(tile.word()) || given_.contains(unturned(tile).word())) {
        for (const auto& [name, named] : from_.origin.tile_names) {
            if (named == tile || named == unturned(tile)) return name;
        }
    }
    const TileMarks* marks = from_.catalog.find(tile);
    return marks != nullptr && !marks->name.empty() ? marks->name : numbered_name(from_, tile);
}

std::vector<Tile> Translation::lost_tiles() const {
    std::vector<Tile> lost;
    for (const TileMarks& marks : from_.catalog.tiles) {
        if (marks.has_name_or_terrain() && !(*this)(marks.tile)) lost.push_back(marks.tile);
    }
    for (const auto& [word, now] : given_) {
        if (!now) lost.push_back(Tile::from_word(word));
    }
    return lost;
}

std::vector<std::string> Translation::lost_tilesets() const {
    std::vector<bool> has_survivor(Tile::max_tilesets);
    for (const TileMarks& marks : from_.catalog.tiles) {
        if ((*this)(marks.tile)) has_survivor[marks.tile.tileset()] = true;
    }
    std::vector<std::string> lost;
    for (std::uint32_t index = 0; index < from_.tilesets.size(); ++index) {
        if (index >= has_survivor.size() || (!matching_.tileset(index) && !has_survivor[index]))
            lost.push_back(from_.tilesets[index]);
    }
    return lost;
}

Result<const Translation*> Translations::from(std::int64_t edition) {
    if (const auto found = known_.find(edition); found != known_.end()) return &found->second;
    auto old = Edition::read(database_, edition);
    if (!old) return old.error();
    return &known_.try_emplace(edition, *std::move(old), current_, tilesets_).first->second;
}

Result<const Renames*> Translations::layers() {
    if (!renames_) {
        auto read = read_renames(database_, current_);
        if (!read) return read.error();
        renames_ = *std::move(read);
    }
    return &*renames_;
}

}  // namespace tileloom::store
