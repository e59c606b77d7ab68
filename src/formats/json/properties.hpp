#pragma once

#include <tileloom/map/properties.hpp>

#include "json/value.hpp"

namespace tileloom::formats::json {

/// As plain members, for readers that need no types.
Object to_json(const Properties& properties);

}  // namespace tileloom::formats::json
