#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/world/chunk_source.hpp>
#include <tileloom/world/store.hpp>

namespace tileloom {

/// Whether it ends in .db or .sqlite, in any case.
bool is_world_path(const std::filesystem::path& path);

/// Undoes the transaction that a killed program left open, and removes its journal. SQLite alone
/// leaves one that had not reached the world yet. A transaction that still runs is not disturbed.
void roll_back_journal(const std::filesystem::path& world);

/// A world in one SQLite file: the player's edits and, apart from them, any baked cells.
///
/// Each write is one transaction, so a crash or a full disk leaves the earlier ones whole. Threads
/// may share it.
class WorldFile final : public WorldStore {
public:
    static constexpr int format_version = 2;
    static constexpr std::int64_t max_cells_at_once = 1 << 24;

    /// Opens the file for a world in `map`, or creates it. It keeps no reference to `map`.
    ///
    /// If the origin is not the one that the file was last written with, `warnings` says so.
    /// An edit follows its tile's name, terrain or picture when tiles are renumbered, and its layer
    /// when that is renamed. One whose tile or layer is gone stays in the file until it is back. A
    /// file of an earlier format is migrated by the first write.
    static Result<WorldFile> open(const std::filesystem::path& path, const Map& map,
                                  WorldOrigin origin);
    /// Opens a file as it was last written. `read` fetches the images that have files of their own.
    static Result<WorldFile> open(const std::filesystem::path& path,
                                  const FileReader& read = read_file);
    /// As `open`, for a game that keeps its saves itself: it works on a copy of a world file's
    /// bytes, or on a new world if there are none. A save lasts only once `bytes` are stored.
    /// Images are named from the folder of `path`, which is not opened.
    static Result<WorldFile> open_in_memory(std::string_view bytes, const Map& map,
                                            WorldOrigin origin,
                                            const std::filesystem::path& path = "world.db");
    /// Likewise, as it was last written.
    static Result<WorldFile> open_in_memory(std::string_view bytes,
                                            const std::filesystem::path& path,
                                            const FileReader& read);
    /// The origin that a world file with those bytes was last written with.
    static Result<WorldOrigin> origin_in(std::string_view bytes);

    /// The whole world file, as of the last save.
    Result<std::string> bytes() const;

    const WorldOrigin& origin() const;
    /// One for each way in which the world has changed, and for each image that is missing.
    const std::vector<Diagnostic>& warnings() const;
    /// An infinite map to stream into, with the world's tilesets, tile layers and object layers.
    Result<Map> blank_map() const;

    Status save(const WorldEdits& edits) override;
    Result<WorldEdits> load(Rect area, std::span<const MapObject> entities) override;

    /// Replaces what was baked in `area`, which need not be made of whole chunks, and touches no
    /// edit. Fails if the file has cells that were baked from another origin.
    Status bake(Rect area, const ChunkContent& content);
    using Baker = std::function<Status(Rect area, const ChunkContent& content)>;
    /// One transaction for all that `work` bakes, however much, which is undone if `work` or
    /// any bake fails. Until it ends, the file may not be used in any other way.
    Status bake_together(const std::function<Status(const Baker& bake)>& work);
    /// The smallest rectangle around all that was baked.
    Result<Rect> baked_area() const;
    /// Gives the baked cells and entities, without edits, and nothing elsewhere. It keeps the file
    /// open.
    ChunkSource source() const;

private:
    class State;
    explicit WorldFile(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace tileloom
