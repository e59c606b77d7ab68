#include <tileloom/autotile/terrain_sheet.hpp>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>

#include "patterns.hpp"

namespace tileloom::detail {
namespace {

/// The distance between colours that no chain of transitions links.
constexpr std::int32_t unlinked = 256;

/// A set that is called mixed may mark only its sides, or only its corners.
WangKind kind_in_use(const TerrainSet& set) {
    if (set.kind == TerrainSet::Kind::corner) return WangKind::corner;
    if (set.kind == TerrainSet::Kind::edge) return WangKind::edge;
    const auto marks = [&](WangKind kind) {
        return std::ranges::any_of(set.tiles, [&](const TerrainTile& tile) {
            return mask_where(kind, tile.pattern, 0) != mask_of(kind, UINT8_MAX);
        });
    };
    if (!marks(WangKind::edge)) return WangKind::corner;
    return marks(WangKind::corner) ? WangKind::blob : WangKind::edge;
}

/// The orientations that a tileset allows, with the unturned one first.
std::vector<Orientation> orientations_of(AllowedTurns allowed) {
    std::vector<Orientation> all;
    for (int bits = 0; bits < 8; ++bits) {
        const Orientation turn{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
        const bool by_flips =
            !turn.transpose && (allowed.flip_x || !turn.flip_x) && (allowed.flip_y || !turn.flip_y);
        const bool by_turns =
            allowed.rotate && (!turn.mirrors() || allowed.flip_x || allowed.flip_y);
        if (by_flips || by_turns) all.push_back(turn);
    }
    return all;
}

/// Caps a probability, so that a product of eight stays finite.
double usable_probability(double probability) {
    return probability > 0 ? std::min(probability, 1e30) : 0;
}

std::set<std::uint8_t> colors_in(WangKind kind, const TerrainPattern& pattern) {
    std::set<std::uint8_t> colors;
    for (const std::size_t place : places_of(kind)) colors.insert(pattern[place]);
    return colors;
}

}  // namespace

Result<TerrainSheet> TerrainSheet::create(const TileLayer& layer, TerrainSetId id,
                                          std::optional<std::uint8_t> background) {
    const TilesetList& tilesets = layer.tilesets();
    if (id.tileset >= tilesets.size()) {
        return Error(ErrorCode::invalid_input,
                     "the map has no tileset " + std::to_string(id.tileset));
    }
    const Tileset& tileset = *tilesets[id.tileset];
    if (id.index >= tileset.settings().terrain_sets.size()) {
        return Error(ErrorCode::invalid_input, "tileset " + in_quotes(tileset.name()) +
                                                   " has no terrain set " +
                                                   std::to_string(id.index));
    }
    TerrainSheet sheet(layer, id);
    if (background && *background > sheet.set().colors.size())
        return sheet.no_such_color(*background);
    return sheet;
}

TerrainSheet::TerrainSheet(const TileLayer& layer, TerrainSetId id)
    : tileset_(layer.tilesets()[id.tileset]),
      id_(id),
      kind_(kind_in_use(set())),
      diamond_(layer.projection().kind == GridKind::isometric ||
               layer.projection().kind == GridKind::staggered) {
    for (const TerrainTile& tile : set().tiles) {
        if (!tileset_->contains(tile.id)) continue;
        TerrainPattern& pattern = patterns_[tile.id];
        for (const std::size_t place : places_of(kind_)) pattern[place] = tile.pattern[place];
    }
    for (const auto& [tile, pattern] : patterns_) add_cases(tile, pattern);
    for (auto& [pattern, entry] : cases_) finish(pattern, entry);
    measure_distances();
}

void TerrainSheet::add_cases(std::uint32_t id, const TerrainPattern& pattern) {
    const TileData* data = tileset_->data(id);
    const double weight = data ? usable_probability(data->probability) : 1;
    if (weight == 0) return;
    for (const Orientation turn : orientations_of(tileset_->settings().allowed_turns))
        cases_[turned(pattern, turn, diamond_)].tiles.push_back({0, id, weight, turn});
}

void TerrainSheet::finish(const TerrainPattern& pattern, Case& entry) {
    const auto is_turned = [](const WangTile& tile) { return tile.orientation != Orientation{}; };
    if (tileset_->settings().allowed_turns.prefer_unturned &&
        !std::ranges::all_of(entry.tiles, is_turned)) {
        std::erase_if(entry.tiles, is_turned);
    }
    entry.variants = Variants(entry.tiles, id_.tileset);
    for (const std::uint8_t color : pattern) {
        shown_[color] = true;
        if (color != 0) entry.likelihood *= usable_probability(set().colors[color - 1].probability);
    }
}

/// Floyd and Warshall's shortest paths, where two colours on one tile are a step apart.
void TerrainSheet::measure_distances() {
    const auto count = static_cast<std::int32_t>(set().colors.size() + 1);
    distances_ = Grid<std::int32_t>({count, count}, unlinked);
    for (const auto& [pattern, entry] : cases_) {
        for (const std::size_t a : places_of(kind_)) {
            for (const std::size_t b : places_of(kind_)) distances_[{pattern[a], pattern[b]}] = 1;
        }
    }
    for (std::int32_t via = 0; via < count; ++via) {
        distances_[{via, via}] = 0;
        for (const Point pair : CellsIn(distances_.size())) {
            distances_[pair] =
                std::min(distances_[pair], distances_[{pair.x, via}] + distances_[{via, pair.y}]);
        }
    }
}

std::optional<TerrainPattern> TerrainSheet::pattern_of(Tile tile) const {
    if (tile.empty() || tile.tileset() != id_.tileset) return {};
    const auto found = patterns_.find(tile.id());
    if (found == patterns_.end()) return {};
    return turned(found->second, tile.orientation(), diamond_);
}

TerrainPattern TerrainSheet::solid(std::uint8_t color) const {
    TerrainPattern pattern{};
    for (const std::size_t place : places_of(kind_)) pattern[place] = color;
    return pattern;
}

bool TerrainSheet::shows(const TerrainPattern& pattern, std::uint8_t color) const {
    return mask_where(kind_, pattern, color) != 0;
}

std::uint8_t TerrainSheet::main_color(const TerrainPattern& pattern) const {
    const auto rank = [&](std::size_t place) {
        return std::pair(-std::popcount(mask_where(kind_, pattern, pattern[place])),
                         pattern[place]);
    };
    return pattern[std::ranges::min(places_of(kind_), {}, rank)];
}

std::int32_t TerrainSheet::distance(const TerrainPattern& a, const TerrainPattern& b) const {
    std::int32_t sum = 0;
    for (const std::size_t place : places_of(kind_)) sum += distances_[{a[place], b[place]}];
    return sum;
}

std::uint8_t TerrainSheet::usual_background(std::optional<std::uint8_t> color) const {
    // A transition counts double, so that a plain tile only breaks a tie.
    std::vector<std::int32_t> scores(std::max<std::size_t>(set().colors.size() + 1, 2));
    for (const auto& entry : cases_) {
        const TerrainPattern& pattern = entry.first;
        const std::set<std::uint8_t> colors = colors_in(kind_, pattern);
        const std::uint8_t low = *colors.begin();
        const std::uint8_t high = *colors.rbegin();
        const auto credit = [&](std::uint8_t front, std::uint8_t back) {
            if (front != 0 && front == color.value_or(front) &&
                can_occur(kind_, mask_where(kind_, pattern, front))) {
                scores[back] += 2;
            }
        };
        if (colors.size() == 1 && low != color && set().colors.size() > 1) ++scores[low];
        if (colors.size() != 2) continue;
        credit(low, high);
        credit(high, low);
    }
    // The first colour is the default terrain, so it loses a tie.
    std::size_t best = 0;
    for (std::size_t other = 2; other < scores.size(); ++other) {
        if (scores[other] > scores[best]) best = other;
    }
    return static_cast<std::uint8_t>(scores[1] > scores[best] ? 1 : best);
}

bool TerrainSheet::colors_spread() const {
    if (kind_ != WangKind::blob) return kind_ == WangKind::corner;
    std::bitset<256> spreading;
    spreading[0] = true;
    for (const auto& [pattern, entry] : cases_) {
        for (const std::size_t side : places_of(WangKind::edge)) {
            const std::uint8_t color = pattern[side];
            const std::uint8_t mask = mask_where(kind_, pattern, color);
            const bool has_corners = pattern[side + 1] == color && pattern[(side + 7) % 8] == color;
            if (has_corners && !can_occur(kind_, mask)) spreading[color] = true;
        }
    }
    return (shown_ & ~spreading).none();
}

Error TerrainSheet::no_such_color(std::uint8_t color) const {
    return {ErrorCode::invalid_input,
            "terrain set " + in_quotes(set().name) + " has no colour " + std::to_string(color)};
}

Status TerrainSheet::check_color(std::uint8_t color) const {
    if (color == 0 || color > set().colors.size()) return no_such_color(color);
    if (shown_[color]) return {};
    return Error(ErrorCode::invalid_input,
                 "no tile of terrain set " + in_quotes(set().name) + " shows " + color_name(color),
                 "mark some tiles with it, and give them a probability above 0");
}

Status TerrainSheet::check_dual() const {
    if (kind_ == WangKind::corner) return {};
    return Error(ErrorCode::invalid_input,
                 "a dual grid needs a corner set, and " + in_quotes(set().name) + " is not one",
                 "its outline follows the cells without the dual grid");
}

std::string TerrainSheet::color_name(std::uint8_t color) const {
    if (color == 0) return "nothing";
    const std::string& name = set().colors[color - 1].name;
    return name.empty() ? "colour " + std::to_string(color) : in_quotes(name);
}

std::string TerrainSheet::describe(const TerrainPattern& pattern) const {
    const std::set<std::uint8_t> colors = colors_in(kind_, pattern);
    if (colors.size() == 1) return color_name(*colors.begin()) + " all round";
    std::string text;
    for (const std::uint8_t color : colors) {
        if (color == 0) continue;
        if (!text.empty()) text += "; ";
        text +=
            color_name(color) + " at the " + list_places(kind_, mask_where(kind_, pattern, color));
    }
    return colors.contains(0) ? text + " only" : text;
}

}  // namespace tileloom::detail
