#pragma once

#include "bit_plane.hpp"
#include "tiled/plan.hpp"

namespace tileloom::dressing::automap {

/// One target within a window: its tiles, and a bit plane for each symbol that occurs.
///
/// Rules match on the planes alone. While the planes are frozen, they keep what was there before.
class Sheet {
public:
    /// `source` may be null, and is read only when its tiles are needed.
    void open(const TileLayer* source, Rect window, Rect map, const Alphabet& alphabet);

    bool is_changed() const { return is_changed_; }
    std::span<const Tile> tiles();
    /// The caller may change any tile, so the planes become stale.
    std::span<Tile> change_tiles();
    std::ptrdiff_t index_of(Point cell) const {
        return std::ptrdiff_t{cell.y - window_.y} * window_.width + (cell.x - window_.x);
    }

    /// Brings the planes up to date.
    void sort_into_planes(Border border);
    /// At least the cells that hold it. With none, it has no plane.
    std::uint64_t count_of(Symbol symbol) const { return counts_[symbol]; }
    const std::uint64_t* words_of(Symbol symbol) const { return words_[symbol]; }
    /// Gives it a plane, for `draw_live`.
    void expect(Symbol symbol, std::uint64_t cells = 1);
    /// Keeps the planes up to date, which they must be already.
    void draw_live(Point cell, Tile tile, Symbol symbol);

private:
    /// The cell of the map that one outside it shows.
    Point shown_at(Point cell) const;
    void sort_row(std::int32_t y, const Tile* row);
    void sort_word(std::size_t word, std::span<const Tile> tiles);
    void move_bit(Point cell, Symbol from, Symbol to);

    const TileLayer* source_ = nullptr;
    const Alphabet* alphabet_ = nullptr;
    Rect window_;
    Rect map_;
    bool is_loaded_ = false;
    bool is_changed_ = false;
    std::optional<Border> sorted_for_;  ///< Nothing while the planes are stale.
    std::vector<Tile> tiles_;
    std::vector<Tile> bordered_row_;
    std::vector<BitPlane> planes_;
    std::vector<std::uint64_t*> words_;  ///< Of each plane.
    std::vector<std::uint64_t> counts_;
};

}  // namespace tileloom::dressing::automap
