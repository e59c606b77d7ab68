#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

#include "support/endless.hpp"
#include "support/files.hpp"

namespace tileloom::testing::endless {

using namespace std::chrono_literals;
using Points = std::vector<Point>;

class StoreInMemory final : public WorldStore {
public:
    std::atomic<bool> full = false;
    std::atomic<int> saves = 0;  ///< Failed ones too.

    Status save(const WorldEdits& edits) override {
        ++saves;
        if (full) return Error(ErrorCode::io, "the disk is full");
        const std::scoped_lock lock(mutex_);
        for (const CellEdit& edit : edits.cells)
            cells_[{edit.cell.y, edit.cell.x, edit.layer}] = edit;
        for (const EntityEdit& edit : edits.entities) entities_[edit.entity.source_id] = edit;
        for (const std::string& id : edits.removed_entities) entities_[id].reset();
        return {};
    }

    Result<WorldEdits> load(Rect area, std::span<const MapObject> entities) override {
        const std::scoped_lock lock(mutex_);
        WorldEdits edits;
        for (const auto& [place, edit] : cells_) {
            if (area.contains(edit.cell)) edits.cells.push_back(edit);
        }
        for (const auto& [id, edit] : entities_) {
            if (edit && area.contains(edit->cell)) edits.entities.push_back(*edit);
        }
        for (const MapObject& entity : entities) {
            if (entities_.contains(entity.source_id))
                edits.removed_entities.push_back(entity.source_id);
        }
        return edits;
    }

    std::vector<CellEdit> all() { return load({-1000, -1000, 2000, 2000}, {})->cells; }

private:
    std::mutex mutex_;
    std::map<std::tuple<int, int, std::string>, CellEdit> cells_;
    std::map<std::string, std::optional<EntityEdit>> entities_;
};

/// The test turns the clock, and runs the workers' tasks in the order that it chooses.
class Streaming : public ::testing::Test {
protected:
    void start() {
        const auto noting = [this](Rect area, const std::stop_token& stop) {
            {
                const std::scoped_lock lock(asking);
                asked.push_back(ground().chunk_of(area.origin()));
            }
            return source(area, stop);
        };
        auto made = Streamer::create(map, noting, options);
        ASSERT_TRUE(made) << made.error().message;
        streamer = *std::move(made);
    }

    void queue_tasks() {
        options.launch = [this](std::function<void()> task) { tasks.push_back(std::move(task)); };
    }
    void run_tasks() {
        for (const auto& task : std::exchange(tasks, {})) task();
    }

    StreamReport look(const std::vector<Box>& views) {
        if (!streamer) start();
        return *streamer->update(views);
    }
    StreamReport look_at(Point chunk) { return look({view_of(chunk)}); }

    TileLayer& ground() { return *map.find_layer("ground")->tiles(); }
    TileLayer& roofs() { return *map.find_layer("roofs")->tiles(); }
    std::vector<MapObject>& objects() { return map.find_layer("entities")->objects()->objects; }

    Points chunks_on_the_ground() {
        Points positions;
        std::ranges::transform(ground().chunks(), std::back_inserter(positions), &Chunk::position);
        return positions;
    }

    static Points points_in(Rect area) {
        Points points(area.size().area());
        for (int i = 0; i < std::ssize(points); ++i)
            points[i] = area.origin() + Point{i % area.width, i / area.width};
        return points;
    }

    Map map = empty_map();
    ChunkSource source = meadow;
    StreamerOptions::Duration now = 1h;
    StreamerOptions options{.load_radius = 0, .unload_radius = 0, .clock = [this] { return now; }};
    StoreInMemory store;
    Points asked;
    std::mutex asking;  ///< Workers note their chunks at once.
    std::vector<std::function<void()>> tasks;
    std::optional<Streamer> streamer;
};

}  // namespace tileloom::testing::endless
