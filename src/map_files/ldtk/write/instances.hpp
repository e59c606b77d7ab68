#pragma once

#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {

LayerKind kind_of(const json::Object& definition);
std::int32_t grid_of(const json::Object& definition);

/// An empty instance in a level of that size. Fails if it is an IntGrid of more cells.
Result<LayerDraft> start_instance(const json::Object& definition, Size level, Point offset,
                                  std::int64_t most_values);
Point offset_of(const json::Object& definition);

/// Copies the values, whose first cell lies at `corner` in the level, and defines those in use.
/// Returns whether all of them fit.
bool copy_values(const ValueLayer& values, Vec2 corner, LayerDraft& instance,
                 json::Object& definition, Draft& draft);

}  // namespace tileloom::formats::ldtk
