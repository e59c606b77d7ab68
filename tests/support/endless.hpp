#pragma once

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/world/streamer.hpp>

// A small endless world: chunks of 4x4 cells, and cells of 8x8 pixels.
namespace tileloom::testing::endless {

constexpr Tile tile(std::uint32_t id) {
    return *Tile::pack(id);
}

/// Sixteen tiles, of which the first is solid.
inline std::shared_ptr<const Tileset> sheet(std::string name = "sheet") {
    const TileData solid{.collision = {{.class_name = "rock", .shape = {.size = {8, 8}}}}};
    return *Tileset::create(
        {.name = std::move(name),
         .sheet = ImageSource{.size = {32, 32},
                              .pixels = std::make_shared<const Image>(Size{32, 32}, white)},
         .tile_size = {8, 8},
         .tiles = {{0, solid}}});
}

/// With the layers "ground", "roofs" and "entities".
inline Map empty_map(std::optional<Rect> bounds = {}, Projection grid = {.cell_size = {8, 8}}) {
    Map map = *Map::create({.projection = grid, .infinite = true});
    EXPECT_TRUE(map.add_tileset(sheet()));
    for (const char* name : {"ground", "roofs"})
        EXPECT_TRUE(map.add_tile_layer({name}, {bounds, {4, 4}}));
    EXPECT_TRUE(map.add_object_layer({"entities"}));
    return map;
}

/// Never empty, and never past tile 7.
inline Tile ground_at(Point cell) {
    return tile(static_cast<std::uint32_t>(derive_seed(1, cell) % 8));
}

inline std::string coin_at(Point cell) {
    return "coin " + std::to_string(cell.x) + " " + std::to_string(cell.y);
}

/// Ground everywhere, and a coin in the first cell of each chunk.
inline Result<ChunkContent> meadow(Rect area, const std::stop_token& /*stop*/ = {}) {
    ChunkContent content;
    for (Point offset; offset.y < area.height; ++offset.y) {
        for (offset.x = 0; offset.x < area.width; ++offset.x) {
            const Point cell = area.origin() + offset;
            content.layers["ground"].push_back(ground_at(cell));
            if (cell.x % 4 != 0 || cell.y % 4 != 0) continue;
            content.entities.push_back(
                {.source_id = coin_at(cell),
                 .class_name = "coin",
                 .shape = {ShapeKind::point, to_vec2(cell) * 8 + Vec2{4, 4}}});
        }
    }
    return content;
}

/// It shows exactly that chunk.
inline Box view_of(Point chunk) {
    return Box::at(to_vec2(chunk) * 32, {32, 32});
}

/// Workers as a game might lend them. What is still queued at the end is dropped.
class Pool {
public:
    explicit Pool(std::size_t count) {
        while (threads_.size() < count)
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }

    TaskLauncher launcher() {
        return [this](std::function<void()> task) {
            const std::scoped_lock lock(mutex_);
            tasks_.push_back(std::move(task));
            filled_.notify_one();
        };
    }

private:
    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (filled_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
            const std::function<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any filled_;
    std::deque<std::function<void()>> tasks_;
    std::vector<std::jthread> threads_;
};

/// Updates until nothing is missing.
inline void settle(Streamer& streamer, Box view) {
    for (;; std::this_thread::yield()) {
        const auto report = streamer.update(view);
        ASSERT_TRUE(report) << report.error().message;
        ASSERT_TRUE(report->failures.empty()) << report->failures[0].message;
        if (report->missing == 0) return;
    }
}

}  // namespace tileloom::testing::endless
