#include "game.hpp"

#include <algorithm>
#include <cmath>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/formats/recipe_file.hpp>
#include <tileloom/recipe/endless_world.hpp>

namespace game {
namespace {

using namespace tileloom;

constexpr double walking_speed = 96;

Actor actor_showing(const Map& map, Tile tile) {
    const TilePicture picture = map.tilesets()[tile.tileset()]->picture(tile.id());
    return {.image = picture.image, .source = picture.source};
}

/// An entity of the recipe, for as long as its chunk is loaded.
struct Creature final : Spawned {
    Creature(const ObjectDescriptor& described, double roaming)
        : actor(actor_showing(*described.map, described.object->tile)),
          range(roaming),
          coins(described.object->properties.get<double>("coins")) {
        const Shape& box = described.object->shape;
        actor.position = box.position + Vec2{box.size.x / 2, box.size.y};
    }

    Actor at(double seconds) const {
        const double phase = seconds + actor.position.x + actor.position.y / 7;
        Actor now = actor;
        now.position.x += range * std::sin(phase);
        if (range > 0 && std::cos(phase) > 0) now.scale.x = -1;
        return now;
    }

    Actor actor;
    double range;
    std::optional<double> coins;
    bool is_gone = false;
};

Spawner::Factory creature(double range) {
    return [range](const ObjectDescriptor& object, const SpawnContext&) {
        return std::make_unique<Creature>(object, range);
    };
}

/// Empties the cells, and mends that terrain around them.
Status scrape(TileLayer& layer, std::string_view name, Rect cells) {
    const auto terrain = find_terrain(layer.tilesets(), name);
    auto brush = terrain ? TerrainBrush::create(layer, terrain->set) : terrain.error();
    if (!brush) return brush.error();
    for (std::int32_t index = 0; index < cells.size().area(); ++index) {
        const auto dug =
            brush->paint(cells.origin() + Point{index % cells.width, index / cells.width}, 0);
        if (!dug) return dug.error();
    }
    return {};
}

/// Its entity lies in cell (0, 0), where it can be found before the player's place is known.
Result<Progress> read_progress(WorldFile& file) {
    const auto saved = file.load({0, 0, 1, 1}, {});
    if (!saved) return saved.error();
    for (const auto& [cell, entity] : saved->entities) {
        if (entity.source_id != "progress") continue;
        const Properties& values = entity.properties;
        return Progress{{values.get<double>("x").value_or(0), values.get<double>("y").value_or(0)},
                        values.get<std::int64_t>("coins").value_or(0)};
    }
    return Progress();
}

}  // namespace

Game::Game(Map map, WorldFile file, Progress progress)
    : map_(std::move(map)),
      file_(std::move(file)),
      progress_(progress),
      physics_(progress.position),
      node_(map_) {
    spawner_.factories = {
        {"sheep", creature(4)}, {"villager", creature(2)}, {"chest", creature(0)}};
    hero_ = actor_showing(map_, file_.origin().tile_names.at("hero"));
    scene_.add(node_);
}

Result<std::unique_ptr<Game>> Game::start(const std::filesystem::path& recipe,
                                          const std::filesystem::path& save, TaskLauncher launch) {
    const auto rules = load_recipe(recipe);
    const auto world = rules ? EndlessWorld::create(*rules, 1) : Error(rules.error());
    auto map = world ? world->blank_map() : world.error();
    std::error_code ignored;
    std::filesystem::create_directories(save, ignored);
    auto file = map ? WorldFile::open(save / "world.db", *map, world->origin()) : map.error();
    const auto progress = file ? read_progress(*file) : file.error();
    if (!progress) return progress.error();

    std::unique_ptr<Game> game(new Game(*std::move(map), *std::move(file), *progress));
    auto streamer = Streamer::create(game->map_, world->source(),
                                     {.launch = std::move(launch), .store = &game->file_});
    if (!streamer) return streamer.error();
    game->streamer_ = *std::move(streamer);
    return game;
}

Status Game::step(Point way, double seconds, Size screen) {
    seconds_ += seconds;
    camera_.viewport = screen;
    camera_.center = progress_.position;
    const auto report = streamer_->update(camera_.view());
    Status status = report ? follow_chunks(*report) : report.error();
    if (status) status = physics_.follow(map_);
    // Nothing would stop a player where nothing is loaded.
    if (!status || !is_ready()) return status;

    if (way != Point{}) facing_ = way.x != 0 ? Point{way.x, 0} : way;
    physics_.step(to_vec2(way) * (walking_speed / std::max(std::hypot(way.x, way.y), 1.0)),
                  seconds);
    camera_.center = progress_.position = physics_.player();
    return meet_entities();
}

Status Game::follow_chunks(const StreamReport& report) {
    for (const Point chunk : report.unloaded) spawned_.erase({chunk.x, chunk.y});
    for (const Point chunk : report.loaded) {
        std::vector<ObjectDescriptor> objects;
        for (const MapObject& entity : streamer_->entities(chunk))
            objects.push_back(describe_object(map_, *map_.find_layer("entities"), entity));
        auto made = spawner_.spawn(objects);
        if (!made) return Error(made.error());
        spawned_[{chunk.x, chunk.y}] = *std::move(made);
    }
    return report.failures.empty() ? Status() : report.failures.front();
}

/// They all go among the trees, so that they can pass behind them.
Status Game::meet_entities() {
    std::vector<Actor>& actors = node_.layer_nodes_named("things").front()->actors;
    hero_.position = progress_.position + Vec2{0, 4};
    if (facing_.x != 0) hero_.scale.x = facing_.x;
    actors = {hero_};
    for (const auto& [chunk, set] : spawned_) {
        for (const auto& [id, spawned] : set.entries()) {
            auto& one = dynamic_cast<Creature&>(*spawned);
            const Vec2 gap = one.actor.position - hero_.position;
            if (one.coins && !one.is_gone && std::hypot(gap.x, gap.y) < 12) {
                progress_.coins += std::llround(*one.coins);
                one.is_gone = true;
                streamer_->remove_entity(id);
                if (Status recorded = record_progress(); !recorded) return recorded;
            }
            if (!one.is_gone) actors.push_back(one.at(seconds_));
        }
    }
    return {};
}

bool Game::is_ready() const {
    const Point cell = map_.projection().pixel_to_cell(progress_.position);
    const TileLayer& grid = *map_.find_layer("things")->tiles();
    return std::ranges::all_of(
        std::array<Point, 4>{{{-3, -3}, {3, -3}, {-3, 3}, {3, 3}}}, [&](Point offset) {
            return streamer_->state_of(grid.chunk_of(cell + offset)) == ChunkState::loaded;
        });
}

Status Game::dig() {
    const Point cell = map_.projection().pixel_to_cell(progress_.position) + facing_;
    const auto has = [&](std::string_view layer) { return !tiles(layer).tile_at(cell).empty(); };
    if (!is_ready() || !has("sand") || has("water") || has("cliffs")) return {};
    if (has("things")) {
        const Status felled = tiles("things").set_tile(cell, {});
        return felled ? tiles("blocked").set_tile(cell, {}) : felled;
    }
    if (has("roads") || !has("grass")) return {};
    // What grows on the turf draws back further, so that its edge shows.
    Status status = scrape(tiles("grass"), "grass", Rect::at(cell, {1, 1}));
    for (const char* cover : {"meadow", "woodland"})
        status = status ? scrape(tiles("cover"), cover, grown(Rect::at(cell, {1, 1}), 1)) : status;
    return status;
}

Status Game::record_progress() {
    const auto put = streamer_->put_entity({.source_id = "progress",
                                            .properties = {{"x", progress_.position.x},
                                                           {"y", progress_.position.y},
                                                           {"coins", progress_.coins}}});
    return put ? Status() : put.error();
}

Status Game::save() {
    const Status recorded = record_progress();
    return recorded ? streamer_->save() : recorded;
}

}  // namespace game
