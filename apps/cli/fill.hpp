#pragma once

#include "invocation.hpp"

namespace tileloom::cli {

/// Completes the file's one map by the rules of the command line. Returns what to say of it.
Result<std::string> fill_map(Invocation& invocation, MapFile& file);

}  // namespace tileloom::cli
