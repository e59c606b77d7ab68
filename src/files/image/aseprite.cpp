#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <libdeflate.h>

#include <tileloom/files/image/aseprite_file.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map/tile.hpp>

#include "image/byte_cursor.hpp"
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

/// A cel, or else an isolated group.
struct AsepritePart {
    const AsepriteFile::Cel* cel = nullptr;
    std::uint32_t group = 0;
};

/// The parts of one canvas, from the back.
using AsepriteStack = std::map<std::pair<std::int64_t, std::int32_t>, AsepritePart>;

/// One stack for each layer, of which only isolated groups use theirs, and the sprite's own last.
std::vector<AsepriteStack> stacks_of(const AsepriteFile& file) {
    std::vector<AsepriteStack> stacks(file.layers.size() + 1);
    std::vector<std::size_t> homes;  // The stack on which each layer lies.
    for (const AsepriteFile::Layer& layer : file.layers) {
        std::size_t home = file.layers.size();
        if (layer.group)
            home = file.layers[*layer.group].is_isolated ? *layer.group : homes[*layer.group];
        const auto index = static_cast<std::uint32_t>(homes.size());
        if (layer.is_isolated && layer.visible) stacks[home][{index, 0}] = {.group = index};
        homes.push_back(home);
    }
    for (const AsepriteFile::Cel& cel : file.cels) {
        if (!file.layers[cel.layer].visible || cel.size.empty()) continue;
        stacks[homes[cel.layer]][{std::int64_t{cel.layer} + cel.z_shift, cel.z_shift}] = {&cel};
    }
    return stacks;
}

class AsepriteFlattener {
public:
    explicit AsepriteFlattener(const AsepriteFile& file) : file_(file), canvas_(file.size) {}

    /// It keeps its own list of open groups, since they may nest deeper than the stack allows.
    Result<Image> flatten() && {
        std::vector<AsepriteStack> stacks = stacks_of(file_);
        std::vector<std::pair<std::size_t, Image>> open;  // Each group, and what is below it.
        std::int64_t pixels_in_groups = 0;
        while (!open.empty() || !stacks.back().empty()) {
            AsepriteStack& stack = open.empty() ? stacks.back() : stacks[open.back().first];
            if (stack.empty()) {
                close_group(file_.layers[open.back().first], std::move(open.back().second));
                open.pop_back();
                continue;
            }
            const AsepritePart part = stack.extract(stack.begin()).mapped();
            if (part.cel != nullptr) {
                if (const Status added = add(*part.cel); !added) return added.error();
                continue;
            }
            pixels_in_groups += file_.size.area();
            if (pixels_in_groups > max_pixels_read) {
                return unreadable_image("its blended groups pass the limit of " +
                                        std::to_string(max_pixels_read) + " pixels");
            }
            open.emplace_back(part.group, std::exchange(canvas_, Image(file_.size)));
        }
        return std::move(canvas_);
    }

private:
    void close_group(const AsepriteFile::Layer& group, Image below) {
        const std::span<Color> pixels = below.cells();
        for (std::size_t i = 0; i < pixels.size(); ++i)
            pixels[i] = laid_over(canvas_.cells()[i], group.opacity, group.blend, pixels[i]);
        canvas_ = std::move(below);
    }

    Status add(const AsepriteFile::Cel& cel) {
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
                canvas_[at] = laid_over(color, opacity, layer.blend, canvas_[at]);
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
    return AsepriteFlattener(*file).flatten();
}

}  // namespace tileloom::formats
