#include "tiled/read/source_ids.hpp"

#include <algorithm>
#include <unordered_map>

#include <tileloom/map/object_query.hpp>

namespace tileloom::formats::tiled {
namespace {

using SourceIds = std::unordered_map<std::uint32_t, std::string>;

void name_targets(Properties& properties, const SourceIds& ids);

void name_targets(PropertyList& list, const SourceIds& ids) {
    for (Property& property : list) {
        if (auto* items = std::get_if<PropertyList>(&property.value)) name_targets(*items, ids);
        if (auto* members = std::get_if<Properties>(&property.value)) name_targets(*members, ids);
        auto* reference = std::get_if<ObjectRef>(&property.value);
        const auto target = reference ? ids.find(reference->id) : ids.end();
        if (target != ids.end()) reference->source_id = target->second;
    }
}

void name_targets(Properties& properties, const SourceIds& ids) {
    const auto may_refer = [](const Property& one) {
        return std::holds_alternative<ObjectRef>(one.value) ||
               std::holds_alternative<PropertyList>(one.value) ||
               std::holds_alternative<Properties>(one.value);
    };
    if (std::ranges::none_of(properties, may_refer)) return;
    PropertyList list(properties.begin(), properties.end());
    name_targets(list, ids);
    properties = Properties(std::move(list));
}

}  // namespace

void add_source_ids_to_references(Map& map) {
    SourceIds ids;
    for (const MapObject* object : find_objects(map)) {
        if (object->id != 0 && !object->source_id.empty())
            ids.emplace(object->id, object->source_id);
    }
    if (ids.empty()) return;
    name_targets(map.properties, ids);
    for (const Layer& listed : map.layers()) {
        Layer& layer = *map.find_layer(listed.id());
        name_targets(layer.properties, ids);
        if (!layer.objects()) continue;
        for (MapObject& object : layer.objects()->objects) name_targets(object.properties, ids);
    }
}

}  // namespace tileloom::formats::tiled
