#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/map/color_text.hpp>

#include "json/fields.hpp"
#include "tiled/write/writing.hpp"

namespace tileloom::formats::tiled {
namespace {

class PropertyWriter {
public:
    PropertyWriter(const Entry& owner, const Property& property, std::uint32_t object_ids_from)
        : owner_(owner),
          property_(property),
          object_ids_from_(object_ids_from),
          entry_(owner.writing(), property.notes, owner.place()) {}

    /// Nothing for a value that Tiled cannot have.
    std::optional<json::Object> write(bool named) {
        if (named) entry_.set("name", property_.name);
        // The notes keep a value whose type was not understood, which the game saw as text.
        const bool is_null = std::holds_alternative<std::monostate>(property_.value);
        if (const json::Value* type = entry_.kept("type")) {
            const auto* text = std::get_if<std::string>(&property_.value);
            const json::Value* raw = entry_.kept("value");
            entry_.set("type", *type);
            if (text != nullptr && (raw == nullptr || raw->as<std::string>() != nullptr))
                entry_.set("value", *text);
            if (text != nullptr || is_null) return finish();
        }
        if (is_null) {
            lose("Tiled has no null, so such properties were left out");
            return {};
        }
        std::visit([&](const auto& value) { hold(value); }, property_.value);
        return finish();
    }

private:
    json::Object finish() {
        if (!is_recast_)
            entry_.set_unless(property_.type_name.empty(), "propertytype", property_.type_name);
        return entry_.finish();
    }

    void lose(const std::string& kind) const {
        owner_.writing().saving.lose(kind, in_quotes(property_.name) + " of " + owner_.place());
    }

    /// A value that Tiled has no type for becomes a class of that name.
    void recast_as(std::string_view type_name) {
        entry_.set("propertytype", type_name);
        is_recast_ = true;
    }

    bool is_from_tiled() const { return notes_as(property_.notes) != nullptr; }

    void put(std::string_view type, json::Value value) {
        entry_.expect_unless(type == "string" && entry_.kept("type") == nullptr, "type", type);
        entry_.set("value", std::move(value));
    }

    void hold(std::monostate /*null*/) {}
    void hold(bool flag) { put("bool", flag); }
    void hold(double number) { put("float", number); }
    void hold(const std::string& text) { put("string", text); }
    void hold(Color color) { put("color", spell_color(color, true)); }
    void hold(const FileRef& file) { put("file", owner_.writing().saving.reference_to(file.path)); }

    void hold(std::int64_t whole) {
        if (is_from_tiled() || (whole >= INT32_MIN && whole <= INT32_MAX)) {
            put("int", whole);
            return;
        }
        lose("Tiled's integers have 32 bits, so larger ones became text");
        put("string", std::to_string(whole));
    }

    void hold(const ObjectRef& object) {
        if (object.id != 0) {
            put("object", object.id + object_ids_from_);
            return;
        }
        if (object.source_id.empty()) {
            put("object", 0);
            return;
        }
        lose("Tiled cannot refer to an object of another map, so its id became text");
        put("string", object.source_id);
    }

    void hold(Point cell) {
        hold(Properties{{"x", std::int64_t{cell.x}}, {"y", std::int64_t{cell.y}}});
        recast_as("Point");
    }

    void hold(const TileRef& tile) {
        hold(Properties{{"tileset", tile.tileset},
                        {"x", std::int64_t{tile.source.x}},
                        {"y", std::int64_t{tile.source.y}},
                        {"width", std::int64_t{tile.source.width}},
                        {"height", std::int64_t{tile.source.height}}});
        recast_as("Tile");
    }

    void hold(const PropertyList& list) {
        if (!is_from_tiled()) {
            lose("Tiled before 1.12 drops lists, so they became classes with numbered members");
            PropertyList numbered = list;
            for (std::size_t i = 0; i < numbered.size(); ++i) numbered[i].name = std::to_string(i);
            recast_as("List");
            hold(Properties(std::move(numbered)));
            return;
        }
        json::Array items;
        for (const Property& item : list) {
            if (auto written = PropertyWriter(owner_, item, object_ids_from_).write(false))
                items.emplace_back(*std::move(written));
        }
        put("list", std::move(items));
    }

    void hold(const Properties& members) {
        entry_.set("type", "class");
        if (!owner_.writing().is_json()) {
            entry_.set_properties({members.begin(), members.end()}, object_ids_from_);
            return;
        }
        json::Object values;
        for (const Property& member : members) {
            auto written = PropertyWriter(owner_, member, object_ids_from_).write(false);
            const json::Value* value = written ? json::find(*written, "value") : nullptr;
            if (!value) continue;
            const auto* type = json::find(*written, "type")->as<std::string>();
            const bool has_no_json_type =
                type != nullptr && (*type == "color" || *type == "file" || *type == "object");
            if (has_no_json_type || !member.type_name.empty())
                lose("Tiled's JSON leaves the types of a class's members to the project file");
            values.push_back({member.name, *value});
        }
        entry_.set("value", std::move(values));
    }

    const Entry& owner_;
    const Property& property_;
    std::uint32_t object_ids_from_;
    Entry entry_;
    bool is_recast_ = false;
};

}  // namespace

void Entry::set_properties(std::span<const Property> properties, std::uint32_t object_ids_from) {
    json::Array entries;
    for (const Property& property : properties) {
        if (auto written = PropertyWriter(*this, property, object_ids_from).write(true))
            entries.emplace_back(*std::move(written));
    }
    if (!entries.empty()) set("properties", std::move(entries));
}

}  // namespace tileloom::formats::tiled
