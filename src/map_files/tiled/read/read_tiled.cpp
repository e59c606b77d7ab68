#include "tiled/read/parts.hpp"
#include "tiled/syntax/upgrade.hpp"
#include "tiled/tiled.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats {

bool is_tiled(const Format& format, const Document& document) {
    // In the order of `MapContents`.
    constexpr auto kinds = tiled::words("map", "project", "world", "tileset", "template");
    return tiled::kind_of(document.root) == kinds[static_cast<std::size_t>(format.holds)];
}

Result<MapFile> read_tiled(const Format& format, Document& document, Loading& loading) {
    auto& [source, root] = document;
    tiled::upgrade_tilesets(root);
    tiled::Reading reading(loading);
    json::Fields fields(root, source, loading.fault);
    MapFile file{.format = format.format};
    if (format.holds == MapContents::world) {
        tiled::read_world(fields, reading, file);
    } else if (auto map =
                   (format.holds == MapContents::map ? tiled::read_map : tiled::read_part_as_map)(
                       fields, reading)) {
        const auto& wanted = loading.options.level;
        if (wanted && *wanted != map->name) return no_such_level(source, *wanted, {map->name});
        file.maps.push_back(*std::move(map));
    }
    if (loading.fault) return loading.fault.error();
    return file;
}

}  // namespace tileloom::formats
