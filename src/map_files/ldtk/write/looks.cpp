#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// A field that stands for its entity in the editor.
struct TellingField {
    bool gives_tile = false;
    bool gives_color = false;
    const json::Object* enumeration = nullptr;
};

const json::Object* enumeration_of(const json::Object& field, const Draft& draft) {
    for (const Definitions* enums : {&draft.enums, &draft.external_enums}) {
        for (const json::Object& one : enums->list()) {
            if (text_at(field, "type") == fmt::format("F_Enum({})", whole_at(one, "uid")))
                return &one;
        }
    }
    return nullptr;
}

std::map<Uid, TellingField> telling_fields_of(const Draft& draft) {
    std::map<Uid, TellingField> fields;
    for (const json::Object& entity : draft.entities.list()) {
        for (const json::Object* field : objects_at(entity, "fieldDefs")) {
            const json::Object* enumeration = enumeration_of(*field, draft);
            const std::string type = text_at(*field, "type");
            const TellingField telling{text_at(*field, "editorDisplayMode") == "EntityTile" &&
                                           (enumeration != nullptr || type == "F_Tile"),
                                       flag_at(*field, "useForSmartColor") &&
                                           (enumeration != nullptr || type == "F_Color"),
                                       enumeration};
            if (telling.gives_tile || telling.gives_color)
                fields[whole_at(*field, "uid")] = telling;
        }
    }
    return fields;
}

/// The tile and the colour of the field's value, or of the first of its list.
std::pair<json::Value, json::Value> look_given_by(const json::Object& instance,
                                                  const TellingField& field) {
    const json::Value* value = json::find(instance, "__value");
    if (const auto* list = value ? value->as<json::Array>() : nullptr)
        value = list->empty() ? nullptr : &list->front();
    if (value == nullptr || value->is_null()) return {};
    if (!field.enumeration) return {*value, *value};
    for (const json::Object* known : objects_at(*field.enumeration, "values")) {
        if (text_at(*known, "id") != json::spell(*value)) continue;
        return {*json::find(*known, "tileRect"),
                fmt::format("#{:06X}", whole_at(*known, "color") & 0xffffff)};
    }
    return {};
}

void derive_look(json::Object& entity, const std::map<Uid, TellingField>& fields) {
    bool has_tile = false;
    bool has_color = false;
    json::Object look;
    for (json::Object* instance : objects_at(entity, "fieldInstances")) {
        const auto found = fields.find(whole_at(*instance, "defUid"));
        if (found == fields.end()) continue;
        const auto [tile, color] = look_given_by(*instance, found->second);
        if (found->second.gives_tile) {
            json::set(*instance, "__tile", tile);
            if (!tile.is_null() && !std::exchange(has_tile, true)) json::set(look, "__tile", tile);
        }
        if (found->second.gives_color && !color.is_null() && !std::exchange(has_color, true))
            json::set(look, "__smartColor", color);
    }
    assign(entity, std::move(look));
}

}  // namespace

void derive_looks(Definitions::List& worlds, const Draft& draft) {
    const std::map<Uid, TellingField> fields = telling_fields_of(draft);
    if (fields.empty()) return;
    for (json::Object& world : worlds) {
        for (json::Object* level : objects_at(world, "levels")) {
            for (json::Object* layer : objects_at(*level, "layerInstances")) {
                for (json::Object* entity : objects_at(*layer, "entityInstances"))
                    derive_look(*entity, fields);
            }
        }
    }
}

}  // namespace tileloom::formats::ldtk
