#include <tileloom/recipe/inspect.hpp>

#include <tileloom/core/random.hpp>

#include "program/map_frame.hpp"

namespace tileloom {
namespace {

/// A colour for each mix of tags, a pixel to a cell.
Image picture_of_tags(const rules::Stamp& stamp) {
    Image image(stamp.size, {48, 48, 56, 255});
    for (const rules::Stamp::TagCell& entry : stamp.tags) {
        if (!entry.value) continue;
        const std::uint64_t bits = derive_seed(image[entry.cell].r, std::uint64_t{entry.tag.index});
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>(bits >> shift | 128);
        };
        image[entry.cell] = {channel(0), channel(8), channel(16), 255};
    }
    return image;
}

}  // namespace

std::vector<SolverTiles> solver_tiles(const Recipe& recipe) {
    std::vector<SolverTiles> all;
    for (const recipe::SolverStep& step : RecipeProgram::of(recipe).solver_steps) {
        const auto map_of = [recipe, &step](wfc::TileIndex tile) -> Result<Map> {
            const RecipeProgram& program = RecipeProgram::of(recipe);
            const rules::Stamp& stamp = step.stamps.at(tile);
            auto frame = recipe::MapFrame::create(program, 0, Rect::at({}, stamp.size));
            if (!frame) return frame.error();
            for (const rules::Stamp::LabelCell& entry : stamp.labels) {
                const auto place = std::ranges::find(program.layers, entry.layer);
                if (place == program.layers.end()) continue;
                TileLayer* layer = frame->layers[place - program.layers.begin()]->tiles();
                if (layer == nullptr || entry.choices.empty()) continue;
                const Status set =
                    layer->set_tile(entry.cell, frame->tiles[entry.choices[0].first]);
                if (!set) return set.error();
            }
            if (stamp.labels.empty()) {
                ImageLayer& tags = *(*frame->map.add_image_layer({"tags"}))->image();
                tags.image = {.size = stamp.size,
                              .pixels = std::make_shared<const Image>(picture_of_tags(stamp))};
                tags.scale = to_vec2(program.tile_size);
            }
            return std::move(frame->map);
        };
        all.push_back({step.rules, step.places, map_of});
    }
    return all;
}

}  // namespace tileloom
