#include <tileloom/formats/level_file.hpp>

#include <tileloom/core/job.hpp>

#include "format.hpp"

namespace tileloom {
namespace formats::worlds {
namespace {

/// What the worlds of one file share.
struct OpenedFile {
    Document document;
    LevelFileOptions options;
    std::shared_ptr<SharedParts> parts = std::make_shared<SharedParts>();
};

class FileLevels final : public LevelProvider {
public:
    FileLevels(std::shared_ptr<const OpenedFile> file, WorldLayout layout,
               std::vector<LevelReader> readers)
        : file_(std::move(file)), layout_(std::move(layout)), readers_(std::move(readers)) {}

    const WorldLayout& layout() const override { return layout_; }

    Result<Map> load(const LevelInfo& level, ResourceScope& resources,
                     std::stop_token stop) override {
        const LevelInfo* own = layout_.find(level.id);
        if (!own) return no_such_level(file_->document.source, level.id, {});
        if (stop.stop_requested()) return cancellation();

        const LoadOptions options = options_until(stop);
        Loading loading(options, file_->parts);
        std::optional<Map> map = readers_[own->index](loading);
        if (stop.stop_requested()) return cancellation();
        if (!map) return loading.fault.error();

        for (const Diagnostic& warning : loading.warnings) {
            if (file_->options.warn) file_->options.warn(warning);
        }
        for (const auto& tileset : map->tilesets()) resources.keep(tileset);
        return *std::move(map);
    }

private:
    /// A request to stop takes effect at the next file.
    LoadOptions options_until(const std::stop_token& stop) const {
        const LevelFileOptions& given = file_->options;
        const auto read = [&](const std::filesystem::path& path,
                              std::size_t most_bytes) -> Result<std::string> {
            if (stop.stop_requested()) return cancellation();
            return given.read(path, most_bytes);
        };
        return {.images = given.images,
                .read = read,
                .list = lister_for(given.read, given.list),
                .require_images = given.require_images};
    }

    std::shared_ptr<const OpenedFile> file_;
    WorldLayout layout_;
    std::vector<LevelReader> readers_;
};

Result<std::vector<ListedWorld>> list_worlds(const OpenedFile& file) {
    const LoadOptions options{.images = false, .read = read_no_file, .list = file.options.list};
    Loading loading(options);
    const auto& [source, root] = file.document;
    const Format* format = find_format(file.document);
    std::vector<ListedWorld> worlds;
    if (format != nullptr && format->list_worlds != nullptr)
        worlds = format->list_worlds(file.document, loading);
    if (loading.fault) return loading.fault.error();
    if (!worlds.empty()) return worlds;
    return source.error(root.offset, "this is neither a Tiled world nor an LDtk project",
                        "load_map reads a single map");
}

}  // namespace
}  // namespace formats::worlds

Result<std::vector<std::shared_ptr<LevelProvider>>> open_levels_by_world(
    const std::filesystem::path& path, const LevelFileOptions& options) {
    using namespace formats::worlds;
    const LoadOptions reading{.read = options.read};
    auto source = formats::Loading(reading).read_text(path);
    auto root = source ? formats::parse_document(*source) : source.error();
    if (!root) return root.error();
    const auto file = std::make_shared<const OpenedFile>(
        OpenedFile{{*std::move(source), *std::move(root)}, options});
    auto worlds = list_worlds(*file);
    if (!worlds) return worlds.error();

    std::vector<std::shared_ptr<LevelProvider>> providers;
    for (ListedWorld& world : *worlds) {
        auto layout = WorldLayout::create(std::move(world.levels), std::move(world.name));
        if (!layout) return file->document.source.error(0, layout.error().message);
        providers.push_back(
            std::make_shared<FileLevels>(file, *std::move(layout), std::move(world.readers)));
    }
    return providers;
}

Result<std::shared_ptr<LevelProvider>> open_levels(const std::filesystem::path& path,
                                                   const LevelFileOptions& options) {
    const auto worlds = open_levels_by_world(path, options);
    if (!worlds) return worlds.error();
    return worlds->front();
}

}  // namespace tileloom
