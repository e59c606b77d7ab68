#pragma once

#include <tileloom/dress/automapping.hpp>

namespace tileloom::formats::tiled {

/// With `is_on_disk`, two paths that links lead to one file are the same.
std::shared_ptr<const dressing::automap::TiledNotes> notes_for_automapping(bool is_on_disk);

}  // namespace tileloom::formats::tiled
