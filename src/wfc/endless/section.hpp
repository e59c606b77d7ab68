#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <tileloom/wfc/endless.hpp>

// The endless plane starts as background, and is solved again in overlapping sections: one around
// each corner of a chunk, then one along each edge, and last the inside of each chunk. A section
// reads only sections of earlier kinds, so nine sections decide a chunk.
//
// The four edges that meet at a corner are mitred. Rectangles would overlap there, and would have
// to be solved in turn, which makes a chunk depend on seventeen sections.
namespace tileloom::wfc {

/// The cells within `half` of the middle on each axis, and within `diagonal` on both together.
struct Octagon {
    Point middle;
    Point half;
    std::int32_t diagonal = 0;

    Rect bounds() const {
        return {middle.x - half.x, middle.y - half.y, 2 * half.x + 1, 2 * half.y + 1};
    }

    /// The octagon's cells in row `y`, which may be none.
    Rect row(std::int32_t y) const {
        const std::int32_t down = std::abs(y - middle.y);
        if (down > half.y) return {};
        const std::int32_t across = std::min(half.x, diagonal - down);
        return {middle.x - across, y, 2 * across + 1, 1};
    }
};

/// Where a section lies, in half chunks: even on both axes for a corner, odd on both for an inside.
struct SectionPlace {
    static constexpr std::int32_t spacing = endless_chunk_side / 2;
    /// How far corners and edges reach to each side of the line between two chunks. With less, the
    /// background shows on that line. At 15, a moving camera pays 1.5 times a large window's cost a
    /// cell.
    static constexpr std::int32_t depth = 10;

    Point index;

    static SectionPlace inside(Point chunk) { return {{2 * chunk.x + 1, 2 * chunk.y + 1}}; }

    bool odd_x() const { return index.x % 2 != 0; }
    bool odd_y() const { return index.y % 2 != 0; }
    bool is_inside() const { return odd_x() && odd_y(); }

    /// Whether this section overlaps and reads `other`: an edge its corners, an inside all eight.
    bool lies_on(SectionPlace other) const {
        return std::abs(other.index.x - index.x) <= (odd_x() ? 1 : 0) &&
               std::abs(other.index.y - index.y) <= (odd_y() ? 1 : 0);
    }

    Octagon shape() const { return shape_of_depth(depth); }
    /// The part that must meet its constraints. The rest leaves room to blend into the background.
    Octagon core() const { return shape_of_depth(depth / 2); }

private:
    Octagon shape_of_depth(std::int32_t across) const {
        const Point half{odd_x() ? spacing - 1 : across, odd_y() ? spacing - 1 : across};
        const bool is_edge = odd_x() != odd_y();
        return {
            {index.x * spacing, index.y * spacing}, half, is_edge ? spacing - 1 : half.x + half.y};
    }
};

static_assert(endless_chunk_side + SectionPlace::depth + 1 <= endless_reach);

/// The tiles of a rectangle of the plane: a section, and what lay around it when it was solved.
struct Section {
    Rect area;
    TileGrid tiles;
    bool flawed = false;  ///< Some part of this section, or of one it lies on, stayed unsolved.
};

/// Copies `part` of a section into `tiles`, a grid that covers `area` of the plane.
inline void copy_cells(const Section& section, Rect part, Rect area, TileGrid& tiles) {
    part = intersection(part, area);
    for (Point start = part.origin(); start.y < part.bottom(); ++start.y) {
        std::copy_n(&section.tiles[start - section.area.origin()], part.width,
                    &tiles[start - area.origin()]);
    }
}

}  // namespace tileloom::wfc
