#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <tileloom/files/json/value.hpp>

#include "ldtk/vocabulary.hpp"

namespace tileloom::formats::ldtk {

enum class NameKind : std::uint8_t {
    world,
    level,
    layer,
    grid_value,
    entity,
    field,
    tileset,
    enumeration,
    enum_value,
    tag
};
inline constexpr std::array<std::string_view, 10> name_kinds{
    "worlds", "levels",   "layers", "intGridValues", "entities",
    "fields", "tilesets", "enums",  "enumValues",    "tags"};

/// What a project needs, beyond LDtk's own members, to be read back as it was written. The editor
/// drops members that it does not know, so this is the documentation of the field `annex_field`.
struct Annex {
    /// For each kind, the names that identifiers stand for, where the two differ.
    std::array<std::map<std::string, std::string>, name_kinds.size()> names;
    /// The fields that some levels or entities lack, and which the editor then gives them empty.
    /// Each maps to the iids of the owners that do have the field, as an empty list.
    std::map<Uid, std::set<std::string>> optional_fields;

    static bool is_held_by(const json::Object& field_definition);
    /// Nothing if the text is damaged.
    static std::optional<Annex> parse(std::string_view text);
    std::string text() const;
    bool empty() const;

    std::string name_of(NameKind kind, const std::string& identifier) const;
    /// Whether `field` is only the empty instance that the editor added to the level or entity
    /// `owner`.
    bool is_filler(const json::Object& field, const std::string& owner) const;
};

}  // namespace tileloom::formats::ldtk
