#include <algorithm>
#include <set>

#include <tileloom/core/text.hpp>

#include "ldtk/ldtk.hpp"
#include "ldtk/read/reading.hpp"
#include "worlds/listing.hpp"

namespace tileloom::formats::worlds {
namespace {

LevelSide side_named(std::string_view direction) {
    using ldtk::level_sides;
    static_assert(level_sides.size() == static_cast<std::size_t>(LevelSide::unknown));
    return static_cast<LevelSide>(std::ranges::find(level_sides, direction) - level_sides.begin());
}

/// Before LDtk 1.0 there were only uids.
std::string iid_or_uid(json::Fields fields, std::string_view iid, std::string_view uid) {
    const std::string id = fields.text(iid);
    return id.empty() ? fields.text(uid) : id;
}

LevelInfo describe_level(ldtk::ListedLevel& level, ldtk::LevelReading& reading) {
    json::Fields& fields = level.fields;
    fields.require({"pxWid", "pxHei"});
    const Size size{fields.integer("pxWid", 1, 1, ldtk::max_pixel),
                    fields.integer("pxHei", 1, 1, ldtk::max_pixel)};
    LevelInfo info{.id = iid_or_uid(fields, "iid", "uid"),
                   .name = level.name,
                   .bounds = Rect::at(level.place.position, size),
                   .depth = fields.integer("worldDepth"),
                   .external = level.is_external(),
                   .properties = ldtk::read_fields(fields, reading)};
    if (info.id.empty()) fields.require({"iid"});
    for (const json::Value& item : fields.array("__neighbours")) {
        json::Fields neighbour = fields.nested(item);
        info.neighbours.push_back(
            {iid_or_uid(neighbour, "levelIid", "levelUid"), side_named(neighbour.text("dir"))});
    }
    return info;
}

}  // namespace

std::vector<ListedWorld> list_ldtk_worlds(const Document& file, Loading& loading) {
    const json::Fields root(file.root, file.source, loading.fault);
    if (root.has(ldtk_layers_key)) return {};
    const auto definitions = std::make_shared<const ldtk::ProjectDefinitions>(root, loading);
    ldtk::ProjectReading project{*definitions, loading, file.source};
    std::vector<ldtk::ListedLevel> levels = ldtk::list_levels(root, definitions->notes->annex);
    definitions->notes->level_count = levels.size();

    Map spare = *Map::create({.size = {1, 1}});  // A field may name a tile, which wants a map.
    ldtk::LevelReading fields_only{project, spare};
    std::vector<ListedWorld> worlds;
    std::set<std::string> ids;
    for (ldtk::ListedLevel& level : levels) {
        if (worlds.empty() || worlds.back().name != level.place.world) {
            worlds.push_back({level.place.world});
            ids.clear();
        }
        const LevelInfo& info =
            worlds.back().levels.emplace_back(describe_level(level, fields_only));
        if (!ids.insert(info.id).second)
            level.fields.fail("iid", "an earlier level also has the id " + in_quotes(info.id));
        worlds.back().readers.emplace_back([&file, entry = &level.fields.value(),
                                            place = level.place, definitions](Loading& later) {
            ldtk::ProjectReading reading{*definitions, later, file.source};
            ldtk::ListedLevel listed{{*entry, file.source, later.fault}, place};
            return ldtk::read_listed_level(listed, reading);
        });
    }
    if (worlds.empty()) worlds.emplace_back();
    return worlds;
}

}  // namespace tileloom::formats::worlds
