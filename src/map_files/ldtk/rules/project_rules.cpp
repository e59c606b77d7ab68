#include "ldtk/rules/project_rules.hpp"

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/ldtk.hpp"
#include "ldtk/rules/rule_reading.hpp"

namespace tileloom::formats {
namespace ldtk {
namespace {

/// The reader has checked it already.
LayerDefinition definition_of(const ProjectNotes& project, Uid uid) {
    const SourceText no_text(project.path, {});
    json::Fault fault;
    json::Fields fields(*find_definition(project, "layers", uid), no_text, fault);
    const auto grid = static_cast<std::int32_t>(whole_at(project.members, "defaultGridSize", 16));
    return read_layer_definition(fields, grid, project.annex);
}

/// From the bottom up.
std::vector<Uid> layer_uids_of(const ProjectNotes& project) {
    std::vector<Uid> uids;
    const auto& definitions = *json::member_as<json::Object>(project.members, "defs");
    for (const json::Object* layer : objects_at(definitions, "layers")) {
        const Uid uid = whole_at(*layer, "uid", -1);
        if (uid >= 0 && std::ranges::count(uids, uid) == 0) uids.push_back(uid);
    }
    std::ranges::reverse(uids);
    return uids;
}

bool is_to_be_drawn(const Map& map, const Layer& whole, bool only_stale) {
    const LayerNotes* notes = layer_notes_of(whole);
    return notes != nullptr && notes->sheet &&
           (!only_stale || (is_stale(map, *notes) && !notes->is_painted_over(map, whole)));
}

/// The project that the map was last dressed with, or else the one that it came from.
std::shared_ptr<const ProjectNotes> ruling_project(const Map& map, bool only_stale) {
    std::shared_ptr<const ProjectNotes> project;
    for (const Layer& layer : map.layers()) {
        if (!is_to_be_drawn(map, layer, only_stale)) continue;
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes->dressing) return notes->project;
        project = notes->project;
    }
    return project;
}

std::string values_name_of(const RuledGrid& grid) {
    return grid.definition.tileset ? grid.name + " values" : grid.name;
}

Status add_blank_grid(Map& map, const RuledGrid& grid,
                      const std::shared_ptr<const ProjectNotes>& project) {
    const std::int32_t side = grid.definition.grid;
    const Size cell = map.projection().cell_size;
    const Size cells{cells_across(std::int64_t{map.size().width} * cell.width, side),
                     cells_across(std::int64_t{map.size().height} * cell.height, side)};
    if (cells.area() > Loading::max_cells) {
        return Error(ErrorCode::invalid_input,
                     fmt::format("layer {} would have {} values; the limit is {}",
                                 in_quotes(grid.name), to_string(cells), Loading::max_cells));
    }
    const auto group = grid.definition.tileset ? map.add_group({grid.name}) : nullptr;
    const auto layer = group ? map.add_value_layer({values_name_of(grid), *group}) : group;
    if (!layer) return layer.error();
    *(*layer)->values() = {{side, side}, Grid<std::int32_t>(cells), grid.definition.legend};
    const auto notes = std::make_shared<LayerNotes>();
    notes->project = project;
    notes->members = {{"layerDefUid", grid.uid}};
    Layer& whole = *group ? **group : **layer;
    whole.style = grid.definition.style;
    whole.notes = notes;
    return {};
}

}  // namespace

Result<std::shared_ptr<const ProjectRules>> ProjectRules::of(const Map& map, bool only_stale,
                                                             const SourceText* text) {
    const auto made = std::make_shared<ProjectRules>();
    made->project = ruling_project(map, only_stale);
    if (!made->project) return {nullptr};
    made->background = map.background;
    for (const Uid uid : layer_uids_of(*made->project)) {
        const Layer* whole = find_instance(map, *made->project, uid);
        if (whole == nullptr || !is_to_be_drawn(map, *whole, only_stale)) continue;
        if (const Status added = made->add_layer(map, *layer_notes_of(*whole), text); !added)
            return added.error();
    }
    if (made->layers.empty()) return {nullptr};
    made->list_grids();
    return {made};
}

Status ProjectRules::add_layer(const Map& map, const LayerNotes& instance, const SourceText* text) {
    const Wiring wiring(*project, layer_uid_of(instance));
    const Property* biome = wiring.find_biome(map);
    Result<LayerRules> read = read_layer_rules(instance, biome, text);
    if (!read) return read.error();
    if (!instance.sheet->image_status) return instance.sheet->image_status;
    if (const auto& warning = instance.sheet->image_warning) read->warnings.push_back(*warning);
    auto layout = dressing::ldtk::PlaneLayout::of(read->layer);
    if (!layout) {
        const DressRules::Rule& rule = read->names[layout.error()];
        return Error(ErrorCode::invalid_input,
                     fmt::format("{}: the layer's tiles could need over {} planes", rule.name,
                                 dressing::ldtk::PlaneLayout::max_planes),
                     "narrow the random offsets of its rules", rule.where);
    }
    const auto passed_on = std::make_shared<LayerNotes>();
    passed_on->project = project;
    passed_on->sheet = instance.sheet;
    for (const std::string_view key :
         {"layerDefUid", "seed", "optionalRules", "__tilesetDefUid", "overrideTilesetUid"}) {
        if (const json::Value* value = json::find(instance.members, key))
            json::set(passed_on->members, key, *value);
    }
    LayerDefinition definition = definition_of(*project, wiring.uid);
    std::string name = project->annex.name_of(NameKind::layer, definition.identifier);
    layers.push_back({std::move(definition), std::move(name),
                      Wiring(*project, wiring.source_uid).grid, passed_on,
                      biome ? std::optional(*biome) : std::nullopt, std::move(read->layer),
                      *std::move(layout), rules.size()});
    rules.insert(rules.end(), read->names.begin(), read->names.end());
    warnings.insert(warnings.end(), read->warnings.begin(), read->warnings.end());
    return {};
}

void ProjectRules::list_grids() {
    std::vector<Uid> sources;
    sources.reserve(layers.size());
    for (const RuledLayer& layer : layers)
        sources.push_back(Wiring(*project, layer_uid_of(*layer.instance)).source_uid);
    std::size_t below = 0;
    for (const Uid uid : layer_uids_of(*project)) {
        if (std::ranges::count(sources, uid) > 0) {
            grids.push_back(
                {uid, definition_of(*project, uid), Wiring(*project, uid).source_name, below});
            inputs.push_back(values_name_of(grids.back()));
        }
        if (below < layers.size() && layer_uid_of(*layers[below].instance) == uid) ++below;
    }
}

Result<std::int32_t> ProjectRules::reach() const {
    std::int64_t most = 0;
    for (const RuledLayer& layer : layers) {
        std::int32_t radius = 0;
        for (const dressing::ldtk::Rule& rule : layer.rules.rules)
            radius = std::max(radius, rule.radius);
        const Rect area = grown(layer.layout.influence, radius);
        most =
            std::max<std::int64_t>({most, -area.x, -area.y, area.right() - 1, area.bottom() - 1});
    }
    return static_cast<std::int32_t>(most);
}

Result<Map> ProjectRules::blank_map(Size size) const {
    const std::int32_t side = grids.front().definition.grid;
    Result<Map> map = Map::create({size, {.cell_size = {side, side}}});
    if (!map) return map;
    map->background = background;
    for (const RuledGrid& grid : grids) {
        if (const Status added = add_blank_grid(*map, grid, project); !added) return added.error();
    }
    auto bound = bind_rules(*this, *map, DressOptions());
    if (!bound) return bound.error();
    for (BoundLayer& layer : *bound) {
        if (const Status added = layer.canvas.add_all_planes(); !added) return added.error();
    }
    return map;
}

Result<DressReport> ProjectRules::dress(Map& map, const DressOptions& options,
                                        const Job& job) const {
    auto bound = bind_rules(*this, map, options);
    return bound ? draw_layers(*this, map, *bound, job) : bound.error();
}

}  // namespace ldtk

Result<DressRules> load_ldtk_rules(const std::filesystem::path& path, const LoadOptions& options,
                                   const DressStyle& style) {
    Result<Map> level = load_map(path, options);
    if (!level) return level.error();
    const auto project = ldtk::ruling_project(*level, false);
    const Error no_rules(ErrorCode::invalid_input, "the project has no auto-layer rules",
                         "an auto-layer needs rules, a tileset and an IntGrid to read",
                         {to_utf8(path)});
    if (!project) return no_rules;
    if (const Status styled = ldtk::apply_style(*level, style); !styled) return styled.error();
    // A map does not keep the text, which gives each rule its line.
    const auto text = Loading(options).read_text(path_from_utf8(project->path));
    if (!text) return text.error();
    const auto rules = ldtk::ProjectRules::of(*level, false, &*text);
    if (!rules) return rules.error();
    if (!*rules) return no_rules;
    return detail::DressEngine::to_rules(*rules);
}

}  // namespace tileloom::formats

namespace tileloom {

Result<std::optional<DressRules>> dress_rules_of(const Map& map) {
    const auto rules = formats::ldtk::ProjectRules::of(map);
    if (!rules) return rules.error();
    return *rules ? std::optional(detail::DressEngine::to_rules(*rules)) : std::nullopt;
}

}  // namespace tileloom
