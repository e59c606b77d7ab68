#pragma once

#include "steps/wfc/stage.hpp"

// What the steps that print pieces mean for promises.
namespace tileloom::recipe {

/// Notes the tags of which the piece walls some cells in, as a sealed vault does.
void note_enclosures(const Step& step, const rules::Stamp& piece);

/// Notes the promises of `count`, `connected` and `path`. Counted tiles get a tag to be found by.
void note_wfc_promises(const Step& step, SteeredWfc& settings);

}  // namespace tileloom::recipe
