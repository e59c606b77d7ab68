#pragma once

#include <stop_token>

#include "arguments.hpp"

namespace tileloom::cli {

Exit run(Arguments arguments, std::stop_token stop);

}  // namespace tileloom::cli
