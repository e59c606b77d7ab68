#pragma once

#include <map>
#include <optional>
#include <set>

#include "ldtk/draft/draft.hpp"
#include "ldtk/draft/editor_images.hpp"
#include "ldtk/draft/packed_sheet.hpp"

namespace tileloom::formats::ldtk {

/// A tile of one of the project's tilesets.
struct SheetTile {
    Uid tileset = 0;
    std::int32_t id = 0;
    Rect source;
};

/// Turns the maps' tilesets into LDtk's, which are single image files of square tiles.
class Sheets {
public:
    /// By the side of their tiles, the project's tilesets whose files the new sheets turn out to
    /// be.
    using Repeats = std::map<std::int32_t, Uid>;

    /// `known` is what `repeats` gave for the same maps.
    Sheets(std::span<const Map> maps, Draft& draft, Repeats known = {});

    /// The tile in its tileset's own image, or in a copy of that. Nothing if LDtk cannot cut the
    /// tile from there, or, without `last_resort`, if the image needs a copy that cannot be made.
    std::optional<SheetTile> in_place(const Tileset& tileset, std::uint32_t id,
                                      bool last_resort = false);
    /// The tile as drawn into a new sheet with tiles of that side. See `PackedSheet::add`.
    SheetTile packed(const Tileset& tileset, std::uint32_t id, const Affine& placing,
                     std::int32_t side);
    /// Where there are no pixels to pack: `in_place`, or else in a tileset with no image.
    SheetTile stand_in(const Tileset& tileset, std::uint32_t id, std::int32_t side);

    /// The tile as the picture of an entity or a field. Nothing if the project cannot show it.
    std::optional<SheetTile> show(const Tileset& tileset, Tile tile);
    std::optional<SheetTile> show(const Map& map, const TileRef& reference);

    /// The project's path to the image or its copy. Nothing if the image has neither a file nor
    /// pixels.
    std::optional<std::string> reference_to(const ImageSource& image);

    /// Writes the new sheets beside the project.
    Status finish();
    /// After `finish`.
    const Repeats& repeats() const { return repeats_; }

private:
    struct Own {
        Uid uid = 0;
        SheetGrid grid;
        bool faithful = true;
    };

    struct Packing {
        PackedSheet sheet;
        json::Object* definition = nullptr;
    };

    void adopt(const Tileset& tileset);
    /// Uses the project's tileset that cuts the same file in the same way, if there is one.
    bool match_by_image(const Tileset& tileset, const SheetGrid& grid);
    void define_own(const Tileset& tileset, const SheetGrid& grid);
    json::Object& define(const std::string& name, json::Object members);
    void describe_tile(const Tileset& tileset, std::uint32_t id, std::int32_t written_id,
                       json::Object& definition);
    void report_losses(const Tileset& tileset);

    Draft& draft_;
    EditorImages images_;
    Repeats repeats_;
    std::map<std::string, std::size_t> numbers_tried_;  ///< By name.
    std::vector<const Tileset*> tilesets_;
    std::map<const Tileset*, Own> own_;
    std::map<const Tileset*, Own> imageless_;
    std::map<std::string, Own> by_content_;
    std::map<std::int32_t, Packing> packings_;  ///< By side.
    std::set<const Tileset*> packed_;
    std::set<const Tileset*> fitted_;  ///< Those of levels that `fit_level` made.
};

}  // namespace tileloom::formats::ldtk
