#include "ldtk/upgrade.hpp"

#include <fmt/core.h>

#include "json/members.hpp"
#include "json/printer.hpp"

namespace tileloom::formats::ldtk {
namespace {

void rename_member(json::Object& object, std::string_view from, std::string_view to) {
    const json::Value* old = json::find(object, from);
    const json::Value* current = json::find(object, to);
    if (old != nullptr && (current == nullptr || current->is_null())) json::set(object, to, *old);
}

void upgrade_field(json::Object& field, const Draft& draft) {
    json::Value* type = json::find(field, "type");
    if (json::Object* parts = type ? type->as<json::Object>() : nullptr) {
        const json::Array& parameters = list_at(*parts, "params");
        *type = fmt::format("{}({})", text_at(*parts, "id"),
                            parameters.empty() ? "" : json::to_text(parameters[0]));
    }
    if (text_at(field, "editorDisplayMode") == "RefLink")
        json::set(field, "editorDisplayMode", "RefLinkBetweenCenters");
    rename_member(field, "textLangageMode", "textLanguageMode");
    draft.conform("fieldDefs", field);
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

void upgrade_layer(json::Object& layer, const Draft& draft) {
    rename_member(layer, "autoTilesetDefUid", "tilesetDefUid");
    rename_member(layer, "parallaxFactor", "parallaxFactorX");
    rename_member(layer, "parallaxFactor", "parallaxFactorY");
    for (json::Object* value : objects_at(layer, "intGridValues"))
        draft.conform("intGridValues", *value);
    for (json::Object* group : objects_at(layer, "autoRuleGroups")) {
        for (json::Object* rule : objects_at(*group, "rules")) upgrade_rule(*rule, draft);
        draft.conform("autoRuleGroups", *group);
    }
    // As it was read. The writer divides by it.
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

void upgrade_entity(json::Object& entity, const Draft& draft) {
    json::Array fields;
    for (json::Object* field : objects_at(entity, "fieldDefs")) {
        upgrade_field(*field, draft);
        fields.emplace_back(std::move(*field));
    }
    json::set(entity, "fieldDefs", std::move(fields));
    auto* rect = json::member_as<json::Object>(entity, "tileRect");
    if (rect != nullptr && whole_at(*rect, "tilesetUid", -1) < 0)
        json::set(*rect, "tilesetUid", whole_at(entity, "tilesetId"));
    draft.conform("entities", entity);
}

void upgrade_tileset(json::Object& tileset, const Draft& draft) {
    draft.conform("tilesets", tileset);
}

}  // namespace

void adopt_definitions(json::Object definitions, Draft& draft) {
    const auto adopt = [&](std::string_view key, auto& list,
                           void (*upgrade)(json::Object&, const Draft&)) {
        for (json::Object* definition : objects_at(definitions, key)) {
            upgrade(*definition, draft);
            list.emplace_back(std::move(*definition));
        }
    };
    adopt("layers", draft.layers, upgrade_layer);
    adopt("entities", draft.entities, upgrade_entity);
    adopt("tilesets", draft.tilesets, upgrade_tileset);
    adopt("enums", draft.enums, upgrade_enum);
    adopt("externalEnums", draft.external_enums, upgrade_enum);
    adopt("levelFields", draft.level_fields, upgrade_field);
    draft.layers.reverse();
}

}  // namespace tileloom::formats::ldtk
