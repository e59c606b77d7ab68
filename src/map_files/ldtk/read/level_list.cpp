#include <algorithm>

#include "ldtk/ldtk.hpp"
#include "ldtk/read/reading.hpp"

namespace tileloom::formats::ldtk {
namespace {

void list_world(json::Fields world, const std::string& name, const Annex& annex,
                std::vector<ListedLevel>& levels) {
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
        levels.push_back(
            {level, {name, position}, annex.name_of(NameKind::level, level.text("identifier"))});
    }
}

}  // namespace

std::vector<ListedLevel> list_levels(json::Fields project, const Annex& annex) {
    std::vector<ListedLevel> levels;
    if (!project.has("worlds")) project.require({"levels"});
    list_world(project, "", annex, levels);
    for (const json::Value& item : project.array("worlds")) {
        json::Fields world = project.nested(item);
        list_world(world, annex.name_of(NameKind::world, world.text("identifier", "World")), annex,
                   levels);
    }
    return levels;
}

std::optional<Map> read_listed_level(ListedLevel& level, ProjectReading& project) {
    if (!level.is_external()) return read_level(level.fields, level.place, project);
    const std::string own_file = level.fields.text("externalRelPath");
    std::string path = resolve_path(project.source, own_file);
    const auto source = project.loading.read_text(path, level.fields.locate("externalRelPath"));
    const auto root = source ? parse_ldtk_outline(*source) : source.error();
    if (!level.fields.check("externalRelPath", root)) return {};
    return read_level({*root, *source, project.loading.fault}, level.place, project, own_file);
}

}  // namespace tileloom::formats::ldtk
