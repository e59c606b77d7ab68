#include <algorithm>

#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>

#include "ldtk/editor_text.hpp"
#include "ldtk/write/writing.hpp"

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
    json::Object* enumeration = nullptr;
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

FieldType type_for(const FieldContent& content) {
    FieldType type{content.type.empty() ? "" : "F_" + content.type, content.is_list,
                   content.tileset.value_or(-1)};
    if (content.type == "FilePath") type.kind = "F_Path";
    // The editor's fields of one line change backslashes and line breaks.
    if (content.type == "String") type.kind = "F_Text";
    if (content.enumeration)
        type.kind = fmt::format("F_Enum({})", whole_at(*content.enumeration, "uid"));
    return type;
}

/// Games read `shown`, so it has a guard only where reading would otherwise take something out.
FieldItem guarded_item(const std::string& text, bool is_multiline) {
    const std::string guarded =
        guard_text(text, is_multiline ? TextPlace::multiline_field : TextPlace::line_field);
    return {"String", unguard_text(text) == text ? text : guarded,
            wrap("V_String", is_multiline ? escape_lines(guarded) : guarded)};
}

bool agree_on(std::string_view key, const json::Object& a, const json::Object& b) {
    const json::Value* value = json::find(a, key);
    return value != nullptr && json::to_text(*value) == json::to_text(*json::find(b, key));
}

class FieldWriter {
public:
    FieldWriter(const FieldOwner& owner, LevelWriting& level)
        : owner_(owner), level_(level), draft_(level.draft) {
        for (const json::Object* field : objects_at(owner.former, "fieldInstances"))
            former_.emplace(whole_at(*field, "defUid", -1), field);
    }

    json::Object write(const Property& property) {
        place_ = place_named("property", property.name);
        draft_.lose_notes(property.notes, place_);
        const FieldContent content = content_of(property);
        return instance_of(define(property.name, content), content);
    }

    json::Object write_name(const std::string& name) {
        const std::string identifier(name_field);
        const FieldContent content{.type = "String", .items = {text_item(name)}};
        FieldDefinitions& definitions = owner_.definitions;
        if (FieldDefinitions::Field* field = definitions.use_name_field())
            return instance_of(*field, content);
        if (definitions.has(identifier)) {
            draft_.saving.lose("a name becomes a property, since the field \"_name\" holds no text",
                               place_named("object", name));
            return instance_of(define(identifier, content), content);
        }
        return instance_of(definitions.add(new_field(identifier, identifier, content), identifier),
                           content);
    }

    json::Object write_picture(const SheetTile& tile) {
        const FieldContent content{
            .type = "Tile", .tileset = tile.tileset, .items = {tile_item(tile)}};
        FieldDefinitions::Field& field = define(std::string(picture_field), content);
        json::set(field.definition, "editorDisplayMode", "EntityTile");
        return instance_of(field, content);
    }

private:
    FieldContent content_of(const Property& property) {
        FieldContent content;
        std::string enum_name = property.type_name;
        const auto* list = std::get_if<PropertyList>(&property.value);
        content.is_list = list != nullptr;
        for (const Property& item : list ? std::span(*list) : std::span(&property, 1)) {
            std::optional<FieldItem> written = item_of(item.value);
            if (!written || !join(content, *std::move(written))) {
                lose("classes, and lists of lists or of mixed types, become JSON text");
                const json::Value plain = json::to_json(property.value, draft_.saving.references());
                return {.type = "String", .items = {text_item(stable_json(plain))}};
            }
            if (enum_name.empty()) enum_name = item.type_name;
        }
        if (enum_name.empty()) return content;
        if (content.type.empty() || content.type == "String") {
            make_enumerated(content, enum_name);
        } else {
            lose("LDtk's enumerations hold text, so other values lose the name of their type");
        }
        return content;
    }

    void make_enumerated(FieldContent& content, const std::string& enum_name) {
        content.type = "String";
        content.enumeration = draft_.external_enums.find(enum_name);
        if (content.enumeration) return;
        const std::string identifier = draft_.identifiers.of(NameKind::enumeration, enum_name);
        content.enumeration = draft_.enums.find(identifier);
        if (!content.enumeration) {
            content.enumeration =
                &draft_.enums.add(draft_.new_definition("enums", identifier, enum_name, {}));
        }
    }

    /// The editor also takes "Red key" for the value "Red_key", so a project may hold such text.
    bool has_values_as_read(const json::Object& definition, const FieldContent& content) const {
        const Identifiers& identifiers = draft_.identifiers;
        const auto needs_no_other = [&](const FieldItem& item) {
            const auto* value = item.shown.as<std::string>();
            return value == nullptr || identifiers.is_own_or_unknown(NameKind::enum_value, *value);
        };
        const auto former = former_.find(whole_at(definition, "uid"));
        return former != former_.end() && std::ranges::all_of(content.items, needs_no_other) &&
               agree_on("__value", *former->second, new_instance(definition, content));
    }

    void identify_enum_values(FieldContent& content) {
        for (FieldItem& item : content.items) {
            if (const auto* value = item.shown.as<std::string>())
                item = text_item(draft_.identifiers.of(NameKind::enum_value, *value));
        }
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
        if (const auto* cell = std::get_if<Point>(&value)) {
            if (owner_.cells && !Rect::at({}, *owner_.cells).contains(*cell))
                lose("the editor drops an entity's point that lies outside the level");
            return FieldItem{"Point", json::Object{{"cx", cell->x}, {"cy", cell->y}},
                             wrap("V_String", fmt::format("{},{}", cell->x, cell->y))};
        }
        if (std::holds_alternative<FileRef>(value))
            return FieldItem{"FilePath", plain, wrap("V_String", plain)};
        if (plain.as<bool>()) return FieldItem{"Bool", plain, wrap("V_Bool", plain)};
        if (const auto* whole = plain.as<std::int64_t>()) {
            constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
            if (*whole > largest_exact || *whole < -largest_exact)
                lose("the editor rounds whole numbers past 2^53");
            return FieldItem{"Int", plain, wrap("V_Int", plain)};
        }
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

    FieldDefinitions::Field& define(const std::string& name, const FieldContent& content) {
        FieldDefinitions& definitions = owner_.definitions;
        if (FieldDefinitions::Field* field = definitions.use(name, type_for(content)))
            return *field;
        return definitions.add(
            new_field(definitions.free_identifier(name, draft_.identifiers), name, content), name);
    }

    /// Every new field can be null, or the editor would give false or black to those who lack it.
    json::Object new_field(const std::string& identifier, const std::string& name,
                           FieldContent content) {
        if (content.type.empty()) content.type = "String";
        std::string shown = content.is_list ? "Array<" + content.type + ">" : content.type;
        if (content.enumeration) shown = shown_type_of(*content.enumeration, content.is_list);
        return draft_.new_definition(
            "fieldDefs", identifier, name,
            {{"__type", shown},
             {"type", type_for(content).kind},
             {"isArray", content.is_list},
             {"canBeNull", true},
             {"tilesetUid", content.tileset ? *content.tileset : json::Value()}});
    }

    json::Object instance_of(FieldDefinitions::Field& field, FieldContent content) {
        if (content.enumeration != nullptr &&
            text_at(*content.enumeration, "externalRelPath").empty() &&
            !has_values_as_read(field.definition, content))
            identify_enum_values(content);
        if (content.items.empty()) field.empty_in.insert(owner_.iid);
        json::Object instance = new_instance(field.definition, content);
        const auto former = former_.find(whole_at(field.definition, "uid"));
        if (former == former_.end() || !is_unchanged(*former->second, instance, content)) {
            if (content.enumeration) define_enum_values(content);
            return instance;
        }
        // An unchanged field keeps its icon, and goes on following its default.
        json::Object kept = *former->second;
        json::set(kept, "__identifier", text_at(instance, "__identifier"));
        if (content.enumeration) json::set(kept, "__type", text_at(instance, "__type"));
        draft_.conform("field", kept);
        return kept;
    }

    bool is_unchanged(const json::Object& former, const json::Object& instance,
                      const FieldContent& content) const {
        if (draft_.origin != nullptr && draft_.origin->annex.is_filler(former, owner_.iid))
            return false;
        // The editor rounds the numbers that it shows to games.
        const bool is_rounded =
            content.type == "Float" && std::ranges::count(content.items, "", &FieldItem::type) == 0;
        return agree_on("__value", former, instance) ||
               (is_rounded && agree_on("realEditorValues", former, instance));
    }

    json::Object new_instance(const json::Object& definition, const FieldContent& content) const {
        const std::string type = text_at(definition, "type");
        json::Array shown;
        json::Array stored;
        for (FieldItem item : content.items) {
            const auto* text = item.shown.as<std::string>();
            if (text != nullptr && (type == "F_Text" || type == "F_String"))
                item = guarded_item(*text, type == "F_Text");
            shown.push_back(std::move(item.shown));
            stored.push_back(std::move(item.stored));
        }
        return draft_.blanks.make("field", {{"__identifier", text_at(definition, "identifier")},
                                            {"__type", text_at(definition, "__type")},
                                            {"__value", content.is_list ? shown : shown[0]},
                                            {"defUid", whole_at(definition, "uid")},
                                            {"realEditorValues", stored}});
    }

    void define_enum_values(const FieldContent& content) {
        json::Object& enumeration = *content.enumeration;
        const auto [known, is_new] = draft_.enum_values.try_emplace(whole_at(enumeration, "uid"));
        std::set<std::string>& ids = known->second;
        if (is_new) {
            for (const json::Object* value : objects_at(enumeration, "values"))
                ids.insert(text_at(*value, "id"));
        }
        for (const FieldItem& item : content.items) {
            const auto* id = item.shown.as<std::string>();
            if (id == nullptr || !ids.insert(*id).second) continue;
            list_at(enumeration, "values")
                .emplace_back(draft_.blanks.make("values", {{"id", *id}}));
        }
    }

    void lose(const char* kind) const { draft_.saving.lose(kind, place_); }

    const FieldOwner& owner_;
    LevelWriting& level_;
    Draft& draft_;
    std::string place_;
    std::map<Uid, const json::Object*> former_;  ///< By their definitions.
};

}  // namespace

json::Array write_fields(const Properties& properties, const FieldOwner& owner,
                         LevelWriting& level) {
    owner.definitions.next_owner();
    FieldWriter writer(owner, level);
    json::Array fields;
    fields.reserve(properties.size());
    for (const Property& property : properties) {
        // An entity that had no name was read with this field as null.
        const bool is_old_name = property.name == name_field && !owner.name.empty() &&
                                 std::holds_alternative<std::monostate>(property.value);
        if (!is_old_name) fields.emplace_back(writer.write(property));
    }
    if (!owner.name.empty()) fields.emplace_back(writer.write_name(owner.name));
    if (owner.words) fields.emplace_back(writer.write({std::string(words_field), *owner.words}));
    if (owner.picture) fields.emplace_back(writer.write_picture(*owner.picture));
    return fields;
}

json::Object tile_rect_of(const SheetTile& tile) {
    const auto [x, y, width, height] = tile.source;
    return {{"tilesetUid", tile.tileset}, {"x", x}, {"y", y}, {"w", width}, {"h", height}};
}

}  // namespace tileloom::formats::ldtk
