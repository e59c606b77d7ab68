#pragma once

#include <tileloom/core/job.hpp>
#include <tileloom/map/map.hpp>

namespace tileloom::formats {

/// As `refresh_dressing`, for work that must go on: a layer that cannot be drawn again stays as it
/// is, and gets a warning.
Status freshen_art(Map& map, std::vector<Diagnostic>& warnings, const Job& job = {});

/// Gives `maps`, or if any has stale art, freshened copies of them all, which `copies` holds.
Result<std::span<const Map>> with_fresh_art(std::span<const Map> maps, std::vector<Map>& copies,
                                            std::vector<Diagnostic>& warnings, const Job& job = {});

}  // namespace tileloom::formats
