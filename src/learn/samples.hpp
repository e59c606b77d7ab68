#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <tileloom/wfc/patterns.hpp>

#include "draft.hpp"

namespace tileloom::learn {

/// All that one cell holds: for each layer a `Tile::word` or a value, and 0 for nothing.
using Stack = std::u32string;

/// Examples as grids of numbered stacks. Pictures count as maps of one layer.
struct Samples {
    struct Layer {
        std::string name;
        bool holds_values = false;
    };

    struct Example {
        std::string file;
        wfc::SymbolGrid cells;
    };

    /// Numbers a stack. Gives `no_symbol` if there would be more than `most_tiles`.
    wfc::Symbol add(const Stack& stack);
    /// Adds the cells of one map or picture, for each of which `read` fills a stack. Fails with
    /// `too_many` if there would be more than `most_tiles` stacks.
    Status add_example(const std::string& file, bool negative, Size size,
                       const std::function<void(Point, Stack&)>& read, const Error& too_many,
                       const Job& job);

    std::vector<Stack> stacks;
    std::vector<Example> positives;
    /// Each is one painted patch, with `no_symbol` for gaps and for what no positive holds.
    std::vector<Example> negatives;
    std::vector<Layer> layers;
    TilesetList tilesets;  ///< Under the names that the recipe gives them.
    bool are_pixels = false;
    Draft draft;  ///< With all but its tiles.
    std::vector<Diagnostic> warnings;

private:
    wfc::Symbol find(const Stack& stack) const;

    std::unordered_map<Stack, wfc::Symbol> numbers_;
};

Result<Samples> read_map_samples(std::span<const MapSample> files, const SampleOptions& options,
                                 const Job& job);
Result<Samples> read_picture_samples(std::span<const PictureSample> files,
                                     const std::optional<SheetGrid>& grid, const Job& job);

/// Both expect a tile in the draft for each stack.
Result<Learned> learn_pairs(Samples& samples, bool periodic, const Job& job);
Result<Learned> learn_patterns(Samples& samples, bool periodic, const PatternOptions& options,
                               const Job& job);

}  // namespace tileloom::learn
