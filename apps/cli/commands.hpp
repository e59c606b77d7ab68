#pragma once

#include "invocation.hpp"

namespace tileloom::cli {

/// generate, bench and check.
Exit run_on_rules(Invocation& invocation);

/// The same for a recipe, and inspect and sweep.
Exit run_on_recipe(Invocation& invocation);

/// render, convert, autotile, fill, collide and info.
Exit run_on_map(Invocation& invocation);

Exit run_new(Invocation& invocation);
Exit run_learn(Invocation& invocation);
Exit run_import(Invocation& invocation);
Exit run_merge(Invocation& invocation);

}  // namespace tileloom::cli
