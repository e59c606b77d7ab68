#pragma once

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// The same stage, which then sorts the markers and entities that it wrote by their cells, in
/// reading order. Windows run every stage so: no other order is the same in all of them.
Stage in_cell_order(Stage stage);

}  // namespace tileloom::rules
