#include <tileloom/formats/merge.hpp>

#include <algorithm>

#include <tileloom/core/at_exit.hpp>
#include <tileloom/files/disk/temporary_files.hpp>
#include <tileloom/formats/world_file.hpp>
#include <tileloom/store/journals.hpp>

#include "platform/disk.hpp"
#include "shard.hpp"

namespace tileloom {
namespace {

ChunkContent content_in(const merging::Shard& shard, Rect area) {
    ChunkContent content;
    for (const merging::Shard::Plane& plane : shard.planes) {
        std::vector<Tile>& tiles = content.layers[plane.name];
        tiles.reserve(area.size().area());
        for (std::int32_t y = area.y; y < area.bottom(); ++y) {
            std::ranges::transform(std::span(&plane.cells[{area.x, y}], area.width),
                                   std::back_inserter(tiles), Tile::from_word);
        }
    }
    for (const merging::Shard::Entity& entity : shard.entities) {
        if (area.contains(entity.cell))
            content.entities.push_back(std::get<MapObject>(entity.content));
    }
    return content;
}

/// Bakes in squares that align with the file's blocks, so that little of the shard is copied at
/// once.
Status bake_area(const merging::Shard& shard, Rect area, const WorldFile::Baker& bake,
                 const Job& job) {
    constexpr std::int64_t side = 256;
    const auto next = [](std::int64_t from, std::int64_t end) {
        return std::min(from + side - floor_mod(static_cast<std::int32_t>(from), side), end);
    };
    for (std::int64_t y = area.y; y < area.bottom(); y = next(y, area.bottom())) {
        for (std::int64_t x = area.x; x < area.right(); x = next(x, area.right())) {
            if (job.stop.stop_requested()) return cancellation();
            const Rect square{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y),
                              static_cast<std::int32_t>(next(x, area.right()) - x),
                              static_cast<std::int32_t>(next(y, area.bottom()) - y)};
            if (Status baked = bake(square, content_in(shard, square)); !baked) return baked;
        }
    }
    return {};
}

using WorldOpener = std::function<Result<WorldFile>(const Map& frame, WorldOrigin origin)>;

WorldOpener on_disk(const std::filesystem::path& world) {
    return [&](const Map& frame, WorldOrigin origin) {
        return WorldFile::open(world, frame, std::move(origin));
    };
}

Result<WorldFile> open_for_first(const std::filesystem::path& first, const WorldOpener& open,
                                 const FileReader& read) {
    auto shard = merging::read_shard(first, read, true);
    if (!shard) return shard.error();
    if (!shard->frame) return shard->fault("a plain grid has no art", "make the shards as .tmj");
    const auto holds_objects = [](const Layer& layer) { return layer.objects() != nullptr; };
    if (std::ranges::count_if(shard->frame->layers(), holds_objects) > 1)
        return shard->fault("a world file keeps one layer of objects", "move them all to one");
    for (const char* name :
         {"region_x", "region_y", "collision_layer", "collision_from", "collision_outlines"})
        shard->frame->properties.erase(name);
    return open(*shard->frame, shard->origin);
}

Result<MergeReport> bake_all(std::span<const std::filesystem::path> shards, const WorldOpener& open,
                             const MergeOptions& options, const Job& job) {
    if (shards.empty()) return Error(ErrorCode::invalid_input, "there are no shards to merge");
    auto file = open_for_first(shards.front(), open, options.read);
    if (!file) return file.error();
    Result<MergeReport> report = MergeReport();
    const Status baked = file->bake_together([&](const WorldFile::Baker& bake) {
        report = merging::take_shards(
            shards, options, job, [&](const merging::Shard& shard, std::span<const Rect> fresh) {
                Status status;
                for (const Rect area : fresh)
                    status = status ? bake_area(shard, area, bake, job) : status;
                return status;
            });
        return report ? Status() : report.error();
    });
    if (!baked) return baked.error();
    report->warnings.insert(report->warnings.end(), file->warnings().begin(),
                            file->warnings().end());
    return report;
}

bool is_missing_or_empty(const std::filesystem::path& world) {
    std::error_code ignored;
    return !exists(world, ignored) || file_size(world, ignored) == 0;
}

/// False if the name is taken, or the file system has no links. A rename would replace the
/// world of a merge that came first, and a journal left there would be replayed into this one.
bool publish(const std::filesystem::path& draft, const std::filesystem::path& world) {
    if (store::has_journal(world)) return false;
    std::error_code failure;
    create_hard_link(draft, world, failure);
    if (!failure) platform::sync_name(world);
    return !failure;
}

}  // namespace

Result<MergeReport> bake_shards(std::span<const std::filesystem::path> shards,
                                const std::filesystem::path& world, const MergeOptions& options,
                                const Job& job) {
    formats::TemporaryFiles temporaries(world.parent_path());
    // A new world is baked as a draft, so that a failure leaves nothing, and harms no one else's.
    // If the folder takes no file, opening the world itself says why.
    if (const auto draft = temporaries.create();
        draft && !world.empty() && is_missing_or_empty(world)) {
        const AtExit tidy([&] { store::remove_journals(*draft); });
        auto report = bake_all(shards, on_disk(*draft), options, job);
        if (!report) {
            Error error = report.error();
            if (error.where.file == to_utf8(*draft)) error.where.file = to_utf8(world);
            return error;
        }
        if (publish(*draft, world)) return report;
    }
    // After a draft that could not take the name, this bakes again, under SQLite's lock.
    return bake_all(shards, on_disk(world), options, job);
}

Result<MergeReport> bake_shards(std::span<const std::filesystem::path> shards,
                                const std::filesystem::path& world, const ByteSink& sink,
                                const MergeOptions& options, const Job& job) {
    const auto old = options.read(world, SIZE_MAX);
    if (!old && old.error().code != ErrorCode::io) return old.error();
    std::optional<WorldFile> file;
    const auto in_memory = [&](const Map& frame, WorldOrigin origin) {
        auto opened = WorldFile::open_in_memory(old ? std::string_view(*old) : std::string_view(),
                                                frame, std::move(origin), world);
        if (opened) file = *opened;
        return opened;
    };
    auto report = bake_all(shards, in_memory, options, job);
    const auto bytes = report ? file->bytes() : report.error();
    if (const Status written = bytes ? sink(*bytes) : bytes.error(); !written)
        return written.error();
    return report;
}

}  // namespace tileloom
