#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include <tileloom/formats/world_file.hpp>
#include <tileloom/gpu/renderer.hpp>
#include <tileloom/tools/collision_json.hpp>
#include <tileloom/tools/dress.hpp>
#include <tileloom/tools/fill.hpp>
#include <tileloom/tools/merge.hpp>
#include <tileloom/tools/save_as.hpp>
#include <tileloom/tools/summary.hpp>

#include "invocation.hpp"

namespace tileloom::cli {
namespace {

Result<MapInput> open_input(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const Command command = arguments.command;
    if (arguments.region && !is_world_path(arguments.input) &&
        (command == Command::convert || command == Command::info))
        return Error(ErrorCode::invalid_input, "here --region is only for a world file");
    LoadOptions load = load_options_for(arguments.input, arguments.outputs);
    if (command == Command::collide) load.images = false;
    // Filling or dressing one level of a project writes the project, with its other levels.
    const bool keeps_other_levels =
        (command == Command::fill || command == Command::dress) &&
        map_format_of(arguments.input) == MapFormat::ldtk &&
        std::ranges::count(arguments.outputs, MapFormat::ldtk, map_format_of) > 0;
    if (!keeps_other_levels) load.level = arguments.level;
    load.read = invocation.reader();
    load.list = list_entries;
    return open_maps(arguments.input, {load, arguments.region, command != Command::info},
                     invocation.job);
}

Status save(Invocation& invocation, MapInput& input, const SaveAsOptions& options,
            std::string_view detail = {}) {
    const auto report = save_as(input, invocation.files, options, invocation.job);
    if (!report) return report.error();
    invocation.warn(report->warnings);
    return invocation.commit(detail);
}

Status render(Invocation& invocation, MapInput& input) {
    const Arguments& arguments = invocation.arguments;
    PictureOptions picture{{.milliseconds = static_cast<double>(arguments.milliseconds),
                            .hidden_layers = arguments.hidden_layers}};
    const std::optional<Rect> cells = input.world ? input.world->area : arguments.region;
    if (cells && !input.maps.empty()) picture.region = canvas_of(input.maps.front(), *cells);
    if (arguments.pixels) picture.region = to_box(*arguments.pixels);
    std::unique_ptr<OffscreenRenderer> gpu;
    if (arguments.backend != "cpu") {
        // Without it, Mesa's Vulkan driver prints an error that does not matter.
        setenv("XDG_RUNTIME_DIR", "/tmp", 0);
        auto made =
            OffscreenRenderer::create(arguments.backend == "gl" ? Backend::gl : Backend::webgpu);
        if (!made) return made.error();
        gpu = *std::move(made);
        picture.renderer = [&](const MeshList& piece) { return gpu->render(piece); };
    }
    const auto report = save_as(input, invocation.files, {.picture = picture}, invocation.job);
    if (!report) return report.error();
    invocation.warn(report->warnings);
    const PictureStats stats =
        gpu ? PictureStats{gpu->stats().draw_calls, gpu->stats().instances} : report->picture;
    if (arguments.stats) {
        fmt::print("{{\"adapter\": {:?}, \"draw_calls\": {}, \"instances\": {}}}\n",
                   gpu ? gpu->adapter() : "cpu", stats.draw_calls, stats.instances);
    }
    return invocation.commit();
}

Status convert(Invocation& invocation, MapInput& input) {
    const Arguments& arguments = invocation.arguments;
    SaveAsOptions options{arguments.save};
    options.map.link_maps = !options.map.embed && !options.map.encoding;
    if (arguments.region) options.picture.region = canvas_of(input.maps.front(), *arguments.region);
    return save(invocation, input, options);
}

Status autotile(Invocation& invocation, MapInput& input) {
    Arguments& arguments = invocation.arguments;
    arguments.autotile.seed = arguments.seed;
    const auto layers = autotile_layers(input.maps, arguments.autotile);
    if (!layers) return layers.error();
    for (const AutotiledLayer& layer : *layers) {
        if (layer.warning) invocation.warn({&*layer.warning, 1});
        invocation.terminal.note(fmt::format(
            "Changed {} of layer {}.", count_of(layer.changed, "cell"), in_quotes(layer.name)));
    }
    return save(invocation, input, {arguments.save});
}

Status fill(Invocation& invocation, MapInput& input) {
    const Arguments& arguments = invocation.arguments;
    const auto map = find_level(input, arguments.level);
    if (!map) return map.error();
    invocation.choose_seed();
    const FillOptions options{{arguments.seed, arguments.region, arguments.layers},
                              arguments.rules.parameters,
                              invocation.reader(),
                              list_entries};
    const auto report = fill_map(**map, arguments.learning.rules, options, invocation.job);
    for (const Diagnostic& finding : report ? report->warnings : report.error().findings) {
        if (finding.severity == Severity::warning) invocation.warn({&finding, 1});
    }
    if (!report) return Error(report.error());
    return save(
        invocation, input, {.map = arguments.save, .level = *map},
        fmt::format("{} filled, seed {}", count_of(report->cells, "cell"), options.sketch.seed));
}

void print_rule(const DressRules::Rule& rule) {
    const auto& [file, line, column] = rule.where;
    fmt::print("{}{}: {}\n", file, line == 0 ? "" : fmt::format(":{}", line), rule.name);
}

void say_why(std::span<const KeptDresser> dressers, Point cell) {
    for (const KeptDresser& kept : dressers) {
        if (dressers.size() > 1) fmt::print("Level {}\n", in_quotes(kept.map->name));
        const auto causes = kept.explain(cell);
        if (causes.empty()) fmt::print("No rule drew cell {}.\n", to_string(cell));
        for (const auto& [rule, change] : causes) {
            print_rule(rule);
            fmt::print("  {}\n", change);
        }
    }
}

Status dress(Invocation& invocation, MapInput& input) {
    const Arguments& arguments = invocation.arguments;
    std::span<Map> maps = input.maps;
    SaveAsOptions saving{arguments.save};
    if (arguments.level) {
        const auto level = find_level(input, arguments.level);
        if (!level) return level.error();
        maps = {*level, 1};
        saving.level = *level;
    }
    DressMapsOptions options{.keep_dressers = arguments.why.has_value(),
                             .read = invocation.reader(),
                             .list = list_entries};
    if (!arguments.learning.rules.empty()) options.rules = arguments.learning.rules;
    if (arguments.seed_given) options.seed = arguments.seed;
    const auto done = dress_maps(maps, options, invocation.job);
    if (!done) return done.error();
    invocation.warn(done->warnings);
    invocation.terminal.clear_progress();
    if (arguments.why) say_why(done->dressers, *arguments.why);
    std::size_t matched = 0;
    for (const auto& [rule, matches] : done->rules) {
        if (matches > 0) ++matched;
        if (matches == 0 && arguments.unmatched) print_rule(rule);
    }
    if (arguments.unmatched && matched == done->rules.size())
        invocation.terminal.note("No rule is unmatched.");
    if (arguments.outputs.empty()) return {};
    return save(invocation, input, saving,
                fmt::format("{} of {} matched in {}", matched, count_of(done->rules.size(), "rule"),
                            count_of(done->count, "map")));
}

Status collide(Invocation& invocation, MapInput& input) {
    const Arguments& arguments = invocation.arguments;
    const CollisionJsonOptions options{
        {.layer_names = arguments.layers, .region = arguments.region}, arguments.outlines};
    const auto sink = invocation.files.open_all();
    const auto report = sink ? write_collision(input, options, *sink) : sink.error();
    if (!report) return report.error();
    invocation.warn(report->warnings);
    return invocation.commit(
        count_of(report->rects, "rectangle") + ", " + count_of(report->shapes, "shape") +
        (arguments.outlines ? ", " + count_of(report->outlines, "outline") : ""));
}

Status info(Invocation& invocation, const MapInput& input) {
    if (const auto& world = input.world) {
        invocation.terminal.say(
            fmt::format("Seed {}, generator {}, hash {}; baked: {} at {}.{}", world->origin.seed,
                        world->origin.generator_version, world->origin.rules_hash,
                        to_string(world->baked.size()), to_string(world->baked.origin()),
                        world->area.empty() ? " Give --region to count tiles." : ""));
    }
    const std::string text =
        invocation.arguments.json ? summary_as_json(input.maps) : summary_as_text(input.maps);
    std::fwrite(text.data(), 1, text.size(), stdout);
    return {};
}

Status open_and_run(Invocation& invocation) {
    auto input = open_input(invocation);
    if (!input) return input.error();
    invocation.warn(input->warnings);
    switch (invocation.arguments.command) {
        case Command::render: return render(invocation, *input);
        case Command::convert: return convert(invocation, *input);
        case Command::autotile: return autotile(invocation, *input);
        case Command::fill: return fill(invocation, *input);
        case Command::dress: return dress(invocation, *input);
        case Command::collide: return collide(invocation, *input);
        default: return info(invocation, *input);
    }
}

}  // namespace

Status run_on_map(Invocation& invocation) {
    Status status = open_and_run(invocation);
    if (status) return status;
    Error error = status.error();
    if (error.where.file.empty()) error.where.file = to_utf8(invocation.arguments.input);
    return error;
}

Status run_merge(Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const auto shards = list_shards(arguments.inputs);
    if (!shards) return shards.error();
    const MergeOptions options{arguments.region, arguments.allow_gaps,
                               invocation.unguarded_reader()};
    const auto report =
        merge_shards(*shards, invocation.files, options, arguments.save, invocation.job);
    if (!report) return report.error();
    invocation.warn(report->warnings);
    return invocation.commit(fmt::format(
        "{} at {} from {}, seed {}", to_string(report->area.size()),
        to_string(report->area.origin()), count_of(shards->size(), "shard"), report->origin.seed));
}

}  // namespace tileloom::cli
