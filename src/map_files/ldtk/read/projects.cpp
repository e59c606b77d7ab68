#include <tileloom/files/json/parser.hpp>

#include "ldtk/ldtk.hpp"
#include "ldtk/read/reading.hpp"

namespace tileloom::formats {
namespace ldtk {
namespace {

/// `lone_level` is a level's own file, if that is what was opened.
Result<MapFile> read_project(const json::Fields& fields, Loading& loading,
                             std::optional<json::Fields> lone_level = {}) {
    const ProjectDefinitions definitions(fields, loading);
    ProjectReading project{definitions, loading, fields.source()};
    std::vector<ListedLevel> levels = list_levels(fields, definitions.notes->annex);
    definitions.notes->level_count = levels.size();
    if (lone_level) {
        ListedLevel lone{
            *lone_level, {}, project.name_of(NameKind::level, lone_level->text("identifier"))};
        for (ListedLevel& level : levels) {
            if (level.fields.text("uid") == lone_level->text("uid")) lone.place = level.place;
        }
        levels = {lone};
    }
    if (loading.fault) return loading.fault.error();

    MapFile file{.format = MapFormat::ldtk, .notes = definitions.notes};
    const std::optional<std::string>& wanted = loading.options.level;
    // The designer knows a level by its identifier too, which tells two of one name apart.
    const bool is_a_name = std::ranges::any_of(
        levels, [&](ListedLevel& level) { return wanted && level.is_called(*wanted); });
    definitions.notes->was_read_whole = !wanted && !lone_level;
    std::vector<std::string> passed_over;
    for (ListedLevel& level : levels) {
        if (wanted &&
            !(is_a_name ? level.is_called(*wanted) : level.fields.text("identifier") == *wanted)) {
            passed_over.push_back(level.name);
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
    const auto root = parse_ldtk_outline(*source);
    if (!root) return root.error();
    return read_project({*root, *source, loading.fault}, loading, level);
}

}  // namespace
}  // namespace ldtk

Result<json::Value> parse_ldtk_outline(const SourceText& source) {
    return json::parse(source, {&ldtk_layers_key, 1});
}

bool has_ldtk_members(const json::Value& root) {
    const auto* members = root.as<json::Object>();
    return members != nullptr && std::ranges::any_of(*members, [](const json::Member& member) {
               return member.key == "defs" || member.key == "jsonVersion" ||
                      member.key == "layerInstances";
           });
}

bool is_ldtk_text(const SourceText& source) {
    if (map_format_of(path_from_utf8(source.file())) == MapFormat::ldtk) return true;
    if (!opens_with(source, '{')) return false;
    const auto root = parse_ldtk_outline(source);
    return root && has_ldtk_members(*root);
}

Result<MapFile> read_ldtk(const Format& /*format*/, Document& document, Loading& loading) {
    const json::Fields fields(document.root, document.source, loading.fault);
    if (fields.has("layerInstances")) return ldtk::read_lone_level(fields, loading);
    return ldtk::read_project(fields, loading);
}

}  // namespace tileloom::formats
