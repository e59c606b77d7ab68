#pragma once

#include <functional>
#include <variant>
#include <vector>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/collision/derived_layers.hpp>

namespace tileloom::viewer {

/// A terrain, whose neighbours mend around it, one plain tile, or a number for a value layer.
using Ink = std::variant<Terrain, Tile, std::int32_t>;

/// Paints in strokes that can be undone.
class Painter {
public:
    /// Whether those cells may be changed now.
    using Guard = std::function<bool(Rect cells)>;
    /// Called when a cell has been painted, and when that is undone or done again.
    using Follower = std::function<Status(const Layer& layer, Rect cells)>;

    explicit Painter(Guard guard) : guard_(std::move(guard)) {}

    /// The layer "blocked" follows the stroke, and is undone with it. `ink` must suit the layer.
    Status begin(Layer& layer, const Ink& ink, bool erasing, DerivedLayers& derived,
                 Follower follow);
    /// Paints the cells from the last one to this.
    Status drag_to(Point cell);
    void end();

    Status undo() { return replay(done_, undone_); }
    Status redo() { return replay(undone_, done_); }

    bool has_unsaved_changes() const {
        return state() != saved_state_ || (stroke_ && !stroke_->changes.empty());
    }
    void mark_saved() { saved_state_ = state(); }

private:
    struct Change {
        Point cell;
        /// The tile's word or the value that the cell would hold if the stroke were undone, or done
        /// again.
        std::uint32_t other = 0;
    };
    struct Stroke {
        std::uint64_t number = 0;
        Layer* layer = nullptr;
        Follower follow;
        TileLayer* blocked = nullptr;
        std::vector<Change> changes;
        std::vector<Change> changes_to_blocked;
    };

    std::uint64_t state() const { return done_.empty() ? 0 : done_.back().number; }
    Status paint(Point cell);
    /// Puts the ink on the cell, and notes what that changes in `area`.
    Status put(Point cell, Rect area);
    /// Runs `edit`, and adds what it changes in that part of the layer to `changes`.
    static Status record(TileLayer& layer, Rect area, const std::function<Status()>& edit,
                         std::vector<Change>& changes);
    static Status exchange(TileLayer& layer, Change& change);
    Status replay(std::vector<Stroke>& from, std::vector<Stroke>& to);

    Guard guard_;
    std::optional<Stroke> stroke_;
    DerivedLayers* derived_ = nullptr;
    std::function<Status(Point)> put_;
    std::optional<Point> last_;
    std::vector<Stroke> done_;
    std::vector<Stroke> undone_;
    std::uint64_t strokes_ = 0;
    std::uint64_t saved_state_ = 0;
};

}  // namespace tileloom::viewer
