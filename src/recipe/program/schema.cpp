#include <map>

#include <tileloom/recipe/inspect.hpp>

#include "language/shape.hpp"
#include "program/sections.hpp"

namespace tileloom {
namespace recipe {
namespace {

using Members = std::vector<std::string>;

std::string json_text(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\') quoted += '\\';
        quoted += character;
    }
    return quoted + '"';
}

/// On one line if it is short, and otherwise a member a line.
std::string bracketed(char open, const Members& members) {
    std::string line;
    for (const std::string& member : members) line.append(line.empty() ? "" : ", ").append(member);
    const char close = open == '{' ? '}' : ']';
    if (line.size() <= 80 && line.find('\n') == std::string::npos) return open + line + close;
    std::string text(1, open);
    for (const std::string& member : members) {
        text += text.size() == 1 ? "\n " : ",\n ";
        for (const char character : member)
            text.append(1, character).append(character == '\n' ? " " : "");
    }
    return text + '\n' + close;
}

std::string object_of(const Members& members) {
    return bracketed('{', members);
}

Members any_of(const std::vector<Members>& choices) {
    return {R"("anyOf": )" + bracketed('[', mapped(choices, object_of))};
}

/// A record within a record becomes a definition, since many steps share them.
class SchemaWriter {
public:
    Members record_schema(const Type& type);

    Members definitions;

private:
    Members schema_of(const Type& type, std::string_view name);
    Members refer_to(const Type& record, std::string_view name);

    std::map<std::string, std::string> names_;  ///< By the definition's text.
};

Members SchemaWriter::refer_to(const Type& record, std::string_view name) {
    const std::string text = object_of(record_schema(record));
    const auto [known, is_new] =
        names_.try_emplace(text, std::string(name) + '-' + std::to_string(names_.size() + 1));
    if (is_new) definitions.push_back(json_text(known->second) + ": " + text);
    // Draft 7 ignores a description that stands right beside a reference.
    return any_of({{R"("$ref": "#/definitions/)" + known->second + '"'}});
}

Members SchemaWriter::record_schema(const Type& type) {
    Members properties;
    Members needed;
    for (const Key& key : type.keys) {
        const bool has_default = !key.fallback.empty() && key.fallback != required;
        Members members = schema_of(key.type, key.name);
        members.insert(
            members.begin(),
            R"("description": )" +
                json_text(std::string(key.about) +
                          (has_default ? " Default: " + std::string(key.fallback) + '.' : "")));
        properties.push_back(json_text(key.name) + ": " + object_of(members));
        if (key.fallback == required) needed.push_back(json_text(key.name));
    }
    if (needed.empty())
        return {R"("type": ["object", "null"])", R"("additionalProperties": false)",
                R"("properties": )" + object_of(properties)};
    return {R"("type": "object")", R"("required": )" + bracketed('[', needed),
            R"("additionalProperties": false)", R"("properties": )" + object_of(properties)};
}

/// An editor types YAML's scalars by their looks, so any of them may stand for text.
Members SchemaWriter::schema_of(const Type& type, std::string_view name) {
    const std::string scalar = R"(["string", "number", "boolean"])";
    const Members pair{R"("type": "array")", R"("minItems": 2)", R"("maxItems": 2)"};
    std::vector<Members> choices;
    switch (type.kind) {
        case Is::number:
        case Is::whole: {
            Members members{type.kind == Is::whole ? R"("type": ["integer", "string"])"
                                                   : R"("type": ["number", "string"])"};
            if (type.least > Range{}.low) members.push_back(R"("minimum": )" + spell(type.least));
            if (type.most < Range{}.high) members.push_back(R"("maximum": )" + spell(type.most));
            return members;
        }
        case Is::flag:
        case Is::condition: return {R"("type": ["string", "boolean"])"};
        case Is::markers: return {R"("type": ["string", "number", "boolean", "array"])"};
        case Is::size: return any_of({{R"("type": ["integer", "string"])"}, pair});
        case Is::point: return any_of({pair});
        case Is::choice: return {R"("enum": )" + bracketed('[', mapped(type.choices, json_text))};
        case Is::list:
            return any_of({{R"("type": ["array", "null"])",
                            R"("items": )" + object_of(schema_of(type.parts[0], name))},
                           schema_of(type.parts[0], name)});
        case Is::table:
            return {R"("type": ["object", "null"])",
                    R"("additionalProperties": )" + object_of(schema_of(type.parts[1], name))};
        case Is::record: return refer_to(type, name);
        case Is::step: return {R"("$ref": "#/definitions/step")"};
        case Is::either:
            for (const Type& part : type.parts) choices.push_back(schema_of(part, name));
            return any_of(choices);
        default: return {R"("type": )" + scalar};
    }
}

}  // namespace
}  // namespace recipe

std::string recipe_schema() {
    using namespace recipe;
    SchemaWriter writer;
    std::vector<Members> steps;
    for (const StepKind& kind : step_kinds()) steps.push_back(writer.record_schema(type_of(kind)));
    // A game's own step is any table in which not all keys lack a dot.
    steps.push_back({R"("type": "object")", R"("not": {"propertyNames": {"pattern": "^[^.]*$"}})"});
    Members members = writer.record_schema(recipe_type());
    members.insert(members.begin(), {R"("$schema": "http://json-schema.org/draft-07/schema#")",
                                     R"("title": "Tileloom recipe")"});
    writer.definitions.push_back(R"("step": )" + object_of(any_of(steps)));
    members.push_back(R"("definitions": )" + object_of(writer.definitions));
    return object_of(members) + '\n';
}

}  // namespace tileloom
