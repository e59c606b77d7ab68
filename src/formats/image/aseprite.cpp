#include "image/aseprite.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include <libdeflate.h>

#include <tileloom/formats/images.hpp>
#include <tileloom/map/orientation.hpp>

#include "image/aseprite_file.hpp"
#include "image/decoding.hpp"

namespace tileloom::formats {
namespace {

/// `count` values of `width` bytes each, from a zlib stream that must hold exactly those.
Result<std::string> inflate_values(std::string_view data, std::uint64_t count, std::size_t width) {
    if (count > max_pixels_read || count * width > data.size() * most_inflation)
        return unreadable_image("it claims more pixels than it holds");
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> zlib(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string values(count * width, '\0');
    if (!zlib || libdeflate_zlib_decompress(zlib.get(), data.data(), data.size(), values.data(),
                                            values.size(), nullptr) != LIBDEFLATE_SUCCESS) {
        return unreadable_image("its pixels are damaged");
    }
    return values;
}

Color laid_over(Color above, int opacity, Color below) {
    const int top = (above.a * opacity + 127) / 255;
    if (top == 0) return below;
    const int alpha = top + (below.a * (255 - top) + 127) / 255;
    const auto channel = [&](int over, int under) {
        return static_cast<std::uint8_t>((over * top + under * (alpha - top) + alpha / 2) / alpha);
    };
    return {channel(above.r, below.r), channel(above.g, below.g), channel(above.b, below.b),
            static_cast<std::uint8_t>(alpha)};
}

class AsepriteFlattener {
public:
    explicit AsepriteFlattener(const AsepriteFile& file) : file_(file), canvas_(file.size) {}

    Image finish() { return std::move(canvas_); }

    Status add(const AsepriteFile::Cel& cel) {
        if (!file_.layers[cel.layer].visible || cel.size.empty()) return {};
        if (cel.tiles) return add_tiles(cel);
        const Result<std::string> pixels =
            cel.is_compressed ? inflate_values(cel.data, cel.size.area(), file_.pixel_bytes)
                              : std::string(cel.data);
        if (!pixels) return pixels.error();
        if (pixels->size() / file_.pixel_bytes < static_cast<std::uint64_t>(cel.size.area()))
            return unreadable_image("it claims more pixels than it holds");
        stamp(cel, *pixels, Rect::at(cel.position, cel.size), {});
        return {};
    }

private:
    Status add_tiles(const AsepriteFile::Cel& cel) {
        const std::uint32_t tileset_id = file_.layers[cel.layer].tileset;
        const auto found = file_.tilesets.find(tileset_id);
        if (found == file_.tilesets.end() || found->second.tile_size.empty())
            return unreadable_image("a tile map's tileset is not in the file");
        const auto& [tile, tile_count, data] = found->second;
        std::string& sheet = sheets_[tileset_id];
        if (sheet.empty() && tile_count > 0) {
            auto pixels =
                inflate_values(data, tile.area() * std::uint64_t{tile_count}, file_.pixel_bytes);
            if (!pixels) return pixels.error();
            sheet = *std::move(pixels);
        }
        const auto cells = inflate_values(cel.data, cel.size.area(), 4);
        if (!cells) return cells.error();

        const std::size_t tile_bytes = tile.area() * file_.pixel_bytes;
        const Size room{file_.size.width - cel.position.x, file_.size.height - cel.position.y};
        for (std::int32_t y = 0; y < cel.size.height && y * tile.height < room.height; ++y) {
            for (std::int32_t x = 0; x < cel.size.width && x * tile.width < room.width; ++x) {
                const std::size_t index = std::int64_t{y} * cel.size.width + x;
                const std::uint32_t cell = little_endian({&(*cells)[index * 4], 4});
                const std::uint32_t id = cell & cel.tiles->id;
                if (id >= tile_count) continue;
                const Orientation turn{(cell & cel.tiles->flip_x) != 0,
                                       (cell & cel.tiles->flip_y) != 0,
                                       (cell & cel.tiles->transpose) != 0};
                const Point corner = cel.position + Point{x * tile.width, y * tile.height};
                stamp(cel, std::string_view(sheet).substr(id * tile_bytes), Rect::at(corner, tile),
                      turn);
            }
        }
        return {};
    }

    /// `pixels` has the size of `place`, and is cut to it after turning.
    void stamp(const AsepriteFile::Cel& cel, std::string_view pixels, Rect place,
               Orientation turn) {
        const AsepriteFile::Layer& layer = file_.layers[cel.layer];
        const int opacity = (cel.opacity * layer.opacity + 127) / 255;
        const Rect target = intersection(place, canvas_.bounds());
        for (Point at = target.origin(); at.y < target.bottom(); ++at.y) {
            for (at.x = target.x; at.x < target.right(); ++at.x) {
                const Point from = turn.inverse().apply(at - place.origin(), place.size());
                if (!Rect::at({}, place.size()).contains(from)) continue;
                const std::size_t index = std::int64_t{from.y} * place.width + from.x;
                const Color color = color_of(&pixels[index * file_.pixel_bytes], layer);
                canvas_[at] = laid_over(color, opacity, canvas_[at]);
            }
        }
    }

    Color color_of(const char* pixel, const AsepriteFile::Layer& layer) const {
        const auto byte = [&](int index) { return static_cast<std::uint8_t>(pixel[index]); };
        if (file_.pixel_bytes == 4) return {byte(0), byte(1), byte(2), byte(3)};
        if (file_.pixel_bytes == 2) return {byte(0), byte(0), byte(0), byte(1)};
        if (byte(0) == file_.transparent_index && !layer.is_background) return {};
        return file_.palette[byte(0)];
    }

    const AsepriteFile& file_;
    Image canvas_;
    std::map<std::uint32_t, std::string> sheets_;  ///< Inflated once, by tileset.
};

}  // namespace

Result<Image> decode_aseprite(std::string_view bytes) {
    Result<AsepriteFile> file = parse_aseprite(bytes);
    if (!file) return file.error();
    if (const Status fits = check_image_size(file->size.width, file->size.height); !fits)
        return fits.error();

    std::map<std::pair<std::int64_t, std::int32_t>, const AsepriteFile::Cel*> from_the_back;
    for (const AsepriteFile::Cel& cel : file->cels)
        from_the_back[{std::int64_t{cel.layer} + cel.z_shift, cel.z_shift}] = &cel;
    AsepriteFlattener flattener(*file);
    for (const auto& [rank, cel] : from_the_back) {
        if (const Status added = flattener.add(*cel); !added) return added.error();
    }
    return flattener.finish();
}

}  // namespace tileloom::formats
