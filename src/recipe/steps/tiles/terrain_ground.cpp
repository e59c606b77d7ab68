#include "steps/tiles/terrain_ground.hpp"

#include <algorithm>
#include <memory>

#include <tileloom/core/cells_in.hpp>

namespace tileloom::recipe {
namespace {

struct GroundLayer {
    rules::Labels tiles;
    std::optional<rules::Labels> records;
    bool is_dual = false;
};

class GroundReader {
public:
    GroundReader(const TerrainStep& drawing, std::vector<GroundLayer> layers, GroundLabels out)
        : sheet_(drawing.sheet),
          patterns_(patterns_of_labels(drawing.step.scope.palette, drawing.sheet)),
          layers_(std::move(layers)),
          out_(out),
          where_(drawing.where),
          joins_(drawing.joins),
          terrain_(drawing.terrain.color),
          background_(drawing.background) {}

    void read(rules::Board& board, Rect block) const {
        std::vector<std::uint8_t> members(block.size().area());
        std::vector<std::uint8_t> joined(members.size());
        where_.fill(board, block, members);
        joins_.fill(board, block, joined);
        std::size_t index = 0;
        for (const Point cell : CellsIn(block)) {
            auto [record, seen] = look_down(board, cell);
            if (members[index] != 0) {
                record = terrain_ | TerrainRecord::drawn | TerrainRecord::in_step;
            } else if (joined[index] != 0) {
                record |= TerrainRecord::joined;
            }
            board[out_.records][cell] = record;
            board[out_.seen][cell] = seen;
            ++index;
        }
    }

private:
    /// Looks down through the layers. Returns the cell's record, and the label of the tile seen.
    std::pair<std::uint16_t, std::uint16_t> look_down(const rules::Board& board, Point cell) const {
        for (const GroundLayer& layer : layers_) {
            const std::uint16_t record = layer.records ? board[*layer.records][cell] : 0;
            const std::uint8_t color = TerrainRecord::color_of(record);
            const bool was_drawn = (record & TerrainRecord::drawn) != 0;
            const std::uint16_t flag =
                was_drawn && &layer == layers_.data() ? TerrainRecord::drawn : 0;
            const std::uint16_t label = board[layer.tiles][cell];
            if (layer.is_dual || label >= patterns_.size() || !patterns_[label]) {
                // A tile that covers the terrain, such as a bridge, does not change its colour.
                if (was_drawn && label != 0) return {static_cast<std::uint16_t>(color | flag), 0};
                continue;
            }
            if (layer.records && sheet_.shows(*patterns_[label], color))
                return {static_cast<std::uint16_t>(color | flag), label};
            return {sheet_.main_color(*patterns_[label]), label};
        }
        return {background_, 0};
    }

    detail::TerrainSheet sheet_;
    LabelPatterns patterns_;
    std::vector<GroundLayer> layers_;  ///< From the step's own layer downwards.
    GroundLabels out_;
    rules::Matcher where_;
    rules::Matcher joins_;
    std::uint8_t terrain_;
    std::uint8_t background_;
};

std::vector<GroundLayer> ground_layers(const TerrainStep& drawing, const TerrainNotes& notes) {
    Scope& scope = drawing.step.scope;
    std::vector<GroundLayer> layers;
    for (const auto& [name, tiles] : scope.layers) {
        const LayerLook& look = scope.layer_looks[name];
        const auto records = notes.records.find(tiles.index);
        const bool is_own = tiles == drawing.layer;
        // Edges that are drawn on nothing suit whatever is beneath them.
        if (!is_own && (drawing.background == 0 || !look.is_drawn_on || !look.style.visible))
            continue;
        layers.push_back({tiles, {}, look.is_dual});
        if (records != notes.records.end()) layers.back().records = records->second;
        if (is_own) break;
    }
    std::ranges::reverse(layers);
    return layers;
}

}  // namespace

LabelPatterns patterns_of_labels(const Palette& palette, const detail::TerrainSheet& sheet) {
    LabelPatterns patterns(1);
    for (const Sprite& sprite : palette.sprites())
        patterns.push_back(
            sheet.pattern_of(*Tile::pack(sprite.sheet_id, sprite.tileset, sprite.orientation)));
    return patterns;
}

std::vector<std::uint8_t> colors_so_far(const TerrainStep& drawing) {
    const Scope& scope = drawing.step.scope;
    const detail::TerrainSheet& sheet = drawing.sheet;
    std::vector<std::uint8_t> colors = drawing.notes().named;
    const LabelPatterns patterns = patterns_of_labels(scope.palette, sheet);
    for (const std::uint16_t label : scope.palette.laid_labels()) {
        for (std::size_t index = 0; patterns[label] && index <= sheet.set().colors.size();
             ++index) {
            const auto color = static_cast<std::uint8_t>(index);
            if (sheet.shows(*patterns[label], color) && std::ranges::count(colors, color) == 0)
                colors.push_back(color);
        }
    }
    return colors;
}

GroundLabels add_ground_stage(const TerrainStep& drawing) {
    Scope& scope = drawing.step.scope;
    TerrainNotes& notes = drawing.notes();
    if (!notes.records.contains(drawing.layer.index))
        notes.records[drawing.layer.index] = scope.scratch_labels();
    if (!notes.seen) notes.seen = scope.scratch_labels();
    const GroundLabels out{notes.records[drawing.layer.index], *notes.seen};

    std::vector<GroundLayer> layers = ground_layers(drawing, notes);
    rules::Access access{.writes = {out.records, out.seen}};
    for (const GroundLayer& layer : layers) {
        access |= {.reads = {layer.tiles}};
        if (layer.records) access |= {.reads = {*layer.records}};
    }
    const auto work = [reader =
                           std::make_shared<const GroundReader>(drawing, std::move(layers), out)](
                          rules::Board& board, std::uint64_t /*seed*/, const Job& job) {
        return rules::for_each_block(board.focus(), job, [&](Rect block) -> std::uint64_t {
            reader->read(board, block);
            return 0;
        });
    };
    drawing.step.add({drawing.step.name + " (its ground)",
                      access | drawing.where.access() | drawing.joins.access(), work});
    return out;
}

}  // namespace tileloom::recipe
