#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/dress/auto_layers.hpp>
#include <tileloom/map/poses.hpp>

#include "samples.hpp"
#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

constexpr std::int64_t most_sample_cells = std::int64_t{8192} * 8192;
constexpr std::int32_t largest_default_side = 128;

Size cell_size_of(const Layer& layer) {
    if (const ValueLayer* values = layer.values()) return values->cell_size;
    return layer.tiles() ? layer.tiles()->projection().cell_size : Size{};
}

std::uint64_t cells_in_use(const Layer& layer) {
    if (layer.tiles()) return layer.tiles()->tile_count();
    return std::ranges::count_if(layer.values()->values.cells(),
                                 [](auto value) { return value > 0; });
}

bool holds_values(const Map& map, const Layer& group) {
    return std::ranges::any_of(map.layers(), [&](const Layer& member) {
        return member.values() != nullptr && member.group() == &group;
    });
}

bool is_ruling_grid(const Map& map, const Layer& layer) {
    return layer.values() != nullptr && is_read_by_rules(map, layer);
}

class MapSampleReader {
public:
    MapSampleReader(std::span<const MapSample> files, const SampleOptions& options, const Job& job)
        : chosen_(options.layers), job_(job) {
        for (const bool negative : {false, true}) {
            for (const MapSample& file : files) {
                if (file.negative != negative) continue;
                for (const Map& map : file.maps) maps_.push_back({&file, &map});
                files_.push_back(&file);
            }
        }
    }

    Result<Samples> read() {
        if (const Status known = check_layer_names(); !known) return known.error();
        if (const Status chosen = choose_grid(); !chosen) return chosen.error();
        for (SampleMap& sample : maps_) match_layers(sample);
        name_layers();
        add_dress_step();
        for (const SampleMap& sample : maps_) {
            if (const Status read = read_cells(sample); !read) return read.error();
        }
        const Size first = samples_.positives.front().cells.size();
        samples_.draft.size = {std::min(first.width, largest_default_side),
                               std::min(first.height, largest_default_side)};
        return std::move(samples_);
    }

private:
    /// One of the recipe's layers.
    struct Slot {
        const Layer* model;
        std::map<std::int32_t, ValueLayer::Meaning> legend;
    };

    struct SampleMap {
        const MapSample* file;
        const Map* map;
        std::map<const Layer*, const Layer*> layers;  ///< The map's own, by each slot's model.
    };

    /// The rules draw an auto-layer, so it is learned only if it is asked for by name. The name of
    /// an IntGrid asks for its values.
    bool is_chosen(const Map& map, const Layer& layer) const {
        if (layer.tiles() == nullptr && layer.values() == nullptr) return false;
        if (const Layer* whole = auto_layer_of(layer)) {
            return std::ranges::count(chosen_, layer.name) != 0 ||
                   (std::ranges::count(chosen_, whole->name) != 0 && !holds_values(map, *whole));
        }
        for (const Layer* part = &layer; part != nullptr; part = part->group()) {
            if (std::ranges::count(chosen_, part->name) != 0) return true;
        }
        return chosen_.empty();
    }

    Status check_layer_names() const {
        std::vector<std::string_view> names;
        for (const SampleMap& sample : maps_) {
            for (const Layer& layer : sample.map->layers()) names.push_back(layer.name);
        }
        for (const std::string& name : chosen_) {
            if (std::ranges::count(names, name) != 0) continue;
            return error_in(files_.front()->file.name, "there is no layer " + in_quotes(name),
                            suggest(name, names));
        }
        return {};
    }

    /// Where layers have cells of different sizes, the layer with most tiles decides. An IntGrid
    /// that rules read goes before any other, and one on the map's own grid first.
    std::optional<Projection> grid_of(const MapSample& file) const {
        std::optional<Projection> grid;
        std::tuple<bool, bool, std::uint64_t> most;
        for (const Map& map : file.maps) {
            for (const Layer& layer : map.layers()) {
                if (!is_chosen(map, layer) || cells_in_use(layer) == 0) continue;
                const bool rules = is_ruling_grid(map, layer);
                const std::tuple rank(rules,
                                      rules && cell_size_of(layer) == map.projection().cell_size,
                                      cells_in_use(layer));
                if (rank <= most) continue;
                most = rank;
                grid = {map.projection().kind, cell_size_of(layer)};
            }
        }
        return grid;
    }

    Status choose_grid() {
        Projection& chosen = samples_.draft.projection;
        for (const MapSample* file : files_) {
            const auto grid = grid_of(*file);
            if (!grid)
                return error_in(file->file.name, "the sample is empty",
                                "paint some tiles on a tile layer, and save it");
            if (grid->kind != GridKind::orthogonal && grid->kind != GridKind::isometric) {
                return error_in(
                    file->file.name,
                    fmt::format("rules cannot be learned from a {} map", name_of(grid->kind)),
                    "use an orthogonal or isometric one");
            }
            if (file == files_.front()) chosen = *grid;
            if (*grid == chosen) continue;
            return error_in(
                file->file.name,
                fmt::format("its cells are {} {}, but those of {} are {} {}", name_of(grid->kind),
                            to_string(grid->cell_size), files_.front()->file.name,
                            name_of(chosen.kind), to_string(chosen.cell_size)),
                "learn from samples of one kind");
        }
        samples_.draft.background = maps_.front().map->background;
        return {};
    }

    std::vector<const Layer*> layers_to_learn(const SampleMap& sample) {
        std::vector<const Layer*> layers;
        for (const Layer& layer : sample.map->layers()) {
            if (!is_chosen(*sample.map, layer)) continue;
            if (cell_size_of(layer) == samples_.draft.projection.cell_size) {
                layers.push_back(&layer);
            } else if (cells_in_use(layer) != 0 && left_out_.insert(layer.name).second) {
                samples_.warnings.push_back(warning_on(
                    sample.file->file.name,
                    fmt::format("layer {} was left out, since its cells are {} and not {}",
                                in_quotes(layer.name), to_string(cell_size_of(layer)),
                                to_string(samples_.draft.projection.cell_size)),
                    "learn it by itself (--layer)"));
            }
        }
        return layers;
    }

    /// Gives each of the map's layers a slot: by name, or from the bottom up if no name agrees.
    void match_layers(SampleMap& sample) {
        const std::vector<const Layer*> layers = layers_to_learn(sample);
        const bool by_name = std::ranges::any_of(layers, [&](const Layer* layer) {
            return std::ranges::any_of(slots_,
                                       [&](auto& slot) { return slot.model->name == layer->name; });
        });
        std::size_t after = 0;
        for (const Layer* layer : layers) {
            auto slot = std::ranges::find_if(slots_, [&](const Slot& one) {
                return !sample.layers.contains(one.model) &&
                       (one.model->tiles() == nullptr) == (layer->tiles() == nullptr) &&
                       one.model->effective_style().offset == layer->effective_style().offset &&
                       (!by_name || one.model->name == layer->name);
            });
            if (slot == slots_.end() && sample.file->negative) continue;
            if (slot == slots_.end())
                slot = slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(after), {layer});
            after = slot - slots_.begin() + 1;
            sample.layers[slot->model] = layer;
            if (const ValueLayer* values = layer->values()) {
                slot->legend.insert(values->legend.begin(), values->legend.end());
                for (const std::int32_t value : values->values.cells())
                    slot->legend.try_emplace(value);
                std::erase_if(slot->legend, [](auto& entry) { return !is_usable(entry.first); });
            }
        }
    }

    static bool is_usable(std::int64_t value) { return value > 0 && value <= Tile::max_id; }

    bool names_layer(const std::string& name, bool only_of_values) const {
        return std::ranges::any_of(samples_.layers, [&](const Samples::Layer& layer) {
            return layer.name == name && (layer.holds_values || !only_of_values);
        });
    }

    void name_layers() {
        for (const Slot& slot : slots_) {
            const std::string wish = slot.model->name.empty() ? "tiles" : slot.model->name;
            std::string name = wish;
            for (int copy = 2; names_layer(name, false); ++copy)
                name = fmt::format("{} {}", wish, copy);
            samples_.layers.push_back({name, slot.model->values() != nullptr});
            samples_.draft.layers.push_back(yaml_layer(name, *slot.model, slot.legend));
        }
    }

    /// Where tile layers are learned too, the auto-layers' names hold their places among them.
    void list_auto_layers(const SampleMap& sample) {
        if (std::ranges::all_of(samples_.layers, &Samples::Layer::holds_values)) return;
        std::vector<std::string>& entries = samples_.draft.layers;
        std::size_t place = 0;
        std::size_t listed = 0;
        for (const Layer& layer : sample.map->layers()) {
            const auto slot = std::ranges::find_if(slots_, [&](const Slot& one) {
                return sample.layers.contains(one.model) && sample.layers.at(one.model) == &layer;
            });
            if (slot != slots_.end()) place = slot - slots_.begin() + 1;
            if (auto_layer_of(layer) != &layer || holds_values(*sample.map, layer) ||
                names_layer(layer.name, false))
                continue;
            entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(place + listed++),
                           yaml_text(layer.name));
        }
    }

    /// With the rules of the first level whose IntGrid is learned, unless their tiles are too.
    void add_dress_step() {
        const auto is_plane = [](const Slot& slot) {
            return auto_layer_of(*slot.model) != nullptr;
        };
        if (std::ranges::any_of(slots_, is_plane)) return;
        for (const SampleMap& sample : maps_) {
            const auto is_dressed = [&](const auto& entry) {
                return is_ruling_grid(*sample.map, *entry.second);
            };
            // A map that is no level of a project has its rules from another file.
            if (sample.file->negative || sample.map->source_id.empty() ||
                std::ranges::none_of(sample.layers, is_dressed))
                continue;
            std::string& step = samples_.draft.dress_step;
            list_auto_layers(sample);
            step = "  - dress: " + yaml_text(sample.file->file.path) + '\n';
            if (sample.file->is_part_of_file || sample.map != sample.file->maps.data())
                step += "    level: " + yaml_text(sample.map->name) + '\n';
            return;
        }
    }

    /// The tileset's place in the recipe, or nothing if only a negative sample has it. It gets none
    /// that the map's other tilesets have `taken`, since equal art may have different collision.
    Result<std::optional<std::uint32_t>> index_of(
        const SampleMap& sample, std::shared_ptr<const Tileset> tileset,
        const std::vector<std::optional<std::uint32_t>>& taken) {
        TilesetList& known = samples_.tilesets;
        const auto named = known.index_of(tileset->name());
        if (named && known[*named]->shows_same_art(*tileset)) return named;
        for (std::uint32_t index = 0; index < known.size(); ++index) {
            if (std::ranges::count(taken, std::optional(index)) == 0 &&
                known[index]->shows_same_art(*tileset))
                return std::optional(index);
        }
        if (sample.file->negative) return std::optional<std::uint32_t>();
        std::string entry =
            fmt::format("{{from: {}, tileset: {}", yaml_text(sample.file->file.path),
                        yaml_text(tileset->name()));
        if (sample.file->is_part_of_file ||
            !sample.file->maps.front().tilesets().index_of(tileset->name()))
            entry += ", level: " + yaml_text(sample.map->name);
        std::string name = tileset->name();
        for (int copy = 2; known.index_of(name) || names_layer(name, true); ++copy)
            name = fmt::format("{} {}", tileset->name(), copy);
        if (name != tileset->name()) {
            TilesetSettings renamed = tileset->settings();
            renamed.name = name;
            tileset = *Tileset::create(std::move(renamed));
            entry += ", name: " + yaml_text(name);
        }
        const auto added = known.add(std::move(tileset));
        if (!added) return added.error();
        samples_.draft.tilesets.push_back(entry + '}');
        return std::optional(*added);
    }

    Rect area_of(const SampleMap& sample) const {
        Rect used;
        for (const auto& [model, layer] : sample.layers) {
            if (cells_in_use(*layer) == 0) continue;
            used = enclosing(used, layer->tiles() ? layer->tiles()->used_area()
                                                  : layer->values()->values.bounds());
        }
        const Map& map = *sample.map;
        if (used.empty() || map.settings().infinite) return used;
        const Vec2 pixels = map.frame ? to_vec2(map.frame->size())
                                      : to_vec2(map.size()) * to_vec2(map.projection().cell_size);
        return enclosing_rect(Box::at({}, pixels / to_vec2(samples_.draft.projection.cell_size)));
    }

    static char32_t word_at(const Layer& layer, Point cell,
                            const std::vector<std::optional<std::uint32_t>>& tilesets) {
        if (const ValueLayer* values = layer.values()) {
            const bool has_value =
                values->values.bounds().contains(cell) && is_usable(values->values[cell]);
            return has_value ? static_cast<char32_t>(values->values[cell]) : 0;
        }
        const Tile tile = layer.tiles()->tile_at(cell);
        if (tile.empty()) return 0;
        const std::optional<std::uint32_t> tileset = tilesets[tile.tileset()];
        return tileset
                   ? Tile::pack(tile.id(), *tileset, orientation_of(pose_of(tile.orientation())))
                         ->word()
                   : UINT32_MAX;
    }

    Status read_cells(const SampleMap& sample) {
        const std::string& file = sample.file->file.name;
        const Rect area = area_of(sample);
        if (area.empty()) return {};
        if (area.size().area() > most_sample_cells) {
            return error_in(file,
                            fmt::format("the sample spans {} cells, and the limit is {}",
                                        to_string(area.size()), most_sample_cells),
                            "copy its parts into smaller maps");
        }
        std::vector<std::optional<std::uint32_t>> tilesets;
        for (const auto& tileset : sample.map->tilesets()) {
            const auto index = index_of(sample, tileset, tilesets);
            if (!index) return index.error();
            tilesets.push_back(*index);
        }
        std::vector<const Layer*> layers;
        layers.reserve(slots_.size());
        for (const Slot& slot : slots_)
            layers.push_back(sample.layers.contains(slot.model) ? sample.layers.at(slot.model)
                                                                : nullptr);

        const auto read = [&](Point cell, Stack& stack) {
            std::ranges::transform(layers, stack.begin(), [&](const Layer* layer) {
                return layer ? word_at(*layer, area.origin() + cell, tilesets) : 0;
            });
        };
        const Error too_many = error_in(
            file,
            fmt::format("the samples hold more than {} different stacks of tiles", most_tiles),
            "learn fewer layers (--layer), or from a smaller sample");
        return samples_.add_example(file, sample.file->negative, area.size(), read, too_many, job_);
    }

    const std::vector<std::string>& chosen_;
    const Job& job_;
    std::vector<const MapSample*> files_;  ///< The positive ones first, as in `maps_`.
    std::vector<SampleMap> maps_;
    std::vector<Slot> slots_;
    std::set<std::string> left_out_;
    Samples samples_;
};

}  // namespace

Result<Samples> read_map_samples(std::span<const MapSample> files, const SampleOptions& options,
                                 const Job& job) {
    return MapSampleReader(files, options, job).read();
}

}  // namespace tileloom::learn
