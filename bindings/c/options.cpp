#include "options.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom::c {
namespace {

template <typename Change>
void set(tileloom_options* options, bool is_valid, const char* fault, Change change) noexcept {
    if (options == nullptr || options->fault != nullptr) return;
    try {
        if (is_valid) change(*options);
        if (!is_valid) options->fault = fault;
    } catch (...) {
        options->fault = "memory ran out while an option was set";
    }
}

template <typename Change>
void set(tileloom_options* options, Change change) noexcept {
    set(options, true, nullptr, change);
}

/// `change` gets the place of `word` among the `words`, which are in the order of an enumeration.
template <typename Change>
void set_word(tileloom_options* options, const char* word,
              std::initializer_list<std::string_view> words, const char* fault,
              Change change) noexcept {
    const auto found = std::ranges::find(words, word ? word : "");
    set(options, found != words.end(), fault,
        [&](auto& all) { change(all, found - words.begin()); });
}

bool is_within(std::int32_t number, std::int32_t least, std::int32_t most) {
    return number >= least && number <= most;
}

}  // namespace
}  // namespace tileloom::c

using tileloom::c::is_within;
using tileloom::c::set;
using tileloom::c::set_word;

tileloom_options* tileloom_options_new() {
    return new (std::nothrow) tileloom_options;
}

void tileloom_options_free(tileloom_options* options) {
    delete options;
}

void tileloom_options_set_size(tileloom_options* options, int32_t width, int32_t height) {
    set(options, std::min(width, height) > 0, "a size must be at least 1x1",
        [&](auto& all) { all.settings.size = {width, height}; });
}

void tileloom_options_set_parameter(tileloom_options* options, const char* name,
                                    const char* value) {
    set(options, name != nullptr && value != nullptr, "a parameter needs a name and a value",
        [&](auto& all) { all.settings.parameters[name] = value; });
}

void tileloom_options_set_endless(tileloom_options* options, int32_t endless) {
    set(options, [&](auto& all) { all.settings.endless = endless != 0; });
}

void tileloom_options_set_wrap(tileloom_options* options, int32_t wrap) {
    set(options, [&](auto& all) { all.settings.wrap = wrap != 0; });
}

void tileloom_options_set_subset(tileloom_options* options, const char* name) {
    tileloom_options_set_parameter(options, "subset", name);
}

void tileloom_options_set_rooms(tileloom_options* options, const char* handling) {
    tileloom_options_set_parameter(options, "rooms", handling);
}

void tileloom_options_add_floor(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "the floor's name is NULL",
        [&](auto& all) { all.settings.parameters["floor"].append(name).append("\n"); });
}

void tileloom_options_set_order(tileloom_options* options, const char* order) {
    tileloom_options_set_parameter(options, "order", order);
}

void tileloom_options_set_effort(tileloom_options* options, int32_t effort) {
    set(options, [&](auto& all) { all.settings.parameters["effort"] = std::to_string(effort); });
}

void tileloom_options_set_tileset(tileloom_options* options, const char* image) {
    tileloom_options_set_parameter(options, "tileset", image);
}

void tileloom_options_set_tile_size(tileloom_options* options, int32_t width, int32_t height) {
    set(options, std::min(width, height) > 0, "a tile size must be at least 1x1", [&](auto& all) {
        all.art.tile_size = {width, height};
        all.settings.parameters["tile_size"] = to_string(*all.art.tile_size);
    });
}

void tileloom_options_set_level(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "the level's name is NULL", [&](auto& all) { all.level = name; });
}

void tileloom_options_set_into(tileloom_options* options, const char* project) {
    set(options, project != nullptr, "the project's path is NULL",
        [&](auto& all) { all.save.into.emplace().path = tileloom::path_from_utf8(project); });
}

void tileloom_options_add_layer(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "a layer's name is NULL",
        [&](auto& all) { all.layers.emplace_back(name); });
}

void tileloom_options_set_embed(tileloom_options* options, int32_t embed) {
    set(options, [&](auto& all) { all.save.embed = embed != 0; });
}

void tileloom_options_set_format(tileloom_options* options, const char* format) {
    set_word(options, format, {"tmx", "tmj"}, "the format must be tmx or tmj",
             [](auto& all, auto index) {
                 all.save.format = index == 0 ? tileloom::MapFormat::tmx : tileloom::MapFormat::tmj;
             });
}

void tileloom_options_set_encoding(tileloom_options* options, const char* encoding) {
    set_word(options, encoding, {"csv", "xml", "base64", "gzip", "zlib", "zstd"},
             "the encoding must be csv, xml, base64, gzip, zlib or zstd",
             [](auto& all, auto index) {
                 all.save.encoding = static_cast<tileloom::TileEncoding>(index);
             });
}

void tileloom_options_add_hidden_layer(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "a layer's name is NULL",
        [&](auto& all) { all.picture.hidden_layers.emplace_back(name); });
}

void tileloom_options_set_time(tileloom_options* options, double milliseconds) {
    set(options, milliseconds >= 0 && milliseconds <= 0x1p53, "the time must be from 0 to 2^53",
        [&](auto& all) { all.picture.milliseconds = milliseconds; });
}

void tileloom_options_set_pixels(tileloom_options* options, const tileloom_rect* pixels) {
    set(options, pixels != nullptr, "the picture's pixels are NULL",
        [&](auto& all) { all.picture.pixels = *pixels; });
}

void tileloom_options_set_cells(tileloom_options* options, const tileloom_rect* cells) {
    set(options, cells != nullptr, "the picture's cells are NULL",
        [&](auto& all) { all.picture.cells = *cells; });
}

void tileloom_options_set_zoom(tileloom_options* options, int32_t zoom) {
    set(options, is_within(zoom, 1, 64), "the zoom must be from 1 to 64",
        [&](auto& all) { all.zoom = zoom; });
}

void tileloom_options_set_background(tileloom_options* options, const char* color) {
    set(options, color != nullptr, "the background's name is NULL",
        [&](auto& all) { all.autotile.background = color; });
}

void tileloom_options_set_nearest(tileloom_options* options, int32_t nearest) {
    set(options, [&](auto& all) { all.autotile.nearest = nearest != 0; });
}

void tileloom_options_set_outside_empty(tileloom_options* options, int32_t empty) {
    set(options, [&](auto& all) { all.autotile.outside_is_empty = empty != 0; });
}

void tileloom_options_add_lock(tileloom_options* options, const char* layer) {
    set(options, layer != nullptr, "a layer's name is NULL",
        [&](auto& all) { all.locks.emplace_back(layer); });
}

void tileloom_options_set_allow_gaps(tileloom_options* options, int32_t allow) {
    set(options, [&](auto& all) { all.allow_gaps = allow != 0; });
}

void tileloom_options_add_negative(tileloom_options* options, const char* path) {
    set(options, path != nullptr, "a sample's path is NULL",
        [&](auto& all) { all.art.negatives.push_back(tileloom::path_from_utf8(path)); });
}

void tileloom_options_set_periodic(tileloom_options* options, int32_t periodic) {
    set(options, [&](auto& all) { all.art.periodic = periodic != 0; });
}

void tileloom_options_set_patterns(tileloom_options* options, int32_t side) {
    set(options, is_within(side, 2, 8), "a pattern's side must be from 2 to 8",
        [&](auto& all) { all.art.pattern_side = side; });
}

void tileloom_options_set_symmetry(tileloom_options* options, const char* symmetry) {
    set_word(options, symmetry, {"none", "mirror", "turn", "all"},
             "the symmetry must be none, mirror, turn or all", [](auto& all, auto index) {
                 all.art.symmetry = static_cast<tileloom::c::Symmetry>(index);
             });
}

void tileloom_options_set_ground(tileloom_options* options, int32_t ground) {
    set(options, [&](auto& all) { all.art.ground = ground != 0; });
}

void tileloom_options_set_terrain_set(tileloom_options* options, const char* name) {
    set(options, name != nullptr, "the terrain set's name is NULL",
        [&](auto& all) { all.art.terrain_set = name; });
}

void tileloom_options_set_tolerance(tileloom_options* options, int32_t tolerance) {
    set(options, is_within(tolerance, 0, 255), "the tolerance must be from 0 to 255",
        [&](auto& all) { all.art.tolerance = tolerance; });
}

void tileloom_options_set_margin(tileloom_options* options, int32_t pixels) {
    set(options, is_within(pixels, 0, 4096), "the margin must be from 0 to 4096",
        [&](auto& all) { all.art.margin = pixels; });
}

void tileloom_options_set_spacing(tileloom_options* options, int32_t pixels) {
    set(options, is_within(pixels, 0, 4096), "the spacing must be from 0 to 4096",
        [&](auto& all) { all.art.spacing = pixels; });
}

void tileloom_options_set_layout(tileloom_options* options, const char* layout) {
    set_word(options, layout, {"blob47", "corner16", "edge16", "3x3", "a2", "plain"},
             "the layout must be blob47, corner16, edge16, 3x3, a2 or plain",
             [](auto& all, auto index) {
                 all.art.layout = static_cast<tileloom::learn::SheetLayout>(index);
             });
}

void tileloom_options_set_extrude(tileloom_options* options, int32_t pixels) {
    set(options, is_within(pixels, 0, 64), "the extrusion must be from 0 to 64",
        [&](auto& all) { all.art.extrude = pixels; });
}

void tileloom_options_set_reader(tileloom_options* options, tileloom_reader reader, void* user) {
    set(options, [&](auto& all) { all.reader = {reader, user}; });
}

void tileloom_options_set_lister(tileloom_options* options, tileloom_reader lister, void* user) {
    set(options, [&](auto& all) { all.lister = {lister, user}; });
}

void tileloom_options_set_writer(tileloom_options* options, tileloom_writer writer, void* user) {
    set(options, [&](auto& all) { all.writer = {writer, user}; });
}

void tileloom_options_set_progress(tileloom_options* options, tileloom_progress progress,
                                   void* user) {
    set(options, [&](auto& all) { all.progress = {progress, user}; });
}

void tileloom_options_set_warner(tileloom_options* options, tileloom_warner warner, void* user) {
    set(options, [&](auto& all) { all.warner = {warner, user}; });
}

void tileloom_options_set_launcher(tileloom_options* options, tileloom_launcher launcher,
                                   void* user) {
    set(options, [&](auto& all) { all.launcher = {launcher, user}; });
}

void tileloom_options_set_chunk_budget(tileloom_options* options, int32_t chunks) {
    set(options, chunks > 0, "the chunk budget must be at least 1",
        [&](auto& all) { all.chunk_budget = chunks; });
}
