#pragma once

#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/merge.hpp>
#include <tileloom/tools/output_batch.hpp>

namespace tileloom {

/// The files that `parts` stand for: a folder for the shards in it, at any depth.
Result<std::vector<std::filesystem::path>> list_shards(std::span<const std::filesystem::path> parts,
                                                       const FolderLister& list = list_entries);

/// Joins shards, and writes the batch's outputs for the caller to commit. One may replace a shard.
///
/// A world file must be the only output. On the disk it changes at once, as in `bake_shards`.
Result<MergeReport> merge_shards(std::span<const std::filesystem::path> shards, OutputBatch& batch,
                                 MergeOptions options = {}, const SaveOptions& save = {},
                                 const Job& job = {});

}  // namespace tileloom
