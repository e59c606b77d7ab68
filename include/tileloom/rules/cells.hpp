#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

// Stages that write whole layers. Each judges by the board as it was before the stage, and counts
// the cells that `where` matched.
namespace tileloom::rules {

Stage set_tag(std::string name, Tag tag, Matcher where);
Stage clear_tag(std::string name, Tag tag, Matcher where);
/// Stores a filter's values. This also caches the filter, since later ones can read the field.
Stage store_field(std::string name, Field field, Filter value, Matcher where = {});

struct WeightedLabel {
    std::uint16_t label = 0;
    Filter weight = 1.0;  ///< Skipped where it is 0 or less.
    /// Multiplies the weight. Variants that follow each other with one filter evaluate it once.
    float share = 1;
};

/// Draws one of `choices` for each cell, by its position alone. A cell where all are skipped
/// stays as it is, and is not counted.
Stage paint_labels(std::string name, Labels layer, std::vector<WeightedLabel> choices,
                   Matcher where = {});

}  // namespace tileloom::rules
