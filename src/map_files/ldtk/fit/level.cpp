#include <cmath>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/formats/dress_rules.hpp>

#include "ldtk/fit/fitting.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// What a generator records about its run.
constexpr std::array<std::string_view, 9> generator_properties{
    "seed", "generator_version", "region_x",       "region_y",          "rules_hash",
    "wrap", "collision_layer",   "collision_from", "collision_outlines"};

/// One that a generator adds for games, and hides. Its name ends in underscores if it was in use.
bool is_helper(const Layer& layer) {
    const std::string name = layer.name.substr(0, layer.name.find_last_not_of('_') + 1);
    return !layer.style.visible &&
           (layer.tiles() ? name == "blocked"
                          : layer.objects() != nullptr && (name == "collision" || name == "rooms"));
}

const LayerNotes* instance_in(const Map& map, Uid definition, const Target& target) {
    for (const Layer& layer : map.layers()) {
        const LayerNotes* notes = layer_notes_of(layer);
        if (notes != nullptr && layer_uid_of(*notes) == definition && target.is(*notes->project))
            return notes;
    }
    return nullptr;
}

/// The colour of a level's label in the editor: its background, nearly half way to white.
std::string label_color_for(Color color) {
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b})
        *channel = static_cast<std::uint8_t>(std::lround(*channel + (255 - *channel) * 0.45));
    return spell_rgb(color);
}

class LevelFitter {
public:
    /// The planes of `edited` auto-layers are kept as plain tiles, and not drawn anew.
    LevelFitter(const Map& map, const LevelIdentity& identity, Target& target,
                const std::set<const json::Object*>& edited)
        : map_(map), identity_(identity), target_(target), edited_(edited) {
        const bool hides_helpers = is_generated(map) && !identity.owns_project;
        const bool has_values = std::ranges::any_of(
            map.layers(), [](const Layer& layer) { return layer.values() != nullptr; });
        for (const Layer& layer : map.layers()) {
            if (layer.is_group() || (hides_helpers && is_helper(layer))) continue;
            if (layer.tiles() != nullptr && layer.tiles()->tile_count() == 0) continue;
            layers_.push_back(&layer);
            if (!layer.properties.empty() || !layer.class_name.empty())
                target.warn("LDtk's layers have no class or properties");
            if (layer.tiles() == nullptr || !has_values) continue;
            if (const json::Object* definition = auto_layer_of(layer, target))
                planes_[&layer] = definition;
        }
    }

    Result<Map> fit(LoadOptions options, const Job& job) {
        const Result<Rect> area = area_of_source();
        if (!area) return area.error();
        const Vec2 scale = scale_to_project();
        const Point corner = floor_to_point(to_vec2(area->size()) * scale + Vec2{0.5, 0.5});

        options.require_images = false;
        Loading loading(options);
        const SourceText no_text({}, {});
        const json::Value root = target_.project->members;
        ProjectDefinitions definitions({root, no_text, loading.fault}, loading);
        definitions.notes = std::const_pointer_cast<ProjectNotes>(target_.project);
        ProjectReading project{definitions, loading, no_text};
        const json::Value members = blank_level({corner.x, corner.y}, definitions);
        std::optional<Map> level = read_level({members, no_text, loading.fault}, {}, project);
        if (!level) return target_.error(loading.fault.error().message, loading.fault.error().hint);

        LevelReading reading{project, *level};
        Fitting fitting{map_, identity_, target_, blanks_, reading, to_vec2(area->origin()), scale};
        Status status = fit_settings(fitting);
        if (status) status = fit_layers(fitting);
        if (status && loading.fault) status = target_.error(loading.fault.error().message);
        if (status) status = run_rules(*level, job);
        if (!status) return status.error();
        return *std::move(level);
    }

    /// The auto-layers whose planes in the source are not what their rules drew in `level`. A
    /// window of a larger world is not among them, since its edges were drawn from cells outside
    /// it.
    std::set<const json::Object*> find_edited(const Map& level) const {
        std::map<const json::Object*, std::uint64_t> differences;
        for (const auto& [plane, definition] : planes_) {
            const LayerNotes* notes = instance_in(map_, whole_at(*definition, "uid"), target_);
            if (notes == nullptr || !notes->dressing || notes->dressing->origin == Point())
                differences[definition] += picture_sum_of(*plane);
        }
        for (const Layer& layer : level.layers()) {
            const auto found =
                differences.find(layer.tiles() ? auto_layer_of(layer, target_) : nullptr);
            if (found != differences.end()) found->second -= picture_sum_of(layer);
        }
        std::set<const json::Object*> edited;
        for (const auto& [definition, difference] : differences) {
            if (difference != 0) edited.insert(definition);
        }
        return edited;
    }

private:
    bool is_copied_art(const Layer* layer) const {
        const auto plane = planes_.find(layer);
        return layer->tiles() != nullptr &&
               (plane == planes_.end() || edited_.contains(plane->second));
    }

    /// It starts at the map's first cell, so that cells stay on the project's grids.
    Result<Rect> area_of_source() const {
        if (map_.settings().infinite) return level_area_of(map_);
        const Rect with_rim{0, 0, map_.size().width + 1, map_.size().height + 1};
        const bool has_dual_grid = std::ranges::any_of(layers_, [&](const Layer* layer) {
            return is_copied_art(layer) && layer->tiles()->bounds() == with_rim &&
                   map_.source_id.empty();
        });
        if (map_.frame && !has_dual_grid) return *map_.frame;
        return enclosing_rect(
            map_.projection().bounds(has_dual_grid ? with_rim : Rect::at({}, map_.size())));
    }

    /// Values with no art of their own go into an IntGrid cell for cell, whatever its cell size.
    Vec2 scale_to_project() const {
        if (std::ranges::any_of(layers_, [&](const Layer* layer) { return is_copied_art(layer); }))
            return {1, 1};
        for (const Layer* layer : layers_) {
            if (layer->values() == nullptr || layer->values()->cell_size.empty()) continue;
            for (const json::Object* definition : target_.meant_by(
                     NameKind::layer,
                     ruled_name_of(*layer, map_, target_).value_or(whole_name_of(*layer, target_)),
                     target_.definitions("layers"))) {
                if (kind_of(*definition) == LayerKind::int_grid && grid_of(*definition) > 0)
                    return Vec2{1, 1} * grid_of(*definition) / to_vec2(layer->values()->cell_size);
            }
        }
        return {1, 1};
    }

    json::Object blank_level(Size size, const ProjectDefinitions& definitions) const {
        const auto* former = dynamic_cast<const LevelNotes*>(
            identity_.former ? identity_.former->notes.get() : nullptr);
        json::Object level =
            former != nullptr && former->project == target_.project
                ? former->members
                : blanks_.make("level", {{"uid", -1}, {"identifier", identity_.name}});
        add_default_fields(list_at(level, "fieldInstances"), target_.definitions("levelFields"),
                           target_, blanks_);
        json::Array instances;
        for (const json::Object* definition : target_.definitions("layers")) {
            const Uid uid = whole_at(*definition, "uid");
            instances.emplace_back(blank_instance(uid, definitions.layers.at(uid), size));
        }
        assign(level, {{"iid", identity_.iid},
                       {"pxWid", size.width},
                       {"pxHei", size.height},
                       {"bgRelPath", {}},
                       {"layerInstances", std::move(instances)}});
        const auto background = map_.background ? map_.background : definitions.default_background;
        if (background && (map_.background || former == nullptr))
            json::set(level, "__smartColor", label_color_for(*background));
        return level;
    }

    /// It has the seed and the optional rules that dressed the map, or else those of the level that
    /// it replaces.
    json::Object blank_instance(Uid uid, const LayerDefinition& definition, Size size) const {
        Random random(derive_seed(derive_seed(0, identity_.iid), static_cast<std::uint64_t>(uid)));
        json::Object instance = blanks_.make(
            "layer", {{"iid", iid_from(random.next())}, {"seed", random.below(seed_limit)}});
        const LayerNotes* former =
            identity_.former ? instance_in(*identity_.former, uid, target_) : nullptr;
        if (former) instance = former->members;
        if (const LayerNotes* own = instance_in(map_, uid, target_)) {
            for (const char* key :
                 {"seed", "optionalRules", "overrideTilesetUid", "__tilesetDefUid"}) {
                if (const json::Value* value = json::find(own->members, key))
                    json::set(instance, key, *value);
            }
        }
        const Size cells = cells_in(size, definition.grid);
        json::erase(instance, "intGridCsv");
        assign(instance, {{"__identifier", definition.identifier},
                          {"__type", layer_kinds[static_cast<std::size_t>(definition.kind)]},
                          {"__cWid", cells.width},
                          {"__cHei", cells.height},
                          {"__gridSize", definition.grid},
                          {"__opacity", definition.style.opacity},
                          {"__pxTotalOffsetX", definition.style.offset.x},
                          {"__pxTotalOffsetY", definition.style.offset.y},
                          {"layerDefUid", uid},
                          {"pxOffsetX", 0},
                          {"pxOffsetY", 0},
                          {"intGrid", json::Array()}});  // The old form, which lists no zeros.
        return instance;
    }

    Status fit_settings(Fitting& fitting) const {
        Map& level = fitting.level();
        level.name = identity_.name;
        level.class_name = map_.class_name;
        if (identity_.former) {
            level.background = identity_.former->background;
            for (const Property& field : identity_.former->properties) level.properties.set(field);
        }
        if (map_.background) level.background = map_.background;

        FieldFitter fields(target_.definitions("levelFields"), "levels", fitting);
        std::vector<Property> given;
        for (Property property : map_.properties) {
            if (is_generated(map_) && !identity_.owns_project &&
                std::ranges::count(generator_properties, property.name) > 0 &&
                !fields.accepts(property))
                continue;
            fit_tile_references(property, fitting);
            given.push_back(std::move(property));
        }
        auto fitted = fields.fit(level.properties, Properties(std::move(given)), "the level");
        if (!fitted) return fitted.error();
        level.properties = *std::move(fitted);
        return {};
    }

    Status fit_layers(Fitting& fitting) const {
        LayerStack stack(fitting);
        std::vector<const Layer*> object_layers;
        for (const Layer* layer : layers_) {
            if (const auto plane = planes_.find(layer); plane != planes_.end())
                stack.pass(*plane->second);
            Status status;
            if (layer->values()) status = fit_values(*layer, stack, fitting);
            if (is_copied_art(layer)) status = fit_tiles(*layer, stack, fitting);
            if (layer->objects()) object_layers.push_back(layer);
            if (layer->image() != nullptr && layer != layers_.front())
                target_.warn("LDtk has no image layers but a level's background");
            if (!status) return status;
        }
        Status status = fit_entities(object_layers, stack, fitting);
        if (status) status = fit_background(fitting);
        return status ? stack.finish() : status;
    }

    Status fit_background(Fitting& fitting) const {
        const Layer* image =
            !layers_.empty() && layers_.front()->image() ? layers_.front() : nullptr;
        const Map* former = identity_.former;
        if (image == nullptr && former != nullptr && !former->layers().empty() &&
            former->layers().front().image() != nullptr) {
            if (former->frame != fitting.level().frame) {
                target_.warn("the level's size changes, so its background image is left out",
                             "choose the image again in LDtk");
                return {};
            }
            image = &former->layers().front();
        }
        if (!image) return {};
        const Result<Layer*> copy = fitting.level().add_image_layer({image->name});
        if (!copy) return copy.error();
        *(*copy)->image() = *image->image();
        (*copy)->style = image->effective_style();
        (*copy)->notes = image->notes;
        return {};
    }

    Status run_rules(Map& level, const Job& job) const {
        const auto rules = dress_rules_of(level);
        if (!rules) return rules.error();
        if (!*rules) return {};
        const Result<DressReport> report = dress(level, **rules, {}, job);
        if (!report) return report.error();
        for (const Diagnostic& warning : report->warnings)
            target_.warn(warning.message, warning.hint);
        std::vector<std::uint32_t> overpainted;
        for (const Layer& layer : level.layers()) {
            if (layer.tiles() != nullptr && ldtk_layer_of(layer) != nullptr &&
                edited_.contains(auto_layer_of(layer, target_)))
                overpainted.push_back(layer.id());
        }
        for (const std::uint32_t id : overpainted) level.remove_layer(id);
        return {};
    }

    const Map& map_;
    const LevelIdentity& identity_;
    Target& target_;
    const std::set<const json::Object*>& edited_;
    const Blanks blanks_;
    std::vector<const Layer*> layers_;                    ///< Those that have something to fit.
    std::map<const Layer*, const json::Object*> planes_;  ///< With their auto-layers.
};

}  // namespace

bool is_generated(const Map& map) {
    return map.properties.find("generator_version") != nullptr;
}

Result<Map> fit_level(const Map& map, const LevelIdentity& identity, Target& target,
                      const LoadOptions& options, const Job& job) {
    if (map.projection().kind != GridKind::orthogonal) {
        return target.error("the map is " + std::string(name_of(map.projection().kind)) +
                                ", and the layers of an LDtk project have upright cells",
                            "save it as a project of its own, which keeps its picture");
    }
    std::set<const json::Object*> edited;
    LevelFitter fitter(map, identity, target, edited);
    Result<Map> level = fitter.fit(options, job);
    if (level && identity.owns_project) edited = fitter.find_edited(*level);
    if (!edited.empty()) level = fitter.fit(options, job);
    if (!level) return level;
    auto notes = std::make_shared<LevelNotes>(dynamic_cast<const LevelNotes&>(*level->notes));
    notes->is_fitted = true;
    level->notes = std::move(notes);
    return level;
}

void move_level(Map& level, WorldPlace place) {
    auto notes = std::make_shared<LevelNotes>(dynamic_cast<const LevelNotes&>(*level.notes));
    notes->position = place.position;
    level.notes = std::move(notes);
    level.place = std::move(place);
}

}  // namespace tileloom::formats::ldtk
