#pragma once

#include <array>
#include <map>
#include <vector>

#include <tileloom/formats/files.hpp>
#include <tileloom/map/tileset.hpp>

#include "ldtk/vocabulary.hpp"

namespace tileloom::formats::ldtk {

/// A new sheet of square tiles, each showing a picture as a map turns, scales and shifts it.
class PackedSheet {
public:
    static constexpr std::int32_t max_side = 1 << 13;

    explicit PackedSheet(std::int32_t side);

    /// Returns the id of a tile that shows `picture` transformed by `placing`, adding it if need
    /// be. The picture's pixels must be loaded, and outlive the sheet.
    std::int32_t add(TilePicture picture, const Affine& placing);
    std::size_t size() const { return slots_.size(); }
    /// Tiles keep their ids and their pixels as it grows.
    SheetGrid grid() const;
    Status write(const ByteSink& sink) const;

private:
    struct Slot {
        TilePicture picture;
        Affine placing;
    };

    void draw(const Slot& slot, Point corner, Rect strip, Image& target) const;

    std::int32_t side_;
    std::int32_t columns_;
    std::vector<Slot> slots_;
    std::map<std::pair<const ImageSource*, std::array<double, 10>>, std::int32_t> ids_;
};

}  // namespace tileloom::formats::ldtk
