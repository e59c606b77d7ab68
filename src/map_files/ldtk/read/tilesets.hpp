#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tileloom/map_files/loading.hpp>

#include "ldtk/notes.hpp"

namespace tileloom::formats::ldtk {

SheetGrid read_sheet_grid(json::Fields& definition);

/// One of a project's tilesets. Its image is loaded when a level first refers to it.
class TilesetSource {
public:
    struct Found {
        Tile tile;
        Size size;  ///< Less than `side()` if the image's edge cuts it off.
    };

    TilesetSource(json::Fields definition, std::string enum_name,
                  std::shared_ptr<const ProjectNotes> project, Loading& loading);

    const std::string& name() const { return name_; }
    std::int32_t side() const { return declared_.side; }
    bool has_file() const { return !image_.path.empty(); }

    /// Adds the tileset to `map` unless it is there. Only `find` reports a missing image.
    void offer_to(Map& map);
    /// The tile, in the map's tilesets. Reports a fault, at `entry` if the tile is to blame.
    std::optional<Found> find(const LayerTile& tile, const json::Fields& entry, Map& map);

private:
    void load();
    std::optional<Point> cell_of(const LayerTile& tile) const;
    /// The part of a tile that lies in the image.
    Rect visible_part(Point cell) const;
    bool is_whole(Point cell) const { return Rect::at({}, whole_cells_).contains(cell); }
    std::uint32_t id_of(Point cell) const;
    void read_tile_data(TilesetSettings& whole, TilesetSettings& cut_off);
    std::shared_ptr<const Tileset> create(TilesetSettings settings) const;
    std::optional<std::uint32_t> index_in(Map& map,
                                          const std::shared_ptr<const Tileset>& tileset) const;

    json::Fields definition_;
    std::string enum_name_;
    std::shared_ptr<const ProjectNotes> project_;
    Loading* loading_;
    std::string name_;
    SheetGrid declared_;
    ImageSource image_;

    bool loaded_ = false;
    bool warned_ = false;
    Status image_status_;
    Size whole_cells_;
    std::shared_ptr<const Tileset> whole_;
    std::shared_ptr<const Tileset> cut_off_;  ///< A collection of the last column and row.
};

}  // namespace tileloom::formats::ldtk
