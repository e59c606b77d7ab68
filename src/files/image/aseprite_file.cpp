#include <tileloom/files/image/aseprite_file.hpp>

#include <algorithm>

#include "image/byte_cursor.hpp"
#include "image/decoding.hpp"

namespace tileloom::formats {
namespace {

constexpr std::size_t aseprite_header_size = 128;

class AsepriteParser {
public:
    Result<AsepriteFile> parse(std::string_view bytes) {
        ByteCursor in(bytes);
        ByteCursor header(in.take(aseprite_header_size));
        if (header.dword() > bytes.size() || in.ran_out()) return cut_short();
        header.take(4);
        file_.size = header.size();
        const std::uint32_t depth = header.word();
        if (depth != 8 && depth != 16 && depth != 32) return damaged("its colour depth");
        file_.pixel_bytes = depth / 8;
        flags_ = header.dword();
        header.take(10);
        file_.transparent_index = header.byte();
        if (const Status frame = read_frame(in); !frame) return frame.error();
        return std::move(file_);
    }

private:
    static Error cut_short() { return unreadable_image("it is cut short"); }
    static Error damaged(const std::string& part) { return unreadable_image(part + " is damaged"); }

    Status read_frame(ByteCursor& in) {
        in.take(4);
        if (in.word() != 0xf1fa) return damaged("its first frame");
        const std::uint32_t old_count = in.word();
        in.take(4);
        const std::uint32_t new_count = in.dword();
        for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
            const std::uint32_t size = in.dword();
            const std::uint16_t type = in.word();
            ByteCursor chunk(in.take(size - 6));
            if (in.ran_out() || size < 6) return cut_short();
            if (Status read = read_chunk(type, chunk); !read) return read;
            if (chunk.ran_out()) return cut_short();
        }
        return in.ran_out() ? Status(cut_short()) : Status();
    }

    Status read_chunk(std::uint16_t type, ByteCursor& in) {
        switch (type) {
            case 0x0004: read_old_palette(in, 255); break;
            case 0x0011: read_old_palette(in, 63); break;
            case 0x2004: return read_layer(in);
            case 0x2005: return read_cel(in);
            case 0x2019: read_palette(in); break;
            case 0x2023: read_tileset(in); break;
            default: break;
        }
        return {};
    }

    Status read_layer(ByteCursor& in) {
        enum : std::uint8_t { shown = 1, background = 8, reference = 64 };
        enum : std::uint8_t { picture, group, tile_map };
        const std::uint16_t flags = in.word();
        const std::uint16_t kind = in.word();
        const std::size_t level = in.word();
        in.take(4);
        const std::uint16_t blend = in.word();
        AsepriteFile::Layer layer{.visible = (flags & (shown | reference)) == shown,
                                  .opacity = in.byte(),
                                  .is_background = (flags & background) != 0};
        in.take(3);
        in.skip_text();
        if (kind == tile_map) layer.tileset = in.dword();
        // The header says whether layers have an opacity, and whether groups have that and a mode.
        const bool has_opacity = (flags_ & (kind == group ? 2 : 1)) != 0;
        if (!has_opacity) layer.opacity = 255;
        if (kind != group || has_opacity) {
            if (blend > static_cast<int>(AsepriteBlend::divide))
                return unreadable_image("a layer has the unknown blend mode " +
                                        std::to_string(blend));
            layer.blend = blend_in_file(static_cast<AsepriteBlend>(blend));
        }
        const bool blends = layer.blend != AsepriteBlend::normal;
        layer.is_isolated = kind == group && (blends || layer.opacity < 255);

        if (level > ancestors_.size()) return damaged("the nesting of its layers");
        ancestors_.resize(level);
        if (level > 0) {
            layer.group = ancestors_.back();
            AsepriteFile::Layer& outer = file_.layers[ancestors_.back()];
            layer.visible = layer.visible && outer.visible;
            if (blends && (flags_ & 2) != 0) outer.is_isolated = true;
        }
        ancestors_.push_back(static_cast<std::uint32_t>(file_.layers.size()));
        file_.layers.push_back(layer);
        return {};
    }

    /// A grey sprite has no hue to blend, and takes those modes as normal.
    AsepriteBlend blend_in_file(AsepriteBlend mode) const {
        const bool needs_color = mode >= AsepriteBlend::hue && mode <= AsepriteBlend::luminosity;
        return needs_color && file_.pixel_bytes == 2 ? AsepriteBlend::normal : mode;
    }

    Status read_cel(ByteCursor& in) {
        enum : std::uint8_t { raw, linked, compressed, tile_map };
        AsepriteFile::Cel cel;
        cel.layer = in.word();
        cel.position = {in.signed_word(), in.signed_word()};
        cel.opacity = in.byte();
        const std::uint16_t kind = in.word();
        cel.z_shift = in.signed_word();
        in.take(5);
        // A link points to an earlier frame, and this is the first.
        if (cel.layer >= file_.layers.size() || kind == linked || kind > tile_map)
            return damaged("a cel");
        cel.size = in.size();
        cel.is_compressed = kind != raw;
        if (kind == tile_map) {
            if (in.word() != 32) return damaged("a tile map");
            cel.tiles = {in.dword(), in.dword(), in.dword(), in.dword()};
            in.take(10);
        }
        cel.data = in.rest();
        file_.cels.push_back(cel);
        return {};
    }

    void read_palette(ByteCursor& in) {
        has_new_palette_ = true;
        in.take(4);
        const std::uint32_t first = in.dword();
        const std::uint32_t last = std::min(in.dword(), 255U);
        in.take(8);
        for (std::uint32_t index = first; index <= last; ++index) {
            const bool has_name = (in.word() & 1) != 0;
            file_.palette[index] = {in.byte(), in.byte(), in.byte(), in.byte()};
            if (has_name) in.skip_text();
        }
    }

    void read_old_palette(ByteCursor& in, int brightest) {
        if (has_new_palette_) return;
        const auto channel = [&] { return static_cast<std::uint8_t>(in.byte() * 255 / brightest); };
        std::size_t index = 0;
        for (int packets = in.word(); packets > 0 && !in.ran_out(); --packets) {
            index += in.byte();
            const int count = in.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
                const Color color{channel(), channel(), channel(), 255};
                if (index < file_.palette.size()) file_.palette[index] = color;
            }
        }
    }

    void read_tileset(ByteCursor& in) {
        enum : std::uint8_t { linked = 1, embedded = 2 };
        const std::uint32_t id = in.dword();
        const std::uint32_t flags = in.dword();
        AsepriteFile::Tileset tileset;
        tileset.tile_count = in.dword();
        tileset.tile_size = in.size();
        in.take(16);
        in.skip_text();
        if ((flags & linked) != 0) in.take(8);
        if ((flags & embedded) == 0) return;
        tileset.data = in.take(in.dword());
        file_.tilesets[id] = tileset;
    }

    AsepriteFile file_;
    std::uint32_t flags_ = 0;
    bool has_new_palette_ = false;
    std::vector<std::uint32_t> ancestors_;  ///< The last layer read at each level.
};

}  // namespace

bool is_aseprite(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5";
}

Result<Size> measure_aseprite(std::string_view bytes) {
    if (bytes.size() < aseprite_header_size) return unreadable_image("it is cut short");
    return ByteCursor(bytes.substr(8)).size();
}

Result<AsepriteFile> parse_aseprite(std::string_view bytes) {
    return AsepriteParser().parse(bytes);
}

}  // namespace tileloom::formats
