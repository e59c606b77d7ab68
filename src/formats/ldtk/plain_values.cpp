#include "ldtk/plain_values.hpp"

#include "json/fields.hpp"

namespace tileloom::formats::ldtk {

json::Value plain_value(const PropertyValue& value, Saving& saving) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* color = std::get_if<Color>(&value)) return json::spell_color(*color);
    if (const auto* file = std::get_if<FileRef>(&value)) return saving.reference_to(file->path);
    if (const auto* object = std::get_if<ObjectRef>(&value))
        return object->source_id.empty() ? json::Value(object->id) : object->source_id;
    if (const auto* cell = std::get_if<Point>(&value))
        return json::Object{{"cx", cell->x}, {"cy", cell->y}};
    if (const auto* tile = std::get_if<TileRef>(&value)) {
        const auto [x, y, width, height] = tile->source;
        return json::Object{
            {"tileset", tile->tileset}, {"x", x}, {"y", y}, {"w", width}, {"h", height}};
    }
    if (const auto* members = std::get_if<Properties>(&value))
        return plain_members(*members, saving);
    const auto* list = std::get_if<PropertyList>(&value);
    if (!list) return {};
    json::Array items;
    items.reserve(list->size());
    for (const Property& item : *list) items.push_back(plain_value(item.value, saving));
    return items;
}

json::Object plain_members(const Properties& properties, Saving& saving) {
    json::Object members;
    members.reserve(properties.size());
    for (const Property& property : properties)
        members.push_back({property.name, plain_value(property.value, saving)});
    return members;
}

}  // namespace tileloom::formats::ldtk
