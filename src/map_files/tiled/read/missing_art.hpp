#pragma once

#include "tiled/read/reading.hpp"

// Maps often list a tileset that was tried and dropped, or hide a sketch that was traced over and
// never shipped. Such files matter only if the map shows them.
namespace tileloom::formats::tiled {

/// Takes the place of a tileset whose file cannot be read. It has no tiles.
std::shared_ptr<const Tileset> missing_tileset(const std::string& path, Error error);

/// Null unless the image was required and could not be loaded.
const Error* failure_of(const std::optional<ImageSource>& image);

/// Whether the tileset's own file or one of its images could not be read.
bool lacks_art(const Tileset& tileset);

/// Reports missing art as a fault if the map shows it, and as a warning if it does not.
void report_missing_art(const Map& map, Loading& loading);
/// For a file that is a tileset, all of whose art is needed.
void refuse_missing_art(const Tileset& tileset, Loading& loading);

}  // namespace tileloom::formats::tiled
