#pragma once

#include <tileloom/formats/images.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/mesh_list.hpp>

namespace tileloom {

struct PictureOptions {
    DrawOptions draw;
    /// In place of `canvas_of` the maps. In whole pixels: the one map's own, or the world's.
    std::optional<Box> region;
    std::map<std::string, std::string> notes;  ///< As in `write_png`.
    /// Draws pieces of at most 2048 pixels a side, one at a time, as `OffscreenRenderer::render`
    /// does. Without it, the CPU draws.
    std::function<Result<Image>(const MeshList& piece)> renderer;
};

/// What the CPU drew. A `renderer` counts for itself.
struct PictureStats {
    std::uint64_t draw_calls = 0;
    std::uint64_t instances = 0;
    std::vector<Diagnostic> warnings;  ///< Of auto-layers that could not follow their IntGrid.
};

/// Writes a PNG of one map, or of several as a world, without ever holding all its pixels. A
/// picture that is too large is refused before any work is done.
Result<PictureStats> write_picture(std::span<const Map> maps, const PictureOptions& options,
                                   const ByteSink& sink, const Job& job = {});

/// Writes a PNG in which each pixel of `image` is `zoom` times as wide and as high.
Status write_enlarged(const Image& image, std::int32_t zoom, const ByteSink& sink,
                      const Job& job = {});

/// Whether it ends as the name of an image that `load_image` reads.
bool is_image_path(const std::filesystem::path& path);
Result<Image> load_image(const std::filesystem::path& path, const FileReader& read = read_file);

}  // namespace tileloom
