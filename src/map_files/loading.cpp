#include <tileloom/map_files/loading.hpp>

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>
#include <tileloom/files/text/decoding.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map/color_text.hpp>

namespace tileloom::formats {
namespace {

void apply_color_key(Image& pixels, Color key) {
    key.a = 255;
    std::ranges::replace(pixels.cells(), key, Color{});
}

/// "file:///a%20b" gives "/a b", and "file:///C:/a" gives "C:/a".
std::string path_in_url(std::string_view url) {
    url.remove_prefix(url.size() > 9 && url[9] == ':' ? 8 : 7);
    std::string path;
    while (!url.empty()) {
        unsigned byte = static_cast<unsigned char>(url.front());
        const bool escaped = byte == '%' && url.size() > 2;
        if (escaped) std::from_chars(&url[1], &url[1] + 2, byte, 16);
        path += static_cast<char>(byte);
        url.remove_prefix(escaped ? 3 : 1);
    }
    return path;
}

}  // namespace

Result<SourceText> Loading::read_text(const std::filesystem::path& path) const {
    auto bytes = options.read(path, max_file_bytes);
    return bytes ? decode_text_or_xml(to_utf8(path), *std::move(bytes)) : bytes.error();
}

Result<SourceText> Loading::read_text(std::string& path, const SourceLocation& from) {
    auto bytes = references.read(path, max_file_bytes, from);
    return bytes ? decode_text_or_xml(path, *std::move(bytes)) : bytes.error();
}

Status Loading::decode_into(ImageSource& image, std::string_view bytes) const {
    if (options.images) {
        auto pixels = decode_image(bytes);
        if (pixels) {
            if (image.color_key) apply_color_key(*pixels, *image.color_key);
            image.size = pixels->size();
            image.pixels = std::make_shared<const Image>(*std::move(pixels));
            return {};
        }
        if (options.require_images) return pixels.error();
    }
    if (const auto size = measure_image(bytes)) image.size = *size;
    return {};
}

Status Loading::read_image_file(ImageSource& image, const SourceLocation& from) {
    const auto bytes = references.read(image.path, max_file_bytes, from);
    const Status status = bytes ? decode_into(image, *bytes) : bytes.error();
    if (status) return {};
    Error error = status.error();
    // A cancelled read says nothing about the file, so it must not pass for a missing image.
    if (error.code != ErrorCode::cancelled && !(options.images && options.require_images))
        return {};
    error.where.file = image.path;
    return error;
}

Status Loading::load_image(ImageSource& image, const SourceLocation& from) {
    const std::string color_key = '\0' + spell_color(image.color_key.value_or(Color{}));
    const std::string key = image.path + color_key;
    auto known = images_.find(key);
    if (known == images_.end()) {
        ImageSource loaded{image.path, {}, image.color_key, shared->images.find(key)};
        if (!loaded.pixels) {
            if (Status status = read_image_file(loaded, from); !status) return status;
            loaded.pixels = shared->images.share(loaded.path + color_key, loaded.pixels);
        }
        if (loaded.pixels) loaded.size = loaded.pixels->size();
        known = images_.emplace(key, std::move(loaded)).first;
    }
    if (!known->second.size.empty()) image.size = known->second.size;
    image.path = known->second.path;
    image.pixels = known->second.pixels;
    return {};
}

Status Loading::spend_cells(std::int64_t count) {
    if (count > max_cells - cells_) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("the layers have more than the limit of {} cells", max_cells));
    }
    cells_ += count;
    return {};
}

Status Loading::spend_on_copies(std::size_t bytes) {
    copied_bytes_ += bytes;
    if (copied_bytes_ <= max_copied_bytes) return {};
    return Error(
        ErrorCode::invalid_input,
        fmt::format("the objects inherit more than the limit of {} MiB", max_copied_bytes >> 20));
}

std::string resolve_path(const SourceText& file, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    if (reference.starts_with("file:///")) reference = path_in_url(reference);
    if (reference.empty() || is_foreign_path(reference)) return reference;
    const std::filesystem::path folder = path_from_utf8(file.file()).parent_path();
    return to_utf8((folder / path_from_utf8(reference)).lexically_normal());
}

Error no_such_level(const SourceText& file, std::string_view wanted,
                    const std::vector<std::string>& names) {
    return {ErrorCode::invalid_input,
            "there is no level " + in_quotes(wanted),
            suggest(wanted, std::vector<std::string_view>(names.begin(), names.end())),
            {file.file()}};
}

}  // namespace tileloom::formats
