#include "tiled/rule_map.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <tileloom/core/disjoint_sets.hpp>
#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "tiled/footprint.hpp"

namespace tileloom::dressing::automap {
namespace {

constexpr std::int32_t longest_rule_side = 1024;
constexpr std::int64_t most_object_cells = 1 << 22;
constexpr std::int32_t farthest_rule = 1 << 28;

template <typename Index>
Index& index_named(std::vector<Index>& indices, const std::string& name) {
    const auto found = std::ranges::find(indices, name, &Index::name);
    return found != indices.end() ? *found : indices.emplace_back(Index{name});
}

std::string name_of_object(const MapObject& object, const Layer& layer) {
    return "object " + (object.name.empty() ? std::to_string(object.id) : in_quotes(object.name)) +
           " of layer " + in_quotes(layer.name);
}

class RuleMapReader {
public:
    RuleMapReader(RuleMap& rules, std::vector<Target>& targets, std::vector<Diagnostic>& warnings)
        : rules_(rules), map_(rules.file.map), targets_(targets), warnings_(warnings) {}

    Status read() {
        for (const Layer& layer : map_.layers()) {
            if (layer.name.starts_with("//") || (!layer.tiles() && !layer.objects())) continue;
            if (Status status = read_layer(layer); !status) return status;
        }
        if (rules_.inputs.empty() || rules_.outputs.empty()) {
            return refusal(std::string("this is no rule map: it has no layer named ") +
                           (rules_.inputs.empty() ? "input_NAME" : "output_NAME"));
        }
        rules_.is_legacy = regions_.contains(in_both) || regions_.contains(in_input);
        rules_.options.in_order = rules_.is_legacy;
        Status status = read_map_options(map_.properties, owner("the map"), rules_.options);
        if (status) status = mark_cells();
        return status ? find_rules() : status;
    }

private:
    enum Role : std::uint8_t { in_input = 1, in_output = 2, in_both = 3 };

    struct OptionArea {
        Rect cells;
        const Properties* properties;
    };

    Error refusal(std::string cause, std::string remedy = {}) const {
        return {ErrorCode::invalid_input, std::move(cause), std::move(remedy), {rules_.file.path}};
    }

    void warn(std::string message, std::string hint = {}) {
        warnings_.push_back(
            {{rules_.file.path}, std::move(message), std::move(hint), {}, Severity::warning});
    }

    OptionOwner owner(std::string name) const {
        return {rules_.file.path, std::move(name), &warnings_};
    }

    std::uint32_t target_of(const Layer& layer) {
        const Target target{layer.name.substr(layer.name.find('_') + 1), layer.tiles() == nullptr};
        const auto index = std::ranges::find(targets_, target) - targets_.begin();
        if (index == std::ssize(targets_)) targets_.push_back(target);
        return static_cast<std::uint32_t>(index);
    }

    Status read_layer(const Layer& layer) {
        const std::string name = lower_case(layer.name);
        const std::string shown = "layer " + in_quotes(layer.name);
        const std::size_t gap = name.find('_');
        const auto index_after = [&](std::string_view word) {
            return layer.name.substr(word.size(), gap - word.size());
        };
        if (name == "rule_options") {
            return layer.objects() ? read_option_areas(layer)
                                   : refusal(shown + " must be an object layer");
        }
        if (name.starts_with("regions")) {
            if (name == "regions") return read_regions(layer, in_both);
            if (name.ends_with("input")) return read_regions(layer, in_input);
            if (name.ends_with("output")) return read_regions(layer, in_output);
        } else if (gap == std::string::npos) {
            return refusal(shown + " has no underscore in its name",
                           "name it input_NAME or output_NAME, or start its name with // to "
                           "leave it out");
        } else if (name.starts_with("input")) {
            if (!layer.tiles()) return refusal(shown + " must be a tile layer");
            InputLayer input{layer.tiles(), name.starts_with("inputnot")};
            Status status = read_input_options(layer.properties, owner(shown), input.options);
            index_named(rules_.inputs, index_after(input.forbids ? "inputnot" : "input"))
                .layers[target_of(layer)]
                .push_back(input);
            return status;
        } else if (name.starts_with("output")) {
            OutputIndex& index = index_named(rules_.outputs, index_after("output"));
            auto rest = read_output_options(layer.properties, owner(shown), index.probability);
            if (!rest) return rest.error();
            index.layers.push_back({&layer, target_of(layer), *std::move(rest)});
            return {};
        }
        constexpr auto words = std::to_array<std::string_view>(
            {"input", "inputnot", "output", "regions_input", "regions_output", "rule_options"});
        warn(shown + " means nothing to Automapping, and is ignored",
             suggest(nearest_name(name, words) ? name : name.substr(0, gap), words));
        return {};
    }

    Status read_regions(const Layer& layer, Role role) {
        if (layer.tiles() != nullptr && regions_.emplace(role, layer.tiles()).second) return {};
        return refusal("layer " + in_quotes(layer.name) +
                       (layer.tiles() ? " comes twice" : " must be a tile layer"));
    }

    Status read_option_areas(const Layer& layer) {
        for (const MapObject& object : layer.objects()->objects) {
            const std::string shown = name_of_object(object, layer);
            if (object.shape.kind != ShapeKind::rectangle || object.shape.rotation != 0) {
                warn(shown + " is not an upright rectangle, and is ignored");
                continue;
            }
            RuleOptions checked;
            if (Status status = read_rule_options(object.properties, owner(shown), checked);
                !status)
                return status;
            areas_.push_back({footprint_of(object, map_.projection()), &object.properties});
        }
        return {};
    }

    void mark(const TileLayer& tiles, Role role) {
        tiles.for_each_tile(tiles.used_area(), [&](Point cell, Tile) { roles_[cell] |= role; });
    }

    Status mark_cells() {
        for (const auto& [role, tiles] : regions_) mark(*tiles, role);
        for (const InputIndex& index : rules_.inputs) {
            if (rules_.is_legacy) break;
            for (const auto& [target, layers] : index.layers) {
                for (const InputLayer& input : layers) mark(*input.tiles, in_input);
            }
        }
        for (const OutputIndex& index : rules_.outputs) {
            for (const OutputLayer& output : index.layers) {
                if (Status status = mark_output(*output.layer); !status) return status;
            }
        }
        return {};
    }

    Status mark_output(const Layer& layer) {
        const bool has_regions = regions_.contains(in_both) || regions_.contains(in_output);
        if (layer.tiles()) {
            if (!has_regions) mark(*layer.tiles(), in_output);
            return {};
        }
        for (const MapObject& object : layer.objects()->objects) {
            const Rect cells = footprint_of(object, map_.projection());
            const Size size = thickened(cells).size();
            object_cells_ += size.area();
            if (object_cells_ > most_object_cells ||
                std::max(size.width, size.height) > longest_rule_side)
                return refusal(name_of_object(object, layer) + " is too large for a rule");
            if (has_regions) continue;
            for (const Point cell : CellsIn(cells)) roles_[cell] |= in_output;
        }
        return {};
    }

    /// Cells that touch, if only at a corner, make one rule.
    std::vector<RuleRegion> connected_regions() const {
        std::vector<Point> cells;
        cells.reserve(roles_.size());
        for (const auto& [cell, role] : roles_) cells.push_back(cell);
        DisjointSets sets(cells.size());
        for (std::uint32_t index = 0; index < cells.size(); ++index) {
            for (const Point back : {Point{1, 0}, Point{1, 1}, Point{0, 1}, Point{-1, 1}}) {
                const Point sought = cells[index] - back;
                const auto found = std::ranges::lower_bound(cells, sought, ReadingOrder());
                if (*found == sought)
                    sets.unite(index, static_cast<std::uint32_t>(found - cells.begin()));
            }
        }
        const auto numbering = std::move(sets).numbered();
        std::vector<RuleRegion> regions(numbering.count);
        std::size_t index = 0;
        for (const auto& [cell, role] : roles_) {
            RuleRegion& region = regions[numbering.of_member[index++]];
            if ((role & in_input) != 0) region.input.push_back(cell);
            if ((role & in_output) != 0) region.output.push_back(cell);
            region.bounds = enclosing(region.bounds, cell_rect(cell));
        }
        return regions;
    }

    Status find_rules() {
        for (const auto& [cell, role] : roles_) {
            if (!grown({}, farthest_rule).contains(cell))
                return refusal("cell " + to_string(cell) + " lies too far out for a rule");
        }
        rules_.rules = connected_regions();
        std::erase_if(rules_.rules, [](const RuleRegion& region) {
            return region.input.empty() || region.output.empty();
        });
        // Of two with one corner, the one that ends later runs first, as in Tiled.
        std::ranges::sort(rules_.rules, {}, [](const RuleRegion& region) {
            const Point last = std::max(region.input.back(), region.output.back(), ReadingOrder());
            return std::array{region.bounds.y, region.bounds.x, -last.y, -last.x};
        });
        for (RuleRegion& rule : rules_.rules) {
            if (std::max(rule.bounds.width, rule.bounds.height) > longest_rule_side) {
                return refusal("the rule at " + to_string(rule.bounds.origin()) +
                               " is longer than the limit of " +
                               count_of(longest_rule_side, "cell"));
            }
            rule.options = rules_.options.rules;
            for (const OptionArea& area : areas_) {
                if (!holds(area.cells, rule.bounds)) continue;
                if (Status status = read_rule_options(*area.properties, {}, rule.options); !status)
                    return status;
            }
        }
        return {};
    }

    RuleMap& rules_;
    const Map& map_;
    std::vector<Target>& targets_;
    std::vector<Diagnostic>& warnings_;
    std::map<Role, const TileLayer*> regions_;
    std::vector<OptionArea> areas_;
    std::int64_t object_cells_ = 0;
    std::map<Point, std::uint8_t, ReadingOrder> roles_;
};

}  // namespace

Result<RuleMap> read_rule_map(RuleMapFile file, std::vector<Target>& targets,
                              std::vector<Diagnostic>& warnings) {
    RuleMap rules{std::move(file)};
    if (const Status status = RuleMapReader(rules, targets, warnings).read(); !status)
        return status.error();
    return rules;
}

Meaning meaning_of(Tile tile, const Tileset& tileset) {
    constexpr auto names = std::to_array<std::pair<std::string_view, Meaning>>({
        {"Empty", Meaning::empty},
        {"NonEmpty", Meaning::non_empty},
        {"Other", Meaning::other},
        {"Negate", Meaning::negate},
        {"Ignore", Meaning::ignore},
    });
    const TileData* data = tileset.data(tile.id());
    const auto type = data ? data->properties.get<std::string>("MatchType") : std::nullopt;
    for (const auto& [name, meaning] : names) {
        if (type == name) return meaning;
    }
    return Meaning::itself;
}

std::vector<Tile> plain_tiles(const Map& rule_map, bool of_inputs) {
    std::vector<Tile> found;
    std::set<std::uint32_t> seen{0};
    for (const Layer& layer : rule_map.layers()) {
        if (!lower_case(layer.name).starts_with(of_inputs ? "input" : "output")) continue;
        const auto see = [&](Point, Tile tile) {
            if (seen.insert(tile.word()).second &&
                (layer.objects() != nullptr ||
                 meaning_of(tile, *rule_map.tilesets()[tile.tileset()]) == Meaning::itself))
                found.push_back(tile);
        };
        if (const TileLayer* tiles = layer.tiles()) tiles->for_each_tile(tiles->used_area(), see);
        if (!layer.objects()) continue;
        for (const MapObject& object : layer.objects()->objects) see({}, object.tile);
    }
    return found;
}

std::vector<Tile> drawn_tiles(const Map& rule_map) {
    return plain_tiles(rule_map, false);
}

}  // namespace tileloom::dressing::automap
