#include "ldtk/notes.hpp"

#include <bit>

#include <tileloom/core/random.hpp>
#include <tileloom/files/json/members.hpp>

namespace tileloom::formats::ldtk {

std::uint64_t fingerprint_of(const Layer& whole, std::span<const Layer* const> planes) {
    std::uint64_t print = 0;
    for (const Layer* plane : planes) {
        const LayerStyle style = plane == &whole ? LayerStyle() : plane->style;
        for (const double number : {style.offset.x, style.offset.y, style.opacity, style.parallax.x,
                                    style.parallax.y, style.visible ? 1.0 : 0.0})
            print = derive_seed(print, std::bit_cast<std::uint64_t>(number));
        plane->tiles()->for_each_tile(plane->tiles()->used_area(), [&](Point cell, Tile tile) {
            print = derive_seed(derive_seed(print, cell), tile.word());
        });
    }
    return print;
}

void convert_paths(json::Object& project,
                   const std::function<std::string(const std::string&)>& convert) {
    const auto convert_at = [&](json::Object& object, std::string_view key) {
        const std::string path = text_at(object, key);
        if (!path.empty()) json::set(object, key, convert(path));
    };
    convert_at(project, "backupRelPath");
    auto* definitions = json::member_as<json::Object>(project, "defs");
    if (!definitions) return;
    for (json::Object* tileset : objects_at(*definitions, "tilesets"))
        convert_at(*tileset, "relPath");
    for (json::Object* external : objects_at(*definitions, "externalEnums"))
        convert_at(*external, "externalRelPath");
}

}  // namespace tileloom::formats::ldtk
