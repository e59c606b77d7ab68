#include <tileloom/core/text.hpp>

#include "json/parser.hpp"
#include "ldtk/ldtk.hpp"
#include "ldtk/reading.hpp"

namespace tileloom::formats {
namespace ldtk {
namespace {

/// A level as the project lists it. Its layers may be in a file of their own.
struct ListedLevel {
    json::Fields fields;
    WorldPlace place;

    bool is_called(std::string_view wanted) {
        return fields.text("identifier") == wanted || fields.text("iid") == wanted ||
               full_name() == wanted;
    }

    /// Each world names its levels by itself, so names repeat.
    std::string full_name() {
        return (place.world.empty() ? "" : place.world + '/') + fields.text("identifier");
    }
};

void list_levels(json::Fields world, const std::string& name, std::vector<ListedLevel>& levels) {
    constexpr std::int64_t gap = 48;  // As the editor lays out a linear world.
    const std::string layout = world.text("worldLayout", "Free");
    std::int64_t along = 0;
    for (const json::Value& item : world.array("levels")) {
        json::Fields level = world.nested(item);
        Point position{level.integer("worldX"), level.integer("worldY")};
        const bool downwards = layout == "LinearVertical";
        if (downwards || layout == "LinearHorizontal" || !level.has("worldX")) {
            const auto start = static_cast<std::int32_t>(std::min<std::int64_t>(along, INT32_MAX));
            position = downwards ? Point{0, start} : Point{start, 0};
            along += level.integer(downwards ? "pxHei" : "pxWid", 1, 1, max_pixel) + gap;
        }
        levels.push_back({level, {name, position}});
    }
}

std::vector<ListedLevel> list_levels(json::Fields project) {
    std::vector<ListedLevel> levels;
    if (!project.has("worlds")) project.require({"levels"});
    list_levels(project, "", levels);
    for (const json::Value& item : project.array("worlds")) {
        json::Fields world = project.nested(item);
        list_levels(world, world.text("identifier", "World"), levels);
    }
    return levels;
}

std::optional<Map> read_listed_level(ListedLevel& level, ProjectReading& project) {
    if (level.fields.has("layerInstances") || !level.fields.has("externalRelPath"))
        return read_level(level.fields, level.place, project);
    const std::string path = resolve_path(project.source, level.fields.text("externalRelPath"));
    const auto source = project.loading.read_text(path_from_utf8(path));
    const auto root = source ? json::parse(*source) : source.error();
    if (root) return read_level({*root, *source, project.loading.fault}, level.place, project);
    level.fields.fail("externalRelPath", root.error());
    return {};
}

/// `lone_level` is a level's own file, if that is what was opened.
Result<MapFile> read_project(const json::Fields& fields, Loading& loading,
                             std::optional<json::Fields> lone_level = {}) {
    ProjectReading project(fields, loading);
    std::vector<ListedLevel> levels = list_levels(fields);
    project.notes->level_count = levels.size();
    if (lone_level) {
        ListedLevel lone{*lone_level};
        for (ListedLevel& level : levels) {
            if (level.fields.text("uid") == lone_level->text("uid")) lone.place = level.place;
        }
        levels = {lone};
    }
    if (loading.fault) return loading.fault.error();

    MapFile file{.format = MapFormat::ldtk, .notes = project.notes};
    const std::optional<std::string>& wanted = loading.options.level;
    std::vector<std::string> passed_over;
    for (ListedLevel& level : levels) {
        if (wanted && !level.is_called(*wanted)) {
            passed_over.push_back(level.fields.text("identifier"));
            if (!level.place.world.empty()) passed_over.push_back(level.full_name());
            continue;
        }
        std::optional<Map> map = read_listed_level(level, project);
        if (!map) return loading.fault.error();
        file.maps.push_back(*std::move(map));
        if (wanted) return file;
    }
    if (wanted) return no_such_level(fields.source(), *wanted, passed_over);
    return file;
}

/// The levels of "cave.ldtk" are in the folder "cave" beside it.
Result<MapFile> read_lone_level(const json::Fields& level, Loading& loading) {
    std::filesystem::path path =
        path_from_utf8(level.source().file()).lexically_normal().parent_path();
    if (path.empty() || path.filename() == "..") {
        std::error_code ignored;
        path = std::filesystem::absolute(path / "level", ignored).lexically_normal().parent_path();
    }
    path += ".ldtk";
    const auto source = loading.read_text(path);
    if (!source) {
        return Error(source.error().code,
                     "a level needs its project, and " + to_utf8(path) + " cannot be read",
                     "open the project, and choose the level by name", {level.source().file()});
    }
    const auto root = json::parse(*source);
    if (!root) return root.error();
    return read_project({*root, *source, loading.fault}, loading, level);
}

}  // namespace
}  // namespace ldtk

bool is_ldtk(const json::Value& root) {
    const auto* members = root.as<json::Object>();
    return members != nullptr && std::ranges::any_of(*members, [](const json::Member& member) {
               return member.key == "defs" || member.key == "jsonVersion" ||
                      member.key == "layerInstances";
           });
}

Result<MapFile> read_ldtk(const json::Value& root, const SourceText& source, Loading& loading) {
    const json::Fields fields(root, source, loading.fault);
    if (fields.has("layerInstances")) return ldtk::read_lone_level(fields, loading);
    return ldtk::read_project(fields, loading);
}

}  // namespace tileloom::formats
