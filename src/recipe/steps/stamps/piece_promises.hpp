#pragma once

#include "steps/wfc/stage.hpp"

// What the steps that print pieces mean for promises.
namespace tileloom::recipe {

/// Notes each tag that the piece cuts into separate regions, as a sealed vault does.
void note_enclosures(const Step& step, const rules::Stamp& piece);

/// Notes the promises of `count`, `connected` and `path`, and tags the counted tiles for the audit.
void note_wfc_promises(const Step& step, SteeredWfc& settings);

}  // namespace tileloom::recipe
