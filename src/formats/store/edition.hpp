#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tileloom/formats/world_file.hpp>

#include "store/database.hpp"
#include "store/encoding.hpp"

namespace tileloom::store {

/// One state of the generator and its tiles. A file keeps every edition that wrote to it, and each
/// tile in the numbers of the edition that wrote it, so no change of recipe rewrites anything.
struct Edition {
    WorldOrigin origin;
    std::vector<std::string> layers;
    std::vector<std::string> tilesets;

    static Edition of(const Map& map, WorldOrigin origin);
    static Result<Edition> read(Database& database, std::int64_t id);
    /// Its id in the file, or 0.
    Result<std::int64_t> find(Database& database) const;
    Result<std::int64_t> insert(Database& database) const;

    /// In words, what has changed since `old`.
    std::vector<std::string> changes_since(const Edition& old) const;

    friend bool operator==(const Edition&, const Edition&) = default;
};

/// From the tiles of one edition to those of another.
class Translation {
public:
    Translation(const Edition& from, const Edition& to);

    /// Nothing if the tile is gone.
    std::optional<Tile> operator()(Tile tile) const { return same_ ? tile : look_up(tile); }

private:
    std::optional<Tile> look_up(Tile tile) const;

    bool same_;
    std::unordered_map<std::uint32_t, std::optional<Tile>> named_;  ///< By word.
    std::vector<std::optional<std::uint32_t>> tilesets_;
};

/// The translations from a file's editions to the one that it was opened with.
class Translations {
public:
    Translations(Database& database, const Edition& current)
        : database_(database), current_(current) {}

    Result<const Translation*> from(std::int64_t edition);

private:
    Database& database_;
    const Edition& current_;
    std::map<std::int64_t, Translation> known_;
};

}  // namespace tileloom::store
