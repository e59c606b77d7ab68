#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/render/canvas.hpp>

#include "commands.hpp"
#include "fill.hpp"
#include "layer_commands.hpp"
#include "picture.hpp"
#include "summary.hpp"
#include "world_input.hpp"

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

bool is_picture(const fs::path& path) {
    return extension_of(path) == ".png";
}

bool is_ldtk(const fs::path& path) {
    return map_format_of(path) == MapFormat::ldtk;
}

/// Filling one level of a project writes the project, with its other levels.
bool keeps_other_levels(const Arguments& arguments) {
    return arguments.command == Command::fill && is_ldtk(arguments.input) &&
           std::ranges::any_of(arguments.outputs, is_ldtk);
}

Result<MapFile> load_input(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    if (is_world_path(arguments.input)) return load_world(invocation);
    if (arguments.region &&
        (arguments.command == Command::convert || arguments.command == Command::info))
        return Error(ErrorCode::invalid_input, "here --region is only for a world file", {},
                     {to_utf8(arguments.input)});
    const bool needs_images = std::ranges::any_of(arguments.outputs, is_picture);
    // With the pixels, a writer can draw turned tiles for LDtk, and an Aseprite file for Tiled.
    const bool can_use_images =
        (arguments.command == Command::convert || arguments.command == Command::autotile ||
         arguments.command == Command::fill) &&
        (extension_of(arguments.input).starts_with(".ldtk") ||
         std::ranges::any_of(arguments.outputs, is_ldtk));
    return load_map_file(arguments.input,
                         {.images = needs_images || can_use_images,
                          .level = keeps_other_levels(arguments) ? std::nullopt : arguments.level,
                          .read = invocation.reader(),
                          .list = list_entries,
                          .require_images = needs_images});
}

/// The worlds of one project each have their own origin, so they would overlap in one picture.
void stack_worlds(std::vector<Map>& maps) {
    constexpr double gap = 48;  // Or their collision would join.
    const auto in_first_world = [&](const Map& map) {
        return map.place.world == maps.front().place.world;
    };
    if (std::ranges::all_of(maps, in_first_world)) return;
    std::map<std::string, Box> extents;
    for (const Map& map : maps) {
        const Box box = canvas_of({&map, 1});
        Box& extent = extents.try_emplace(map.place.world, box).first->second;
        extent = enclosing(extent, box);
    }
    std::map<std::string, double> shifts;
    double bottom = 0;
    for (Map& map : maps) {
        const Box extent = extents[map.place.world];
        const auto [shift, is_new] =
            shifts.try_emplace(map.place.world, shifts.empty() ? 0 : bottom + gap - extent.y);
        if (is_new) bottom = extent.bottom() + shift->second;
        map.place.position = floor_to_point(to_vec2(map.place.position) + Vec2{0, shift->second});
    }
}

/// Not a `Rect`, which the pixels of far cells do not fit.
std::optional<Box> chosen_pixels(const Arguments& arguments, const MapFile& file) {
    if (arguments.region && !file.maps.empty()) {
        const Box box = file.maps.front().projection().bounds(*arguments.region);
        const Vec2 low{std::floor(box.x), std::floor(box.y)};
        return Box::at(low, Vec2{std::ceil(box.right()), std::ceil(box.bottom())} - low);
    }
    if (arguments.pixels) return to_box(*arguments.pixels);
    return {};
}

Status draw_output(Invocation& invocation, const MapFile& file, const fs::path& path) {
    const Arguments& arguments = invocation.arguments;
    for (const std::string& name : arguments.hidden_layers) {
        if (const Status known = check_layer_name(file.maps, name); !known) {
            Diagnostic warning = known.error();
            warning.where.file = to_utf8(arguments.input);
            warning.severity = Severity::warning;
            invocation.terminal.say(warning);
        }
    }
    const auto sink = invocation.open(path);
    if (!sink) return sink.error();
    PictureOptions options{{.milliseconds = static_cast<double>(arguments.milliseconds),
                            .hidden_layers = arguments.hidden_layers},
                           chosen_pixels(arguments, file)};
    if (arguments.backend != "cpu")
        options.backend = arguments.backend == "gl" ? Backend::gl : Backend::webgpu;
    const auto stats = write_picture(file.maps, options, *sink, invocation.job);
    if (!stats) return stats.error();
    if (arguments.stats) {
        fmt::print("{}\n",
                   formats::json::to_text(formats::json::Object{{"adapter", stats->adapter},
                                                                {"draw_calls", stats->draw_calls},
                                                                {"instances", stats->instances}}));
    }
    return {};
}

Status save_output(Invocation& invocation, const MapFile& file, const fs::path& path) {
    SaveOptions options = invocation.arguments.save;
    options.link_maps =
        invocation.arguments.command == Command::convert && !options.embed && !options.encoding;
    if (std::error_code ignored; equivalent(path, invocation.arguments.input, ignored)) {
        if (invocation.arguments.level && !keeps_other_levels(invocation.arguments))
            return Error(ErrorCode::invalid_input, "one level would replace them all",
                         "choose another name", {to_utf8(path)});
        invocation.allow_replacing(path);
        if (!options.format) options.format = file.format;
    }
    return invocation.save(file.maps, file.notes, path, options);
}

Status write_outputs(Invocation& invocation, MapFile& file) {
    std::vector<fs::path> paths = invocation.arguments.outputs;
    // Only LDtk keeps several worlds apart, so it goes before they are moved.
    const auto others = std::ranges::partition(paths, is_ldtk);
    for (const fs::path& path : paths) {
        if (!others.empty() && &path == &others.front()) stack_worlds(file.maps);
        Status written = is_picture(path) ? draw_output(invocation, file, path)
                                          : save_output(invocation, file, path);
        if (!written) return written;
    }
    return {};
}

Status print_info(const Invocation& invocation, const MapFile& file) {
    const ByteSink out = [](std::string_view text) {
        std::fwrite(text.data(), 1, text.size(), stdout);
        return Status();
    };
    if (invocation.arguments.json) return formats::json::print(summary_as_json(file.maps), out);
    return out(summary_as_text(file.maps));
}

Status run_loaded(Invocation& invocation, MapFile& file) {
    const Command command = invocation.arguments.command;
    if (command == Command::info) return print_info(invocation, file);
    if (command == Command::collide) {
        stack_worlds(file.maps);
        return collide_layers(invocation, file.maps);
    }
    Status status;
    if (command == Command::autotile) status = autotile_layers(invocation, file.maps);
    const auto detail = command == Command::fill ? fill_map(invocation, file) : std::string();
    if (!detail) return detail.error();
    if (status) status = write_outputs(invocation, file);
    return status ? invocation.commit(*detail) : status;
}

}  // namespace

Exit run_on_map(Invocation& invocation) {
    auto file = load_input(invocation);
    if (!file) return invocation.fail(file.error());
    for (const Diagnostic& warning : file->warnings) invocation.terminal.say(warning);

    const Status status = run_loaded(invocation, *file);
    if (status) return Exit::done;
    Error error = status.error();
    if (error.where.file.empty()) error.where.file = to_utf8(invocation.arguments.input);
    return invocation.fail(error);
}

}  // namespace tileloom::cli
