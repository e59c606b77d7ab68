#pragma once

#include "rules_source.hpp"

namespace tileloom::formats {

/// The sheet asked for, else the one that the rules name, else an atlas of their images, else a
/// placeholder.
Result<Art> load_art(const RulesSource& source, const ArtOptions& options);

}  // namespace tileloom::formats
