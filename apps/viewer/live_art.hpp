#pragma once

#include <tileloom/dress/dress.hpp>

namespace tileloom::viewer {

/// Runs the rules that a map carries. Until `start`, the map keeps the tiles that it was saved
/// with.
class LiveArt {
public:
    explicit LiveArt(Map& map) : map_(map) {}

    bool has_started() const { return dresser_ && !copy_; }
    /// Dresses the map, which replaces the planes of its auto-layers.
    Status start();
    /// After those cells were painted.
    Status follow(const Layer& layer, Rect cells);
    /// The names of the rules that draw on the cell, from the bottom up.
    std::vector<std::string> rules_at(Point cell);

private:
    Status dress(Map& map);

    Map& map_;
    std::optional<Map> copy_;  ///< What `dresser_` works on before `start`.
    std::optional<DressRules> rules_;
    std::optional<Dresser> dresser_;
    bool was_asked_ = false;
};

}  // namespace tileloom::viewer
