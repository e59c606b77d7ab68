#pragma once

#include <functional>

#include "shard.hpp"

namespace tileloom::merging {

/// Is given each shard in turn, with only the entities that no earlier one had, and the parts of
/// its area that none had.
using ShardTaker = std::function<Status(Shard& shard, std::span<const Rect> fresh)>;

/// Reads the shards one at a time, and makes the checks that `MergedShards::load` lists. Only the
/// first has the pixels of its images.
Result<MergeReport> take_shards(std::span<const std::filesystem::path> paths,
                                const MergeOptions& options, const Job& job,
                                const ShardTaker& take);

}  // namespace tileloom::merging
