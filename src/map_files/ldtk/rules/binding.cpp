#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>

#include "ldtk/rules/project_rules.hpp"

namespace tileloom::formats::ldtk {
namespace {

std::string layer_definitions_of(const ProjectNotes& project) {
    const auto& definitions = *json::member_as<json::Object>(project.members, "defs");
    const json::Value* layers = json::find(definitions, "layers");
    return text_at(project.members, "iid") + (layers ? json::to_text(*layers) : "");
}

/// Rules that were loaded apart from a map may still be those of its project.
std::shared_ptr<const ProjectNotes> as_known_to(
    const Map& map, const std::shared_ptr<const ProjectNotes>& project) {
    std::vector<std::shared_ptr<const ProjectNotes>> known;
    for (const Layer& layer : map.layers()) {
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes != nullptr && std::ranges::count(known, notes->project) == 0)
            known.push_back(notes->project);
    }
    if (std::ranges::count(known, project) > 0) return project;
    for (const auto& other : known) {
        if (layer_definitions_of(*other) == layer_definitions_of(*project)) return other;
    }
    return project;
}

bool uses_tileset(const RuledLayer& layer, std::uint32_t sheet) {
    return std::ranges::any_of(layer.rules.rules, [&](const dressing::ldtk::Rule& rule) {
        return std::ranges::any_of(rule.choices, [&](const dressing::ldtk::TileChoice& choice) {
            return std::ranges::any_of(
                choice.tiles, [&](const auto& tile) { return tile.tile.tileset() == sheet; });
        });
    });
}

class Binder {
public:
    Binder(const ProjectRules& rules, Map& map, const std::optional<DressOptions>& options)
        : rules_(rules), map_(map), options_(options), project_(as_known_to(map, rules.project)) {}

    Result<std::vector<BoundLayer>> bind() {
        if (map_.projection().kind != GridKind::orthogonal)
            return Error(ErrorCode::invalid_input, "LDtk's rules need a map of upright squares");
        const Point origin = options_ ? options_->origin : Point();
        if (!grown({}, max_pixel).contains(origin)) {
            return Error(
                ErrorCode::invalid_input,
                fmt::format("the origin {} is over {} cells away", to_string(origin), max_pixel));
        }
        std::vector<const Layer*> sources;
        std::vector<dressing::ldtk::SheetIndices> sheets;
        tilesets_.assign(map_.tilesets().begin(), map_.tilesets().end());
        for (const RuledLayer& layer : rules_.layers) {
            const Result<const Layer*> source = find_source(layer);
            const auto indices = source ? plan_tilesets(layer) : source.error();
            if (!indices) return indices.error();
            sources.push_back(*source);
            sheets.push_back(*indices);
        }

        while (map_.tilesets().size() < tilesets_.size()) {
            const auto added = map_.add_tileset(tilesets_[map_.tilesets().size()]);
            if (!added) return added.error();
        }
        std::vector<BoundLayer> bound;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            auto layer = bind_layer(i, *sources[i], sheets[i]);
            if (!layer) return layer.error();
            bound.push_back(*std::move(layer));
        }
        for (const Layer& layer : map_.layers()) {
            if (options_ && (is_displaced(layer) || is_saved_art(layer)))
                map_.find_layer(layer.id())->style.visible = false;
        }
        return bound;
    }

private:
    /// A layer of the level's own project, where these rules are another's.
    bool is_native(const Layer& layer) const {
        const auto* level = dynamic_cast<const LevelNotes*>(map_.notes.get());
        const LayerNotes* notes = layer_notes_of(layer);
        return level != nullptr && notes != nullptr && notes->project == level->project &&
               notes->project != project_;
    }

    /// Such an auto-layer is hidden and not replaced, since its project still needs its values and
    /// its rules.
    bool is_displaced(const Layer& layer) const {
        return is_native(layer) && layer_notes_of(layer)->sheet;
    }

    /// A Tiles layer that these rules drew before the level was saved. It is hidden and not
    /// replaced, since it may have been painted on.
    bool is_saved_art(const Layer& layer) const {
        return is_native(layer) && std::ranges::any_of(rules_.layers, [&](const RuledLayer& ruled) {
                   if (layer.name != ruled.name) {
                       return layer.name.starts_with(ruled.name + " tiles") &&
                              dressing::ldtk::is_plane_name(layer.name);
                   }
                   if (!is_lone(ruled) || layer.tiles() == nullptr) return false;
                   const auto& sheet = ruled.instance->sheet->whole;
                   bool is_its_art = sheet && layer.tiles()->tile_count() > 0;
                   layer.tiles()->for_each_tile(layer.tiles()->used_area(), [&](Point, Tile tile) {
                       is_its_art =
                           is_its_art && sheet->shows_same_art(*map_.tilesets()[tile.tileset()]);
                   });
                   return is_its_art;
               });
    }

    Wiring wiring_of(const RuledLayer& layer) const {
        return {*project_, layer_uid_of(*layer.instance)};
    }

    Layer* instance_of(Uid uid) const {
        const Layer* layer = find_instance(map_, *project_, uid);
        return layer ? map_.find_layer(layer->id()) : nullptr;
    }

    Result<const Layer*> find_source(const RuledLayer& layer) const {
        const Wiring wiring = wiring_of(layer);
        const Layer* whole = instance_of(wiring.uid);
        const Layer* source =
            whole ? source_of(map_, *layer_notes_of(*whole)) : wiring.find_source(map_);
        std::string names;
        std::vector<const Layer*> candidates;
        for (const Layer& each : map_.layers()) {
            if (!each.values()) continue;
            names += (candidates.empty() ? "" : ", ") + in_quotes(each.name);
            candidates.push_back(&each);
        }
        if (source == nullptr && candidates.size() == 1 && rules_.grids.size() == 1)
            source = candidates[0];
        const std::string wanted = in_quotes(wiring.source_name);
        if (!source) {
            return Error(
                ErrorCode::invalid_input,
                fmt::format("the rules of layer {} read the IntGrid {}, and the map has {}",
                            in_quotes(layer.name), wanted,
                            names.empty() ? "no value layer" : "only " + names),
                "give the map a value layer named " + wanted);
        }
        const Size cell{layer.source_grid, layer.source_grid};
        if (source->values()->cell_size == cell) return source;
        return Error(ErrorCode::invalid_input,
                     fmt::format("layer {} has cells of {} pixels, and the IntGrid {} has {}",
                                 in_quotes(source->name), to_string(source->values()->cell_size),
                                 wanted, to_string(cell)),
                     "make the map with the cell size of the rules");
    }

    /// A copy of the map's own project names the same sheet by another path.
    std::shared_ptr<const CutSheet> sheet_for(const RuledLayer& layer) const {
        const Layer* whole = instance_of(wiring_of(layer).uid);
        const LayerNotes* own = whole ? layer_notes_of(*whole) : nullptr;
        const CutSheet& given = *layer.instance->sheet;
        const bool keeps_own = own != nullptr && own->sheet && own->sheet->uid == given.uid &&
                               own->sheet->image == given.image;
        return keeps_own ? own->sheet : layer.instance->sheet;
    }

    Result<dressing::ldtk::SheetIndices> plan_tilesets(const RuledLayer& layer) {
        const CutSheet& sheet = *sheet_for(layer);
        dressing::ldtk::SheetIndices indices{};
        for (const std::uint32_t i : {0U, 1U}) {
            const auto& tileset = i == 0 ? sheet.whole : sheet.cut_off;
            if (!tileset || (i == 1 && !uses_tileset(layer, i))) continue;
            const Result<std::uint32_t> index = plan_tileset(tileset);
            if (!index) return index.error();
            indices[i] = *index;
        }
        return indices;
    }

    /// One whose name the map uses for other art gets a number.
    Result<std::uint32_t> plan_tileset(const std::shared_ptr<const Tileset>& tileset) {
        std::string name = tileset->name();
        for (int number = 2;; name = fmt::format("{} {}", tileset->name(), number++)) {
            const auto known = std::ranges::find(tilesets_, name, &Tileset::name);
            if (known == tilesets_.end()) break;
            if (*known == tileset || tileset->shows_same_art(**known))
                return static_cast<std::uint32_t>(known - tilesets_.begin());
        }
        if (tilesets_.size() == Tile::max_tilesets) {
            return Error(ErrorCode::invalid_input,
                         fmt::format("the map has {} tilesets, and no room for {}",
                                     Tile::max_tilesets, in_quotes(name)));
        }
        tilesets_.push_back(tileset);
        if (name != tileset->name()) {
            TilesetSettings settings = tileset->settings();
            settings.name = name;
            auto renamed = Tileset::create(std::move(settings));
            if (!renamed) return renamed.error();
            tilesets_.back() = *std::move(renamed);
        }
        return static_cast<std::uint32_t>(tilesets_.size() - 1);
    }

    Result<BoundLayer> bind_layer(std::size_t index, const Layer& source,
                                  const dressing::ldtk::SheetIndices& sheets) {
        const RuledLayer& layer = rules_.layers[index];
        const Wiring wiring = wiring_of(layer);
        Layer* whole = instance_of(wiring.uid);
        const LayerNotes* former = whole ? layer_notes_of(*whole) : nullptr;
        const bool was_dressed = former != nullptr && former->dressing;
        const auto notes = notes_for(layer, former, source);
        if (layer.biome && wiring.find_biome(map_) == nullptr) map_.properties.set(*layer.biome);
        dressing::ldtk::RuleInput input = wiring.input_of(map_, source, *notes);

        if (!whole) whole = find_earlier_art(layer, sheets);
        if (whole == nullptr || !whole->is_group()) {
            const auto made = make_whole(index, whole, was_dressed, source, input.cells, *notes);
            if (!made) return made.error();
            whole = *made;
        }
        whole->notes = notes;
        return BoundLayer{&layer,
                          whole,
                          &source,
                          notes,
                          {layer.rules,
                           layer.layout,
                           {&map_, whole, layer.name, sheets, was_dressed},
                           std::move(input)}};
    }

    std::shared_ptr<LayerNotes> notes_for(const RuledLayer& layer, const LayerNotes* former,
                                          const Layer& source) const {
        auto notes = std::make_shared<LayerNotes>();
        notes->project = project_;
        notes->contents.emplace_back("auto-layer rules");
        notes->sheet = sheet_for(layer);
        if (former) notes->members = former->members;
        for (const json::Member& member : layer.instance->members) {
            if (member.key != "seed" || json::find(notes->members, "seed") == nullptr)
                json::set(notes->members, member.key, member.value);
        }
        if (options_ && options_->seed) {
            const auto uid = static_cast<std::uint64_t>(layer_uid_of(*notes));
            json::set(notes->members, "seed", derive_seed(*options_->seed, uid) % seed_limit);
        }
        // Otherwise the editor would make one up.
        json::set(notes->members, "seed", whole_at(notes->members, "seed"));
        Point origin = former != nullptr && former->dressing ? former->dressing->origin : Point();
        if (options_) origin = options_->origin;
        notes->dressing = {origin, source.name, source.id()};
        return notes;
    }

    /// A map that was dressed and then saved in another format has the layers without their notes.
    Layer* find_earlier_art(const RuledLayer& layer, const dressing::ldtk::SheetIndices& sheets) {
        for (const Layer& each : map_.layers()) {
            if (each.name != layer.name || each.is_group() == (each.tiles() != nullptr)) continue;
            if (is_displaced(each)) continue;
            const LayerNotes* notes = layer_notes_of(each);
            if (notes != nullptr && (notes->project == project_ || !notes->sheet)) continue;
            bool is_its_art = true;
            for (const Layer* plane : planes_of(map_, each)) {
                plane->tiles()->for_each_tile(plane->tiles()->used_area(), [&](Point, Tile tile) {
                    is_its_art = is_its_art && tile.tileset() == sheets[0];
                });
            }
            // A plain tile layer may be the designer's own work.
            if (each.is_group() || notes != nullptr || (is_its_art && is_lone(layer)))
                return map_.find_layer(each.id());
        }
        return nullptr;
    }

    static bool is_lone(const RuledLayer& layer) {
        const std::vector<dressing::ldtk::PlaneStyle>& planes = layer.layout.planes;
        return layer.definition.kind != LayerKind::int_grid && planes.size() == 1 &&
               planes[0].opacity == 1;
    }

    /// A group, or the only plane that the rules can need. It takes the place of `former`, unless
    /// that holds values.
    Result<Layer*> make_whole(std::size_t index, Layer* former, bool was_dressed,
                              const Layer& source, Size cells, LayerNotes& notes) {
        const RuledLayer& layer = rules_.layers[index];
        if (former != nullptr && former->tiles() == nullptr) {
            former->notes = nullptr;
            former = nullptr;
        }
        const LayerNotes* former_notes = former ? layer_notes_of(*former) : nullptr;
        const NewLayer place{former ? former->name : layer.name,
                             former ? former->group() : nullptr};
        std::optional<TileLayerSettings> shape;
        if (is_lone(layer)) {
            shape = shape_of(layer.layout.planes[0], 0, map_, layer.rules.grid, cells);
            notes.plane_offset = to_vec2(layer.layout.planes[0].offset);
            if (was_dressed && former != nullptr && former->tiles()->bounds() == shape->bounds &&
                former_notes->plane_offset == notes.plane_offset)
                return former;
        }
        const std::size_t height = former ? height_of(*former) : height_for(index);
        Result<Layer*> made = shape ? map_.add_tile_layer(place, *shape) : map_.add_group(place);
        if (!made) return made;
        Layer& whole = **made;
        if (former) {
            whole.class_name = former->class_name;
            whole.properties = former->properties;
            whole.style = former->style;
            if (!former_notes) return replace(*former, whole, height);
            whole.style.offset =
                whole.style.offset - former_notes->plane_offset + notes.plane_offset;
            return replace(*former, whole, height);
        }
        whole.style = layer.definition.style;
        const auto grid =
            std::ranges::find(rules_.grids, wiring_of(layer).source_uid, &RuledGrid::uid);
        const bool has_own_offset =
            instance_of(grid->uid) != nullptr && source.is_within(*instance_of(grid->uid));
        whole.style.offset = whole.style.offset + notes.plane_offset +
                             source.effective_style().offset -
                             (has_own_offset ? grid->definition.style.offset : Vec2());
        return move_to(whole, height);
    }

    /// How many layers of its group lie under it.
    std::size_t height_of(const Layer& layer) const {
        std::size_t height = 0;
        for (const Layer& each : map_.layers()) {
            if (&each == &layer) break;
            if (each.group() == layer.group()) ++height;
        }
        return height;
    }

    /// Over the level's own layer of that name, or under that of the next name that it has.
    std::optional<std::size_t> height_by_name(std::size_t index) const {
        for (std::size_t above = index; above < rules_.layers.size(); ++above) {
            for (const Layer& each : map_.layers()) {
                if (each.name == rules_.layers[above].name && !each.group() && is_native(each))
                    return height_of(each) + (above == index ? 1 : 0);
            }
        }
        return {};
    }

    /// Of a new layer: under the next one of the project, or by its name, or else under only the
    /// objects.
    std::size_t height_for(std::size_t index) const {
        const auto top_of = [&](Uid uid) -> const Layer* {
            const Layer* layer = instance_of(uid);
            while (layer != nullptr && layer->group() != nullptr) layer = layer->group();
            return layer;
        };
        for (std::size_t above = index + 1; above <= rules_.layers.size(); ++above) {
            for (const RuledGrid& grid : rules_.grids) {
                const Layer* next = grid.layers_below == above ? top_of(grid.uid) : nullptr;
                if (next) return height_of(*next);
            }
            if (above == rules_.layers.size()) break;
            if (const Layer* next = top_of(layer_uid_of(*rules_.layers[above].instance)))
                return height_of(*next);
        }
        const Layer* last =
            index > 0 ? top_of(layer_uid_of(*rules_.layers[index - 1].instance)) : nullptr;
        if (const auto named = height_by_name(index))
            return last ? std::max(*named, height_of(*last) + 1) : *named;
        std::size_t height = 0;
        std::size_t count = 0;
        for (const Layer& each : map_.layers()) {
            if (each.group() == nullptr) ++count;
            if (!each.objects()) height = count;
        }
        return height;
    }

    Result<Layer*> replace(const Layer& former, Layer& layer, std::size_t height) {
        map_.remove_layer(former.id());
        return move_to(layer, height);
    }

    Result<Layer*> move_to(Layer& layer, std::size_t height) {
        std::vector<std::uint32_t> order;
        for (const Layer& each : map_.layers()) {
            if (each.group() == layer.group() && &each != &layer) order.push_back(each.id());
        }
        order.insert(order.begin() + static_cast<std::ptrdiff_t>(height), layer.id());
        const Status moved = map_.set_layer_order(order, layer.group());
        if (!moved) return moved.error();
        return &layer;
    }

    const ProjectRules& rules_;
    Map& map_;
    const std::optional<DressOptions>& options_;
    std::shared_ptr<const ProjectNotes> project_;
    std::vector<std::shared_ptr<const Tileset>> tilesets_;  ///< The map's, and those to be added.
};

}  // namespace

Result<std::vector<BoundLayer>> bind_rules(const ProjectRules& rules, Map& map,
                                           const std::optional<DressOptions>& options) {
    return Binder(rules, map, options).bind();
}

Result<DressReport> draw_layers(const ProjectRules& rules, const Map& map,
                                std::span<BoundLayer> layers, const Job& job) {
    DressReport report{std::vector<std::uint64_t>(rules.rules.size())};
    Status status;
    for (BoundLayer& layer : layers) {
        const RuledLayer& ruled = *layer.ruled;
        if (status) {
            Job part{.stop = job.stop};
            if (job.progress) {
                part.progress = [&](std::string_view stage, double done) {
                    job.report(stage, (static_cast<double>(&layer - layers.data()) + done) /
                                          static_cast<double>(layers.size()));
                };
            }
            const auto drawn = layer.canvas.draw_all(
                std::span(report.matches).subspan(ruled.first_rule, ruled.rules.rules.size()),
                part);
            if (!drawn) status = drawn.error();
        }
        // A layer that was left unfinished stays stale.
        layer.notes->fingerprint = layer.canvas.checksum();
        if (!status) continue;
        const Wiring wiring(*layer.notes->project, layer_uid_of(*layer.notes));
        layer.notes->inputs_fingerprint =
            wiring.fingerprint(map, *layer.source, ruled.biome ? &*ruled.biome : nullptr);
    }
    if (!status) return status.error();
    return report;
}

}  // namespace tileloom::formats::ldtk
