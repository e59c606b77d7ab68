#include "ldtk/rules/wiring.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <tileloom/core/random.hpp>
#include <tileloom/dress/ldtk/canvas.hpp>
#include <tileloom/files/json/members.hpp>

namespace tileloom::formats::ldtk {
namespace {

/// Empty if the project has no such definition.
const json::Object& members_of(const ProjectNotes& project, std::string_view list, Uid uid) {
    static const json::Object none;
    const json::Value* definition = find_definition(project, list, uid);
    return definition ? *definition->as<json::Object>() : none;
}

std::string type_of_layer(const json::Object& definition) {
    return text_at(definition, json::find(definition, "type") ? "type" : "__type");
}

/// In lanes, so that one product need not wait for the last.
std::uint64_t fingerprint_of_values(const Grid<std::int32_t>& values) {
    std::array<std::uint64_t, 4> lanes{};
    const auto add = [](std::uint64_t& lane, std::uint64_t bits) {
        lane = (std::rotl(lane, 23) + bits + 1) * 0x9E37'79B9'7F4A'7C15;
    };
    std::span<const std::int32_t> rest = values.cells();
    for (; rest.size_bytes() >= sizeof lanes; rest = rest.subspan(2 * lanes.size())) {
        std::array<std::uint64_t, 4> pairs{};
        std::memcpy(pairs.data(), rest.data(), sizeof pairs);
        for (std::size_t i = 0; i < lanes.size(); ++i) add(lanes[i], pairs[i]);
    }
    for (const std::int32_t value : rest) add(lanes[0], value);
    std::uint64_t print = derive_seed(0, Point{values.size().width, values.size().height});
    for (const std::uint64_t lane : lanes) print = derive_seed(print, lane);
    return print;
}

}  // namespace

const json::Value* find_definition(const ProjectNotes& project, std::string_view list, Uid uid) {
    const auto* definitions = json::member_as<json::Object>(project.members, "defs");
    if (definitions == nullptr || uid < 0) return nullptr;
    for (const json::Value& item : items_at(*definitions, list)) {
        const auto* members = item.as<json::Object>();
        if (members != nullptr && whole_at(*members, "uid", -1) == uid) return &item;
    }
    return nullptr;
}

Uid layer_uid_of(const LayerNotes& notes) {
    return whole_at(notes.members, "layerDefUid", -1);
}

const LayerNotes* layer_notes_of(const Layer& layer) {
    return dynamic_cast<const LayerNotes*>(layer.notes.get());
}

const Layer* find_instance(const Map& map, const ProjectNotes& project, Uid uid) {
    for (const Layer& layer : map.layers()) {
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes != nullptr && notes->project.get() == &project && layer_uid_of(*notes) == uid)
            return &layer;
    }
    return nullptr;
}

std::vector<const Layer*> planes_of(const Map& map, const Layer& whole) {
    std::vector<const Layer*> planes;
    for (const Layer& layer : map.layers()) {
        if (&layer == &whole ? layer.tiles() != nullptr : detail::is_plane_of(layer, whole))
            planes.push_back(&layer);
    }
    return planes;
}

Wiring::Wiring(const ProjectNotes& owner, Uid layer_uid) : project(&owner), uid(layer_uid) {
    const auto name_of = [&](NameKind kind, const json::Object& definition) {
        return owner.annex.name_of(kind, text_at(definition, "identifier"));
    };
    const json::Object& layer = members_of(owner, "layers", uid);
    grid = static_cast<std::int32_t>(
        whole_at(layer, "gridSize", whole_at(owner.members, "defaultGridSize", 16)));
    source_uid =
        type_of_layer(layer) == "IntGrid" ? uid : whole_at(layer, "autoSourceLayerDefUid", -1);
    const json::Object& source = members_of(owner, "layers", source_uid);
    if (type_of_layer(source) != "IntGrid") source_uid = -1;
    source_name = name_of(NameKind::layer, source);
    const json::Object& killer =
        members_of(owner, "layers", whole_at(layer, "autoTilesKilledByOtherLayerUid", -1));
    if (type_of_layer(killer) == "Tiles") {
        killer_uid = whole_at(killer, "uid");
        killer_name = name_of(NameKind::layer, killer);
    }
    biome_name = name_of(NameKind::field,
                         members_of(owner, "levelFields", whole_at(layer, "biomeFieldUid", -1)));
}

const Layer* Wiring::find_source(const Map& map, const std::string& former_name) const {
    if (source_uid < 0) return nullptr;
    const auto first = [&](auto is_wanted) -> const Layer* {
        for (const Layer& layer : map.layers()) {
            if (layer.values() != nullptr && is_wanted(layer)) return &layer;
        }
        return nullptr;
    };
    const Layer* whole = find_instance(map, *project, source_uid);
    const Layer* found =
        first([&](const Layer& layer) { return whole != nullptr && layer.is_within(*whole); });
    for (const std::string& name : {former_name, source_name + " values", source_name}) {
        if (found == nullptr && !name.empty())
            found = first([&](const Layer& layer) { return layer.name == name; });
    }
    return found;
}

std::vector<const Layer*> Wiring::find_killers(const Map& map) const {
    if (killer_uid < 0) return {};
    const Layer* whole = find_instance(map, *project, killer_uid);
    if (!whole) whole = map.find_layer(killer_name);
    std::vector<const Layer*> killers;
    for (const Layer& layer : map.layers()) {
        if (whole != nullptr && layer.tiles() != nullptr && layer.is_within(*whole))
            killers.push_back(&layer);
    }
    return killers;
}

const Property* Wiring::find_biome(const Map& map) const {
    return biome_name.empty() ? nullptr : map.properties.find(biome_name);
}

dressing::ldtk::RuleInput Wiring::input_of(const Map& map, const Layer& source,
                                           const LayerNotes& notes) const {
    const ValueLayer& values = *source.values();
    dressing::ldtk::RuleInput input{
        .values = &values.values,
        .cells = values.values.size(),
        .seed = static_cast<std::uint32_t>(whole_at(notes.members, "seed")),
        .origin = notes.dressing ? notes.dressing->origin : Point()};
    // An auto-layer has cells of its own, and reads the source's by their numbers.
    const auto shift = [&](std::string_view key) { return whole_at(notes.members, key); };
    if (source_uid != uid && map.frame && json::find(notes.members, "__cWid") != nullptr) {
        input.cells = {cells_across(map.frame->width - shift("pxOffsetX"), grid),
                       cells_across(map.frame->height - shift("pxOffsetY"), grid)};
    } else if (values.cell_size != Size{grid, grid}) {
        input.cells = {
            cells_across(std::int64_t{input.cells.width} * values.cell_size.width, grid),
            cells_across(std::int64_t{input.cells.height} * values.cell_size.height, grid)};
    }
    for (const Layer* killer : find_killers(map)) input.killers.push_back(killer->tiles());
    return input;
}

std::uint64_t Wiring::fingerprint(const Map& map, const Layer& source,
                                  const Property* biome) const {
    std::uint64_t print = fingerprint_of_values(source.values()->values);
    for (const Layer* killer : find_killers(map)) {
        killer->tiles()->for_each_tile(killer->tiles()->used_area(),
                                       [&](Point cell, Tile) { print = derive_seed(print, cell); });
    }
    if (biome) {
        for (const std::string& name : biomes_in(*biome)) print = derive_seed(print, name);
    }
    return print | 1;
}

std::vector<std::string> biomes_in(const Property& biome) {
    const auto* list = std::get_if<PropertyList>(&biome.value);
    std::vector<std::string> names;
    for (const Property& item : list ? std::span(*list) : std::span(&biome, 1)) {
        if (const auto* name = std::get_if<std::string>(&item.value)) names.push_back(*name);
    }
    return names;
}

const Layer* source_of(const Map& map, const LayerNotes& notes) {
    const Wiring wiring(*notes.project, layer_uid_of(notes));
    if (!notes.dressing) return wiring.find_source(map);
    const Layer* source = wiring.find_source(map, notes.dressing->source);
    if (!source) source = map.find_layer(notes.dressing->source_id);
    return source != nullptr && source->values() != nullptr ? source : nullptr;
}

bool is_stale(const Map& map, const LayerNotes& notes) {
    const Layer* source = notes.sheet ? source_of(map, notes) : nullptr;
    if (!source) return false;
    const Wiring wiring(*notes.project, layer_uid_of(notes));
    return wiring.fingerprint(map, *source, wiring.find_biome(map)) != notes.inputs_fingerprint;
}

std::string LayerNotes::layer_name() const {
    const json::Object& definition = members_of(*project, "layers", layer_uid_of(*this));
    return project->annex.name_of(NameKind::layer, text_at(definition, "identifier"));
}

bool LayerNotes::reads(const Map& map, const Layer& layer) const {
    if (layer.values()) return source_of(map, *this) == &layer;
    return std::ranges::count(Wiring(*project, layer_uid_of(*this)).find_killers(map), &layer) > 0;
}

bool LayerNotes::is_painted_over(const Map& map, const Layer& whole) const {
    return !is_shown_by(whole, planes_of(map, whole));
}

bool LayerNotes::is_shown_by(const Layer& whole, std::span<const Layer* const> planes) const {
    if (!dressing) return fingerprint_of(whole, planes) == fingerprint;
    std::uint64_t sum = 0;
    for (const Layer* plane : planes) sum += dressing::ldtk::checksum_of(*plane, whole);
    return sum == fingerprint;
}

}  // namespace tileloom::formats::ldtk
