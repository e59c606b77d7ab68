#pragma once

#include "invocation.hpp"

namespace tileloom::cli {

/// generate, bench, check, inspect and sweep.
Exit run_on_rules(Invocation& invocation);

/// render, convert, autotile, fill, collide and info.
Status run_on_map(Invocation& invocation);

Status run_new(Invocation& invocation);
Status run_learn(Invocation& invocation);
Status run_import(Invocation& invocation);
Status run_merge(Invocation& invocation);

}  // namespace tileloom::cli
