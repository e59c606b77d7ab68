#include "samples.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>

#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

DraftTile tile_of_stack(const Samples& samples, const Stack& stack) {
    std::vector<const Tileset*> tilesets;
    for (const auto& tileset : samples.tilesets) tilesets.push_back(tileset.get());
    DraftTile tile;
    for (std::size_t index = 0; index < stack.size(); ++index) {
        if (stack[index] == 0) continue;
        const Samples::Layer& layer = samples.layers[index];
        const auto word = static_cast<std::uint32_t>(stack[index]);
        if (!tile.name.empty()) tile.name += '+';
        if (layer.holds_values) {
            tile.name += fmt::format("v{}", word);
            tile.pictures.emplace_back(layer.name, fmt::format("{} {}", layer.name, word));
            tile.collides = true;
            continue;
        }
        const Tile part = Tile::from_word(word);
        const TileData* data = samples.tilesets.data(part);
        tile.name += word_for(part, data);
        tile.pictures.emplace_back(
            layer.name, samples.are_pixels ? data->class_name : name_in_recipe(part, tilesets));
        tile.collides |= data != nullptr && !data->collision.empty();
    }
    if (tile.name.empty()) tile.name = "empty";
    return tile;
}

/// Nearly any two values of an IntGrid lie side by side somewhere, so their pairs give only noise.
/// They are the last resort, for a sample with too few squares.
Result<Learned> learn_shapes(Samples& samples, bool periodic, const Job& job) {
    for (const std::int32_t side : {3, 2}) {
        auto learned = learn_patterns(samples, periodic, {side}, job);
        if (learned || job.stop.stop_requested()) return learned;
    }
    return learn_pairs(samples, periodic, job);
}

Result<Learned> learn_from(Result<Samples> read, const SampleOptions& options, const Job& job) {
    if (!read) return read.error();
    Samples& samples = *read;
    Draft& draft = samples.draft;
    UniqueWords words;
    for (const Stack& stack : samples.stacks) {
        DraftTile& tile = draft.tiles.emplace_back(tile_of_stack(samples, stack));
        tile.name = words.take(tile.name);
    }
    draft.size = options.size.value_or(draft.size);
    const auto learn_usual = draft.dress_step.empty() ? learn_pairs : learn_shapes;
    auto learned = options.patterns
                       ? learn_patterns(samples, options.periodic, *options.patterns, job)
                       : learn_usual(samples, options.periodic, job);
    if (!learned) {
        Error error = learned.error();
        if (error.where.file.empty()) error.where.file = samples.positives.front().file;
        return error;
    }
    learned->warnings.insert(learned->warnings.begin(), samples.warnings.begin(),
                             samples.warnings.end());
    return learned;
}

Error no_positive_sample() {
    return {ErrorCode::invalid_input, "there is no sample to learn from",
            "give at least one that is not negative"};
}

/// Adds each patch of touching `painted` cells as a negative example.
void add_negatives(Samples& samples, const std::string& file, const wfc::SymbolGrid& cells,
                   Grid<std::uint8_t> painted) {
    const auto add_patch = [&](Point first) {
        std::vector<Point> patch{first};
        Rect bounds;
        for (std::size_t next = 0; next < patch.size(); ++next) {
            bounds = enclosing(bounds, Rect::at(patch[next], {1, 1}));
            for (const Side side : all_sides) {
                const Point cell = patch[next] + step(side);
                if (painted.bounds().contains(cell) && std::exchange(painted[cell], 0) != 0)
                    patch.push_back(cell);
            }
        }
        wfc::SymbolGrid part(bounds.size(), wfc::no_symbol);
        for (const Point cell : patch) part[cell - bounds.origin()] = cells[cell];
        samples.negatives.push_back({file, std::move(part)});
    };
    for (const Point cell : CellsIn(cells.size())) {
        if (std::exchange(painted[cell], 0) != 0) add_patch(cell);
    }
}

}  // namespace

wfc::Symbol Samples::add(const Stack& stack) {
    const wfc::Symbol known = find(stack);
    if (known != wfc::no_symbol || stacks.size() == most_tiles) return known;
    stacks.push_back(stack);
    return numbers_[stack] = static_cast<wfc::Symbol>(stacks.size() - 1);
}

wfc::Symbol Samples::find(const Stack& stack) const {
    const auto found = numbers_.find(stack);
    return found == numbers_.end() ? wfc::no_symbol : found->second;
}

Status Samples::add_example(const std::string& file, bool negative, Size size,
                            const std::function<void(Point, Stack&)>& read, const Error& too_many,
                            const Job& job) {
    wfc::SymbolGrid cells(size);
    Grid<std::uint8_t> painted(size);
    Stack stack(layers.size(), 0);
    for (const Point cell : CellsIn(size)) {
        if (job.stop.stop_requested()) return cancellation();
        read(cell, stack);
        painted[cell] = std::ranges::max(stack) != 0 ? 1 : 0;
        cells[cell] = negative ? find(stack) : add(stack);
        if (!negative && cells[cell] == wfc::no_symbol) return too_many;
    }
    if (negative) add_negatives(*this, file, cells, std::move(painted));
    if (!negative) positives.push_back({file, std::move(cells)});
    return {};
}

Result<Learned> from_maps(std::span<const MapSample> samples, const SampleOptions& options,
                          const Job& job) {
    if (std::ranges::all_of(samples, &MapSample::negative)) return no_positive_sample();
    return learn_from(read_map_samples(samples, options, job), options, job);
}

Result<Learned> from_pictures(std::span<const PictureSample> samples,
                              const std::optional<SheetGrid>& grid, const SampleOptions& options,
                              const Job& job) {
    if (std::ranges::all_of(samples, &PictureSample::negative)) return no_positive_sample();
    return learn_from(read_picture_samples(samples, grid, job), options, job);
}

}  // namespace tileloom::learn
