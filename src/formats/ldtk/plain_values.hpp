#pragma once

#include <tileloom/map/properties.hpp>

#include "json/value.hpp"
#include "maps/saving.hpp"

namespace tileloom::formats::ldtk {

/// As ordinary JSON, for what LDtk can only hold as text.
json::Value plain_value(const PropertyValue& value, Saving& saving);
json::Object plain_members(const Properties& properties, Saving& saving);

}  // namespace tileloom::formats::ldtk
