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
    std::int32_t side() const { return sheet_->declared.side; }
    /// Complete once the tileset has been offered to a map.
    std::shared_ptr<const CutSheet> sheet() const { return sheet_; }
    bool has_file() const { return !image_.path.empty(); }

    /// Adds the tileset to `map` unless it is there. Only `find` reports a missing image.
    void offer_to(Map& map);
    /// The tile, in the map's tilesets. Reports a fault, at `entry` if the tile is to blame.
    std::optional<Found> find(const LayerTile& tile, const json::Fields& entry, Map& map);

private:
    void load();
    void read_tile_data(TilesetSettings& whole, TilesetSettings& cut_off);
    std::shared_ptr<const Tileset> create(TilesetSettings settings) const;
    std::optional<std::uint32_t> index_in(Map& map,
                                          const std::shared_ptr<const Tileset>& tileset) const;

    json::Fields definition_;
    std::string enum_name_;
    std::shared_ptr<const ProjectNotes> project_;
    Loading* loading_;
    std::string name_;
    ImageSource image_;

    bool loaded_ = false;
    bool warned_ = false;
    std::shared_ptr<CutSheet> sheet_ = std::make_shared<CutSheet>();
};

}  // namespace tileloom::formats::ldtk
