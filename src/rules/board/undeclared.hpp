#pragma once

#include <optional>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// Copies the stages, replacing what an `Access` leaves undeclared by the worst case, so that their
/// order can be derived from parts alone. Returns nothing if all is declared.
///
/// The worst case is the parts that any stage names, and the layers of `layout`.
std::optional<std::vector<Stage>> assuming_the_worst(std::span<const Stage> stages,
                                                     const Layout& layout = {});

}  // namespace tileloom::rules
