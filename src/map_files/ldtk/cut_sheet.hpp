#pragma once

#include <memory>
#include <optional>

#include <tileloom/map/tile.hpp>
#include <tileloom/map/tileset.hpp>

#include "ldtk/vocabulary.hpp"

namespace tileloom::formats::ldtk {

/// The two tilesets that one of LDtk's becomes, and where its tiles are in them.
struct CutSheet {
    /// Goes by the tile's source pixel where it can: unlike the id, that survives a widened image.
    std::optional<Point> cell_of(std::int32_t id, Point source) const {
        if (image.empty()) {
            if (id >= whole_cells.width) return {};
            return Point{id, 0};
        }
        const bool is_counted = id < declared.cells().area();
        if (!is_counted && !declared.image.empty()) return {};
        if (const auto cell = declared.cell_at(source)) return cell;
        if (!is_counted) return {};
        return declared.cell_of(id);
    }

    /// The part of a tile that lies in the image.
    Rect visible_part(Point cell) const {
        const Size square{declared.side, declared.side};
        if (image.empty()) return Rect::at({}, square);
        return intersection(Rect::at(declared.corner_of(cell), square), Rect::at({}, image));
    }

    bool is_whole(Point cell) const { return Rect::at({}, whole_cells).contains(cell); }

    /// The cell's tile id in `whole`, or in `cut_off`, whose rows have one more column.
    std::uint32_t id_of(Point cell) const {
        return cell.y * (whole_cells.width + (is_whole(cell) ? 0 : 1)) + cell.x;
    }

    Uid uid = 0;
    SheetGrid declared;
    Size image;  ///< As it really is.
    Status image_status;
    std::optional<Diagnostic> image_warning;  ///< If it was wanted, and the level loaded without.
    Size whole_cells;
    std::shared_ptr<const Tileset> whole;
    std::shared_ptr<const Tileset> cut_off;  ///< A collection of the last column and row.
};

}  // namespace tileloom::formats::ldtk
