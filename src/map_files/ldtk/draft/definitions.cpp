#include "ldtk/draft/definitions.hpp"

#include <tileloom/files/json/members.hpp>

namespace tileloom::formats::ldtk {
namespace {

FieldType type_of_field(const json::Object& definition) {
    const std::string kind = text_at(definition, "type");
    return {kind == "F_String" ? "F_Text" : kind, flag_at(definition, "isArray"),
            kind == "F_Tile" ? whole_at(definition, "tilesetUid", -1) : -1};
}

}  // namespace

json::Object& Definitions::add(json::Object definition) {
    json::Object& added = list_.emplace_back(std::move(definition));
    by_uid_.emplace(whole_at(added, "uid"), &added);
    by_identifier_.emplace(text_at(added, "identifier"), &added);
    return added;
}

json::Object* Definitions::find(Uid uid) const {
    const auto found = by_uid_.find(uid);
    return found == by_uid_.end() ? nullptr : found->second;
}

json::Object* Definitions::find(const std::string& identifier) const {
    const auto found = by_identifier_.find(identifier);
    return found == by_identifier_.end() ? nullptr : found->second;
}

json::Array Definitions::take() {
    json::Array items(std::move_iterator(list_.begin()), std::move_iterator(list_.end()));
    *this = {};
    return items;
}

FieldDefinitions::FieldDefinitions(json::Array adopted, bool of_entities,
                                   const Identifiers& identifiers)
    : of_entities_(of_entities) {
    std::set<std::string> names;
    for (json::Value& item : adopted) {
        const std::string identifier = text_at(*item.as<json::Object>(), "identifier");
        const std::string name = identifiers.name_of(NameKind::field, identifier);
        Field& field = keep(std::move(*item.as<json::Object>()), name);
        // Where an owner has two fields for one name, the second is read under its identifier.
        if (!names.insert(name).second && name != identifier) index(field, identifier);
    }
}

FieldDefinitions::Field& FieldDefinitions::keep(json::Object definition, const std::string& name) {
    Field& field = fields_.emplace_back(Field{std::move(definition)});
    const std::string identifier = text_at(field.definition, "identifier");
    identifiers_.insert(identifier);
    if (of_entities_ && identifier == name_field &&
        type_of_field(field.definition) == FieldType{"F_Text"})
        name_field_ = &field;
    index(field, name);
    return field;
}

void FieldDefinitions::index(Field& field, const std::string& name) {
    const FieldType type = type_of_field(field.definition);
    if (&field != name_field_) fitting_[{name, type}].push_back(&field);
    fitting_[{name, {.is_list = type.is_list}}].push_back(&field);
}

FieldDefinitions::Field* FieldDefinitions::mark_used(Field& field) const {
    field.last_owner = owners_;
    ++field.uses;
    return &field;
}

FieldDefinitions::Field* FieldDefinitions::use(const std::string& name, const FieldType& type) {
    const auto found = fitting_.find({name, type});
    if (found == fitting_.end()) return nullptr;
    for (Field* field : found->second) {
        if (field->last_owner != owners_) return mark_used(*field);
    }
    return nullptr;
}

FieldDefinitions::Field* FieldDefinitions::use_name_field() {
    return name_field_ ? mark_used(*name_field_) : nullptr;
}

FieldDefinitions::Field& FieldDefinitions::add(json::Object definition, const std::string& name) {
    Field& field = keep(std::move(definition), name);
    field.is_new = true;
    return *mark_used(field);
}

std::string FieldDefinitions::free_identifier(const std::string& name, Identifiers& identifiers) {
    for (std::size_t& tried = identifiers_tried_[name];; ++tried) {
        std::string identifier = identifiers.of(NameKind::field, name, tried);
        if (!has(identifier) && identifier != name_field) return identifier;
    }
}

json::Array FieldDefinitions::take(const Annex& former, Annex& annex) {
    json::Array items;
    items.reserve(fields_.size());
    for (Field& field : fields_) {
        const Uid uid = whole_at(field.definition, "uid");
        if (field.is_new ? field.uses < owners_ : former.optional_fields.contains(uid))
            annex.optional_fields[uid] = std::move(field.empty_in);
        items.emplace_back(std::move(field.definition));
    }
    fitting_.clear();
    fields_.clear();
    name_field_ = nullptr;
    return items;
}

}  // namespace tileloom::formats::ldtk
