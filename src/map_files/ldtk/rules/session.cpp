#include <algorithm>
#include <tuple>

#include "ldtk/rules/project_rules.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// Around the cells of one size that those of another touch.
Rect regridded(Rect cells, Size from, Size to) {
    if (from == to || cells.empty()) return cells;
    const Vec2 scale = to_vec2(from) / to_vec2(to);
    return enclosing_rect(Box::at(to_vec2(cells.origin()) * scale, to_vec2(cells.size()) * scale));
}

Size cell_size_of(const BoundLayer& layer) {
    return {layer.ruled->rules.grid, layer.ruled->rules.grid};
}

class AutoLayerSession final : public detail::DressSession {
public:
    AutoLayerSession(DressRules owner, const ProjectRules& rules, Map& map)
        : owner_(std::move(owner)), rules_(rules), map_(map) {}

    Result<DressReport> dress_all(const std::optional<DressOptions>& options, const Job& job) {
        auto bound = bind_rules(rules_, map_, options);
        if (!bound) return bound.error();
        layers_ = *std::move(bound);
        Result<DressReport> drawn = draw_layers(rules_, map_, layers_, job);
        revision_ = map_.revision();
        sizes_.clear();
        for (const BoundLayer& layer : layers_)
            sizes_.push_back(layer.canvas.input().values->size());
        return drawn;
    }

    Result<Rect> update(const Layer& edited, Rect cells) override {
        if (!is_bound()) {
            const auto drawn = dress_all({}, {});
            if (!drawn) return drawn.error();
            return Rect::at({}, map_.size());
        }
        Rect changed;
        for (BoundLayer& layer : layers_) {
            if (&edited != layer.source &&
                std::ranges::count(layer.canvas.input().killers, edited.tiles()) == 0)
                continue;
            const Result<Rect> drawn = layer.canvas.draw_around(cells);
            // A copy of the map shares the notes, and must keep them as they are.
            if (layer.notes.use_count() > 2)
                layer.whole->notes = layer.notes = std::make_shared<LayerNotes>(*layer.notes);
            layer.notes->fingerprint = layer.canvas.checksum();
            // To learn it would take a pass over the whole map.
            layer.notes->inputs_fingerprint = 0;
            revision_ = map_.revision();
            if (!drawn) return drawn;
            changed = enclosing(
                changed, regridded(*drawn, cell_size_of(layer), map_.projection().cell_size));
        }
        return changed;
    }

    /// Keeps no pointer from the last update, since the map's layers may have changed.
    std::vector<Dresser::Cause> why(Point cell) const override {
        std::vector<Dresser::Cause> causes;
        if (!grown({}, max_pixel).contains(cell)) return causes;
        for (const BoundLayer& layer : layers_) {
            const Layer* whole =
                find_instance(map_, *layer.notes->project, layer_uid_of(*layer.notes));
            if (whole) add_causes(layer, *whole, cell, causes);
        }
        return causes;
    }

private:
    /// False once something else has changed the map's layers, resized its values or dressed it.
    bool is_bound() const {
        if (revision_ != map_.revision()) return false;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            const BoundLayer& layer = layers_[i];
            if (layer.whole->notes != layer.notes ||
                layer.canvas.input().values->size() != sizes_[i])
                return false;
        }
        return true;
    }

    void add_causes(const BoundLayer& layer, const Layer& whole, Point cell,
                    std::vector<Dresser::Cause>& causes) const {
        const RuledLayer& ruled = *layer.ruled;
        const LayerNotes& notes = *layer_notes_of(whole);
        const Layer* source = source_of(map_, notes);
        if (!source) return;
        const Size map_cell = map_.projection().cell_size;
        dressing::ldtk::Placer placer(ruled.rules, ruled.layout);
        placer.place(Wiring(*notes.project, layer_uid_of(notes)).input_of(map_, *source, notes),
                     regridded(Rect::at(cell, {1, 1}), map_cell, cell_size_of(layer)));
        std::vector<std::uint32_t> used(placer.used_planes().begin(), placer.used_planes().end());
        std::ranges::sort(used);
        const std::vector<const Layer*> planes = planes_of(map_, whole);
        for (const std::uint32_t index : used) {
            const auto plane =
                whole.is_group()
                    ? std::ranges::find(planes, ruled.name + ruled.layout.planes[index].suffix,
                                        &Layer::name)
                    : planes.begin();
            if (plane == planes.end()) continue;
            for (const dressing::ldtk::PlacedTile& tile : placer.tiles_of(index)) {
                const Rect matched =
                    regridded(Rect::at(tile.matched_at(), {1, 1}), cell_size_of(layer), map_cell);
                causes.push_back({ruled.first_rule + tile.rule, matched.origin(), *plane,
                                  layer.canvas.in_map(tile.tile)});
            }
        }
    }

    DressRules owner_;  ///< Of `rules_`.
    const ProjectRules& rules_;
    Map& map_;
    std::vector<BoundLayer> layers_;
    std::vector<Size> sizes_;  ///< Of the values that each layer reads.
    std::uint64_t revision_ = 0;
};

}  // namespace

Result<std::unique_ptr<detail::DressSession>> ProjectRules::start(const DressRules& self, Map& map,
                                                                  const DressOptions& options,
                                                                  const Job& job) const {
    auto session = std::make_unique<AutoLayerSession>(self, *this, map);
    auto drawn = session->dress_all(options, job);
    if (!drawn) return drawn.error();
    session->report = *std::move(drawn);
    return {std::move(session)};
}

}  // namespace tileloom::formats::ldtk
