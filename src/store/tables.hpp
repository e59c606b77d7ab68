#pragma once

#include <set>
#include <stop_token>

#include <tileloom/map_files/blank_copy.hpp>

#include "translation.hpp"

// What reads and writes the tables of a world file. The caller holds the transaction.
namespace tileloom::store {

// The format.

/// Whether the file is still empty. Fails unless it is that, or a world that this version reads.
Result<bool> is_new_world(Database& database);
/// A file of format 1 has no catalogs and no edited entities.
Result<bool> has_first_format(Database& database);

Status create_tables(Database& database);

/// Brings a file of format 1 to the current one, and only adds to it. It runs within the
/// transaction of the first write, so a crash leaves the one format or the other.
Status migrate(Database& database, const Edition& current, Translations& translations);

// An edition keeps its tilesets and layers as a Tiled map with no tiles, in the table `files`,
// beside those of its images that have no file of their own.

/// Infinite, with the tile layers and object layers of `map` empty and out of their groups.
Result<Map> blank_copy(const Map& map, const formats::ImageTest& has_no_file = {});

Status write_blank_map(Database& database, std::int64_t edition, const Map& blank);
Result<Map> read_blank_map(Database& database, std::int64_t edition, const FileReader& read,
                           std::vector<Diagnostic>& warnings);

// All baked tiles are of one edition, and as it numbered them.

/// Fails on an entity that no table can keep.
Result<std::string> encode_entity(const Database& database, const MapObject& entity);

/// `blank` has the layers and the tilesets that the content may use.
Status write_baked(Database& database, const Map& blank, Rect area, const ChunkContent& content);
Status read_baked(Database& database, Rect area, const std::stop_token& stop,
                  ChunkContent& content);
Result<Rect> read_baked_area(Database& database);

/// A tile that is gone becomes empty, and a layer that `blank` lacks is left out.
void translate(ChunkContent& content, const Translation& translation, const Renames& renames,
               const Map& blank);

// A player's edits.

Status write_edits(Database& database, Translations& translations, std::int64_t edition,
                   const WorldEdits& edits);
Status read_edits(Database& database, Translations& translations, Rect area,
                  std::span<const MapObject> entities, WorldEdits& edits);

/// Adds the names of the tiles that an edit has, and that are gone.
Status find_lost_tiles(Database& database, Translations& translations,
                       std::set<std::string>& names);
/// Says how `current` differs from the file's last edition, and which of the file's tiles are
/// gone.
Status warn_of_changes(Database& database, const Edition& current, Translations& translations,
                       std::vector<Diagnostic>& warnings);

}  // namespace tileloom::store
