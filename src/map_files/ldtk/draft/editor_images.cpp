#include "ldtk/draft/editor_images.hpp"

#include <algorithm>
#include <array>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/image/aseprite_file.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map/color_text.hpp>
#include <tileloom/map_files/loading.hpp>

namespace tileloom::formats::ldtk {
namespace {

unsigned byte_at(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

/// Not interlaced, and with a palette or 8 bits a channel.
bool is_plain_png(std::string_view bytes) {
    constexpr std::size_t depth = 24;
    constexpr std::size_t color_type = 25;
    constexpr std::size_t interlacing = 28;
    constexpr unsigned indexed = 3;
    return byte_at(bytes, interlacing) == 0 &&
           (byte_at(bytes, depth) == 8 || byte_at(bytes, color_type) == indexed);
}

/// Not progressive, and grey or in three channels.
bool is_baseline_jpeg(std::string_view bytes) {
    constexpr unsigned marker = 0xff;
    constexpr unsigned baseline_frame = 0xc0;
    constexpr unsigned start_of_scan = 0xda;
    constexpr std::size_t channels = 9;  // From the frame's marker.
    for (std::size_t at = 2; byte_at(bytes, at) == marker;
         at += 2 + (byte_at(bytes, at + 2) << 8 | byte_at(bytes, at + 3))) {
        if (byte_at(bytes, at + 1) == start_of_scan) break;
        if (byte_at(bytes, at + 1) == baseline_frame)
            return byte_at(bytes, at + channels) == 1 || byte_at(bytes, at + channels) == 3;
    }
    return false;
}

/// The editor goes by content. A file that is not on the disk has only its name to go by.
bool editor_decodes(const std::filesystem::path& path) {
    const auto bytes = read_file(path, Loading::max_file_bytes);
    if (!bytes) {
        constexpr std::array<std::string_view, 3> others{".bmp", ".tga", ".webp"};
        return std::ranges::count(others, extension_of(path)) == 0;
    }
    if (bytes->starts_with("\x89PNG")) return is_plain_png(*bytes);
    if (bytes->starts_with("\xff\xd8\xff")) return is_baseline_jpeg(*bytes);
    return bytes->starts_with("GIF8") || is_aseprite(*bytes);
}

}  // namespace

bool EditorImages::needs_copy(const ImageSource& image) {
    if (image.path.empty() || image.color_key) return true;
    const auto [known, is_new] = is_decodable_.try_emplace(image.path);
    if (is_new) known->second = editor_decodes(path_from_utf8(image.path));
    return !known->second;
}

std::optional<std::string> EditorImages::reference_to(const ImageSource& image) {
    if (!needs_copy(image)) return saving_.reference_to(image.path);
    const std::string key = image.color_key ? spell_color(*image.color_key) : "";
    const auto [known, is_new] = copies_.try_emplace({image.path + '\0' + key, image.pixels.get()});
    if (is_new) known->second = write_copy(image);
    return known->second;
}

std::optional<std::string> EditorImages::write_copy(const ImageSource& image) {
    ImageSource loaded = image;
    if (!loaded.pixels && !loaded.path.empty()) {
        const LoadOptions options;
        if (!Loading(options).load_image(loaded, {}) ||
            (!image.size.empty() && loaded.size != image.size))
            return {};
    }
    if (!loaded.pixels) return {};
    const std::filesystem::path file = path_from_utf8(image.path);
    const auto path = saving_.companions.save(
        sibling_of(saving_.path, file.empty() ? "image" : to_utf8(file.stem()), ".png"),
        [&](const ByteSink& sink) { return write_png(*loaded.pixels, sink); });
    if (!path) {
        if (status_) status_ = path.error();
        return {};
    }
    saving_.lose("an image that LDtk cannot decode or colour-key is copied beside the project",
                 file.empty() ? "" : in_quotes(to_utf8(file.filename())));
    return to_utf8(path->filename());
}

}  // namespace tileloom::formats::ldtk
