#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tileloom/files/json/value.hpp>
#include <tileloom/formats/map_file.hpp>

#include "document.hpp"

// What the reader leaves for the writer, so that a round trip keeps everything.
namespace tileloom::formats::tiled {

struct EntryNotes : FormatNotes {
    Syntax syntax = Syntax::xml;
    std::vector<std::string> given;  ///< The entry's keys, defaults included.
    json::Object rest;               ///< The members that the model has no field for.

    bool had(std::string_view key) const { return std::ranges::find(given, key) != given.end(); }
};

/// Marks a property that is a default of a project's class, and so is not in its owner's file.
struct DefaultNotes : EntryNotes {
    std::string class_name;
    Property as_declared;
};

/// The enumerations and classes that a project offers to properties. Each has its name, and the
/// index of the `PropertyValue` that it holds.
using DeclaredTypes = std::set<std::pair<std::string, std::size_t>>;

using Folders = std::vector<std::filesystem::path>;

struct LayerNotes : EntryNotes {
    TileEncoding encoding = TileEncoding::csv;
    /// The unknown members of the layer's chunks, by each chunk's x and y.
    std::map<std::pair<std::int32_t, std::int32_t>, json::Object> chunks;
    Size declared_size;
};

struct ObjectNotes : EntryNotes {
    std::string template_path;
    std::shared_ptr<const MapObject> from_template;
    std::vector<std::string> own_properties;  ///< Sorted.
    bool has_own_class = false;
    Notes text;
};

struct TileNotes : EntryNotes {
    Notes collision_group;
};

struct TilesetNotes : EntryNotes {
    std::string name;       ///< As written; a map may have had to make it unique.
    std::string read_name;  ///< The name that the `Tileset` was given.
    std::size_t alignment = 0;
    std::vector<std::uint32_t> tile_order;  ///< As the designer arranged them.
    Notes offset;
    Notes turns;
    std::optional<Error> failure;  ///< Why its file could not be read.
};

struct ImageNotes : FormatNotes {
    Size declared_size;
    bool was_measured = false;
    std::string embedded_bytes;
    std::string embedded_format;
    std::optional<Error> failure;  ///< Why it could not be loaded, if it was required.
};

struct MapNotes : EntryNotes {
    /// How the file referred to a tileset. It is ignored once the map has replaced `tileset`.
    struct TilesetUse {
        std::shared_ptr<const Tileset> tileset;
        std::uint32_t first_gid = 0;
        std::string path;  ///< Empty if it is embedded.
        Notes reference;
    };

    std::string path;
    std::vector<TilesetUse> tilesets;
    std::shared_ptr<const DeclaredTypes> declared_types;  ///< Null if no project was read.
    Folders project_reach;
    std::string project_rules;  ///< The Automapping rules that the project names, if any.
};

struct WorldNotes : EntryNotes {
    struct Place {
        std::string path;
        Notes entry;  ///< Null for a map that a pattern found.
    };

    std::string path;
    std::vector<Place> places;  ///< One for each map.
    Properties properties;
    Folders project_reach;
};

/// The one path that Tiled keeps outside the model, or null.
inline std::string* export_target_in(json::Object& rest) {
    json::Value* value = json::find(rest, "editorsettings");
    for (const std::string_view key : {"export", "target"}) {
        auto* members = value ? value->as<json::Object>() : nullptr;
        value = members ? json::find(*members, key) : nullptr;
    }
    return value ? value->as<std::string>() : nullptr;
}

/// Null if the notes are absent, or another format's.
template <typename Kind = EntryNotes>
const Kind* notes_as(const Notes& notes) {
    return dynamic_cast<const Kind*>(notes.get());
}

}  // namespace tileloom::formats::tiled
