#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/render/draw_list.hpp>

#include "invocation.hpp"

namespace tileloom::cli {

/// Writes a PNG of one map, or of several as a world. `region` replaces their canvas, and is in
/// whole pixels: the one map's own, or the world's. A picture that is too large is refused before
/// any work is done.
Status write_picture(std::span<const Map> maps, const DrawOptions& options,
                     std::optional<Box> region, const std::map<std::string, std::string>& notes,
                     const ByteSink& sink, const Job& job);

/// Writes it to each output, with every pixel `zoom` times as wide, and commits them.
Status save_zoomed(Invocation& invocation, const Image& image, std::int32_t zoom);

}  // namespace tileloom::cli
