#pragma once

#include "format.hpp"

// Tiled has an XML and a JSON syntax for one model. syntax/ turns XML into the tree that the JSON
// would give, and back, so read/ and write/ know only that tree.
namespace tileloom::formats {

bool is_tiled(const Format& format, const Document& document);
Result<MapFile> read_tiled(const Format& format, Document& document, Loading& loading);
Status write_tiled(const Format& format, std::span<const Map> maps, const Notes& file_notes,
                   Saving& saving);

}  // namespace tileloom::formats
