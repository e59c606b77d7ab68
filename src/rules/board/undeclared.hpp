#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// The stages with the worst case in place of what their `Access` leaves open, so that the order
/// of work can be derived from parts alone. Nothing if none leaves anything open.
///
/// The worst case is the parts that any stage names, and the layers of `layout`.
std::optional<std::vector<Stage>> assuming_the_worst(std::span<const Stage> stages,
                                                     const Layout& layout = {});

}  // namespace tileloom::rules
