#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/files/text/source_text.hpp>

namespace tileloom::formats::tiled {

/// Before Tiled 1.9, a project kept its classes in a file of object types, as XML or JSON. This
/// gives the tree of a project that has those classes.
Result<json::Value> parse_object_types(const SourceText& source);

}  // namespace tileloom::formats::tiled
