#pragma once

#include <vector>

#include <tileloom/dress/dress.hpp>
#include <tileloom/dress/ldtk/auto_layer.hpp>
#include <tileloom/files/text/source_text.hpp>

#include "ldtk/notes.hpp"

namespace tileloom::formats::ldtk {

/// The rules that run in one layer of one level.
struct LayerRules {
    dressing::ldtk::AutoLayer layer;
    std::vector<DressRules::Rule> names;  ///< For each rule.
    std::vector<Diagnostic> warnings;
};

/// `instance` must have a `sheet`. `biome` is the level's field, if it has one. With the project's
/// `text`, messages have lines and columns.
Result<LayerRules> read_layer_rules(const LayerNotes& instance, const Property* biome,
                                    const SourceText* text = nullptr);

}  // namespace tileloom::formats::ldtk
