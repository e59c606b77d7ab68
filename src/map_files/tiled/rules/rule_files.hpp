#pragma once

#include <tileloom/dress/dress.hpp>
#include <tileloom/map_files/loading.hpp>

namespace tileloom::formats::tiled {

/// `source` is a rule map, or a list of them such as `rules.txt`.
Result<DressRules> read_automapping(const SourceText& source, const LoadOptions& options);

}  // namespace tileloom::formats::tiled
