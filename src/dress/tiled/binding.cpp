#include "tiled/binding.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>

namespace tileloom::dressing::automap {
namespace {

/// The bytes of the first character.
std::size_t character_length(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0) == 0x80)
        ++length;
    return length;
}

/// `set` is what stands between brackets, such as "a-f" or "!0".
bool is_in_set(std::string_view set, char letter) {
    const bool is_negated = set.starts_with('!');
    bool found = false;
    for (std::size_t at = is_negated ? 1 : 0; at < set.size(); ++at) {
        const char low = set[at];
        if (at + 2 < set.size() && set[at + 1] == '-') at += 2;
        found = found || (letter >= low && letter <= set[at]);
    }
    return found != is_negated;
}

/// With the wildcards `*`, `?` and `[...]`.
bool passes_filter(std::string_view filter, std::string_view name) {
    std::optional<std::pair<std::string_view, std::string_view>> after_star;
    while (!name.empty()) {
        if (filter.starts_with('*')) {
            filter.remove_prefix(1);
            after_star = {filter, name};
            continue;
        }
        const std::size_t close = filter.starts_with('[') ? filter.find(']', 2) : std::string::npos;
        const bool is_set = close != std::string::npos;
        const bool is_wild = is_set || filter.starts_with('?');
        if (is_set ? is_in_set(filter.substr(1, close - 1), name[0])
                   : is_wild || filter.starts_with(name[0])) {
            filter.remove_prefix(is_set ? close + 1 : 1);
            name.remove_prefix(is_wild ? character_length(name) : 1);
        } else if (after_star) {
            after_star->second.remove_prefix(character_length(after_star->second));
            std::tie(filter, name) = *after_star;
        } else {
            return false;
        }
    }
    return filter.find_first_not_of('*') == std::string::npos;
}

bool is_same_image(const std::optional<ImageSource>& one, const std::optional<ImageSource>& other,
                   const TiledNotes& notes) {
    if (!one || !other) return !one && !other;
    if (!one->path.empty() && !other->path.empty())
        return notes.is_same_file(one->path, other->path);
    return one->path == other->path;
}

/// What Tiled calls similar: one grid on one sheet, or a collection of the same images.
bool is_similar(const Tileset& one, const Tileset& other, const TiledNotes& notes) {
    const TilesetSettings& a = one.settings();
    const TilesetSettings& b = other.settings();
    if (one.tile_count() != other.tile_count() || a.tile_size != b.tile_size ||
        a.spacing != b.spacing || a.margin != b.margin || a.draw_offset != b.draw_offset ||
        !is_same_image(a.sheet, b.sheet, notes))
        return false;
    return a.sheet || std::ranges::all_of(a.tiles, [&](const auto& tile) {
               const TileData* twin = other.data(tile.first);
               return twin != nullptr && is_same_image(tile.second.image, twin->image, notes);
           });
}

/// A tileset file is matched only by itself, and an embedded tileset by any similar one. So is a
/// file, where the map does not say which files its tilesets came from.
std::size_t place_of(const BoundTileset& sought, const std::vector<BoundTileset>& known,
                     const TiledNotes& notes) {
    const bool has_file = !sought.file.value_or("").empty();
    auto found = std::ranges::find_if(known, [&](const BoundTileset& other) {
        return other.tileset == sought.tileset ||
               (has_file && other.file && notes.is_same_file(*sought.file, *other.file));
    });
    if (found == known.end()) {
        found = std::ranges::find_if(known, [&](const BoundTileset& other) {
            return (!has_file || !other.file) && is_similar(*sought.tileset, *other.tileset, notes);
        });
    }
    return static_cast<std::size_t>(found - known.begin());
}

bool is_target(const Layer& layer, const Target& target) {
    return layer.name == target.name &&
           (target.has_objects ? layer.objects() != nullptr : layer.tiles() != nullptr);
}

bool is_under_lock(const Map& map, const Target& target, const TiledNotes& notes) {
    const auto found = std::ranges::find_if(
        map.layers(), [&](const Layer& layer) { return is_target(layer, target); });
    if (found == map.layers().end()) return false;
    // Tiled draws tiles on a copy of the layer, which is in no group.
    if (!target.has_objects) return notes.is_locked(*found);
    for (const Layer* layer = &*found; layer != nullptr; layer = layer->group()) {
        if (notes.is_locked(*layer)) return true;
    }
    return false;
}

void warn_of_twin(const Map& map, const BoundTileset& added, const RuleMap& rules,
                  const TiledNotes& notes, std::vector<Diagnostic>& warnings) {
    for (const auto& own : map.tilesets()) {
        if (!is_similar(*added.tileset, *own, notes)) continue;
        warnings.push_back({.where = {rules.file.path},
                            .message = "the map's tileset " + in_quotes(own->name()) +
                                       " is a copy of the rules' own, so its tiles match no rule",
                            .hint = "make the map use " + in_quotes(added.file.value_or("")),
                            .severity = Severity::warning});
    }
}

}  // namespace

bool Binding::compiles_like(const Binding& other) const {
    return places == other.places && is_locked == other.is_locked &&
           is_infinite == other.is_infinite &&
           std::ranges::equal(tilesets, other.tilesets, {}, &BoundTileset::tileset,
                              &BoundTileset::tileset);
}

Result<Binding> bind_rules(const RuleBook& book, const Map& map,
                           const std::optional<std::string>& map_name,
                           std::vector<Diagnostic>& warnings) {
    const TiledNotes& notes = *book.notes;
    Binding binding{.is_infinite = map.settings().infinite};
    for (std::size_t index = 0; index < map.tilesets().size(); ++index)
        binding.tilesets.push_back({map.tilesets()[index], notes.tileset_file(map, index)});
    for (const Target& target : book.targets)
        binding.is_locked.push_back(is_under_lock(map, target, notes));

    for (const RuleMap& rules : book.maps) {
        auto& places = binding.places.emplace_back();
        if (map_name && !passes_filter(lower_case(rules.file.filter), lower_case(*map_name)))
            continue;
        places.emplace();
        const Map& drawn = rules.file.map;
        for (std::size_t index = 0; index < drawn.tilesets().size(); ++index) {
            const BoundTileset own{drawn.tilesets()[index], notes.tileset_file(drawn, index)};
            places->push_back(static_cast<std::uint32_t>(place_of(own, binding.tilesets, notes)));
            if (places->back() < binding.tilesets.size()) continue;
            if (binding.tilesets.size() == Tile::max_tilesets) {
                return Error(ErrorCode::invalid_input,
                             "the map and its rules have more than the limit of " +
                                 count_of(Tile::max_tilesets, "tileset"),
                             {}, {rules.file.path});
            }
            warn_of_twin(map, own, rules, notes, warnings);
            binding.tilesets.push_back(own);
        }
    }
    return binding;
}

Layer* find_target(Map& map, const Target& target) {
    for (const Layer& layer : map.layers()) {
        if (is_target(layer, target)) return map.find_layer(layer.id());
    }
    return nullptr;
}

Status add_tileset(Map& map, const BoundTileset& bound, const TiledNotes& notes) {
    Result<std::shared_ptr<const Tileset>> tileset = bound.tileset;
    if (map.tilesets().index_of(bound.tileset->name())) {
        TilesetSettings settings = bound.tileset->settings();
        for (int copy = 2; map.tilesets().index_of(settings.name); ++copy)
            settings.name = bound.tileset->name() + " (" + std::to_string(copy) + ")";
        tileset = Tileset::create(std::move(settings));
    }
    const auto added = tileset ? map.add_tileset(*tileset) : tileset.error();
    if (!added) return added.error();
    notes.link_last_tileset(map, bound.file.value_or(""));
    return {};
}

}  // namespace tileloom::dressing::automap
