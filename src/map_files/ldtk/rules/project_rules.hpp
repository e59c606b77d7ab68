#pragma once

#include <tileloom/dress/engine.hpp>
#include <tileloom/dress/ldtk/canvas.hpp>

#include "ldtk/read/reading.hpp"
#include "ldtk/rules/wiring.hpp"

namespace tileloom::formats::ldtk {

/// An auto-layer, as one level of its project has it.
struct RuledLayer {
    LayerDefinition definition;
    std::string name;
    std::int32_t source_grid = 16;
    std::shared_ptr<const LayerNotes> instance;  ///< Only what `dress` passes on to other maps.
    std::optional<Property> biome;
    dressing::ldtk::AutoLayer rules;
    dressing::ldtk::PlaneLayout layout;
    std::size_t first_rule = 0;  ///< Among those of all layers.
};

/// An IntGrid that rules read.
struct RuledGrid {
    Uid uid = 0;
    LayerDefinition definition;
    std::string name;
    std::size_t layers_below = 0;  ///< Of the auto-layers.
};

/// The auto-layers of one level.
class ProjectRules final : public detail::DressEngine {
public:
    /// Those that `map` was loaded or dressed with; null if there are none. With `only_stale`, just
    /// the layers whose inputs have changed since, and that nobody has painted on. `text` is the
    /// project's, if it is at hand.
    static Result<std::shared_ptr<const ProjectRules>> of(const Map& map, bool only_stale = false,
                                                          const SourceText* text = nullptr);

    Result<std::int32_t> reach() const override;
    detail::Repertoire repertoire() const override;
    Result<Map> blank_map(Size size) const override;
    Result<DressReport> dress(Map& map, const DressOptions& options, const Job& job) const override;
    Result<std::unique_ptr<detail::DressSession>> start(const DressRules& self, Map& map,
                                                        const DressOptions& options,
                                                        const Job& job) const override;

    std::shared_ptr<const ProjectNotes> project;
    std::vector<RuledLayer> layers;  ///< From the bottom up, as are `grids`.
    std::vector<RuledGrid> grids;
    std::optional<Color> background;

private:
    Status add_layer(const Map& map, const LayerNotes& instance, const SourceText* text);
    void list_grids();
};

/// Gives a loaded level those optional groups and biomes.
Status apply_style(Map& level, const DressStyle& style);

/// An auto-layer at work in a map.
struct BoundLayer {
    const RuledLayer* ruled = nullptr;
    Layer* whole = nullptr;
    const Layer* source = nullptr;
    std::shared_ptr<LayerNotes> notes;
    dressing::ldtk::Canvas canvas;
};

/// Finds or adds the map's layers and tilesets for the rules, and draws nothing yet. A failure
/// changes nothing. Without `options`, each layer keeps its seed and origin.
Result<std::vector<BoundLayer>> bind_rules(const ProjectRules& rules, Map& map,
                                           const std::optional<DressOptions>& options);
/// Draws all of each layer.
Result<DressReport> draw_layers(const ProjectRules& rules, const Map& map,
                                std::span<BoundLayer> layers, const Job& job);

}  // namespace tileloom::formats::ldtk
