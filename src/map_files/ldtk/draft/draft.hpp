#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include <tileloom/map_files/saving.hpp>

#include "ldtk/draft/blanks.hpp"
#include "ldtk/draft/definitions.hpp"
#include "ldtk/draft/identities.hpp"
#include "ldtk/notes.hpp"

namespace tileloom::formats::ldtk {

/// A project while it is written. It starts as the one that the maps came from, if they did, and
/// gains the definitions that their contents need.
class Draft {
public:
    Draft(std::span<const Map> maps, const Notes& file_notes, Saving& shared);

    Saving& saving;
    const Blanks blanks;
    Identities iids;
    const ProjectNotes* origin = nullptr;
    json::Object settings;  ///< The project's own members.
    Identifiers identifiers;

    /// In one IntGrid, which must cover its level: a vast level cannot ask for endless memory.
    std::int64_t most_values;

    Definitions layers;  ///< From the bottom up.
    Definitions entities;
    Definitions tilesets;
    Definitions enums;
    Definitions external_enums;
    std::map<Uid, std::set<std::string>> enum_values;  ///< The ids of the enumerations in use.
    FieldDefinitions level_fields;
    std::map<const json::Object*, FieldDefinitions> entity_fields;  ///< By their class.

    /// The notes, if they are of that kind and from `origin`.
    template <typename Kind = PartNotes>
    const Kind* kept(const Notes& notes) const {
        const auto* part = dynamic_cast<const Kind*>(notes.get());
        return part != nullptr && part->project.get() == origin ? part : nullptr;
    }
    /// Brings an object of `origin`, or an empty one, to the version that is written.
    void conform(std::string_view kind, json::Object& object) const;

    Uid new_uid() { return next_uid_++; }
    /// The uid of a level: the one in `members`, unless another level has it.
    Uid level_uid(const json::Object& members);
    /// A definition with a new uid. Its documentation, if it has any, gives the name that the
    /// identifier stands for.
    json::Object new_definition(std::string_view kind, const std::string& identifier,
                                const std::string& name, json::Object members);
    /// Stores each entity class's fields in its definition. Returns the level fields, the annex
    /// included.
    json::Array finish_fields();

    /// Reports what the notes hold, unless they are `kept`.
    void lose_notes(const Notes& notes, std::string_view place);
    /// Rounds and clamps `position` to a whole pixel, and reports a loss if that moves it.
    Point to_pixel(Vec2 position, std::string_view place);

private:
    void reserve_uids(const json::Value& value);

    Uid next_uid_ = 1;
    std::set<Uid> level_uids_;
};

SheetGrid sheet_grid_of(const json::Object& tileset);
/// The "__type" of a field that holds values of that enumeration.
std::string shown_type_of(const json::Object& enumeration, bool is_list);
/// Such as `layer "walls"`.
std::string place_named(std::string_view kind, std::string_view name);
/// "#RRGGBB", as LDtk spells it.
std::string spell_rgb(Color color);
json::Array pair_of(Point point);

/// The `tileRect` of an entity's definition of any version, or null. `tileset` is its own, or null.
json::Value tile_of_class(const json::Object& entity, const json::Object* tileset);

/// Gives a project's own members the meaning that they had in its version.
void upgrade_settings(json::Object& project, std::pair<int, int> version);

/// Gives the draft the `defs` of the project that it came from, in the form of LDtk 1.5.
void adopt_definitions(json::Object definitions, Draft& draft);

}  // namespace tileloom::formats::ldtk
