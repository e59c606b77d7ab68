#pragma once

#include <span>

#include <tileloom/map_files/loading.hpp>
#include <tileloom/map_files/saving.hpp>

#include "worlds/listing.hpp"

namespace tileloom::formats {

/// A row of the table in format.cpp. Formats that share a function are told apart by their row.
struct Format : MapFormatInfo {
    Syntax syntax;
    /// Is asked only about documents in `syntax`. This and `read` are null if it is only written.
    bool (*recognises)(const Format& format, const Document& document);
    Result<MapFile> (*read)(const Format& format, Document& document, Loading& loading);
    Status (*write)(const Format& format, std::span<const Map> maps, const Notes& file_notes,
                    Saving& saving);
    /// For `open_levels`. Null unless its files can list levels.
    std::vector<worlds::ListedWorld> (*list_worlds)(const Document& file,
                                                    Loading& loading) = nullptr;
};

/// Null for a number that names no format.
const Format* find_format(MapFormat format);
/// By content. Null if no format recognises the document.
const Format* find_format(const Document& document);

}  // namespace tileloom::formats
