#include <tileloom/files/json/properties.hpp>

#include <tileloom/files/json/fields.hpp>
#include <tileloom/map/color_text.hpp>

namespace tileloom::formats::json {
namespace {

struct Plain {
    const PathSpelling& spell;

    Value operator()(std::monostate /*null*/) const { return {}; }
    Value operator()(bool flag) const { return flag; }
    Value operator()(std::int64_t whole) const { return whole; }
    Value operator()(double number) const { return number; }
    Value operator()(const std::string& text) const { return text; }
    Value operator()(Color color) const { return spell_color(color); }
    Value operator()(Point cell) const { return Object{{"x", cell.x}, {"y", cell.y}}; }
    Value operator()(const FileRef& file) const { return spell ? spell(file.path) : file.path; }
    Value operator()(const Properties& members) const { return to_json(members, spell); }

    Value operator()(const ObjectRef& object) const {
        return object.source_id.empty() ? std::to_string(object.id) : object.source_id;
    }

    Value operator()(const TileRef& tile) const {
        const Rect box = tile.source;
        return Object{{"tileset", tile.tileset},
                      {"x", box.x},
                      {"y", box.y},
                      {"width", box.width},
                      {"height", box.height}};
    }

    Value operator()(const PropertyList& list) const {
        Array items;
        items.reserve(list.size());
        for (const Property& item : list) items.push_back(std::visit(*this, item.value));
        return items;
    }
};

}  // namespace

Value to_json(const PropertyValue& value, const PathSpelling& spell) {
    return std::visit(Plain{spell}, value);
}

Object to_json(const Properties& properties, const PathSpelling& spell) {
    Object members;
    members.reserve(properties.size());
    for (const Property& one : properties) members.push_back({one.name, to_json(one.value, spell)});
    return members;
}

}  // namespace tileloom::formats::json
