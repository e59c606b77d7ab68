#pragma once

#include <string>
#include <string_view>

namespace tileloom::testing {

/// Gives the bytes to one of the parsers, and uses whatever it accepts. A refusal is no fault.
/// Returns the promise that was broken, or nothing.
std::string try_input(std::string_view target, std::string_view bytes);

}  // namespace tileloom::testing
