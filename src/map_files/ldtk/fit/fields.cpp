#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/json/properties.hpp>
#include <tileloom/map/color_text.hpp>

#include "ldtk/fit/fitting.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// Of the field's value, or of each of its items: "Int", "LocalEnum.Item".
std::string item_type_of(const json::Object& field) {
    const std::string type = text_at(field, "__type");
    return type.starts_with("Array<") ? type.substr(6, type.size() - 7) : type;
}

bool holds_text(std::string_view type) {
    return type == "String" || type == "Multilines";
}

json::Value default_tile(const json::Object& field, const std::string& numbers) {
    json::Object rect{{"tilesetUid", whole_at(field, "tilesetUid", -1)}};
    const char* next = numbers.data();
    const char* const end = next + numbers.size();
    for (const char* key : {"x", "y", "w", "h"}) {
        std::int32_t number = 0;
        const auto [after, fault] = std::from_chars(next, end, number);
        if (fault != std::errc() || whole_at(field, "tilesetUid", -1) < 0) return {};
        rect.push_back({key, number});
        next = after == end ? end : after + 1;
    }
    return rect;
}

/// What the editor gives to games for a field that nobody has set.
json::Value default_of(const json::Object& field) {
    if (flag_at(field, "isArray")) return json::Array();
    const std::string type = item_type_of(field);
    const auto* wrapper = json::member_as<json::Object>(field, "defaultOverride");
    const bool has_own = wrapper != nullptr && !items_at(*wrapper, "params").empty();
    if (!has_own && flag_at(field, "canBeNull")) return {};
    json::Value own = has_own ? items_at(*wrapper, "params").front() : json::Value();
    const double number =
        std::min(std::max(json::number_in(own).value_or(0), number_at(field, "min", -0x1p53)),
                 number_at(field, "max", 0x1p53));
    if (type == "Float") return number;
    const auto whole = static_cast<std::int64_t>(std::clamp(number, -0x1p53, 0x1p53));
    if (type == "Int") return whole;
    if (type == "Color") return fmt::format("#{:06X}", whole & 0xffffff);
    if (type == "Bool") return own.as<bool>() != nullptr && *own.as<bool>();
    if (own.as<std::string>() == nullptr) return holds_text(type) ? "" : json::Value();
    if (type == "Tile") return default_tile(field, *own.as<std::string>());
    return type == "Point" || type == "EntityRef" ? json::Value() : own;
}

std::string describe(const PropertyValue& value) {
    const json::Value plain = json::to_json(value, [](const std::string& path) { return path; });
    const auto* text = plain.as<std::string>();
    return text ? in_quotes(*text) : json::to_text(plain).substr(0, 60);
}

/// What the writer turns into JSON text.
bool is_compound(const PropertyValue& value) {
    const auto* list = std::get_if<PropertyList>(&value);
    if (!list) return std::holds_alternative<Properties>(value);
    std::set<std::size_t> types;
    for (const Property& item : *list) {
        if (std::holds_alternative<PropertyList>(item.value) || is_compound(item.value))
            return true;
        if (!std::holds_alternative<std::monostate>(item.value)) types.insert(item.value.index());
    }
    return types.size() > 1;
}

/// Nothing if a field of that type cannot hold the value.
std::optional<PropertyValue> in_type(const PropertyValue& value, const std::string& type,
                                     const Target& target) {
    const auto* text = std::get_if<std::string>(&value);
    const auto* whole = std::get_if<std::int64_t>(&value);
    const auto* number = std::get_if<double>(&value);
    if (type == "Float" && whole != nullptr) return static_cast<double>(*whole);
    if (type == "Int" && number != nullptr) return json::whole_in(*number);
    if (type == "Color" && text != nullptr) return parse_color(*text);
    if (type == "EntityRef" && text != nullptr) return ObjectRef{0, *text};
    if (type == "FilePath" && text != nullptr)
        return FileRef{resolve_path(SourceText(target.project->path, {}), *text)};
    // In the order of `PropertyValue`, after null.
    constexpr std::array<std::string_view, 9> types{
        "Bool", "Int", "Float", "String", "Color", "Point", "FilePath", "EntityRef", "Tile"};
    const std::size_t index = value.index() - 1;
    if (index < types.size() && types[index] == (holds_text(type) ? "String" : type)) return value;
    return {};
}

Result<Property> enum_item(const PropertyValue& value, const json::Object& enumeration,
                           const Target& target) {
    const std::string type_name = target.name_of(NameKind::enumeration, enumeration);
    if (std::holds_alternative<std::monostate>(value)) return Property{{}, value, type_name};
    const DefinitionList values = objects_at(enumeration, "values");
    const auto* text = std::get_if<std::string>(&value);
    const DefinitionList found =
        text ? target.meant_by(NameKind::enum_value, *text, values) : DefinitionList();
    if (!found.empty())
        return Property{{}, target.name_of(NameKind::enum_value, *found.front()), type_name};
    return target.error(
        fmt::format("is {}, which the enum {} lacks", describe(value), in_quotes(type_name)),
        target.suggest_among(NameKind::enum_value, text ? *text : "", values));
}

/// An error's message goes on from the name of the field.
Result<Property> item_for(const PropertyValue& value, const json::Object& field,
                          const Target& target) {
    const std::string type = item_type_of(field);
    const std::string enum_name =
        target.project->annex.name_of(NameKind::enumeration, enum_identifier_in(type));
    if (const json::Object* enumeration = enum_name.empty() ? nullptr : target.find_enum(enum_name))
        return enum_item(value, *enumeration, target);
    if (std::holds_alternative<std::monostate>(value)) return Property();
    std::optional<PropertyValue> typed = in_type(value, type, target);
    if (!typed) {
        return target.error(fmt::format("is {}, but its type in the project is {}", describe(value),
                                        text_at(field, "__type")));
    }
    const std::optional<double> number = Properties{{"", *typed}}.get<double>("");
    if (number && *number < number_at(field, "min", *number))
        return target.error(fmt::format("is {}, under the project's minimum of {}", *number,
                                        number_at(field, "min")));
    if (number && *number > number_at(field, "max", *number))
        return target.error(fmt::format("is {}, over the project's maximum of {}", *number,
                                        number_at(field, "max")));
    return Property{{}, *std::move(typed)};
}

using ItemConversion = std::function<Result<Property>(const PropertyValue&)>;

Result<Property> list_for(const Property& property, const ItemConversion& convert) {
    const auto* list = std::get_if<PropertyList>(&property.value);
    PropertyList items;
    for (const Property& item : list ? std::span(*list) : std::span(&property, 1)) {
        auto converted = convert(item.value);
        if (!converted) return converted;
        items.push_back(*std::move(converted));
    }
    return Property{{}, std::move(items), convert({})->type_name};
}

Result<Property> value_for(const Property& property, const json::Object& field,
                           const Target& target) {
    if (!flag_at(field, "isArray")) {
        if (holds_text(item_type_of(field)) && is_compound(property.value)) return property;
        return item_for(property.value, field, target);
    }
    auto list = list_for(
        property, [&](const PropertyValue& value) { return item_for(value, field, target); });
    if (!list) return list;
    const std::int64_t count = std::ssize(std::get<PropertyList>(list->value));
    const std::int64_t least = whole_at(field, "arrayMinLength", count);
    const std::int64_t most = whole_at(field, "arrayMaxLength", count);
    if (count >= least && count <= most) return list;
    return target.error(fmt::format("has {}, but the project wants {} {}", count_of(count, "item"),
                                    count < least ? "at least" : "at most",
                                    count < least ? least : most));
}

/// Such fields are the writer's own, and only those who need them have them.
bool is_optional(const json::Object& field, const Target& target) {
    const std::string identifier = text_at(field, "identifier");
    return identifier == name_field || identifier == picture_field || identifier == words_field ||
           Annex::is_held_by(field) ||
           target.project->annex.optional_fields.contains(whole_at(field, "uid"));
}

}  // namespace

void add_default_fields(json::Array& instances, const DefinitionList& definitions,
                        const Target& target, const Blanks& blanks) {
    for (const json::Object* field : definitions) {
        const auto is_instance = [&](const json::Value& item) {
            return whole_at(*item.as<json::Object>(), "defUid", -1) == whole_at(*field, "uid");
        };
        if (is_optional(*field, target) || std::ranges::any_of(instances, is_instance)) continue;
        instances.emplace_back(
            blanks.make("field", {{"__identifier", text_at(*field, "identifier")},
                                  {"__type", text_at(*field, "__type")},
                                  {"__value", default_of(*field)},
                                  {"defUid", whole_at(*field, "uid")}}));
    }
}

bool FieldFitter::has(std::string_view identifier) const {
    return std::ranges::any_of(definitions_, [&](const json::Object* field) {
        return text_at(*field, "identifier") == identifier;
    });
}

const DefinitionList& FieldFitter::fields_for(const std::string& name) {
    const auto [known, is_new] = by_name_.try_emplace(name);
    if (!is_new) return known->second;
    known->second = fitting_->target.meant_by(NameKind::field, name, definitions_);
    std::erase_if(known->second, [&](const json::Object* field) {
        const std::string identifier = text_at(*field, "identifier");
        return identifier.starts_with('_') && !name.starts_with('_') &&
               fitting_->target.name_of(NameKind::field, *field) != name;
    });
    return known->second;
}

bool FieldFitter::accepts(const Property& property) {
    const DefinitionList& fields = fields_for(property.name);
    return !fields.empty() && convert(property, fields).has_value();
}

/// The writer gives a property a field for each of its types, so one that needs no change is best.
Result<Property> FieldFitter::convert(const Property& property,
                                      const DefinitionList& fields) const {
    std::optional<Result<Property>> best;
    for (const json::Object* field : fields) {
        Result<Property> converted = value_for(property, *field, fitting_->target);
        if (converted) converted->name = fitting_->target.name_of(NameKind::field, *field);
        if (converted && converted->name == property.name && converted->value == property.value)
            return converted;
        if (!best || (converted && !*best)) best = std::move(converted);
    }
    return *std::move(best);
}

Result<Property> FieldFitter::as_new_field(Property property) {
    Target& target = fitting_->target;
    if (std::ranges::count(gained_, property.name) == 0) {
        gained_.push_back(property.name);
        if (!owners_.empty())
            target.gain(fmt::format("the field {} for {}", in_quotes(property.name), owners_),
                        NameKind::field, property.name, definitions_);
    }
    const json::Object* enumeration =
        property.type_name.empty() ? nullptr : target.find_enum(property.type_name);
    if (!enumeration) return property;
    const auto convert_item = [&](const PropertyValue& value) {
        return enum_item(value, *enumeration, target);
    };
    auto converted = std::holds_alternative<PropertyList>(property.value)
                         ? list_for(property, convert_item)
                         : convert_item(property.value);
    if (converted) converted->name = property.name;
    return converted;
}

Result<Properties> FieldFitter::fit(Properties fields, const Properties& given,
                                    const std::string& owner) {
    std::map<std::string, std::string> given_as;
    for (const Property& property : given) {
        const DefinitionList& candidates = fields_for(property.name);
        if (!candidates.empty() && std::holds_alternative<std::monostate>(property.value)) continue;
        auto converted =
            candidates.empty() ? as_new_field(property) : convert(property, candidates);
        if (!converted) {
            Error error = converted.error();
            error.message =
                fmt::format("{} of {} {}", in_quotes(property.name), owner, error.message);
            return error;
        }
        if (const auto [first, is_new] = given_as.emplace(converted->name, property.name);
            !is_new) {
            return fitting_->target.error(
                fmt::format("{} and {} of {} both mean the field {}", in_quotes(first->second),
                            in_quotes(property.name), owner, in_quotes(converted->name)),
                "rename one of them");
        }
        fields.set(*std::move(converted));
    }
    warn_of_missing(fields);

    // In the order that the definitions will have, so that a second run changes nothing.
    std::vector<Property> ordered;
    const auto move_over = [&](const std::string& name) {
        if (const Property* property = fields.find(name)) ordered.push_back(*property);
        fields.erase(name);
    };
    for (const json::Object* field : definitions_)
        move_over(fitting_->target.name_of(NameKind::field, *field));
    for (const std::string& name : gained_) move_over(name);
    ordered.insert(ordered.end(), fields.begin(), fields.end());
    return Properties(std::move(ordered));
}

void FieldFitter::warn_of_missing(const Properties& fields) const {
    for (const json::Object* field : definitions_) {
        if (flag_at(*field, "canBeNull")) continue;
        const std::string name = fitting_->target.name_of(NameKind::field, *field);
        const Property* property = fields.find(name);
        if (property == nullptr || !std::holds_alternative<std::monostate>(property->value))
            continue;
        fitting_->target.warn(
            fmt::format("the field {} of {} has no default, and LDtk will ask for a value",
                        in_quotes(name), owners_),
            "give it as a property");
    }
}

}  // namespace tileloom::formats::ldtk
