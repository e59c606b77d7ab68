#include "tiled/read/source_ids.hpp"

#include <unordered_map>

#include <tileloom/map/object_query.hpp>
#include <tileloom/map_files/object_refs.hpp>

namespace tileloom::formats::tiled {

void add_source_ids_to_references(Map& map) {
    std::unordered_map<std::uint32_t, std::string> ids;
    for (const MapObject* object : find_objects(map)) {
        if (object->id != 0 && !object->source_id.empty())
            ids.emplace(object->id, object->source_id);
    }
    if (ids.empty()) return;
    const auto name_target = [&](ObjectRef& reference) {
        if (const auto target = ids.find(reference.id); target != ids.end())
            reference.source_id = target->second;
    };
    change_references(map.properties, name_target);
    for (const Layer& listed : map.layers()) {
        Layer& layer = *map.find_layer(listed.id());
        change_references(layer.properties, name_target);
        if (!layer.objects()) continue;
        for (MapObject& object : layer.objects()->objects)
            change_references(object.properties, name_target);
    }
}

}  // namespace tileloom::formats::tiled
