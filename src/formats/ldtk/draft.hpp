#pragma once

#include <list>
#include <set>
#include <span>
#include <string>

#include "ldtk/blanks.hpp"
#include "ldtk/identities.hpp"
#include "ldtk/notes.hpp"
#include "maps/saving.hpp"

namespace tileloom::formats::ldtk {

/// A list, so that references to definitions stay valid as it grows.
using Definitions = std::list<json::Object>;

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

    /// In one IntGrid, which must cover its level: a vast level cannot ask for endless memory.
    std::int64_t most_values;

    Definitions layers;  ///< From the bottom up.
    Definitions entities;
    Definitions tilesets;
    Definitions enums;
    Definitions external_enums;
    json::Array level_fields;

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
    /// Appends a definition, with a new uid and a name that the list does not have yet.
    json::Object& define(Definitions& list, std::string_view kind, const std::string& name,
                         json::Object members);

    /// Reports what the notes hold, unless they are `kept`.
    void lose_notes(const Notes& notes, std::string_view place);
    /// The nearest whole pixel in range. Reports it if that is not the same.
    Point to_pixel(Vec2 position, std::string_view place);

private:
    void reserve_uids(const json::Value& value);

    Uid next_uid_ = 1;
    std::set<Uid> level_uids_;
};

/// Each is null if there is none.
json::Object* find_definition(Definitions& list, std::string_view name);
json::Object* find_definition(Definitions& list, Uid uid);

/// `name` the first time, then "name_2" and so on.
std::string numbered(const std::string& name, std::size_t attempt);
/// Such as `layer "walls"`.
std::string place_named(std::string_view kind, std::string_view name);
/// "#RRGGBB", as LDtk spells it.
std::string spell_rgb(Color color);
json::Array pair_of(Point point);

}  // namespace tileloom::formats::ldtk
