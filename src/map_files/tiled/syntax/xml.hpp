#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>
#include <tileloom/formats/files.hpp>

// Between Tiled's XML and the tree of its JSON. What the JSON has no place for gets keys that no
// attribute can have:
//
//   "#xml"        unknown elements and comments, as a list of texts
//   "image@name"  an unknown attribute of an element that the JSON merges into its parent
//   "@name"       an attribute whose name the JSON uses for something else
//
// The other way, unknown members that are not text go into the attribute "tileloom-json".
namespace tileloom::formats::tiled {

/// The root's "type" is its element's name. CSV data becomes `Numbers`. The members of a class
/// property stay a list under "properties", where the JSON would lose their types.
Result<json::Value> parse_xml(const SourceText& source);

/// The reverse of `parse_xml`. Tile data must be a `Stream` that writes the element's content.
/// Returns whether control characters, which XML forbids, had to be replaced.
Result<bool> print_xml(const json::Object& root, const ByteSink& sink);

}  // namespace tileloom::formats::tiled
