#pragma once

#include <string>
#include <variant>
#include <vector>

#include <tileloom/rules/areas.hpp>
#include <tileloom/rules/placement.hpp>

namespace tileloom::rules {

struct TerrainTexture {
    std::string path;
    Vec2 size{1, 1};  ///< The cells that one repeat covers.

    friend bool operator==(const TerrainTexture&, const TerrainTexture&) = default;
};

struct TerrainMaterial {
    std::string name;
    Attributes parameters;

    friend bool operator==(const TerrainMaterial&, const TerrainMaterial&) = default;
};

/// One channel of a splat map.
struct TerrainLayer {
    Field weights;  ///< Receives the layer's share of each cell.
    /// For the game's renderer. Rules that name one field must agree on it.
    std::variant<TerrainTexture, TerrainMaterial> surface;
};

struct TerrainRule {
    TerrainLayer layer;
    Filter weight = 1.0;  ///< Skipped where it is 0 or less, or not a number.
};

struct Theme {
    std::string name;  ///< Unique among the themes. It seeds the cell rules.
    Tag area;          ///< Set by an earlier stage, or painted on the board.
    std::vector<TerrainRule> terrain;
    std::vector<ProcessingRule> markers;
    PlacementRules cells;
};

/// Each layer once, in the order they are first named.
std::vector<TerrainLayer> terrain_layers(const std::vector<Theme>& themes);

/// The stages for terrain, then markers, then each theme's cells, leaving out any that has no
/// rules. Cells and markers that lie in no area get no theme, whatever the blend's spill.
///
/// - A layer's share is the sum of its rules' weights, each times its area's influence. The shares
///   of a cell add up to 1, or are all 0.
/// - A marker draws one theme, weighted by influence, and meets only that theme's rules.
/// - A cell meets the rules of every theme whose area holds it.
std::vector<Stage> theme_stages(const std::string& name, std::vector<Theme> themes,
                                Blend blend = {});

struct WeightedTag {
    Tag tag;
    Filter weight;
};

/// How the line wanders where one weight overtakes another.
struct Border {
    double roughness = 0;  ///< From 0 to 1: the most that noise changes a weight, as a share of it.
    double scale = 6;      ///< The noise's scale, from 1 to 4096 cells. 1 dithers the line.
};

/// Gives each cell the tag with the greatest weight above 0, or the first of equals, and takes
/// the others away. Counts the cells that got one. No weight may read one of the tags.
Stage tag_leading(std::string name, std::vector<WeightedTag> choices, Border border = {});

}  // namespace tileloom::rules
