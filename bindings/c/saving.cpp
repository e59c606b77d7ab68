#include "saving.hpp"

#include <algorithm>

#include <tileloom/render/canvas.hpp>

namespace tileloom::c {
namespace {

bool has_layer_data(std::optional<MapFormat> format) {
    return std::ranges::any_of(map_formats(), [&](const MapFormatInfo& row) {
        return row.format == format && row.editor == "Tiled" &&
               (row.holds == MapContents::map || row.holds == MapContents::world);
    });
}

}  // namespace

bool Origin::is(const char* other) const {
    const std::filesystem::path file = path_from_utf8(other);
    std::error_code ignored;
    // A reader's files need not be on the disk.
    return file.lexically_normal() == path.lexically_normal() || equivalent(file, path, ignored);
}

Result<SaveAsOptions> save_options(const Call& call, const char* path, std::span<const Map> maps,
                                   const Origin& origin) {
    const auto refusal = [&](const char* cause, const char* remedy = "") {
        return Error(ErrorCode::invalid_input, cause, remedy, {path});
    };
    SaveOptions save = call.options.save;
    if (save.into) save.into = {save.into->path, call.options.level, call.read, call.list};
    const bool keeps_other_levels = save.into && origin.is(to_utf8(save.into->path).c_str());
    if (origin.has_other_levels && origin.is(path) && !keeps_other_levels) {
        return refusal("one level would replace them all",
                       "choose another name, or load and save the whole project");
    }
    const bool is_for_tiled = save.format || save.encoding;
    if (!save.format && origin.is(path)) save.format = origin.format;
    const auto& [hidden_layers, milliseconds, pixels, cells] = call.options.picture;
    const std::filesystem::path file = path_from_utf8(path);
    const auto format = save.format ? save.format : map_format_of(file);
    const bool is_picture = is_image_path(file);
    if (is_for_tiled && (is_picture || !has_layer_data(format)))
        return refusal("a format and an encoding are only for Tiled's maps");
    if (save.into && format != MapFormat::ldtk)
        return refusal("a level goes only into an LDtk project", "end the name in .ldtk");
    if ((!hidden_layers.empty() || milliseconds || pixels || cells) &&
        (!is_picture || maps.empty()))
        return refusal("hidden layers, a time, pixels and cells are only for a picture of a map");
    if (pixels && cells) return refusal("give the picture's pixels or its cells, not both");

    SaveAsOptions options{
        save, {{.milliseconds = milliseconds.value_or(0), .hidden_layers = hidden_layers}}};
    if (!pixels && !cells) return options;
    const auto part = checked_rect(pixels ? *pixels : *cells);
    if (!part) return part.error();
    options.picture.region = pixels ? to_box(*part) : canvas_of(maps.front(), *part);
    return options;
}

}  // namespace tileloom::c

int32_t tileloom_takes_encoding(const char* path) {
    using namespace tileloom;
    bool takes = false;
    tileloom_error_free(c::guarded({path}, [&] {
        takes = c::has_layer_data(map_format_of(path_from_utf8(path)));
        return Status();
    }));
    return takes ? 1 : 0;
}
