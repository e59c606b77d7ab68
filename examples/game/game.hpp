#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include <tileloom/formats/world_file.hpp>
#include <tileloom/render/map_nodes.hpp>
#include <tileloom/world/spawner.hpp>
#include <tileloom/world/streamer.hpp>

#include "physics.hpp"

namespace game {

/// It is saved as an entity, in one transaction with the chests that the coins came from.
struct Progress {
    tileloom::Vec2 position{8, 8};
    std::int64_t coins = 0;
};

/// Walk through an endless country, dig, and open chests. It knows no window.
class Game {
public:
    /// `save` is a folder, which it makes.
    static tileloom::Result<std::unique_ptr<Game>> start(const std::filesystem::path& recipe,
                                                         const std::filesystem::path& save,
                                                         tileloom::TaskLauncher launch = {});

    /// `way` is where the player wants to go: -1, 0 or 1 on each axis.
    tileloom::Status step(tileloom::Point way, double seconds, tileloom::Size screen);
    /// Fells what stands before the player, or else digs the turf away there.
    tileloom::Status dig();
    tileloom::Status save();
    const tileloom::MeshList& draw() { return scene_.draw(camera_, seconds_ * 1000); }

    /// False while the ground around the player is still loading.
    bool is_ready() const;
    const Progress& progress() const { return progress_; }
    const tileloom::Map& map() const { return map_; }
    const std::vector<tileloom::Diagnostic>& warnings() const { return file_.warnings(); }

private:
    Game(tileloom::Map map, tileloom::WorldFile file, Progress progress);

    tileloom::Status follow_chunks(const tileloom::StreamReport& report);
    tileloom::Status meet_entities();
    tileloom::Status record_progress();
    tileloom::TileLayer& tiles(std::string_view layer) { return *map_.find_layer(layer)->tiles(); }

    tileloom::Map map_;
    tileloom::WorldFile file_;
    std::optional<tileloom::Streamer> streamer_;
    tileloom::Spawner spawner_;
    std::map<std::pair<int, int>, tileloom::SpawnSet> spawned_;
    Progress progress_;
    Physics physics_;
    tileloom::Point facing_{0, 1};
    double seconds_ = 0;

    tileloom::Actor hero_;
    tileloom::MapNode node_;
    tileloom::Scene scene_;
    tileloom::Camera camera_{.zoom = 3};
};

}  // namespace game
