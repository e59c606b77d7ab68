#include <benchmark/benchmark.h>
#include <malloc.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <memory>
#include <numeric>
#include <thread>

#include <tileloom/collision/tracker.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/recipe/endless_world.hpp>
#include <tileloom/world/streamer.hpp>

namespace tileloom::streaming_bench {
namespace {

constexpr std::size_t walk_chunks = 100'000;
constexpr Tile land = *Tile::pack(15);
constexpr Tile tree = *Tile::pack(16);

/// Five octaves of value noise, from 0 to about 1.
double height_at(Point cell) {
    double height = 0;
    for (std::int32_t period = 64; period >= 4; period /= 2) {
        const Point corner{floor_div(cell.x, period), floor_div(cell.y, period)};
        const Vec2 share = to_vec2(wrapped(cell, {period, period})) * (1.0 / period);
        const auto at = [&](Point offset) {
            return Random(derive_seed(period, corner + offset)).share();
        };
        const double top = at({0, 0}) * (1 - share.x) + at({1, 0}) * share.x;
        const double bottom = at({0, 1}) * (1 - share.x) + at({1, 1}) * share.x;
        height += (top * (1 - share.y) + bottom * share.y) * period / 128;
    }
    return height;
}

Map island_map() {
    Map map = *Map::create({.infinite = true});
    const TileData solid{.collision = {{.shape = {.size = {16, 16}}}}};
    static_cast<void>(map.add_tileset(*Tileset::create({.sheet = ImageSource{.size = {256, 256}},
                                                        .tile_size = {16, 16},
                                                        .tiles = {{tree.id(), solid}}})));
    static_cast<void>(map.add_tile_layer({"ground"}));
    static_cast<void>(map.add_tile_layer({"trees"}));
    static_cast<void>(map.add_object_layer({"entities"}));
    return map;
}

/// Autotiled land, trees on its hills, and one chest a chunk.
ChunkSource island_source(const Map& map) {
    const ChunkSource tiles = sampled_source(
        height_at, {{"ground", [](double height, Point) { return height > 0.35 ? land : Tile{}; }},
                    {"trees", [](double height, Point) { return height > 0.55 ? tree : Tile{}; }}});
    WangSetSettings shores{.kind = WangKind::edge};
    for (std::uint8_t mask = 0; mask < 16; ++mask) shores.tiles.push_back({mask, mask});
    return [source = autotiled_source(tiles, *map.find_layer("ground"), *WangSet::create(shores))](
               Rect area, const std::stop_token& stop) {
        auto content = source(area, stop);
        const std::string id = "chest " + std::to_string(area.x) + " " + std::to_string(area.y);
        if (content) content->entities.push_back({.source_id = id, .class_name = "chest"});
        return content;
    };
}

/// Microseconds of this thread's processor time, so that other programs do not count.
template <typename Work>
double microseconds_of(Work work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
    };
    const double start = now();
    work();
    return now() - start;
}

double heap_kilobytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024;
}

/// A full HD screen that moves a whole chunk each frame, so every frame loads and evicts a column.
Box view_at(std::size_t frame) {
    return {512.0 * static_cast<double>(frame), 0, 1920, 1080};
}

/// One worker. A frame waits for it, as it would for the screen.
class Worker {
public:
    /// It only lists the tasks, so that waking the worker is timed apart from the streamer.
    TaskLauncher launcher() {
        return [this](std::function<void()> task) { listed_.push_back(std::move(task)); };
    }
    void wake() {
        for (std::function<void()>& task : listed_) {
            ++held_;
            arena_.enqueue([this, task = std::move(task)] {
                task();
                --held_;
            });
        }
        listed_.clear();
    }
    void wait() const {
        while (held_ > 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }

private:
    std::vector<std::function<void()>> listed_;
    std::atomic<int> held_ = 0;
    tbb::task_arena arena_{1, 0};
};

double mean_of(const std::vector<double>& times) {
    return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
}

double percentile(std::vector<double> times, std::size_t rank) {
    std::ranges::sort(times);
    return times[times.size() * rank / 100];
}

struct World {
    Map map;
    ChunkSource source;
};

World sampled_world() {
    Map map = island_map();
    ChunkSource source = island_source(map);
    return {std::move(map), std::move(source)};
}

World recipe_world() {
    const auto world =
        EndlessWorld::create(*load_recipe(TILELOOM_SOURCE_DIR "/examples/endless/recipe.yaml"), 1);
    return {*world->blank_map(), world->source()};
}

/// The baseline is what the source takes on the worker, which a frame would take without one.
void walk(benchmark::State& state, World (*make_world)(), bool with_collision) {
    World world = make_world();
    Map& map = world.map;
    double generating = 0;
    const ChunkSource source = [&](Rect area, const std::stop_token& stop) {
        Result<ChunkContent> content = ChunkContent();
        generating += microseconds_of([&] { content = world.source(area, stop); });
        return content;
    };
    Worker worker;
    Streamer streamer =
        *Streamer::create(map, source, {.entity_layer = "entities", .launch = worker.launcher()});
    CollisionTracker collision;

    std::vector<double> own;
    std::vector<double> with_waking;
    std::vector<double> colliding;
    std::vector<double> heap;
    for (auto* samples : {&own, &with_waking, &colliding, &heap}) samples->reserve(walk_chunks);
    const double heap_before = heap_kilobytes();
    std::size_t loaded = 0;
    while (state.KeepRunning()) {
        for (std::size_t frame = 0; loaded < walk_chunks; ++frame, worker.wait()) {
            StreamReport report;
            own.push_back(microseconds_of([&] { report = *streamer.update(view_at(frame)); }));
            with_waking.push_back(own.back() + microseconds_of([&] { worker.wake(); }));
            loaded += report.loaded.size();
            if (with_collision)
                colliding.push_back(
                    microseconds_of([&] { benchmark::DoNotOptimize(collision.update(map)); }));
            // Seldom, since measuring the heap empties the caches for the next frame.
            if (frame % 200 != 199) continue;
            worker.wait();
            heap.push_back(heap_kilobytes() - heap_before);
        }
    }
    const double in_place = generating / static_cast<double>(own.size());
    const auto tenth = std::ssize(heap) / 10;
    state.counters["chunks_a_frame"] =
        static_cast<double>(loaded) / static_cast<double>(own.size());
    state.counters["in_place_us"] = in_place;
    state.counters["own_median_us"] = percentile(own, 50);
    state.counters["own_p99_us"] = percentile(own, 99);
    state.counters["with_waking_p99_us"] = percentile(with_waking, 99);
    state.counters["p99_share"] = percentile(own, 99) / in_place;
    state.counters["first_tenth_peak_kB"] = *std::max_element(heap.begin(), heap.begin() + tenth);
    state.counters["last_tenth_peak_kB"] = *std::max_element(heap.end() - tenth, heap.end());
    if (with_collision) state.counters["collision_us"] = mean_of(colliding);
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(walk, recipe, recipe_world, false)->Apply(once);
BENCHMARK_CAPTURE(walk, recipe_with_collision, recipe_world, true)->Apply(once);
BENCHMARK_CAPTURE(walk, sampled, sampled_world, false)->Apply(once);

}  // namespace
}  // namespace tileloom::streaming_bench
