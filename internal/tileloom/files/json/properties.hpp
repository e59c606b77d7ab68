#pragma once

#include <tileloom/files/json/value.hpp>
#include <tileloom/map/properties.hpp>

namespace tileloom::formats::json {

/// Says how to write a `FileRef`'s path.
using PathSpelling = std::function<std::string(const std::string&)>;

/// As ordinary JSON, for readers that need no types.
Value to_json(const PropertyValue& value, const PathSpelling& spell = {});
Object to_json(const Properties& properties, const PathSpelling& spell = {});

}  // namespace tileloom::formats::json
