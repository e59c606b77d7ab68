#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats::tiled {

/// Brings the tilesets in a document to today's form, as Tiled does on opening it: tiles keyed by
/// id (before 1.2), terrain types and separate corner and edge colours (before 1.5), and Wang ids
/// as text. What it cannot understand it leaves for the reader to report.
void upgrade_tilesets(json::Value& document);

/// Before Tiled 1.9, a project kept its classes in a file of object types, as XML or JSON. This
/// gives the tree of a project that has those classes.
Result<json::Value> parse_object_types(const SourceText& source);

}  // namespace tileloom::formats::tiled
