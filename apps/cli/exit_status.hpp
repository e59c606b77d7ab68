#pragma once

#include <cstdint>

#include <tileloom/core/result.hpp>

namespace tileloom::cli {

enum class Exit : std::uint8_t {
    done = 0,
    bad_input = 1,  ///< Or a failed write.
    bad_usage = 2,
    no_solution = 3,
    out_of_budget = 4,
};

constexpr Exit exit_for(ErrorCode code) {
    if (code == ErrorCode::unsatisfiable) return Exit::no_solution;
    return code == ErrorCode::budget_exhausted ? Exit::out_of_budget : Exit::bad_input;
}

}  // namespace tileloom::cli
