#include <bit>

#include <fmt/core.h>

#include "cut_sheet.hpp"
#include "samples.hpp"
#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

/// Letters that are easy to tell apart in a drawing come first.
std::string name_of_color(std::size_t index) {
    constexpr std::string_view letters = "oXiMvHsBtWcZaDeFgJkLnPrUbYdAfChEjGlImKpNqOuQwRxSyTzV";
    return index < letters.size() ? std::string(1, letters[index]) : fmt::format("c{}", index);
}

class PictureSampleReader {
public:
    PictureSampleReader(const std::optional<SheetGrid>& grid, const Job& job)
        : grid_(grid), job_(job) {
        samples_.are_pixels = !grid;
        samples_.layers = {{"ground"}};
        samples_.draft.layers = {"ground"};
        samples_.draft.projection.cell_size = grid ? grid->tile_size : Size{1, 1};
        samples_.draft.size = grid ? Size{32, 32} : Size{64, 64};
    }

    Status add(const PictureSample& sample) {
        if (is_blank(sample.pixels)) {
            return error_in(sample.file.name, "the sample is empty",
                            "draw something that is not transparent");
        }
        return grid_ ? add_tiles(sample) : add_pixels(sample);
    }

    Samples finish() {
        if (grid_) return std::move(samples_);
        TilesetSettings settings{.name = "colors", .tile_size = {1, 1}};
        std::string entry = "tile_size: 1\n    colors:";
        for (std::uint32_t id = 0; id < colors_.size(); ++id) {
            settings.tiles[id].class_name = name_of_color(id);
            entry += fmt::format("\n      {}: {}", name_of_color(id), yaml_color(colors_[id]));
        }
        static_cast<void>(samples_.tilesets.add(*Tileset::create(std::move(settings))));
        samples_.draft.tilesets = {entry};
        return std::move(samples_);
    }

private:
    /// `word_at` gives a cell's tile, which is 0 for a blank one.
    Status add_cells(const PictureSample& sample, Size size, const auto& word_at) {
        const auto read = [&](Point cell, Stack& stack) { stack[0] = word_at(cell); };
        const Error too_many = error_in(
            sample.file.name,
            fmt::format("the samples have more than {} different {}, and so too many patterns",
                        most_tiles, grid_ ? "tiles" : "colours"),
            "a sample must repeat itself, as a photograph does not: use a small one "
            "of a few colours or tiles");
        return samples_.add_example(sample.file.name, sample.negative, size, read, too_many, job_);
    }

    Status add_pixels(const PictureSample& sample) {
        return add_cells(sample, sample.pixels.size(), [&](Point cell) -> char32_t {
            const Color color = sample.pixels[cell];
            if (color.a == 0) return 0;
            const auto key = std::bit_cast<std::uint32_t>(color);
            if (sample.negative && !word_of_color_.contains(key)) return UINT32_MAX;
            const auto id = static_cast<std::uint32_t>(colors_.size());
            const auto [entry, is_new] = word_of_color_.try_emplace(key, Tile::pack(id)->word());
            if (is_new) colors_.push_back(color);
            return entry->second;
        });
    }

    /// A picture of a map is its own sheet, in which the first of equal tiles stands for all.
    Status add_tiles(const PictureSample& sample) {
        const auto tiles = cut_into_tiles(sample.pixels, *grid_, sample.file.name);
        if (!tiles) return tiles.error();
        const auto sheet = static_cast<std::uint32_t>(samples_.tilesets.size());
        if (!sample.negative) {
            const std::string name = words_.take("sheet");
            const auto added = samples_.tilesets.add(
                *Tileset::create({.name = name, .tile_size = grid_->tile_size}));
            if (!added) return added.error();
            samples_.draft.tilesets.push_back(yaml_sheet(sample.file.path, *grid_, name));
        }
        return add_cells(sample, tiles->size(), [&](Point cell) -> char32_t {
            const Image& tile = (*tiles)[cell];
            if (is_blank(tile)) return 0;
            const std::span bytes = std::as_bytes(tile.cells());
            const std::string key(reinterpret_cast<const char*>(bytes.data()), bytes.size());
            if (sample.negative && !word_of_tile_.contains(key)) return UINT32_MAX;
            const auto id = static_cast<std::uint32_t>(cell.y * tiles->size().width + cell.x);
            return word_of_tile_.try_emplace(key, Tile::pack(id, sheet).value_or(Tile{}).word())
                .first->second;
        });
    }

    const std::optional<SheetGrid>& grid_;
    const Job& job_;
    Samples samples_;
    UniqueWords words_;
    std::vector<Color> colors_;
    std::unordered_map<std::uint32_t, char32_t> word_of_color_;
    std::unordered_map<std::string, char32_t> word_of_tile_;
};

}  // namespace

Result<Samples> read_picture_samples(std::span<const PictureSample> files,
                                     const std::optional<SheetGrid>& grid, const Job& job) {
    PictureSampleReader reader(grid, job);
    for (const bool negative : {false, true}) {
        for (const PictureSample& file : files) {
            if (file.negative != negative) continue;
            if (const Status added = reader.add(file); !added) return added.error();
        }
    }
    return reader.finish();
}

}  // namespace tileloom::learn
