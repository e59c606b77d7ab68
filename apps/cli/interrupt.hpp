#pragma once

#include <stop_token>

namespace tileloom::cli {

/// Turns the first Ctrl-C, hang-up or termination request into a stop, so that temporary files go
/// away. A second one ends the program at once.
std::stop_token catch_interrupts();

/// Ends the program by the signal that was caught, if any, as the shell expects.
void pass_on_interrupt();

}  // namespace tileloom::cli
