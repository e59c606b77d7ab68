#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include <tileloom/map/map.hpp>

#include "context.hpp"
#include "parts.hpp"

namespace tileloom::collision {

struct ChosenLayer {
    const Layer* layer = nullptr;
    bool is_marker = false;  ///< A tile layer whose every painted cell is solid.
};

/// The layers that the options choose, from the bottom up.
Result<std::vector<ChosenLayer>> choose_layers(const Map& map, Context& context);

/// Whether the tile shows that its layer is art with collision of its own, and no marker layer.
bool rules_out_marker(const Layer& layer, Tile tile, const CollisionOptions& options);

/// Whole cells of one surface, side by side. `right` lies just outside.
struct Run {
    std::int64_t y = 0;
    std::int64_t left = 0;
    std::int64_t right = 0;
    Surface surface = no_surface;
};

/// Adds a run that comes after all the others, as part of the last if it can be.
inline void append(std::vector<Run>& runs, const Run& run) {
    if (!runs.empty() && runs.back().right == run.left && runs.back().y == run.y &&
        runs.back().surface == run.surface) {
        runs.back().right = run.right;
    } else {
        runs.push_back(run);
    }
}

struct PlacedPart {
    const Part* part = nullptr;  ///< Owned by the reader.
    Point cell;
};

/// The collision of some cells, row by row.
struct Reading {
    std::vector<Run> runs;
    std::vector<PlacedPart> loose;  ///< All that did not claim its own cell.
};

/// Where a layer's cells lie, in logical pixels.
struct LayerGrid {
    Size cell_size;
    Vec2 offset;

    friend bool operator==(const LayerGrid&, const LayerGrid&) = default;
};

/// The cells of a layer that the cell source is asked about.
struct SourceReach {
    std::optional<Rect> area;  ///< Nothing for those of the chunks that exist.
};

/// Whether the cell source is asked between the chunks of a layer with no bounds and no region.
enum class Gaps : std::uint8_t { asked, skipped };

/// Gives layers of tiles, values and objects, and the cell source, one face. No area means
/// everywhere.
class LayerReader {
public:
    LayerReader(const Map& map, ChosenLayer chosen, const LayerGrid& grid,
                std::optional<SourceReach> source, Context& context)
        : map_(&map),
          layer_(chosen.layer),
          is_marker_(chosen.is_marker),
          grid_(grid),
          source_(source),
          context_(&context) {}

    const Layer& layer() const { return *layer_; }
    bool is_marker() const { return is_marker_; }
    /// It took the layer for a marker layer, and has since met a tile with collision of its own.
    bool is_mistaken() const { return is_marker_ && context_->is_marker(*layer_) == false; }
    const LayerGrid& grid() const { return grid_; }

    /// The pieces of `area` that may hold something, by row and then column.
    std::vector<Rect> blocks(std::optional<Rect> area) const;
    /// The cells whose collision may change with the tiles in `edited`.
    Rect affected_by(Rect edited) const;
    Reading read(std::optional<Rect> area);

private:
    bool is_dense() const;
    /// Those that start in `area`.
    std::vector<const ObjectPart*> objects_in(std::optional<Rect> area) const;
    std::vector<Part> parts_for(Tile tile);
    void read_row(Point first, std::int32_t width, Reading& reading);
    Surface ask_source(Point cell);
    Surface surface_of_value(std::int32_t value);
    Surface add_tile(Point cell, Tile tile, Surface claimed, std::vector<PlacedPart>& loose);

    const Map* map_;
    const Layer* layer_;
    bool is_marker_;
    LayerGrid grid_;
    std::optional<SourceReach> source_;
    Context* context_;
    std::unordered_map<std::uint32_t, std::vector<Part>> parts_;  ///< By the tile's word.
    std::unordered_map<std::int32_t, Surface> value_surfaces_;
    mutable std::optional<std::vector<ObjectPart>> objects_;  ///< Read when they are first needed.
};

/// The layers that the options choose, from the bottom up. They refer to the first two
/// arguments. `shift` is in display pixels.
Result<std::vector<LayerReader>> open_layers(const Map& map, Context& context,
                                             Gaps gaps = Gaps::asked, Vec2 shift = {});

/// Adds the rectangles and shapes of the cells in `area`, or of all.
void add_geometry(LayerReader& reader, std::optional<Rect> area, const Context& context,
                  CollisionGeometry& geometry);

}  // namespace tileloom::collision
