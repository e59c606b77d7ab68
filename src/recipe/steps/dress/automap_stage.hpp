#pragma once

#include <tileloom/dress/engine.hpp>

#include "steps/step.hpp"

namespace tileloom::recipe {

/// The stage that runs Tiled's rules on the linked layers, and makes markers of their objects.
rules::Stage automap_stage(const Step& step, std::shared_ptr<const Dressing> dressing,
                           const detail::Repertoire& repertoire);

}  // namespace tileloom::recipe
