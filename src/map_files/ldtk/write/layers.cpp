#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <tileloom/dress/ldtk/canvas.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/rules/wiring.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// The members of a definition that a style decides.
json::Object look_of(const LayerStyle& style) {
    // Ten places are enough to undo the rounding of "1 - factor".
    const auto factor = [](double parallax) {
        return std::round(std::clamp(1 - parallax, -1.0, 1.0) * 1e10) / 1e10;
    };
    json::Object look{{"displayOpacity", style.opacity},
                      {"parallaxFactorX", factor(style.parallax.x)},
                      {"parallaxFactorY", factor(style.parallax.y)}};
    if (style.parallax.x != 1) look.push_back({"parallaxScaling", style.parallax_scale != 1});
    return look;
}

bool agrees(const json::Object& definition, const json::Object& wanted) {
    return std::ranges::all_of(wanted, [&](const json::Member& member) {
        return text_at(definition, member.key) == text_at(wanted, member.key) &&
               number_at(definition, member.key) == number_at(wanted, member.key) &&
               flag_at(definition, member.key) == flag_at(wanted, member.key);
    });
}

/// A key that is equal for an existing definition and for a wanted one that it can stand for.
std::string signature_of(const json::Object& definition, const std::string& name) {
    std::string signature = text_at(definition, "type");
    for (const std::string_view key :
         {"gridSize", "pxOffsetX", "pxOffsetY", "tilePivotX", "tilePivotY", "displayOpacity",
          "parallaxFactorX", "parallaxFactorY"})
        signature += fmt::format(" {}", number_at(definition, key) + 0.0);
    const bool scales =
        number_at(definition, "parallaxFactorX") != 0 && flag_at(definition, "parallaxScaling");
    return fmt::format("{} {} {}", signature, scales, name);
}

/// All levels of a project have the same layers in the same order. Each level walks up the
/// definitions, using those that suit it and inserting the ones that it lacks.
class LayerWriter {
public:
    LayerWriter(LevelWriting& level, std::set<const json::Object*>& claimed)
        : level_(level), draft_(level.draft), claimed_(claimed) {
        Definitions::List& layers = draft_.layers.list();
        for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
            heights_[&*layer] = known_.size();
            heights_by_signature_.emplace(signature_of(*layer, name_of(*layer)), known_.size());
            known_.push_back(layer);
        }
        known_.push_back(layers.end());
    }

    Result<LayerDrafts> write() {
        const std::map<Uid, const Layer*> loose_sources = claim_loose_sources();
        const std::list<Layer>& layers = level_.map.layers();
        for (auto layer = layers.begin(); layer != layers.end() && status_; ++layer) {
            place_ = place_named("layer", layer->name);
            report_losses(*layer);
            const bool is_restored = restore(layer);
            if (written_.contains(&*layer)) continue;
            if (layer->tiles()) write_tiles(*layer);
            if (layer->values()) write_values(*layer);
            if (layer->objects()) write_objects(*layer);
            if (layer->is_group() && !is_restored)
                lose("LDtk has no groups, so their layers take on their styles");
        }
        for (const auto& [uid, source] : loose_sources) write_source(uid, *source);
        if (!status_) return status_.error();
        return std::move(drafts_);
    }

private:
    using Place = std::list<Layer>::const_iterator;

    /// The value layers from elsewhere that the project's rules have dressed, by the IntGrid that
    /// each stands for.
    std::map<Uid, const Layer*> claim_loose_sources() {
        std::map<Uid, const Layer*> sources;
        for (const Layer& layer : level_.map.layers()) {
            const auto* notes = draft_.kept<LayerNotes>(layer.notes);
            if (notes == nullptr || !notes->dressing) continue;
            const Layer* source = source_of(level_.map, *notes);
            const Uid uid = Wiring(*notes->project, layer_uid_of(*notes)).source_uid;
            const Layer* home = find_instance(level_.map, *notes->project, uid);
            if (source == nullptr || (home != nullptr && source->is_within(*home))) continue;
            sources.emplace(uid, source);
            written_.insert(source);
        }
        return sources;
    }

    /// The IntGrid keeps the artist's names and colours.
    void write_source(Uid uid, const Layer& source) {
        json::Object* definition = draft_.layers.find(uid);
        if (!definition) return;
        const Vec2 corner = source.effective_style().offset - origin();
        LayerDraft* instance = drafts_.contains(definition)
                                   ? &drafts_.at(definition)
                                   : open(*definition, source,
                                          draft_.to_pixel(corner, place_) + offset_of(*definition));
        const ValueLayer& values = *source.values();
        if (instance != nullptr &&
            !copy_values({values.cell_size, values.values}, to_vec2(instance->offset), *instance,
                         *definition, draft_))
            lose("values that are negative or outside the level are left out");
    }

    /// Puts a layer that was read from this project back into its definition.
    bool restore(Place whole) {
        const auto* notes = draft_.kept<LayerNotes>(whole->notes);
        json::Object* definition =
            notes ? draft_.layers.find(whole_at(notes->members, "layerDefUid", -1)) : nullptr;
        if (definition == nullptr || drafts_.contains(definition) ||
            (kind_of(*definition) == LayerKind::entities) != (whole->objects() != nullptr))
            return false;
        reuse(*definition, *whole);
        const Vec2 offset = whole->effective_style().offset - notes->plane_offset - origin();
        LayerDraft* instance =
            open(*definition, *whole, draft_.to_pixel(offset, place_), notes->members);
        if (!instance) return false;
        if (const Uid tileset = whole_at(notes->members, "__tilesetDefUid", -1); tileset >= 0)
            instance->tileset = tileset;
        if (whole->objects()) {
            instance->entities =
                write_entities(*whole, instance->offset, grid_of(*definition), level_);
            written_.insert(&*whole);
        } else {
            restore_cells(whole, *notes, *definition, *instance);
        }
        return true;
    }

    void reuse(json::Object& definition, const Layer& layer) {
        const json::Object look = look_of(layer.effective_style());
        if (!claimed_.contains(&definition)) {
            assign(definition, look);
            if (name_of(definition) != layer.name)
                json::set(definition, "identifier",
                          draft_.identifiers.fresh(NameKind::layer, layer.name));
        }
        const auto height = heights_.find(&definition);
        const bool is_in_order = height != heights_.end() && height->second >= next_;
        if (!is_in_order || !agrees(definition, look) || name_of(definition) != layer.name)
            lose("all levels share the order, names, opacity and parallax of their layers");
        if (is_in_order) next_ = height->second + 1;
    }

    std::string name_of(const json::Object& definition) const {
        return draft_.identifiers.name_of(NameKind::layer, text_at(definition, "identifier"));
    }

    void restore_cells(Place whole, const LayerNotes& notes, json::Object& definition,
                       LayerDraft& instance) {
        std::vector<const Layer*> planes;
        bool wants_values = kind_of(definition) == LayerKind::int_grid;
        for (auto part = whole; part != level_.map.layers().end() && part->is_within(*whole);
             ++part) {
            if (part->tiles()) planes.push_back(&*part);
            if (part->values() != nullptr && std::exchange(wants_values, false))
                fill(*part, instance, definition);
        }
        if (notes.dressing) planes = planes_of(level_.map, *whole);
        if (restore_tiles(*whole, planes, notes, instance)) {
            written_.insert(planes.begin(), planes.end());
        } else if (kind_of(definition) == LayerKind::tiles) {
            stack_ = {&*whole, &definition};
        } else {
            lose("the tiles of an auto-layer that was edited go into plain tile layers above it");
        }
    }

    /// Writes the tiles that were read, or those of the rules if the layer was dressed or their
    /// inputs have changed. False if the planes hold something else.
    bool restore_tiles(const Layer& whole, std::span<const Layer* const> planes,
                       const LayerNotes& notes, LayerDraft& instance) const {
        if (!notes.is_shown_by(whole, planes)) return false;
        const bool is_resized = instance.cells.width != whole_at(notes.members, "__cWid") ||
                                instance.cells.height != whole_at(notes.members, "__cHei");
        if (notes.sheet && (notes.dressing || is_resized || is_stale(level_.map, notes))) {
            auto tiles = run_rules(level_.map, notes, instance.cells);
            if (tiles) {
                instance.tiles = *std::move(tiles);
                return true;
            }
            draft_.saving.lose(
                "an auto-layer keeps its old tiles, since its rules cannot be run: " +
                    tiles.error().message,
                place_);
        }
        if (notes.dressing || is_resized) return false;
        instance.tiles.assign(notes.tiles.begin(), notes.tiles.end());
        return true;
    }

    void write_tiles(const Layer& layer) {
        std::size_t parts = 0;
        for (const TilePart& part : split_by_tileset(layer, level_)) {
            const Uid tileset = part.tileset;
            LayerDraft* instance = stack_for(layer, part);
            if (!instance) {
                json::Object& definition = define(layer, name_next_part(layer, parts),
                                                  LayerKind::tiles, part.grid, part.offset);
                if (!part.tiles.empty() && whole_at(definition, "tilesetDefUid", -1) < 0)
                    json::set(definition, "tilesetDefUid", tileset);
                instance = open(definition, layer, part.offset);
            }
            if (!part.tiles.empty()) instance->tileset = tileset;
            if (instance->tiles.empty()) instance->tiles.reserve(part.tiles.size());
            for (LayerTile tile : part.tiles) {
                tile.cell = std::int64_t{tile.pixel.y / part.grid} * instance->cells.width +
                            tile.pixel.x / part.grid;
                instance->tiles.push_back(tile);
            }
        }
    }

    /// The layer's own name the first time, and then numbered ones that no other layer has.
    std::string name_next_part(const Layer& layer, std::size_t& tried) const {
        if (tried++ == 0) return layer.name;
        lose("an LDtk layer has one tileset, so some layers are split");
        while (draft_.identifiers.is_reserved(NameKind::layer, numbered(layer.name, tried - 1)))
            ++tried;
        return numbered(layer.name, tried - 1);
    }

    /// The edited Tiles layer that `layer` was split from, if `part` can go back into it. Otherwise
    /// null.
    LayerDraft* stack_for(const Layer& layer, const TilePart& part) {
        const auto [whole, definition] = stack_;
        if (whole == nullptr || !layer.is_within(*whole)) return nullptr;
        LayerDraft& instance = drafts_.at(definition);
        const auto is_inside = [&](const LayerTile& tile) {
            return tile.pixel.x / part.grid < instance.cells.width &&
                   tile.pixel.y / part.grid < instance.cells.height;
        };
        const bool fits = (instance.tiles.empty() || instance.tileset == part.tileset) &&
                          part.grid == grid_of(*definition) && part.offset == instance.offset &&
                          agrees(*definition, look_of(layer.effective_style())) &&
                          (&layer == whole || layer.style.visible) &&
                          std::ranges::all_of(part.tiles, is_inside);
        return fits || part.tiles.empty() ? &instance : nullptr;
    }

    void write_values(const Layer& layer) {
        const Size cell = layer.values()->cell_size;
        const std::int32_t grid =
            cell.empty() ? 1
                         : std::min(std::gcd(cell.width, cell.height), Projection::max_cell_side);
        const Point start = level_.area.origin();
        const Point phase{-floor_mod(start.x, grid), -floor_mod(start.y, grid)};
        const Point offset =
            draft_.to_pixel(layer.effective_style().offset + to_vec2(phase), place_);
        json::Object& definition = define(layer, layer.name, LayerKind::int_grid, grid, offset);
        if (LayerDraft* instance = open(definition, layer, offset))
            fill(layer, *instance, definition);
    }

    void fill(const Layer& layer, LayerDraft& instance, json::Object& definition) {
        written_.insert(&layer);
        if (!copy_values(*layer.values(), layer.effective_style().offset - origin(), instance,
                         definition, draft_))
            lose("values that are negative or outside the level are left out");
    }

    void write_objects(const Layer& layer) {
        const std::int32_t grid = level_.map.projection().cell_size.height;
        const Point offset = draft_.to_pixel(layer.effective_style().offset, place_);
        open(define(layer, layer.name, LayerKind::entities, grid, offset), layer, offset)
            ->entities = write_entities(layer, offset, grid, level_);
    }

    /// The offset goes into the definition, since an instance's would take cells away.
    json::Object& define(const Layer& layer, const std::string& name, LayerKind kind,
                         std::int32_t grid, Point offset) {
        stack_ = {nullptr, nullptr};
        const std::string_view type = layer_kinds[static_cast<std::size_t>(kind)];
        json::Object wanted = look_of(layer.effective_style());
        assign(wanted, {{"__type", type},
                        {"type", type},
                        {"gridSize", grid},
                        {"pxOffsetX", offset.x},
                        {"pxOffsetY", offset.y},
                        {"tilePivotX", 0},
                        {"tilePivotY", 0}});
        const std::string signature = signature_of(wanted, name);
        const auto found = heights_by_signature_.lower_bound({signature, next_});
        if (found != heights_by_signature_.end() && found->first == signature) {
            next_ = found->second + 1;
            return *known_[found->second];
        }
        json::Object& added = draft_.layers.add(draft_.new_definition(
            "layers", draft_.identifiers.fresh(NameKind::layer, name), name, std::move(wanted)));
        Definitions::List& layers = draft_.layers.list();
        layers.splice(known_[next_], layers, std::prev(layers.end()));
        return added;
    }

    /// Null after an error, which only an IntGrid can cause.
    LayerDraft* open(const json::Object& definition, const Layer& layer, Point offset,
                     json::Object members = {}) {
        auto instance = start_instance(definition, level_.area.size(), offset, draft_.most_values);
        if (!instance) {
            status_ = instance.error();
            return nullptr;
        }
        const bool is_first = opened_.insert(&layer).second;
        assign(members, {{"iid", is_first ? draft_.iids.of(layer) : draft_.iids.claim()},
                         {"visible", layer.effective_style().visible}});
        instance->members = std::move(members);
        claimed_.insert(&definition);
        return &(drafts_[&definition] = *std::move(instance));
    }

    void report_losses(const Layer& layer) const {
        const LayerStyle& style = layer.style;
        if (!layer.properties.empty() || !layer.class_name.empty())
            lose("LDtk's layers have no class or properties");
        if (style.tint != white) lose("LDtk's layers have no tint");
        if (style.blend != BlendMode::normal) lose("LDtk's layers have no blend mode");
        const double scale = std::max(0.01, style.parallax.x);
        if (std::abs(1 - style.parallax.x) > 1 || std::abs(1 - style.parallax.y) > 1 ||
            (style.parallax_scale != 1 && std::abs(style.parallax_scale - scale) > 1e-9))
            lose(
                "LDtk's parallax is from 0 to 2, and scales a layer by the same factor or not at "
                "all");
        draft_.lose_notes(layer.notes, place_);
    }

    Vec2 origin() const { return to_vec2(level_.area.origin()); }
    void lose(const char* kind) const { draft_.saving.lose(kind, place_); }

    LevelWriting& level_;
    Draft& draft_;
    std::set<const json::Object*>& claimed_;
    /// The definitions that existed before this level, from the bottom up, and then the end
    /// iterator.
    std::vector<Definitions::List::iterator> known_;
    std::map<const json::Object*, std::size_t> heights_;  ///< In `known_`.
    std::set<std::pair<std::string, std::size_t>> heights_by_signature_;
    std::size_t next_ = 0;  ///< In `known_`, the lowest definition still free for this level.
    std::string place_;
    Status status_;
    LayerDrafts drafts_;
    std::set<const Layer*> opened_;
    std::set<const Layer*> written_;
    std::pair<const Layer*, const json::Object*> stack_;
};

}  // namespace

Result<LayerDrafts> write_layers(LevelWriting& level, std::set<const json::Object*>& claimed) {
    return LayerWriter(level, claimed).write();
}

}  // namespace tileloom::formats::ldtk
