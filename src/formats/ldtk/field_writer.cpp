#include <array>

#include <fmt/core.h>

#include "json/members.hpp"
#include "json/printer.hpp"
#include "json/properties.hpp"
#include "ldtk/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// A value in LDtk's two forms: the one for games, and the one that the editor loads.
struct FieldItem {
    std::string type;  ///< Empty for null, which fits any.
    json::Value shown;
    json::Value stored;
    std::optional<Uid> tileset;
};

struct FieldContent {
    std::string type;
    std::string enum_name;
    bool is_list = false;
    std::optional<Uid> tileset;
    std::vector<FieldItem> items;
};

json::Value wrap(std::string_view wrapper, const json::Value& value) {
    return json::Object{{"id", wrapper}, {"params", json::Array(1, value)}};
}

FieldItem text_item(const std::string& text) {
    return {"String", text, wrap("V_String", text)};
}

FieldItem tile_item(const SheetTile& tile) {
    const auto [x, y, width, height] = tile.source;
    return {"Tile", tile_rect_of(tile),
            wrap("V_String", fmt::format("{},{},{},{}", x, y, width, height)), tile.tileset};
}

/// The editor undoes one more level of escapes in a field of several lines.
std::string escape_lines(const std::string& text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '\\' || byte == '\n') escaped += '\\';
        escaped += byte == '\n' ? 'n' : byte;
    }
    return escaped;
}

bool can_hold(const json::Object& definition, const FieldContent& content) {
    const std::string type = text_at(definition, "type");
    if (flag_at(definition, "isArray") != content.is_list) return false;
    if (content.type.empty()) return true;
    if (content.type == "String") {
        if (content.enum_name.empty()) return type == "F_String" || type == "F_Text";
        const std::string shown = text_at(definition, "__type");
        return shown.ends_with("Enum." + content.enum_name + (content.is_list ? ">" : ""));
    }
    if (content.tileset && whole_at(definition, "tilesetUid", -1) != *content.tileset) return false;
    return type == (content.type == "FilePath" ? "F_Path" : "F_" + content.type);
}

class FieldWriter {
public:
    FieldWriter(json::Array& definitions, LevelWriting& level)
        : definitions_(definitions), level_(level), draft_(level.draft) {}

    json::Object write(const Property& property, const json::Object& former) {
        place_ = place_named("property", property.name);
        draft_.lose_notes(property.notes, place_);
        const FieldContent content = content_of(property);
        const json::Object& definition =
            define(property.name.empty() ? "_" : property.name, content);
        if (text_at(definition, "identifier") != property.name)
            lose("a field has one type and a name, so a property that differs is renamed");
        json::Object field = instance_of(definition, content);

        // An unchanged field keeps its icon, and goes on following its default.
        const json::Object* old =
            find_named(former, "fieldInstances", "__identifier", property.name);
        const json::Value* old_value = old ? json::find(*old, "__value") : nullptr;
        if (old_value == nullptr || whole_at(*old, "defUid") != whole_at(field, "defUid") ||
            json::to_text(*old_value) != json::to_text(*json::find(field, "__value"))) {
            define_enum_values(content);
            return field;
        }
        field = *old;
        draft_.conform("field", field);
        return field;
    }

    json::Object write_picture(const SheetTile& tile) {
        const FieldContent content{
            .type = "Tile", .tileset = tile.tileset, .items = {tile_item(tile)}};
        json::Object& definition = define("_tile", content);
        json::set(definition, "editorDisplayMode", "EntityTile");
        return instance_of(definition, content);
    }

private:
    FieldContent content_of(const Property& property) {
        FieldContent content;
        const auto* list = std::get_if<PropertyList>(&property.value);
        content.is_list = list != nullptr;
        for (const Property& item : list ? std::span(*list) : std::span(&property, 1)) {
            std::optional<FieldItem> written = item_of(item.value);
            if (!written || !join(content, *std::move(written))) {
                lose("classes, and lists of lists or of mixed types, become JSON text");
                const json::Value plain = json::to_json(property.value, draft_.saving.references());
                return {.type = "String", .items = {text_item(json::to_text(plain))}};
            }
            if (content.enum_name.empty()) content.enum_name = item.type_name;
        }
        if (!property.type_name.empty()) content.enum_name = property.type_name;
        if (content.enum_name.empty()) return content;
        if (content.type.empty()) content.type = "String";
        if (content.type != "String") {
            lose("LDtk's enumerations hold text, so other values lose the name of their type");
            content.enum_name.clear();
        }
        return content;
    }

    static bool join(FieldContent& content, FieldItem item) {
        if (content.type.empty())
            std::tie(content.type, content.tileset) = {item.type, item.tileset};
        const bool fits =
            item.type.empty() || (item.type == content.type && item.tileset == content.tileset);
        content.items.push_back(std::move(item));
        return fits;
    }

    /// Nothing for a value that holds others.
    std::optional<FieldItem> item_of(const PropertyValue& value) {
        if (std::holds_alternative<PropertyList>(value) ||
            std::holds_alternative<Properties>(value))
            return {};
        if (const auto* reference = std::get_if<ObjectRef>(&value))
            return reference_item(*reference);
        if (const auto* color = std::get_if<Color>(&value)) {
            if (color->a != 255) lose("LDtk's colours are opaque");
            return FieldItem{"Color", spell_rgb(*color),
                             wrap("V_Int", color->r << 16 | color->g << 8 | color->b)};
        }
        if (const auto* reference = std::get_if<TileRef>(&value)) {
            if (const auto tile = level_.sheets.show(level_.map, *reference))
                return tile_item(*tile);
            lose("a tile of a tileset that is not written becomes null");
            return FieldItem();
        }
        const json::Value plain = json::to_json(value, draft_.saving.references());
        if (const auto* cell = std::get_if<Point>(&value))
            return FieldItem{"Point", json::Object{{"cx", cell->x}, {"cy", cell->y}},
                             wrap("V_String", fmt::format("{},{}", cell->x, cell->y))};
        if (std::holds_alternative<FileRef>(value))
            return FieldItem{"FilePath", plain, wrap("V_String", plain)};
        if (plain.as<bool>()) return FieldItem{"Bool", plain, wrap("V_Bool", plain)};
        if (plain.as<std::int64_t>()) return FieldItem{"Int", plain, wrap("V_Int", plain)};
        if (plain.as<double>()) return FieldItem{"Float", plain, wrap("V_Float", plain)};
        return plain.is_null() ? FieldItem() : text_item(*plain.as<std::string>());
    }

    FieldItem reference_item(const ObjectRef& reference) {
        const Identities::Address* target = draft_.iids.find(level_.map, reference);
        if (!target) {
            if (reference.id != 0 || !reference.source_id.empty())
                lose("a reference to an object that is not written becomes null");
            return {"EntityRef"};
        }
        return {"EntityRef",
                json::Object{{"entityIid", target->entity},
                             {"layerIid", target->layer},
                             {"levelIid", target->level},
                             {"worldIid", draft_.iids.of_world(target->world)}},
                wrap("V_String", target->entity)};
    }

    /// Valid until the next call.
    json::Object& define(const std::string& name, const FieldContent& content) {
        for (std::size_t attempt = 0;; ++attempt) {
            const std::string identifier = numbered(name, attempt);
            if (used_.contains(identifier)) continue;
            const auto found =
                std::ranges::find(definitions_, identifier, [](const json::Value& field) {
                    return text_at(*field.as<json::Object>(), "identifier");
                });
            if (found != definitions_.end() && !can_hold(*found->as<json::Object>(), content))
                continue;
            used_.insert(identifier);
            if (found != definitions_.end()) return *found->as<json::Object>();
            return *definitions_.emplace_back(new_definition(identifier, content))
                        .as<json::Object>();
        }
    }

    json::Object new_definition(const std::string& name, const FieldContent& content) {
        std::string shown = content.type.empty() ? "String" : content.type;
        std::string type = "F_" + shown;
        if (shown == "FilePath") type = "F_Path";
        if (!content.enum_name.empty()) {
            const json::Object& enumeration = enum_named(content.enum_name);
            const bool is_local = text_at(enumeration, "externalRelPath").empty();
            shown = (is_local ? "LocalEnum." : "ExternEnum.") + content.enum_name;
            type = fmt::format("F_Enum({})", whole_at(enumeration, "uid"));
        } else if (shown == "String") {
            type = "F_Text";  // The only kind that keeps any text as it is.
        }
        return draft_.blanks.make(
            "fieldDefs", {{"identifier", name},
                          {"__type", content.is_list ? "Array<" + shown + ">" : shown},
                          {"uid", draft_.new_uid()},
                          {"type", type},
                          {"isArray", content.is_list},
                          {"canBeNull", shown != "Bool" && shown != "Color"},
                          {"tilesetUid", content.tileset ? *content.tileset : json::Value()}});
    }

    json::Object& enum_named(const std::string& name) {
        if (json::Object* known = find_definition(draft_.enums, name)) return *known;
        if (json::Object* known = find_definition(draft_.external_enums, name)) return *known;
        return draft_.define(draft_.enums, "enums", name, {});
    }

    json::Object instance_of(const json::Object& definition, const FieldContent& content) const {
        json::Array shown;
        json::Array stored;
        for (const FieldItem& item : content.items) {
            shown.push_back(item.shown);
            stored.push_back(item.stored);
            const auto* text = item.shown.as<std::string>();
            if (text != nullptr && text_at(definition, "type") == "F_Text")
                stored.back() = wrap("V_String", escape_lines(*text));
        }
        return draft_.blanks.make("field", {{"__identifier", text_at(definition, "identifier")},
                                            {"__type", text_at(definition, "__type")},
                                            {"__value", content.is_list ? shown : shown[0]},
                                            {"defUid", whole_at(definition, "uid")},
                                            {"realEditorValues", stored}});
    }

    void define_enum_values(const FieldContent& content) {
        if (content.enum_name.empty()) return;
        json::Object& enumeration = enum_named(content.enum_name);
        for (const FieldItem& item : content.items) {
            const auto* id = item.shown.as<std::string>();
            if (id == nullptr || find_named(enumeration, "values", "id", *id) != nullptr) continue;
            list_at(enumeration, "values")
                .emplace_back(draft_.blanks.make("values", {{"id", *id}}));
        }
    }

    void lose(const char* kind) const { draft_.saving.lose(kind, place_); }

    json::Array& definitions_;
    LevelWriting& level_;
    Draft& draft_;
    std::string place_;
    std::set<std::string> used_;
};

}  // namespace

json::Array write_fields(const Properties& properties, json::Array& definitions,
                         const json::Object& former, LevelWriting& level) {
    FieldWriter writer(definitions, level);
    json::Array fields;
    fields.reserve(properties.size());
    for (const Property& property : properties) fields.emplace_back(writer.write(property, former));
    return fields;
}

void write_picture_field(const SheetTile& tile, json::Array& definitions, json::Array& fields,
                         LevelWriting& level) {
    fields.emplace_back(FieldWriter(definitions, level).write_picture(tile));
}

json::Object tile_rect_of(const SheetTile& tile) {
    const auto [x, y, width, height] = tile.source;
    return {{"tilesetUid", tile.tileset}, {"x", x}, {"y", y}, {"w", width}, {"h", height}};
}

}  // namespace tileloom::formats::ldtk
