#pragma once

#include <stop_token>

#include "translation.hpp"

// Each runs within a transaction. All baked tiles are of one edition, and as it numbered them.
namespace tileloom::store {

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

}  // namespace tileloom::store
