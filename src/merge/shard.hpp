#pragma once

#include <functional>
#include <optional>
#include <variant>

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>
#include <tileloom/formats/merge.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::merging {

/// A window as a file gave it, in the world's cells and pixels.
struct Shard {
    struct Plane {
        std::string name;
        /// A tile's word in a map; in a plain grid its index plus one, or the walkability.
        rules::Raster<std::uint32_t> cells;
    };

    struct Entity {
        Point cell;  ///< The window that has this cell has the entity.
        std::variant<MapObject, formats::json::Value> content;
        std::string layer;
    };

    std::string file;
    WorldOrigin origin;
    Rect area;
    /// What the numbers in its planes stand for: a plain grid's tiles, or a map's tilesets.
    std::vector<std::string> legend;
    std::vector<Plane> planes;
    bool has_walkable = false;  ///< If so, that is the last of `planes`.
    std::vector<Entity> entities;
    std::vector<Diagnostic> warnings;
    std::optional<Map> frame;  ///< For a map: infinite, with its tilesets and empty layers.

    Error fault(std::string cause, std::string remedy = {}) const {
        return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), {file}};
    }
};

/// Only a shard whose frame will be used needs `images`.
Result<Shard> read_shard(const std::filesystem::path& path, const FileReader& read, bool images);

/// Nothing if the text is JSON of some other kind.
Result<std::optional<Shard>> read_grid_shard(const formats::SourceText& source);
Result<Shard> read_map_shard(const std::filesystem::path& path, const FileReader& read,
                             bool images);

/// The cell that an id such as "key-12-7" names, or else the one that `position` lies in. Always
/// one of `area`.
Point cell_of_entity(std::string_view id, std::string_view class_name, Vec2 position, Rect area);

Error not_a_window(const std::string& file);

/// Is given each shard in turn, with only the entities that no earlier one had, and the parts of
/// its area that none had.
using ShardTaker = std::function<Status(Shard& shard, std::span<const Rect> fresh)>;

/// Reads the shards one at a time, and makes the checks that `MergedShards::load` lists. Only the
/// first has the pixels of its images.
Result<MergeReport> take_shards(std::span<const std::filesystem::path> paths,
                                const MergeOptions& options, const Job& job,
                                const ShardTaker& take);

}  // namespace tileloom::merging
