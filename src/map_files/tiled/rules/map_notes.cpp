#include "tiled/rules/map_notes.hpp"

#include <tileloom/map_files/tiled_rule_paths.hpp>

#include "tiled/notes.hpp"

namespace tileloom::formats::tiled {
namespace {

class NotesForAutomapping final : public dressing::automap::TiledNotes {
public:
    explicit NotesForAutomapping(bool is_on_disk) : is_on_disk_(is_on_disk) {}

    std::string file_name(const Map& map) const override {
        const auto* notes = notes_as<MapNotes>(map.notes);
        return notes ? to_utf8(path_from_utf8(notes->path).filename()) : "";
    }

    bool is_locked(const Layer& layer) const override {
        const auto* notes = notes_as(layer.notes);
        const json::Value* value = notes ? json::find(notes->rest, "locked") : nullptr;
        const bool* flag = value ? value->as<bool>() : nullptr;
        return flag != nullptr && *flag;
    }

    std::optional<std::string> tileset_file(const Map& map, std::size_t index) const override {
        const auto* notes = notes_as<MapNotes>(map.notes);
        if (!notes) return {};
        const auto use = std::ranges::find(notes->tilesets, map.tilesets()[index],
                                           &MapNotes::TilesetUse::tileset);
        if (use == notes->tilesets.end()) return {};
        // A generated map embeds the tileset files of its recipe, so only their art can match.
        if (use->path.empty() && map.properties.find("generator_version") != nullptr) return {};
        return use->path;
    }

    void link_last_tileset(Map& map, const std::string& file) const override {
        const auto* notes = notes_as<MapNotes>(map.notes);
        if (!notes) return;
        auto linked = std::make_shared<MapNotes>(*notes);
        linked->tilesets.push_back({map.tilesets()[map.tilesets().size() - 1], 0, file});
        map.notes = std::move(linked);
    }

    bool is_same_file(const std::string& one, const std::string& other) const override {
        if (one == other) return true;
        if (one.empty() || other.empty() || !is_on_disk_) return false;
        std::error_code ignored;
        const auto whole = [&](const std::string& path) {
            return std::filesystem::absolute(path_from_utf8(path), ignored).lexically_normal();
        };
        return (whole(one) == whole(other) && !whole(one).empty()) ||
               equivalent(path_from_utf8(one), path_from_utf8(other), ignored);
    }

private:
    bool is_on_disk_;
};

}  // namespace

std::shared_ptr<const dressing::automap::TiledNotes> notes_for_automapping(bool is_on_disk) {
    return std::make_shared<NotesForAutomapping>(is_on_disk);
}

std::vector<std::filesystem::path> rule_paths_of(const Map& map) {
    const auto* notes = notes_as<MapNotes>(map.notes);
    if (!notes) return {};
    std::vector<std::filesystem::path> paths{
        path_from_utf8(notes->path).replace_filename("rules.txt")};
    if (!notes->project_rules.empty()) paths.push_back(path_from_utf8(notes->project_rules));
    return paths;
}

}  // namespace tileloom::formats::tiled
