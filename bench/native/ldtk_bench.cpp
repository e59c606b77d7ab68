#include <benchmark/benchmark.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <new>
#include <string>

#include <tileloom/formats/map_file.hpp>

// Writes and reads LDtk projects at a size and at ten times it, and gives the ratios of the costs.
namespace tileloom::ldtk_bench {
namespace {

std::atomic<std::size_t> heap_bytes;
std::atomic<std::size_t> peak_heap_bytes;

struct Cost {
    double seconds = 0;  ///< Of processor time.
    double heap = 0;     ///< The most that it held at once.
};

/// The quickest of a few runs.
template <typename Job>
Cost cost_of(benchmark::State& state, Job job) {
    constexpr int runs = 3;
    Cost cost;
    for (int run = 0; run < runs; ++run) {
        const std::size_t before = peak_heap_bytes = heap_bytes.load();
        const std::clock_t start = std::clock();
        if (!job()) state.SkipWithError("the job failed");
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        cost = {run == 0 ? seconds : std::min(cost.seconds, seconds),
                static_cast<double>(peak_heap_bytes - before)};
    }
    return cost;
}

Map& add_level(MapFile& file, Size size = {4, 4}) {
    return file.maps.emplace_back(*Map::create({size, {.cell_size = {16, 16}}}));
}

std::vector<MapObject>& add_objects(Map& map) {
    return (*map.add_object_layer({"things"}))->objects()->objects;
}

std::shared_ptr<const Tileset> sheet_named(const std::string& name) {
    return *Tileset::create(
        {.name = name, .sheet = ImageSource{"sheet.png", {256, 256}}, .tile_size = {16, 16}});
}

/// With a space, so that it needs another identifier.
std::string name_for(int number) {
    return "name " + std::to_string(number);
}

void classes(MapFile& file, int count) {
    std::vector<MapObject>& objects = add_objects(add_level(file));
    for (int i = 0; i < count; ++i)
        objects.push_back({.class_name = name_for(i), .properties = {{"hp", true}}});
}

/// Two levels, of which the second has none of the first one's layers, and calls all its own alike.
void layers(MapFile& file, int count) {
    for (const bool alike : {false, true}) {
        Map& map = add_level(file);
        for (int i = 0; i < count / 2; ++i)
            static_cast<void>(map.add_object_layer({alike ? "layer" : name_for(i)}));
    }
}

void fields(MapFile& file, int count) {
    std::vector<Property> properties(count);
    for (int i = 0; i < count; ++i) properties[i] = {name_for(i), true};
    add_objects(add_level(file)).push_back({.properties = Properties(std::move(properties))});
}

/// One property comes in every enumeration, and another has every value of one.
void enums(MapFile& file, int count) {
    std::vector<MapObject>& objects = add_objects(add_level(file));
    for (int i = 0; i < count; ++i) {
        objects.push_back({.properties = {{"kind", std::string("one"), name_for(i)},
                                          {"item", name_for(i), "Item"}}});
    }
}

/// Side by side, each with a tileset and a class of its own.
void levels(MapFile& file, int count) {
    constexpr int columns = 50;
    for (int i = 0; i < count; ++i) {
        Map& map = add_level(file);
        map.name = "room";
        map.place.position = {i % columns * 64, i / columns * 64};
        static_cast<void>(map.add_tileset(sheet_named(name_for(i))));
        add_objects(map).push_back({.class_name = name_for(i)});
    }
}

/// A full layer of tiles, and one of values.
void cells(MapFile& file, int count) {
    constexpr int width = 250;
    const Size size{width, count / width};
    Map& map = add_level(file, size);
    static_cast<void>(map.add_tileset(sheet_named("sheet")));
    TileLayer& tiles = *(*map.add_tile_layer({"ground"}))->tiles();
    for (int i = 0; i < count; ++i)
        static_cast<void>(tiles.set_tile({i % width, i / width}, *Tile::pack(i % 256)));
    (*map.add_value_layer({"walls"}))->values()->values = Grid<std::int32_t>(size, 1);
}

struct Costs {
    Cost write;
    Cost read;
    double file_bytes = 0;
};

using Builder = void (*)(MapFile&, int count);

Costs costs_at(benchmark::State& state, Builder build, int count) {
    const auto path = std::filesystem::temp_directory_path() /
                      ("tileloom-bench-" + std::to_string(getpid()) + ".ldtk");
    MapFile file;
    build(file, count);
    Costs costs{cost_of(state, [&] { return save_map_file(file, path).has_value(); }),
                cost_of(state, [&] { return load_map_file(path, {.images = false}).has_value(); })};
    std::error_code ignored;
    costs.file_bytes = static_cast<double>(std::filesystem::file_size(path, ignored));
    std::filesystem::remove(path, ignored);
    return costs;
}

void ldtk_growth(benchmark::State& state, Builder build, int count) {
    while (state.KeepRunning()) {
        const Costs small = costs_at(state, build, count / 10);
        const Costs large = costs_at(state, build, count);
        state.counters = {{"write_ms", large.write.seconds * 1000},
                          {"write_ratio", large.write.seconds / small.write.seconds},
                          {"read_ms", large.read.seconds * 1000},
                          {"read_ratio", large.read.seconds / small.read.seconds},
                          {"read_heap_ratio", large.read.heap / small.read.heap},
                          {"read_heap_in_files", large.read.heap / large.file_bytes}};
    }
}

BENCHMARK_CAPTURE(ldtk_growth, classes, classes, 10'000)->Iterations(1);
BENCHMARK_CAPTURE(ldtk_growth, layers, layers, 10'000)->Iterations(1);
BENCHMARK_CAPTURE(ldtk_growth, fields, fields, 10'000)->Iterations(1);
BENCHMARK_CAPTURE(ldtk_growth, enums, enums, 10'000)->Iterations(1);
BENCHMARK_CAPTURE(ldtk_growth, levels, levels, 5'000)->Iterations(1);
BENCHMARK_CAPTURE(ldtk_growth, cells, cells, 1'000'000)->Iterations(1);

}  // namespace
}  // namespace tileloom::ldtk_bench

void* operator new(std::size_t size) {
    using namespace tileloom::ldtk_bench;
    void* block = std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) throw std::bad_alloc();
    const std::size_t held = heap_bytes += malloc_usable_size(block);
    if (held > peak_heap_bytes) peak_heap_bytes = held;
    return block;
}

// Out of line, or g++ sees `free` beside `new` and warns.
[[gnu::noinline]] void operator delete(void* block) noexcept {
    tileloom::ldtk_bench::heap_bytes -= malloc_usable_size(block);
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}
