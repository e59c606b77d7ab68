#include "tiled/syntax/object_types.hpp"

#include <pugixml.hpp>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

#include "document.hpp"

namespace tileloom::formats::tiled {
namespace {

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
