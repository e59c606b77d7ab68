#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include <tileloom/core/job.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/map/image.hpp>

namespace tileloom {

inline constexpr std::int64_t max_pixels_read = std::int64_t{16'384} * 16'384;
inline constexpr std::int64_t max_pixels_written = std::int64_t{32'768} * 32'768;
inline constexpr std::int32_t max_side_written = 1'000'000;  ///< Most readers refuse more.

/// Decodes PNG, JPEG, WebP, BMP, GIF, TGA or Aseprite, told apart by content. An animation gives
/// its first frame, and an Aseprite file its visible layers, flattened.
Result<Image> decode_image(std::string_view bytes);

/// Reads only the header.
Result<Size> measure_image(std::string_view bytes);

/// Returns the pixels of a strip of the picture.
using StripSource = std::function<Result<Image>(Rect strip)>;

/// Asks for the picture in strips, so that it never has to exist whole. With an executor, `source`
/// is called from several threads at once; the bytes are the same.
/// `notes` become text chunks; PNG wants their keys and values in Latin-1.
Status write_png(Size size, const StripSource& source, const ByteSink& sink,
                 const std::map<std::string, std::string>& notes = {}, const Job& job = {});
Status write_png(const Image& image, const ByteSink& sink);

}  // namespace tileloom
