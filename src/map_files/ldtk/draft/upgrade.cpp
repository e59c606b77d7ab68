#include <charconv>

#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>

#include "ldtk/draft/draft.hpp"

namespace tileloom::formats::ldtk {
namespace {

void rename_member(json::Object& object, std::string_view from, std::string_view to) {
    const json::Value* old = json::find(object, from);
    const json::Value* current = json::find(object, to);
    if (old != nullptr && (current == nullptr || current->is_null())) json::set(object, to, *old);
}

void replace_word(json::Object& object, std::string_view key, std::string_view old,
                  std::string_view current) {
    if (text_at(object, key) == old) json::set(object, key, current);
}

void adopt_identifier(json::Object& object, std::string_view key, NameKind kind, Draft& draft) {
    json::set(object, key, draft.identifiers.adopt(kind, text_at(object, key)));
}

/// Its enumeration may have got another identifier.
void update_shown_type(json::Object& field, const Draft& draft) {
    constexpr std::string_view prefix = "F_Enum(";
    const std::string type = text_at(field, "type");
    if (!type.starts_with(prefix)) return;
    Uid uid = -1;
    std::from_chars(type.data() + prefix.size(), type.data() + type.size(), uid);
    if (const json::Object* enumeration = draft.enums.find(uid))
        json::set(field, "__type", shown_type_of(*enumeration, flag_at(field, "isArray")));
}

void upgrade_field(json::Object& field, Draft& draft) {
    json::Value* type = json::find(field, "type");
    if (json::Object* parts = type ? type->as<json::Object>() : nullptr) {
        const json::Array& parameters = list_at(*parts, "params");
        *type = fmt::format("{}({})", text_at(*parts, "id"),
                            parameters.empty() ? "" : json::to_text(parameters[0]));
    }
    replace_word(field, "type", "F_File", "F_Path");
    replace_word(field, "editorDisplayMode", "RefLink", "RefLinkBetweenCenters");
    if (text_at(field, "type") == "F_Color" && json::find(field, "useForSmartColor") == nullptr)
        json::set(field, "useForSmartColor", true);
    rename_member(field, "textLangageMode", "textLanguageMode");
    adopt_identifier(field, "identifier", NameKind::field, draft);
    update_shown_type(field, draft);
    draft.conform("fieldDefs", field);
}

json::Array adopt_fields(json::Object& owner, std::string_view key, Draft& draft) {
    json::Array fields;
    for (json::Object* field : objects_at(owner, key)) {
        if (Annex::is_held_by(*field)) continue;
        upgrade_field(*field, draft);
        fields.emplace_back(std::move(*field));
    }
    return fields;
}

/// A rule once had one list of ids: tiles to choose from, or the parts of one stamp.
void upgrade_rule(json::Object& rule, const Draft& draft) {
    if (!json::find(rule, "tileRectsIds")) {
        const json::Array& ids = list_at(rule, "tileIds");
        json::Array choices;
        choices.reserve(ids.size());
        for (const json::Value& id : ids) choices.emplace_back(json::Array(1, id));
        if (text_at(rule, "tileMode") == "Stamp") choices.assign(1, ids);
        json::set(rule, "tileRectsIds", std::move(choices));
    }
    draft.conform("rules", rule);
}

void upgrade_layer(json::Object& layer, Draft& draft) {
    adopt_identifier(layer, "identifier", NameKind::layer, draft);
    rename_member(layer, "autoTilesetDefUid", "tilesetDefUid");
    rename_member(layer, "parallaxFactor", "parallaxFactorX");
    rename_member(layer, "parallaxFactor", "parallaxFactorY");
    std::int32_t place = 0;  // Old files number their values by place alone.
    for (json::Object* value : objects_at(layer, "intGridValues")) {
        json::set(*value, "value", whole_at(*value, "value", ++place));
        if (!text_at(*value, "identifier").empty())
            adopt_identifier(*value, "identifier", NameKind::grid_value, draft);
        draft.conform("intGridValues", *value);
    }
    for (json::Object* group : objects_at(layer, "autoRuleGroups")) {
        for (json::Object* rule : objects_at(*group, "rules")) upgrade_rule(*rule, draft);
        draft.conform("autoRuleGroups", *group);
    }
    // The reader's default for a missing grid size, which the writer divides by.
    json::set(layer, "gridSize",
              whole_at(layer, "gridSize", whole_at(draft.settings, "defaultGridSize", 16)));
    draft.conform("layers", layer);
}

void upgrade_enum(json::Object& enumeration, const Draft& draft) {
    for (json::Object* value : objects_at(enumeration, "values")) {
        const json::Value* old = json::find(*value, "__tileSrcRect");
        const json::Array rect = old ? json::items_of(*old) : json::Array();
        if (rect.size() == 4 && json::find(*value, "tileRect") == nullptr) {
            json::set(*value, "tileRect",
                      json::Object{{"tilesetUid", whole_at(enumeration, "iconTilesetUid")},
                                   {"x", rect[0]},
                                   {"y", rect[1]},
                                   {"w", rect[2]},
                                   {"h", rect[3]}});
        }
        draft.conform("values", *value);
    }
    draft.conform("enums", enumeration);
}

void upgrade_local_enum(json::Object& enumeration, Draft& draft) {
    adopt_identifier(enumeration, "identifier", NameKind::enumeration, draft);
    for (json::Object* value : objects_at(enumeration, "values"))
        adopt_identifier(*value, "id", NameKind::enum_value, draft);
    upgrade_enum(enumeration, draft);
}

/// The editor leaves the names in another program's file as they are.
void upgrade_external_enum(json::Object& enumeration, Draft& draft) {
    draft.identifiers.reserve(NameKind::enumeration, text_at(enumeration, "identifier"));
    for (const json::Object* value : objects_at(enumeration, "values"))
        draft.identifiers.reserve(NameKind::enum_value, text_at(*value, "id"));
    upgrade_enum(enumeration, draft);
}

/// Before 1.0, an entity's tile shared one opacity with its shape.
void upgrade_entity_tile(json::Object& entity, const Draft& draft) {
    json::Value tile =
        tile_of_class(entity, draft.tilesets.find(whole_at(entity, "tilesetId", -1)));
    if (!tile.is_null()) json::set(entity, "tileRect", std::move(tile));
    if (draft.origin->version >= std::pair(1, 0) || json::find(entity, "tileOpacity") != nullptr)
        return;
    const double opacity = number_at(entity, "fillOpacity", 1);
    if (flag_at(entity, "hollow")) {
        assign(entity, {{"tileOpacity", 0.25}, {"fillOpacity", 0.15}});
    } else if (text_at(entity, "renderMode") == "Tile") {
        assign(entity, {{"tileOpacity", opacity}, {"fillOpacity", 0.08}, {"lineOpacity", 0}});
    } else {
        json::set(entity, "fillOpacity", opacity);
    }
}

void upgrade_entity(json::Object& entity, Draft& draft) {
    adopt_identifier(entity, "identifier", NameKind::entity, draft);
    for (json::Value& tag : list_at(entity, "tags")) {
        if (const auto* text = tag.as<std::string>())
            tag = draft.identifiers.adopt(NameKind::tag, *text);
    }
    rename_member(entity, "maxPerLevel", "maxCount");
    replace_word(entity, "tileRenderMode", "Crop", "Cover");
    upgrade_entity_tile(entity, draft);
    draft.conform("entities", entity);
}

void upgrade_tileset(json::Object& tileset, Draft& draft) {
    adopt_identifier(tileset, "identifier", NameKind::tileset, draft);
    if (json::find(tileset, "__cWid") == nullptr) {
        const Size cells = sheet_grid_of(tileset).cells();
        assign(tileset, {{"__cWid", cells.width}, {"__cHei", cells.height}});
    }
    draft.conform("tilesets", tileset);
}

}  // namespace

json::Value tile_of_class(const json::Object& entity, const json::Object* tileset) {
    json::Object rect;
    if (const json::Value* own = json::find(entity, "tileRect")) {
        if (own->as<json::Object>() == nullptr) return {};
        rect = *own->as<json::Object>();
    } else {
        // Before 1.0, the tile was an id.
        const SheetGrid grid = tileset ? sheet_grid_of(*tileset) : SheetGrid();
        const std::int64_t id = whole_at(entity, "tileId", -1);
        if (id < 0 || id >= grid.cells().area()) return {};
        const Point corner = grid.corner_of(grid.cell_of(id));
        rect = {{"x", corner.x}, {"y", corner.y}, {"w", grid.side}, {"h", grid.side}};
    }
    if (whole_at(rect, "tilesetUid", -1) < 0)
        json::set(rect, "tilesetUid", whole_at(entity, "tilesetId"));
    return rect;
}

void upgrade_settings(json::Object& project, std::pair<int, int> version) {
    rename_member(project, "advancedOptionFlags", "flags");
    if (version < std::pair(1, 5))
        list_at(project, "flags").emplace_back("ExportOldTableOfContentData");
    if (version >= std::pair(1, 0)) return;
    rename_member(project, "bgColor", "defaultLevelBgColor");
    if (flag_at(project, "exportPng")) json::set(project, "imageExportMode", "OneImagePerLayer");
    if (text_at(project, "identifierStyle").empty())
        json::set(project, "identifierStyle", "Capitalize");
    if (version < std::pair(0, 10))
        list_at(project, "flags").emplace_back("PrependIndexToLevelFileNames");
}

void adopt_definitions(json::Object definitions, Draft& draft) {
    const auto adopt = [&](std::string_view key, Definitions& list,
                           void (*upgrade)(json::Object&, Draft&)) {
        for (json::Object* definition : objects_at(definitions, key)) {
            upgrade(*definition, draft);
            list.add(std::move(*definition));
        }
    };
    adopt("layers", draft.layers, upgrade_layer);
    adopt("tilesets", draft.tilesets, upgrade_tileset);
    adopt("externalEnums", draft.external_enums, upgrade_external_enum);
    adopt("enums", draft.enums, upgrade_local_enum);
    adopt("entities", draft.entities, upgrade_entity);
    for (json::Object& entity : draft.entities.list()) {
        draft.entity_fields.try_emplace(&entity, adopt_fields(entity, "fieldDefs", draft), true,
                                        draft.identifiers);
    }
    draft.level_fields = {adopt_fields(definitions, "levelFields", draft), false,
                          draft.identifiers};
    draft.layers.list().reverse();
}

}  // namespace tileloom::formats::ldtk
