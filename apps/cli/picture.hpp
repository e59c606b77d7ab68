#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/gpu/offscreen.hpp>

#include "invocation.hpp"

namespace tileloom::cli {

struct PictureOptions {
    DrawOptions draw;
    /// Replaces the maps' canvas, and is in whole pixels: the one map's own, or the world's.
    std::optional<Box> region;
    std::map<std::string, std::string> notes;
    std::optional<Backend> backend;  ///< Without one, the CPU draws.
};

struct PictureStats {
    std::string adapter;
    std::uint64_t draw_calls = 0;
    std::uint64_t instances = 0;
};

/// Writes a PNG of one map, or of several as a world. A picture that is too large is refused before
/// any work is done.
Result<PictureStats> write_picture(std::span<const Map> maps, const PictureOptions& options,
                                   const ByteSink& sink, const Job& job);

Result<Image> read_picture(Invocation& invocation, const std::filesystem::path& path);

/// Writes it to each output, with every pixel `zoom` times as wide, and commits them.
Status save_zoomed(Invocation& invocation, const Image& image, std::int32_t zoom);

}  // namespace tileloom::cli
