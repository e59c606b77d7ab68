#pragma once

#include <map>
#include <string>
#include <vector>

#include <tileloom/map/map.hpp>

#include "tiled/notes.hpp"

// Tiled has no type for some values, and it blanks a class that the open project does not declare.
// Such a value is written as a stand-in of Tiled's own types, which a designer can edit. Beside it
// goes a record, the text property "tileloom:type:NAME", whose JSON says how to read it back:
//
//   is       "point", "tile", "object", "int" or "float" for a text, and "class" for a list of
//            [name, value] lists
//   name     the enumeration or the class
//   exact    the value itself where Tiled would alter it; it holds until the stand-in is edited
//   each     the record of all a list's items, or
//   items    a record for each of them
//   members  the records of a class's members, by name
namespace tileloom::formats::tiled {

/// Puts stand-ins in the place of what Tiled would not keep, and appends their records.
void add_stand_ins(std::vector<Property>& properties, Syntax syntax, const DeclaredTypes& declared);

/// Parsed records by their text, since most objects of a map have the same few.
using StandInRecords = std::map<std::string, json::Value>;

/// Gives stand-ins their values back, and takes the records out. One that was edited into
/// something else stays as it is.
Properties without_stand_ins(Properties properties, StandInRecords& parsed);

// Tiled has no layer of plain numbers, so one travels as the properties of an empty group.

void pack_values(const ValueLayer& layer, std::vector<Property>& properties);

/// Removes what `pack_values` added, and returns the layer. Changes nothing if there is no such
/// layer.
std::optional<ValueLayer> unpack_values(Properties& properties);

// Tiled drops a tile with no colour from its terrain set, where it is the lone cell of a terrain.
// So a property of the set lists such tiles, as "COLUMN,ROW COLUMN,ROW". Unlike ids, these hold
// when the sheet is widened. A collection has 0 `columns`, and all its tiles in row 0.

/// The set's properties, plus the list of its colourless tiles if it has any.
Properties with_colorless_tiles(const TerrainSet& set, std::int32_t columns);

/// Takes the property out, and adds those of its tiles that the designer has not coloured since.
/// Changes nothing if the property is not of that form.
void restore_colorless_tiles(TerrainSet& set, std::int32_t columns);

}  // namespace tileloom::formats::tiled
