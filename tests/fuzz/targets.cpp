#include "targets.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/formats/merge.hpp>
#include <tileloom/formats/plain_grid.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/formats/rules_file.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "encoding.hpp"

namespace tileloom::testing {
namespace {

namespace fs = std::filesystem;
using NamedFiles = std::map<std::string, std::string>;

/// Those of the examples and the fixtures, by their last name, so that references lead somewhere.
const NamedFiles& known_files() {
    static const NamedFiles files = [] {
        NamedFiles found;
        for (const char* folder : {"tests/fixtures", "examples/dungeon"}) {
            for (const auto& entry :
                 fs::recursive_directory_iterator(fs::path(TILELOOM_SOURCE_DIR) / folder)) {
                if (const auto bytes = read_file(entry.path(), 1 << 20))
                    found[to_utf8(entry.path().filename())] = *bytes;
            }
        }
        return found;
    }();
    return files;
}

FileReader reader_of(NamedFiles files) {
    return [files = std::move(files)](const fs::path& path, std::size_t) -> Result<std::string> {
        for (const NamedFiles* place : {&files, &known_files()}) {
            const auto found = place->find(to_utf8(path.filename()));
            if (found != place->end()) return found->second;
        }
        return Error(ErrorCode::io, "there is no such file");
    };
}

Status discard(std::string_view /*bytes*/) {
    return {};
}

LoadOptions loading(NamedFiles files) {
    return {.read = reader_of(std::move(files)),
            .list = [](const fs::path&) { return Result(std::vector<std::string>()); },
            .require_images = false};
}

/// Whether the error is that the format has no way to hold the map.
bool is_past_a_limit(const Error& error) {
    constexpr std::array limits{"a Tiled map cannot mix these grids", "more gids than Tiled has",
                                "is too large to write", "values; the limit is",
                                "a level cannot be"};
    return std::ranges::any_of(
        limits, [&](const char* limit) { return error.message.find(limit) != std::string::npos; });
}

/// Whatever was loaded must save, and load again.
std::string save_and_load(const MapFile& file, const std::string& name) {
    NamedFiles saved;
    const FileOpener open = [&](const fs::path& path) -> Result<ByteSink> {
        return ByteSink([&bytes = saved[to_utf8(path.filename())]](std::string_view more) {
            bytes += more;
            return Status();
        });
    };
    if (const auto losses = save_map_file(file, name, {.embed = true, .open = open}); !losses) {
        if (is_past_a_limit(losses.error())) return {};
        return "a loaded file does not save: " + to_string(losses.error());
    }
    const auto again = load_map_file(name, loading(std::move(saved)));
    return again ? "" : "a saved file does not load: " + to_string(again.error());
}

std::string try_map(std::string_view bytes) {
    const auto file = load_map_file("input", loading({{"input", std::string(bytes)}}));
    if (!file) return {};
    for (const Map& map : file->maps) {
        static_cast<void>(render_on_cpu(map, {-8, -8, 48, 48}));
        static_cast<void>(extract_collision(map, {.region = Rect{-4, -4, 16, 16}}));
        static_cast<void>(trace_outlines(map, {.region = Rect{-4, -4, 16, 16}}));
    }
    // A few bytes may describe a vast map, which is slow to write and rightly so.
    if (std::ranges::any_of(file->maps, [](const Map& map) { return map.size().area() > 10'000; }))
        return {};
    for (const char* name : {"saved.tmx", "saved.tmj", "saved.ldtk"}) {
        if (std::string broken = save_and_load(*file, name); !broken.empty()) return broken;
    }
    return {};
}

std::string try_rules(std::string_view bytes) {
    const auto file =
        RulesFile::load("input", {.read = reader_of({{"input", std::string(bytes)}})});
    if (!file) return {};
    const auto tiling = generate(file->model(), {.size = {{4, 3}}, .seed = bytes.size()});
    if (tiling && !write_plain_grid(file->model(), *tiling, discard)) return "no plain grid";
    return {};
}

std::string try_recipe(std::string_view bytes) {
    const auto recipe = load_recipe("input.yaml", {.size = {{12, 9}}, .skip_requirements = true},
                                    reader_of({{"input.yaml", std::string(bytes)}}));
    if (!recipe) return {};
    const auto level = generate(*recipe, 1);
    if (!level) return {};
    static_cast<void>(to_map(*recipe, *level));
    return write_plain_grid(*recipe, *level, discard) ? "" : "no plain grid";
}

/// An expression that an endless recipe takes has the same value in any window.
std::string try_expression(std::string_view bytes) {
    static const FileReader read = reader_of({{"input.yaml", R"(tileloom: 1
size: 7x5
fields: {height: noise(4)}
steps: [{set: floor, where: chance(0.6)}, {scatter: start, where: floor, spacing: 2}]
)"}});
    const bool endless = bytes.size() % 2 == 0;
    const auto recipe =
        load_recipe("input.yaml", {.probes = {std::string(bytes)}, .endless = endless}, read);
    if (!recipe || recipe->reach().value_or(0) > 20) return {};
    const auto whole = generate(*recipe, 1);
    if (!whole || !endless) return {};
    const Point cell{3, 2};
    const auto part = generate(*recipe, 1, Rect::at(cell, {1, 1}));
    return part && part->probes[0][cell] == whole->probes[0][cell] ? "" : "windows disagree";
}

/// Two shards, with a zero byte between them.
std::string try_shards(std::string_view bytes) {
    const std::size_t middle = bytes.find('\0');
    const std::array<fs::path, 2> paths{"a.json", "b.json"};
    const auto merged = MergedShards::load(
        paths, {.allow_gaps = true,
                .read = reader_of({{"a.json", std::string(bytes.substr(0, middle))},
                                   {"b.json", std::string(bytes.substr(middle + 1))}})});
    if (!merged || merged->report().area.size().area() > 10'000) return {};
    if (merged->are_maps()) static_cast<void>(merged->to_map());
    return merged->are_maps() || merged->write_plain_grid(discard) ? "" : "no plain grid";
}

/// Other kinds of image are not ours to parse.
std::string try_aseprite(std::string_view bytes) {
    if (bytes.size() < 6 || bytes.substr(4, 2) != "\xe0\xa5") return {};
    const auto size = measure_image(bytes);
    if (size && size->area() > 1 << 20) return {};
    const auto image = decode_image(bytes);
    return !image || (size && *size == image->size()) ? "" : "the two sizes differ";
}

std::string try_blob(std::string_view bytes) {
    store::Names names;
    store::Catalog catalog;
    store::LayerTiles layers;
    MapObject object;
    store::decode(bytes, names);
    store::decode(bytes, catalog);
    store::decode(bytes, layers);
    if (!store::decode(bytes, object)) return {};
    const auto again = store::encode(object);
    return again && store::decode(*again, object) ? "" : "an object does not load again";
}

}  // namespace

std::string try_input(std::string_view target, std::string_view bytes) {
    static const std::map<std::string_view, std::string (*)(std::string_view)> targets{
        {"aseprite", try_aseprite}, {"blob", try_blob},     {"expression", try_expression},
        {"ldtk", try_map},          {"recipe", try_recipe}, {"rules", try_rules},
        {"shards", try_shards},     {"tiled", try_map}};
    return targets.at(target)(bytes);
}

}  // namespace tileloom::testing
