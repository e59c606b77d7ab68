#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/map/map.hpp>
#include <tileloom/world/store.hpp>

// Joins shards: files that each hold a window of one endless world. See docs/shards.md.
namespace tileloom {

struct MergeOptions {
    /// Cells that the shards must cover. Without it, a whole row missing at the edge goes unseen.
    std::optional<Rect> expected;
    bool allow_gaps = false;  ///< They stay empty, with a warning.
    FileReader read = read_file;
};

struct MergeReport {
    Rect area;
    WorldOrigin origin;
    std::vector<Diagnostic> warnings;
};

/// Shards joined in memory, as one window over them all would have been.
class MergedShards {
public:
    /// They are all Tiled maps or all plain grids, in any order, and may overlap where they agree.
    /// Fails on one of another seed, recipe or generator version, and names any gaps.
    static Result<MergedShards> load(std::span<const std::filesystem::path> shards,
                                     const MergeOptions& options = {}, const Job& job = {});

    const MergeReport& report() const;
    std::vector<std::string> layer_names() const;

    /// Tiled maps have art, and plain grids have the rules' own numbers for tiles. Neither can be
    /// had from the other, so `to_map` needs the first, and the two writers the second.
    bool are_maps() const;
    Result<Map> to_map() const;
    Status write_plain_grid(const ByteSink& sink) const;
    Status write_csv(std::size_t layer, const ByteSink& sink) const;

private:
    struct State;
    explicit MergedShards(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

/// Bakes Tiled maps into a `WorldFile`, with the same checks. It holds one shard at a time, or two
/// where they overlap. A file that exists keeps its edits and its other cells, and is as it was
/// after a failure.
Result<MergeReport> bake_shards(std::span<const std::filesystem::path> shards,
                                const std::filesystem::path& world,
                                const MergeOptions& options = {}, const Job& job = {});
/// Likewise into a copy in memory, of the file that `options.read` gives for `world` if there is
/// one. `sink` gets the new file whole.
Result<MergeReport> bake_shards(std::span<const std::filesystem::path> shards,
                                const std::filesystem::path& world, const ByteSink& sink,
                                const MergeOptions& options, const Job& job = {});

}  // namespace tileloom
