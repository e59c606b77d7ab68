#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/syntax/stand_ins.hpp"
#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {
namespace {

/// Takes out what the project's classes give anyway, at any depth.
void leave_out_defaults(std::vector<Property>& properties, const std::string& class_name) {
    std::erase_if(properties, [&](const Property& property) {
        const auto* notes = notes_as<DefaultNotes>(property.notes);
        return notes != nullptr && notes->class_name == class_name &&
               notes->as_declared == property;
    });
    for (Property& property : properties) {
        if (auto* items = std::get_if<PropertyList>(&property.value))
            leave_out_defaults(*items, {});
        if (auto* members = std::get_if<Properties>(&property.value)) {
            std::vector<Property> own(members->begin(), members->end());
            leave_out_defaults(own, property.type_name);
            *members = Properties(std::move(own));
        }
    }
}

/// For a property of Tiled's own types; `add_stand_ins` has replaced the others.
class PropertyWriter {
public:
    PropertyWriter(const Entry& owner, const Property& property, std::uint32_t object_ids_from)
        : owner_(owner),
          property_(property),
          object_ids_from_(object_ids_from),
          entry_(owner.writing(), property.notes, owner.place()) {}

    static json::Array write_all(const Entry& owner, std::span<const Property> properties,
                                 bool named, std::uint32_t object_ids_from) {
        json::Array entries;
        entries.reserve(properties.size());
        for (const Property& property : properties)
            entries.emplace_back(PropertyWriter(owner, property, object_ids_from).write(named));
        return entries;
    }

private:
    json::Object write(bool named) {
        if (named) entry_.set("name", property_.name);
        // The notes keep a value whose type was not understood, which the game saw as text.
        if (const json::Value* type = entry_.kept("type")) {
            const auto* text = std::get_if<std::string>(&property_.value);
            const json::Value* raw = entry_.kept("value");
            entry_.set("type", *type);
            if (text != nullptr && (raw == nullptr || raw->as<std::string>() != nullptr))
                entry_.set("value", *text);
            if (text != nullptr || std::holds_alternative<std::monostate>(property_.value))
                return finish();
        }
        std::visit([&](const auto& value) { hold(value); }, property_.value);
        return finish();
    }

    json::Object finish() {
        entry_.set_unless(property_.type_name.empty(), "propertytype", property_.type_name);
        return entry_.finish();
    }

    void put(std::string_view type, json::Value value) {
        entry_.expect_unless(type == "string" && entry_.kept("type") == nullptr, "type", type);
        entry_.set("value", std::move(value));
    }

    /// A colour that is not set is the one null that Tiled has.
    void hold(std::monostate /*null*/) { put("color", ""); }
    void hold(bool flag) { put("bool", flag); }
    void hold(std::int64_t whole) { put("int", whole); }
    void hold(double number) { put("float", number); }
    void hold(const std::string& text) { put("string", text); }
    void hold(Color color) { put("color", spell_color(color, true)); }
    void hold(const FileRef& file) { put("file", owner_.writing().saving.reference_to(file.path)); }
    void hold(const ObjectRef& object) {
        put("object", object.id == 0 ? 0 : object.id + object_ids_from_);
    }
    void hold(const PropertyList& items) {
        put("list", write_all(owner_, items, false, object_ids_from_));
    }
    void hold(Point /*replaced*/) {}
    void hold(const TileRef& /*replaced*/) {}

    void hold(const Properties& members) {
        entry_.set("type", "class");
        Writing& writing = owner_.writing();
        if (!writing.is_json()) {
            if (!members.empty())
                entry_.set("properties", write_all(owner_, members, true, object_ids_from_));
            return;
        }
        const bool is_declared =
            writing.declared_types->contains({property_.type_name, property_.value.index()});
        json::Object values;
        for (const Property& member : members) {
            json::Object written = PropertyWriter(owner_, member, object_ids_from_).write(false);
            json::Value* value = json::find(written, "value");
            if (!value) continue;
            const std::string type = json::text_at(written, "type");
            const bool needs_its_type =
                type == "color" || type == "file" || type == "object" || !member.type_name.empty();
            if (needs_its_type && !is_declared) {
                writing.saving.lose(
                    "Tiled's JSON leaves the types of a class's members to a project, and none was "
                    "found that has the class",
                    in_quotes(property_.name) + " of " + owner_.place());
            }
            values.push_back({member.name, std::move(*value)});
        }
        entry_.set("value", std::move(values));
    }

    const Entry& owner_;
    const Property& property_;
    std::uint32_t object_ids_from_;
    Entry entry_;
};

}  // namespace

void Entry::set_properties(std::span<const Property> properties, const std::string& class_name,
                           std::uint32_t object_ids_from) {
    std::vector<Property> own(properties.begin(), properties.end());
    if (writing_.leaves_out_defaults) leave_out_defaults(own, class_name);
    if (own.empty()) return;
    add_stand_ins(own, writing_.syntax, *writing_.declared_types);
    set("properties", PropertyWriter::write_all(*this, own, true, object_ids_from));
}

}  // namespace tileloom::formats::tiled
