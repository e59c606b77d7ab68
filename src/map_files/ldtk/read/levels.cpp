#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

#include "ldtk/read/reading.hpp"
#include "ldtk/rules/wiring.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// A level's layers, whose cells stay in the text until each layer is read.
json::Array parse_layers(json::Fields& level) {
    constexpr std::array<std::string_view, 3> cells{"gridTiles", "autoLayerTiles", "intGridCsv"};
    const json::Value* list = level.peek("layerInstances");
    if (list == nullptr || !json::is_skipped(level.source(), *list)) {
        const std::span<const json::Value> layers = level.array("layerInstances");
        return {layers.begin(), layers.end()};
    }
    auto layers = json::parse_skipped(level.source(), *list, cells);
    if (!level.check("layerInstances", layers)) return {};
    return std::move(*layers->as<json::Array>());
}

/// The grid of most layers that have cells, and the finer of two that are as common.
std::int32_t commonest_grid(const std::vector<json::Fields>& layers, std::int32_t fallback) {
    std::map<std::int32_t, std::size_t> counts;
    for (json::Fields layer : layers) {
        if (layer.text("__type") != "Entities")
            ++counts[layer.integer("__gridSize", fallback, 1, Projection::max_cell_side)];
    }
    const auto most =
        std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    return most == counts.end() ? fallback : most->first;
}

/// Gives each entity's iid an object id before any is read, since one may refer to a later one.
std::map<std::string, std::uint32_t> number_entities(const std::vector<json::Fields>& layers) {
    std::map<std::string, std::uint32_t> ids;
    std::uint32_t count = 0;
    for (json::Fields layer : layers) {
        if (layer.text("__type", "Entities") != "Entities") continue;
        for (const json::Value& entity : layer.array("entityInstances"))
            ids.emplace(layer.nested(entity).text("iid"), ++count);
    }
    ids.erase("");
    return ids;
}

void read_background_image(json::Fields& fields, LevelReading& level) {
    ImageSource image{.path = resolve_path(level.project.source, fields.text("bgRelPath"))};
    if (image.path.empty()) return;
    const Status loaded = level.project.loading.load_image(image, fields.locate("bgRelPath"));
    const auto layer = loaded ? level.map.add_image_layer({"Background image"}) : loaded.error();
    if (!fields.check("bgRelPath", layer)) return;
    const bool repeats = fields.text("bgPos") == "Repeat";
    ImageLayer& picture = *(*layer)->image();
    picture = {.image = image, .repeat_x = repeats, .repeat_y = repeats};

    if (std::optional<json::Fields> placing = fields.object("__bgPos")) {
        placing->require({"topLeftPx", "scale", "cropRect"});
        (*layer)->style.offset = read_pair(*placing, "topLeftPx");
        picture.scale = read_pair(*placing, "scale");
        const auto [x, y, width, height] = read_numbers(*placing, "cropRect", 4);
        const Box crop{x, y, width, height};
        if (crop != Box::at({}, to_vec2(image.size))) picture.crop = crop;
    }

    const auto notes = level.project.make_notes<BackgroundNotes>({});
    notes->style = (*layer)->style;
    notes->picture = picture;
    (*layer)->notes = notes;
}

/// LDtk moves a layer that scales from the level's corner, and any other from its middle.
Vec2 parallax_origin_of(const Map& map, Size pixels) {
    bool moves = false;
    for (const Layer& layer : map.layers()) {
        if (layer.style.parallax_scale != 1) return {};
        moves = moves || layer.style.parallax != Vec2{1, 1};
    }
    return moves ? to_vec2(pixels) * 0.5 : Vec2();
}

/// Remembers what the saved tiles were made from, so that a later edit shows.
void note_rule_inputs(const LevelReading& level) {
    for (const auto& [notes, sheet] : level.auto_layers) {
        const Wiring wiring(*notes->project, layer_uid_of(*notes));
        const Layer* source = wiring.find_source(level.map);
        if (!source) continue;
        notes->sheet = sheet;
        notes->inputs_fingerprint =
            wiring.fingerprint(level.map, *source, wiring.find_biome(level.map));
    }
}

}  // namespace

std::optional<Map> read_level(json::Fields fields, WorldPlace place, ProjectReading& project,
                              const std::string& own_file) {
    fields.require({"pxWid", "pxHei", "layerInstances"});
    const Size pixels{fields.integer("pxWid", 1, 1, max_pixel),
                      fields.integer("pxHei", 1, 1, max_pixel)};
    const json::Array instances = parse_layers(fields);
    std::vector<json::Fields> layers;
    layers.reserve(instances.size());
    for (const json::Value& layer : instances) layers.push_back(fields.nested(layer));
    std::ranges::reverse(layers);  // LDtk lists them from the top down.

    const std::int32_t grid = commonest_grid(layers, project.definitions.default_grid);
    auto map = Map::create({cells_in(pixels, grid), {.cell_size = {grid, grid}}});
    fields.check({}, map);
    if (fields.failed()) return {};
    map->name = project.name_of(NameKind::level, fields.text("identifier"));
    map->source_id = fields.text("iid");
    map->frame = Rect::at({}, pixels);
    map->place = std::move(place);
    map->place.depth = fields.integer("worldDepth");
    map->background = fields.color(fields.has("bgColor") ? "bgColor" : "__bgColor");
    if (!map->background) map->background = project.definitions.default_background;

    const auto notes = project.make_notes<LevelNotes>(
        copy_without(fields.value(), {"layerInstances", "__header__"}));
    if (!own_file.empty()) json::set(notes->members, "externalRelPath", own_file);
    notes->position = map->place.position;
    notes->contents.emplace_back("the definitions and editor settings of an LDtk project");
    map->notes = notes;

    LevelReading level{project, *map, number_entities(layers)};
    read_background_image(fields, level);
    for (const json::Fields& layer : layers) read_layer(layer, level);
    map->properties = read_fields(fields, level);
    map->parallax_origin = parallax_origin_of(*map, pixels);
    if (fields.failed()) return {};
    note_rule_inputs(level);
    return *std::move(map);
}

}  // namespace tileloom::formats::ldtk
