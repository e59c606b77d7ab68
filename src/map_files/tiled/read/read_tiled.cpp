#include "document.hpp"
#include "tiled/read/maps.hpp"
#include "tiled/read/worlds.hpp"
#include "tiled/syntax/upgrade.hpp"
#include "tiled/tiled.hpp"

namespace tileloom::formats {

namespace {

MapFormat format_of(std::string_view kind, bool xml) {
    if (kind == "world") return MapFormat::world;
    if (kind == "tileset") return xml ? MapFormat::tsx : MapFormat::tsj;
    if (kind == "template") return xml ? MapFormat::tx : MapFormat::tj;
    return xml ? MapFormat::tmx : MapFormat::tmj;
}

}  // namespace

Result<MapFile> read_tiled(json::Value root, const SourceText& source, Loading& loading) {
    const std::string kind = tiled::kind_of(root);
    if (kind.empty()) {
        return source.error(root.offset, "this is not a file of Tiled or LDtk",
                            R"(rule files are for "tileloom generate")");
    }
    tiled::upgrade_tilesets(root);
    tiled::Reading reading(loading);
    json::Fields fields(root, source, loading.fault);
    MapFile file{.format = format_of(kind, is_xml(source))};
    if (kind == "world") {
        tiled::read_world(fields, reading, file);
    } else if (auto map =
                   (kind == "map" ? tiled::read_map : tiled::read_part_as_map)(fields, reading)) {
        const auto& wanted = loading.options.level;
        if (wanted && *wanted != map->name) return no_such_level(source, *wanted, {map->name});
        file.maps.push_back(*std::move(map));
    }
    if (loading.fault) return loading.fault.error();
    return file;
}

}  // namespace tileloom::formats
