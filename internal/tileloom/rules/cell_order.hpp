#pragma once

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// Wraps a stage so that it sorts the markers and entities that it wrote into reading order.
/// Windows wrap every stage, because no other order is the same in all windows.
Stage in_cell_order(Stage stage);

}  // namespace tileloom::rules
