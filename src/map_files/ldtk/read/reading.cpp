#include "ldtk/read/reading.hpp"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

namespace tileloom::formats::ldtk {
namespace {

std::pair<int, int> parse_version(const std::string& text) {
    std::pair<int, int> version;
    const char* end = text.data() + text.size();
    const char* dot = std::from_chars(text.data(), end, version.first).ptr;
    if (dot != end) std::from_chars(dot + 1, end, version.second);
    return version;
}

void read_annex(json::Fields& project, ProjectNotes& notes, Loading& loading) {
    const auto* definitions = json::member_as<json::Object>(notes.members, "defs");
    if (!definitions) return;
    for (const json::Object* field : objects_at(*definitions, "levelFields")) {
        if (!Annex::is_held_by(*field)) continue;
        notes.annex_uid = whole_at(*field, "uid");
        if (auto annex = Annex::parse(text_at(*field, "doc"))) {
            notes.annex = *std::move(annex);
            return;
        }
        loading.warnings.push_back(project.source().warning(
            json::find(*field, "doc")->offset,
            "this list of original names is damaged, so names are read as LDtk has them",
            "restore the documentation of this level field, or delete the field"));
    }
}

std::shared_ptr<ProjectNotes> keep_project(json::Fields& project, Loading& loading) {
    auto notes = std::make_shared<ProjectNotes>();
    notes->path = project.source().file();
    notes->version = parse_version(project.text("jsonVersion"));
    notes->members = copy_without(project.value(), {"levels", "worlds", "toc"});
    json::Array& worlds = list_at(notes->members, "worlds");
    for (const json::Value& world : project.array("worlds"))
        worlds.emplace_back(copy_without(world, {"levels"}));
    convert_paths(notes->members,
                  [&](const std::string& path) { return resolve_path(project.source(), path); });
    read_annex(project, *notes, loading);
    return notes;
}

LayerStyle read_layer_style(json::Fields& fields) {
    const double both = fields.number("parallaxFactor");
    const Vec2 factor{fields.number("parallaxFactorX", both),
                      fields.number("parallaxFactorY", both)};
    const bool scales = fields.flag("parallaxScaling", true);
    return {.opacity = fields.number("displayOpacity", 1),
            .offset = to_vec2(Point{fields.integer("pxOffsetX", 0, -max_pixel, max_pixel),
                                    fields.integer("pxOffsetY", 0, -max_pixel, max_pixel)}),
            .parallax = Vec2{1, 1} - factor,
            .parallax_scale = scales ? std::max(0.01, 1 - factor.x) : 1};
}

EntityDefinition read_entity_definition(json::Fields& fields) {
    return {.identifier = fields.text("identifier"),
            .size = {fields.integer("width", 16), fields.integer("height", 16)},
            .pivot = {fields.number("pivotX"), fields.number("pivotY")},
            .is_round = fields.text("renderMode") == "Ellipse"};
}

template <typename Visit>
void for_each_definition(json::Fields& definitions, std::string_view key, Visit visit) {
    for (const json::Value& item : definitions.array(key)) {
        json::Fields fields = definitions.nested(item);
        fields.require({"uid"});
        visit(read_uid(fields, "uid").value_or(0), fields);
    }
}

}  // namespace

LayerDefinition read_layer_definition(json::Fields& fields, std::int32_t default_grid,
                                      const Annex& annex) {
    const auto share = [&](std::string_view key) {
        return std::clamp(fields.number(key), 0.0, 1.0);
    };
    LayerDefinition layer{
        .identifier = fields.text("identifier"),
        .kind = static_cast<LayerKind>(
            fields.choice(fields.has("type") ? "type" : "__type", layer_kinds)),
        .grid = fields.integer("gridSize", default_grid, 1, Projection::max_cell_side),
        .style = read_layer_style(fields),
        .tile_pivot = {share("tilePivotX"), share("tilePivotY")},
        .tileset =
            read_uid(fields, fields.has("tilesetDefUid") ? "tilesetDefUid" : "autoTilesetDefUid"),
        .has_rules = !fields.array("autoRuleGroups").empty()};
    std::int32_t place = 0;  // Old files number their values by place alone.
    for (const json::Value& item : fields.array("intGridValues")) {
        json::Fields value = fields.nested(item);
        layer.legend[value.integer("value", ++place)] = {
            annex.name_of(NameKind::grid_value, value.text("identifier")),
            value.color("color").value_or(white)};
    }
    return layer;
}

ProjectDefinitions::ProjectDefinitions(json::Fields project, Loading& loading)
    : notes(keep_project(project, loading)),
      default_grid(project.integer("defaultGridSize", 16, 1, Projection::max_cell_side)),
      default_background(project.color("defaultLevelBgColor")) {
    project.require({"defs"});
    std::optional<json::Fields> definitions = project.object("defs");
    if (!definitions) return;
    for_each_definition(*definitions, "layers", [&](Uid uid, json::Fields& fields) {
        layers.emplace(uid, read_layer_definition(fields, default_grid, notes->annex));
    });
    for_each_definition(*definitions, "entities", [&](Uid uid, json::Fields& fields) {
        entities.emplace(uid, read_entity_definition(fields));
    });
    std::map<Uid, std::string> enum_names;
    for (const std::string_view key : {"enums", "externalEnums"}) {
        for_each_definition(*definitions, key, [&](Uid uid, json::Fields& fields) {
            enum_names[uid] =
                notes->annex.name_of(NameKind::enumeration, fields.text("identifier"));
        });
    }
    for_each_definition(*definitions, "tilesets", [&](Uid uid, json::Fields& fields) {
        const auto tags = enum_names.find(read_uid(fields, "tagsSourceEnumUid").value_or(-1));
        tilesets.try_emplace(
            uid,
            TilesetDefinition{&fields.value(), tags == enum_names.end() ? "tags" : tags->second});
        read_sheet_grid(fields);  // Saving relies on it, even if no level uses the tileset.
    });
}

TilesetSource* ProjectReading::find_tileset(Uid uid, const json::Fields& user,
                                            std::string_view key) {
    if (const auto found = definitions.tilesets.find(uid); found != definitions.tilesets.end()) {
        const auto& [value, enum_name] = found->second;
        return &tilesets
                    .try_emplace(uid, json::Fields(*value, source, loading.fault), enum_name,
                                 definitions.notes, loading)
                    .first->second;
    }
    user.fail(key, fmt::format("the project has no tileset with the uid {}", uid));
    return nullptr;
}

std::optional<Uid> read_uid(json::Fields& fields, std::string_view key) {
    if (!fields.has(key)) return {};
    return fields.whole(key, 0, INT64_MIN, INT64_MAX);
}

std::array<double, 4> read_numbers(json::Fields& fields, std::string_view key, std::size_t count) {
    std::array<double, 4> numbers{};
    if (!fields.has(key)) return numbers;
    const std::span<const json::Value> items = fields.array(key);
    for (std::size_t i = 0; i < count; ++i) {
        const auto number = i < items.size() ? json::number_in(items[i]) : std::nullopt;
        if (!number || std::abs(*number) > max_pixel) {
            fields.fail(key, fmt::format("{} must hold {} numbers from -{} to {}", in_quotes(key),
                                         count, max_pixel, max_pixel));
            break;
        }
        numbers[i] = *number;
    }
    return numbers;
}

Vec2 read_pair(json::Fields& fields, std::string_view key) {
    const std::array<double, 4> numbers = read_numbers(fields, key, 2);
    return {numbers[0], numbers[1]};
}

}  // namespace tileloom::formats::ldtk
