#include "store/edition.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

namespace tileloom::store {
namespace {

/// Both statements take an edition's columns, and give its id.
Result<std::int64_t> run_with_columns(Database& database, const char* sql, const Edition& edition) {
    const WorldOrigin& origin = edition.origin;
    const std::string names = encode(Names{edition.layers, edition.tilesets, origin.tile_names});
    return database.integer(sql, {static_cast<std::int64_t>(origin.seed), origin.generator_version,
                                  origin.rules_hash, Blob{names}});
}

std::optional<std::uint32_t> place_among(const std::vector<std::string>& names,
                                         const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return {};
    return static_cast<std::uint32_t>(found - names.begin());
}

}  // namespace

Edition Edition::of(const Map& map, WorldOrigin origin) {
    Edition edition{std::move(origin)};
    for (const Layer& layer : map.layers()) {
        if (layer.tiles()) edition.layers.push_back(layer.name);
    }
    for (const auto& tileset : map.tilesets()) edition.tilesets.push_back(tileset->name());
    return edition;
}

Result<Edition> Edition::read(Database& database, std::int64_t id) {
    std::optional<Edition> edition;
    const Status status = database.run(
        "SELECT seed, generator_version, rules_hash, names FROM editions WHERE id = ?", {id},
        [&](Row row) {
            Names names;
            if (!decode(row.bytes(3), names)) return Status();
            edition = {{static_cast<std::uint64_t>(row.integer(0)), std::string(row.bytes(2)),
                        row.coordinate(1), std::move(names.tiles)},
                       std::move(names.layers),
                       std::move(names.tilesets)};
            return Status();
        });
    if (!status) return status.error();
    if (!edition) return database.damage("the names of its tiles cannot be read");
    return *std::move(edition);
}

Result<std::int64_t> Edition::find(Database& database) const {
    return run_with_columns(database,
                            "SELECT id FROM editions WHERE (seed, generator_version, rules_hash, "
                            "names) = (?, ?, ?, ?)",
                            *this);
}

Result<std::int64_t> Edition::insert(Database& database) const {
    return run_with_columns(database, "INSERT INTO editions VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                            *this);
}

std::vector<std::string> Edition::changes_since(const Edition& old) const {
    std::vector<std::string> changes;
    const auto compare = [&](std::string_view what, const auto& was, const auto& is) {
        if (was != is)
            changes.push_back(fmt::format("the {} has changed from {} to {}", what, was, is));
    };
    compare("seed", old.origin.seed, origin.seed);
    compare("generator version", old.origin.generator_version, origin.generator_version);
    if (old.origin.rules_hash != origin.rules_hash) {
        changes.push_back(fmt::format("the recipe has changed: its hash was {}, and is {}",
                                      in_quotes(old.origin.rules_hash),
                                      in_quotes(origin.rules_hash)));
    }
    const auto miss = [&](std::string_view what, const std::string& name) {
        changes.push_back(fmt::format("the {} {} is gone", what, in_quotes(name)));
    };
    for (const std::string& name : old.layers) {
        if (!place_among(layers, name)) miss("layer", name);
    }
    for (const std::string& name : old.tilesets) {
        if (!place_among(tilesets, name)) miss("tileset", name);
    }
    for (const auto& [name, tile] : old.origin.tile_names) {
        if (!origin.tile_names.empty() && !origin.tile_names.contains(name)) miss("tile", name);
    }
    return changes;
}

Translation::Translation(const Edition& from, const Edition& to)
    : same_(from.tilesets == to.tilesets && from.origin.tile_names == to.origin.tile_names) {
    for (const std::string& name : from.tilesets)
        tilesets_.push_back(place_among(to.tilesets, name));
    const auto& names = to.origin.tile_names;
    // An edition that names no tile says nothing about which are gone.
    if (names.empty()) return;
    for (const auto& [name, tile] : from.origin.tile_names) {
        std::optional<Tile>& now = named_[tile.word()];
        if (const auto found = names.find(name); found != names.end() && !now) now = found->second;
    }
}

std::optional<Tile> Translation::look_up(Tile tile) const {
    if (tile.empty()) return tile;
    if (const auto found = named_.find(tile.word()); found != named_.end()) return found->second;
    const auto unturned = named_.find(Tile::pack(tile.id(), tile.tileset())->word());
    if (unturned != named_.end()) {
        const std::optional<Tile> now = unturned->second;
        if (!now || now->empty()) return now;
        Orientation turn = now->orientation().then(tile.orientation());
        turn.hex_turn = tile.orientation().hex_turn;
        return Tile::pack(now->id(), now->tileset(), turn);
    }
    if (tile.tileset() >= tilesets_.size() || !tilesets_[tile.tileset()]) return {};
    return Tile::pack(tile.id(), *tilesets_[tile.tileset()], tile.orientation());
}

Result<const Translation*> Translations::from(std::int64_t edition) {
    if (const auto found = known_.find(edition); found != known_.end()) return &found->second;
    const auto old = Edition::read(database_, edition);
    if (!old) return old.error();
    return &known_.try_emplace(edition, *old, current_).first->second;
}

}  // namespace tileloom::store
