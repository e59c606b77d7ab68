#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/rules/project_rules.hpp"

namespace tileloom::formats::ldtk {
namespace {

Status check_style_names(const std::vector<std::string>& wanted,
                         const std::vector<std::string>& known, const std::string& noun) {
    for (const std::string& name : wanted) {
        if (std::ranges::count(known, name) > 0) continue;
        return Error(ErrorCode::invalid_input, "the project has no " + noun + ' ' + in_quotes(name),
                     known.empty() ? "it has none at all"
                                   : suggest(name, std::vector<std::string_view>(known.begin(),
                                                                                 known.end())));
    }
    return {};
}

/// Adds the names of the layer's optional groups to `known`.
void choose_groups(Layer& layer, const std::vector<std::string>& wanted,
                   std::vector<std::string>& known) {
    const auto notes = std::make_shared<LayerNotes>(*layer_notes_of(layer));
    const json::Value& definition =
        *find_definition(*notes->project, "layers", layer_uid_of(*notes));
    json::Array uids;
    for (const json::Object* group : objects_at(*definition.as<json::Object>(), "autoRuleGroups")) {
        const bool* is_optional = json::member_as<bool>(*group, "isOptional");
        if (is_optional == nullptr || !*is_optional) continue;
        known.push_back(text_at(*group, "name"));
        if (std::ranges::count(wanted, known.back()) > 0)
            uids.emplace_back(whole_at(*group, "uid"));
    }
    json::set(notes->members, "optionalRules", std::move(uids));
    layer.notes = notes;
}

std::vector<std::string> values_of_enum(const ProjectNotes& project, const std::string& name) {
    std::vector<std::string> values;
    const auto& definitions = *json::member_as<json::Object>(project.members, "defs");
    for (const std::string_view list : {"enums", "externalEnums"}) {
        for (const json::Object* each : objects_at(definitions, list)) {
            if (project.annex.name_of(NameKind::enumeration, text_at(*each, "identifier")) != name)
                continue;
            for (const json::Object* value : objects_at(*each, "values"))
                values.push_back(
                    project.annex.name_of(NameKind::enum_value, text_at(*value, "id")));
        }
    }
    return values;
}

/// Adds the values that the layer's biome field can have to `known`.
Status choose_biomes(Map& level, const LayerNotes& notes, const std::vector<std::string>& wanted,
                     std::vector<std::string>& known) {
    const Property* former = Wiring(*notes.project, layer_uid_of(notes)).find_biome(level);
    if (!former) return {};
    Property field = *former;
    PropertyList items;
    for (const std::string& value : values_of_enum(*notes.project, field.type_name)) {
        known.push_back(value);
        if (std::ranges::count(wanted, value) > 0) items.push_back({{}, value, field.type_name});
    }
    if (std::holds_alternative<PropertyList>(field.value)) {
        field.value = std::move(items);
    } else if (items.size() > 1) {
        return Error(ErrorCode::invalid_input,
                     "the field " + in_quotes(field.name) + " holds only one biome");
    } else {
        field.value = items.empty() ? PropertyValue() : items[0].value;
    }
    level.properties.set(std::move(field));
    return {};
}

}  // namespace

Status apply_style(Map& level, const DressStyle& style) {
    std::vector<std::string> groups;
    std::vector<std::string> biomes;
    for (const Layer& layer : level.layers()) {
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes == nullptr || !notes->sheet) continue;
        if (style.biomes) {
            if (Status chosen = choose_biomes(level, *notes, *style.biomes, biomes); !chosen)
                return chosen;
        }
        if (style.optional_groups)
            choose_groups(*level.find_layer(layer.id()), *style.optional_groups, groups);
    }
    Status known;
    if (style.optional_groups)
        known = check_style_names(*style.optional_groups, groups, "optional group");
    if (known && style.biomes) known = check_style_names(*style.biomes, biomes, "biome");
    return known;
}

}  // namespace tileloom::formats::ldtk
