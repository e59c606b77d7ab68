#pragma once

#include <stop_token>

#include "tiled/matcher.hpp"

// Runs all rules on one rectangle. Whole maps, edits and questions all go through here.
namespace tileloom::dressing::automap {

/// An object that the map had before it was dressed, and that `DeleteTiles` could remove.
struct Bystander {
    std::uint32_t target = 0;
    Rect footprint;
};

/// The undressed map.
struct Scene {
    std::shared_ptr<const Plan> plan;
    std::vector<const TileLayer*> layers;  ///< For each target, or null.
    std::vector<Bystander> bystanders;
    /// A finite map's cells, or Tiled's chunks around the tiles of an infinite one.
    Rect bounds;
    std::uint64_t seed = 0;
    Point origin;

    Rect extent() const { return plan->extent_of(bounds); }
};

/// A match that places objects.
struct Placement {
    const CompiledRule* rule = nullptr;
    Point anchor;
    std::uint32_t outcome = 0;
};

/// How a rectangle is dressed. A match counts for the rectangle that holds its anchor.
struct Piece {
    Rect area;
    std::vector<std::vector<Tile>> tiles;  ///< For each target. Empty if it stays undressed.
    std::vector<std::uint64_t> uses;       ///< For each outcome.
    std::vector<Placement> placements;
    std::vector<std::size_t> removed_bystanders;
};

/// Keeps its memory from one rectangle to the next.
class Canvas {
public:
    /// The piece is what the scene's extent holds of `area`. A request to stop leaves it
    /// unfinished.
    void draw(const Scene& scene, Rect area, Piece& piece, const std::stop_token& stop = {});
    /// For each target, what last drew on the cell. `layer` is left null.
    std::vector<std::optional<Dresser::Cause>> explain(const Scene& scene, Point cell);

private:
    /// A write, placed in its sheet.
    struct Stroke {
        Tile* tiles = nullptr;
        std::ptrdiff_t offset = 0;
        Tile tile;
    };

    void run_pass(const Pass& pass, const std::stop_token& stop);
    void delete_tiles(const Pass& pass);
    /// Where Tiled tries the rule, leaving aside how an infinite map has grown.
    Rect anchors_of(const CompiledRule& rule, const Pass& pass) const;
    void mark_anchors(const CompiledRule& rule, Rect anchors, Point first_tried, std::size_t rows);
    void run_rule(const CompiledRule& rule, const Pass& pass);
    /// Matches and draws at that many words of anchors, from the start of row `y`.
    void run_batch(const CompiledRule& rule, const Pass& pass, std::int32_t y, std::size_t words);
    /// Draws a plain rule at all the matches of a word, or returns them if one is near an edge.
    std::uint64_t stamp(const Outcome& outcome, Point start, std::uint64_t matched);
    void start_drawing(const CompiledRule& rule, const Pass& pass);
    void apply(const CompiledRule& rule, const Pass& pass, Point anchor);
    bool has_grown_to(Rect cells) const;
    bool claim(const Outcome& outcome, Point anchor);
    void write(const CompiledRule& rule, const Outcome& outcome, const Pass& pass, Point anchor);

    const Scene* scene_ = nullptr;
    Piece* piece_ = nullptr;
    Rect window_;
    Rect writable_;
    std::vector<Sheet> sheets_;
    Matcher matcher_;
    std::vector<std::uint64_t> anchor_words_;
    std::array<std::int64_t, 4> anchor_layout_{};  ///< What `anchor_words_` were made for.
    std::vector<std::uint64_t> matched_;
    std::vector<BitPlane> claims_;

    // Of the rule that is running, from its first match on.
    bool is_drawing_ = false;
    std::uint64_t rule_seed_ = 0;
    std::vector<Tile*> frozen_tiles_;  ///< For each target. Null if its planes follow each write.
    bool is_plain_ = false;            ///< It always draws the same tiles, and does nothing else.
    Rect plain_anchors_;               ///< Where all of them land inside the map and the window.
    std::vector<Stroke> strokes_;

    // Tiled tries a rule map wherever an earlier one drew, which matters at an infinite map's edge.
    bool can_grow_ = false;
    bool has_grown_ = false;
    std::vector<Point> growing_;
    BitPlane grown_;

    std::vector<std::optional<Dresser::Cause>>* causes_ = nullptr;
};

}  // namespace tileloom::dressing::automap
