#pragma once

#include "invocation.hpp"

namespace tileloom::cli {

/// generate, bench and check.
Exit run_on_rules(Invocation& invocation);

/// render, convert, autotile, collide and info.
Exit run_on_map(Invocation& invocation);

}  // namespace tileloom::cli
