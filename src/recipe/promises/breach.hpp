#pragma once

#include <cstddef>
#include <string>

#include "promises/plan.hpp"

namespace tileloom::recipe {

/// A promise that does not hold. Steps are indices into `PromisePlan::steps`.
struct Breach {
    std::size_t promiser = 0;
    std::size_t culprit = 0;  ///< The step that broke the promise.
    std::string fault;
    std::string remedy;
};

/// The board just after a step.
struct Moment {
    const PromisePlan& plan;
    std::size_t index;
    const StepFacts& step;
    const rules::Board& board;
    const Job& job;
};

}  // namespace tileloom::recipe
