#include "tiled/syntax/upgrade.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <pugixml.hpp>

#include <tileloom/core/numbers.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

#include "document.hpp"

namespace tileloom::formats::tiled {
namespace {

/// Removes the member, if it is of that type.
template <typename T>
T extract(json::Object& object, std::string_view key) {
    T* held = json::member_as<T>(object, key);
    if (!held) return {};
    T taken = std::move(*held);
    json::erase(object, key);
    return taken;
}

/// A list as it is, or the parts of a text between its commas.
json::Array listed(const json::Value& value) {
    const auto* text = value.as<std::string>();
    if (!text) return json::items_of(value);
    json::Array parts;
    for (std::size_t start = 0; start <= text->size();) {
        const std::size_t comma = std::min(text->find(',', start), text->size());
        parts.emplace_back(text->substr(start, comma - start));
        start = comma + 1;
    }
    return parts;
}

void list_keyed_tiles(json::Object& tileset) {
    std::map<std::string, json::Object> tiles;
    for (auto& [id, tile] : extract<json::Object>(tileset, "tiles")) {
        if (auto* members = tile.as<json::Object>()) tiles[id] = std::move(*members);
    }
    for (auto& [id, values] : extract<json::Object>(tileset, "tileproperties"))
        json::set(tiles[id], "properties", std::move(values));
    for (auto& [id, types] : extract<json::Object>(tileset, "tilepropertytypes"))
        json::set(tiles[id], "propertytypes", std::move(types));
    if (tiles.empty()) return;
    json::Array list;
    for (auto& [id, tile] : tiles) {
        json::set(tile, "id", id);
        list.emplace_back(std::move(tile));
    }
    json::set(tileset, "tiles", std::move(list));
}

void turn_terrains_into_a_set(json::Object& tileset) {
    auto colors = extract<json::Array>(tileset, "terrains");
    if (colors.empty()) return;
    constexpr std::array palette{"#e6493c", "#46b450", "#3c78dc", "#f0a028", "#a050c8", "#32c8c8"};
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (auto* color = colors[i].as<json::Object>())
            json::set(*color, "color", palette[i % palette.size()]);
    }
    json::Array wang_tiles;
    for (json::Object* tile : objects_at(tileset, "tiles")) {
        const json::Value* terrain = json::find(*tile, "terrain");
        const json::Value* id = json::find(*tile, "id");
        if (terrain == nullptr || id == nullptr) continue;
        constexpr std::array<std::size_t, 4> places{7, 1, 5, 3};
        const json::Array corners = listed(*terrain);
        json::Value pattern = json::Array(8, 0);
        pattern.offset = terrain->offset;
        for (std::size_t i = 0; i < std::min(corners.size(), places.size()); ++i) {
            const std::int64_t index = json::whole_in(corners[i]).value_or(-1);
            (*pattern.as<json::Array>())[places[i]] =
                index >= 0 && index < std::ssize(colors) ? index + 1 : 0;
        }
        wang_tiles.emplace_back(json::Object{{"tileid", *id}, {"wangid", pattern}});
        json::erase(*tile, "terrain");
    }
    auto sets = extract<json::Array>(tileset, "wangsets");
    sets.emplace_back(json::Object{{"name", "Terrains"},
                                   {"type", "corner"},
                                   {"colors", std::move(colors)},
                                   {"wangtiles", std::move(wang_tiles)}});
    json::set(tileset, "wangsets", std::move(sets));
}

/// Takes eight hexadecimal digits, the last of them first, or numbers between commas.
json::Array pattern_in(const json::Value& wang_id) {
    const auto* text = wang_id.as<std::string>();
    if (text == nullptr || text->find(',') != std::string::npos) return listed(wang_id);
    const auto bits =
        parse_number<std::uint32_t>(text->substr(text->starts_with("0x") ? 2 : 0), 16);
    if (!bits) return {};
    json::Array pattern;
    for (int shift = 0; shift < 32; shift += 4) pattern.emplace_back(*bits >> shift & 15);
    return pattern;
}

bool is_turned(const json::Value& wang_tile) {
    const auto* members = wang_tile.as<json::Object>();
    return members != nullptr && std::ranges::any_of(*members, [](const json::Member& member) {
               const bool* flag = member.value.as<bool>();
               const auto* text = member.value.as<std::string>();
               return member.key.ends_with("flip") &&
                      ((flag != nullptr && *flag) || (text != nullptr && *text == "true"));
           });
}

void unite_colors(json::Object& set) {
    auto colors = extract<json::Array>(set, "edgecolors");
    const auto corners = extract<json::Array>(set, "cornercolors");
    const auto edge_count = static_cast<std::int64_t>(colors.size());
    for (json::Object* tile : objects_at(set, "wangtiles")) {
        json::Value* wang_id = json::find(*tile, "wangid");
        if (!wang_id) continue;
        json::Array pattern = pattern_in(*wang_id);
        for (std::size_t corner = 1; corner < pattern.size(); corner += 2) {
            const std::int64_t color = json::whole_in(pattern[corner]).value_or(0);
            if (color > 0 && color < 256) pattern[corner] = color + edge_count;
        }
        wang_id->data = std::move(pattern);
    }
    // Turned copies repeat a tile with other colours; a tileset now says which turns it allows.
    if (auto* tiles = json::member_as<json::Array>(set, "wangtiles"))
        std::erase_if(*tiles, is_turned);
    if (colors.empty() && corners.empty()) return;
    if (colors.empty() || corners.empty())
        json::set(set, "type", colors.empty() ? "corner" : "edge");
    colors.insert(colors.end(), corners.begin(), corners.end());
    json::set(set, "colors", std::move(colors));
}

void upgrade_tileset(json::Object& tileset) {
    list_keyed_tiles(tileset);
    turn_terrains_into_a_set(tileset);
    for (json::Object* set : objects_at(tileset, "wangsets")) unite_colors(*set);
}

Result<json::Value> object_types_as_json(const SourceText& source) {
    pugi::xml_document document;
    const std::string_view text = source.text();
    const pugi::xml_parse_result parsed =
        document.load_buffer(&text.front(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        return source.error(parsed.offset,
                            std::string("this is not valid XML: ") + parsed.description());
    json::Array types;
    for (const pugi::xml_node type : document.child("objecttypes").children("objecttype")) {
        json::Array properties;
        for (const pugi::xml_node property : type.children("property")) {
            properties.emplace_back(
                json::Object{{"name", property.attribute("name").value()},
                             {"type", property.attribute("type").as_string("string")},
                             {"propertytype", property.attribute("propertytype").value()},
                             {"value", property.attribute("default").value()}});
        }
        types.emplace_back(json::Object{{"name", type.attribute("name").value()},
                                        {"properties", std::move(properties)}});
    }
    return json::Value(std::move(types));
}

}  // namespace

void upgrade_tilesets(json::Value& document) {
    auto* root = document.as<json::Object>();
    if (!root) return;
    if (json::find(*root, "layers") == nullptr) upgrade_tileset(*root);
    for (json::Object* tileset : objects_at(*root, "tilesets")) upgrade_tileset(*tileset);
    if (auto* tileset = json::member_as<json::Object>(*root, "tileset")) upgrade_tileset(*tileset);
}

Result<json::Value> parse_object_types(const SourceText& source) {
    const auto root =
        syntax_of(source) == Syntax::xml ? object_types_as_json(source) : json::parse(source);
    if (!root) return root.error();
    const auto* types = root->as<json::Array>();
    if (!types) return source.error(root->offset, "this is not a list of object types");
    json::Array classes;
    for (const json::Value& type : *types) {
        const auto* members = type.as<json::Object>();
        if (!members) return source.error(type.offset, "this is not an object type");
        classes.emplace_back(json::Object{{"name", json::text_at(*members, "name")},
                                          {"type", "class"},
                                          {"useAs", json::Array{"object", "tile"}},
                                          {"members", json::items_at(*members, "properties")}});
    }
    return json::Value(json::Object{{"propertyTypes", std::move(classes)}});
}

}  // namespace tileloom::formats::tiled
