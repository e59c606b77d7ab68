#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ldtk/draft/identifiers.hpp"

namespace tileloom::formats::ldtk {

/// The definitions of one kind. References to them stay valid as they grow.
class Definitions {
public:
    using List = std::list<json::Object>;

    json::Object& add(json::Object definition);
    /// Null if there is no such definition. A renamed one is still found by its first identifier.
    json::Object* find(Uid uid) const;
    json::Object* find(const std::string& identifier) const;

    /// To walk or to reorder.
    List& list() { return list_; }
    const List& list() const { return list_; }
    /// Moves all the definitions out.
    json::Array take();

private:
    List list_;
    std::map<Uid, json::Object*> by_uid_;
    std::map<std::string, json::Object*> by_identifier_;
};

/// What a field can hold.
struct FieldType {
    std::string kind;  ///< Such as "F_Int" or "F_Enum(7)". Empty for null, which fits any.
    bool is_list = false;
    Uid tileset = -1;

    friend auto operator<=>(const FieldType&, const FieldType&) = default;
};

/// The fields of one class of entities, or of all levels. A property has a field for each type
/// that it comes in.
class FieldDefinitions {
public:
    struct Field {
        json::Object definition;
        bool is_new = false;
        std::size_t uses = 0;
        std::size_t last_owner = 0;
        std::set<std::string> empty_in;  ///< The iids of the owners whose list is empty.
    };

    FieldDefinitions(json::Array adopted, bool of_entities, const Identifiers& identifiers);

    /// Starts on another level or entity.
    void next_owner() { ++owners_; }
    /// A field for that property, which the owner has not used yet. Null if there is none.
    Field* use(const std::string& name, const FieldType& type);
    /// Marks as used the field that holds the names of objects. Null if there is none.
    Field* use_name_field();
    /// Adds a field that the owner uses.
    Field& add(json::Object definition, const std::string& name);
    /// An identifier for `name` that none of these fields has.
    std::string free_identifier(const std::string& name, Identifiers& identifiers);
    bool has(const std::string& identifier) const { return identifiers_.contains(identifier); }

    /// Moves all the definitions out, and records the optional fields in `annex`.
    json::Array take(const Annex& former, Annex& annex);

private:
    Field& keep(json::Object definition, const std::string& name);
    void index(Field& field, const std::string& name);
    Field* mark_used(Field& field) const;

    bool of_entities_;
    std::size_t owners_ = 0;
    std::list<Field> fields_;
    Field* name_field_ = nullptr;
    std::map<std::pair<std::string, FieldType>, std::vector<Field*>> fitting_;
    std::set<std::string> identifiers_;
    std::map<std::string, std::size_t> identifiers_tried_;  ///< By name.
};

}  // namespace tileloom::formats::ldtk
