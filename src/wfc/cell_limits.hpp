#pragma once

#include <cstdint>

#include <tileloom/core/grid.hpp>
#include <tileloom/wfc/solve.hpp>

#include "search/patch.hpp"

namespace tileloom::wfc {

/// `Constraints`, resolved into one tile list and one weight table for each cell.
class CellLimits {
public:
    /// No cell is limited.
    explicit CellLimits(const Adjacency& adjacency) : tables_(adjacency) {}

    /// Fails on a pin outside the map, an unknown tile or a bad weight.
    static Result<CellLimits> resolve(const Adjacency& adjacency, const Constraints& constraints,
                                      Size size, bool has_edges);

    const TileTables& tables() const { return tables_; }
    bool empty() const { return lists_.empty(); }
    bool has_weights() const { return !weights_.empty(); }

    std::uint32_t list_at(Point cell) const { return empty() ? 0 : lists_[cell]; }
    std::uint32_t weights_at(Point cell) const { return has_weights() ? weights_[cell] : 0; }

    bool allows(Point cell, TileIndex tile) const;
    std::optional<Point> first_unmet(const TileGrid& tiles) const;
    TileList tiles_allowed_somewhere() const;

    /// Gives the patch's cell `index` the limit and the weights of the map's `cell`.
    void apply(Point cell, Patch& patch, CellIndex index) const;

private:
    class Resolver;

    TileTables tables_;
    Grid<std::uint32_t> lists_;
    Grid<std::uint32_t> weights_;
};

}  // namespace tileloom::wfc
