#include <tileloom/collision/blocked_layer.hpp>

#include <algorithm>
#include <set>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/map/unturned.hpp>

#include "generated_layers.hpp"

namespace tileloom {
namespace {

/// A terrain's surface has this bit, the tileset where a tile has it, the set, and the colour.
constexpr std::uint32_t terrain_bit = 1U << 31;
constexpr int terrain_tileset_shift = 20;
constexpr int terrain_set_shift = 8;
constexpr std::size_t most_terrain_sets = 1U << (terrain_tileset_shift - terrain_set_shift);

/// `corner` is (1, 1) for the bottom right one of the tile as it is drawn, and (-1, -1) for the top
/// left.
std::uint8_t color_at_corner(const TerrainPattern& pattern, Orientation turn, Point corner) {
    constexpr std::size_t top_right = 1;
    constexpr std::size_t bottom_right = 3;
    constexpr std::size_t bottom_left = 5;
    constexpr std::size_t top_left = 7;
    corner = {turn.flip_x ? -corner.x : corner.x, turn.flip_y ? -corner.y : corner.y};
    if (turn.transpose) corner = {corner.y, corner.x};
    if (corner.y < 0) return pattern[corner.x < 0 ? top_left : top_right];
    return pattern[corner.x < 0 ? bottom_left : bottom_right];
}

/// A lone patch of a blob set has no colour in its pattern, and is of the first.
std::uint8_t main_color(const TerrainPattern& pattern) {
    const std::uint8_t color = std::ranges::max(pattern, {}, [&](std::uint8_t one) {
        return one == 0 ? 0 : std::ranges::count(pattern, one);
    });
    return std::max<std::uint8_t>(color, 1);
}

bool is_mostly_opaque(TilePicture picture) {
    constexpr std::uint8_t least_opaque_alpha = 192;
    if (!picture.image->pixels) return true;
    const Image& image = *picture.image->pixels;
    std::int64_t opaque = 0;
    for (const Point pixel : CellsIn(intersection(picture.source, image.bounds())))
        opaque += image[pixel].a >= least_opaque_alpha ? 1 : 0;
    return 4 * opaque >= 3 * picture.source.size().area();
}

bool says_that_it_is_solid(const TileData* tile) {
    if (tile == nullptr || tile->properties.get<bool>(one_way_property) == true) return false;
    return tile->properties.get<bool>("collides") == true ||
           std::ranges::any_of(tile->collision, [](const MapObject& shape) {
               return shape.class_name != one_way_property &&
                      shape.properties.get<bool>(one_way_property) != true;
           });
}

/// The tile that fills the layer, unless that is one of the recipe's own which has such a name.
std::optional<Tile> blocked_mark_of(const Map& map, const Layer& layer) {
    const auto is_mark = [&](Tile tile) {
        const TileData* data = tile.empty() ? nullptr : map.tilesets().data(tile);
        if (data == nullptr) return false;
        // LDtk keeps a tile's class as text.
        const std::string text = data->properties.get<std::string>("custom_data").value_or("");
        return data->class_name == "blocked" || text.find(R"("blocked")") != std::string::npos;
    };
    for (const Chunk* chunk : layer.tiles()->chunks()) {
        const auto found = std::ranges::find_if(chunk->tiles, is_mark);
        if (found != chunk->tiles.end()) return *found;
    }
    const auto index = map.tilesets().index_of(layer.name);
    const Tile first = index ? *Tile::pack(0, *index) : Tile();
    return is_mark(first) ? std::optional(first) : std::nullopt;
}

}  // namespace

std::optional<BlockedLayer> BlockedLayer::of(Map& map) {
    for (Layer* layer : collision::generated_layers(map, "blocked")) {
        const auto mark = layer->tiles() != nullptr ? blocked_mark_of(map, *layer) : std::nullopt;
        if (mark) return BlockedLayer(map, *layer, *mark);
    }
    return {};
}

BlockedLayer::BlockedLayer(const Map& map, Layer& layer, Tile mark)
    : map_(&map), layer_(&layer), mark_(mark) {
    const Projection& grid = layer.tiles()->projection();
    for (const Layer& other : map.layers()) {
        const LayerStyle style = other.effective_style();
        if (&other == &layer || other.tiles() == nullptr || !style.visible ||
            other.tiles()->projection().cell_size != grid.cell_size)
            continue;
        const Vec2 centre =
            Vec2{0.5, 0.5} - grid.logical_offset(style.offset) / to_vec2(grid.logical_cell_size());
        const bool is_dual = to_vec2(floor_to_point(centre)) == centre;
        sources_.push_back(
            {other.tiles(), floor_to_point(centre) - (is_dual ? Point{1, 1} : Point{}), is_dual});
    }
    by_source_.resize(sources_.size());

    for (std::uint32_t index = 0; index < map.tilesets().size(); ++index) {
        const TilesetSettings& tileset = map.tilesets()[index]->settings();
        std::map<std::string, Surface> classes;
        for (const auto& [id, tile] : tileset.tiles) {
            const Surface surface = Tile::pack(id, index)->word();
            if (!tile.class_name.empty())
                first_of_class_[surface] =
                    classes.try_emplace(tile.class_name, surface).first->second;
        }
        const std::size_t sets = std::min(tileset.terrain_sets.size(), most_terrain_sets);
        for (std::uint32_t set = 0; set < sets; ++set) {
            const Surface terrain =
                terrain_bit | index << terrain_tileset_shift | set << terrain_set_shift;
            for (const TerrainTile& tile : tileset.terrain_sets[set].tiles)
                terrain_tiles_.try_emplace(Tile::pack(tile.id, index)->word(), terrain,
                                           tile.pattern);
        }
    }
}

BlockedLayer::Surface BlockedLayer::surface_at(const Source& source, Point cell) const {
    Tile tile = source.tiles->tile_at(cell + source.shift);
    if (!source.is_dual) return unturned(tile).word();
    Point corner{1, 1};
    if (tile.empty()) {
        tile = source.tiles->tile_at(cell + source.shift + corner);
        corner = {-1, -1};
    }
    const auto member = terrain_tiles_.find(unturned(tile).word());
    if (member == terrain_tiles_.end()) return unturned(tile).word();
    const auto& [terrain, pattern] = member->second;
    const std::uint8_t color = color_at_corner(pattern, tile.orientation(), corner);
    return color == 0 ? 0 : terrain | color;
}

BlockedLayer::Stack BlockedLayer::stack_at(Point cell) const {
    Stack stack(sources_.size());
    std::ranges::transform(sources_, stack.begin(),
                           [&](const Source& source) { return surface_at(source, cell); });
    while (!stack.empty() && stack.back() == 0) stack.pop_back();
    return stack;
}

/// Of a large map, chunks from all over it.
std::vector<Rect> BlockedLayer::areas_to_learn_from() const {
    constexpr std::size_t most_chunks = 512;
    std::set<std::array<std::int32_t, 2>> positions;
    const TileLayer& blocked = *layer_->tiles();
    const auto add_chunks_of = [&](const TileLayer& tiles) {
        for (const Chunk* chunk : tiles.chunks()) {
            const Point position = blocked.chunk_of(tiles.chunk_area(chunk->position).origin());
            positions.insert({position.x, position.y});
        }
    };
    add_chunks_of(blocked);
    for (const Source& source : sources_) add_chunks_of(*source.tiles);
    std::vector<Rect> areas;
    const std::size_t stride = positions.size() / most_chunks + 1;
    std::size_t index = 0;
    for (const auto& [x, y] : positions) {
        if (index++ % stride == 0) areas.push_back(blocked.chunk_area({x, y}));
    }
    return areas;
}

void BlockedLayer::learn(const Cells& ignored) {
    learn_from(*this, ignored);
    find_blocking_entities();
}

void BlockedLayer::find_blocking_entities() {
    constexpr std::int32_t largest_entity = 4;  // In cells. A larger object marks a region.
    const Vec2 side = to_vec2(map_->projection().logical_cell_size());
    for (const Layer& layer : map_->layers()) {
        if (layer.objects() == nullptr || collision::has_generated_name(layer, "collision"))
            continue;
        for (const MapObject& object : layer.objects()->objects) {
            const Box box = object.shape.bounds();
            const Rect cells = enclosing_rect(Box::at(box.origin() / side, box.size() / side));
            if (std::max(cells.width, cells.height) > largest_entity) continue;
            const Size size{std::max(cells.width, 1), std::max(cells.height, 1)};
            for (const Point cell : CellsIn(Rect::at(cells.origin(), size))) {
                if (is_blocked(cell) && !judge(stack_at(cell)).is_blocked)
                    under_entities_.insert({cell.x, cell.y});
            }
        }
    }
}

void BlockedLayer::learn_from(const BlockedLayer& sample, const Cells& ignored) {
    if (sample.sources_.size() != sources_.size()) return;
    for (const Rect area : sample.areas_to_learn_from()) {
        for (const Point cell : CellsIn(area)) {
            if (ignored.contains({cell.x, cell.y})) continue;
            Count& count = stacks_[sample.stack_at(cell)];
            ++(sample.is_blocked(cell) ? count.blocked : count.open);
        }
    }
    weigh_evidence();
}

/// From the lowest layer up, since each surface is judged against those below it.
void BlockedLayer::weigh_evidence() {
    by_surface_.clear();
    by_source_.assign(sources_.size(), {});
    for (std::size_t top = 0; top < sources_.size(); ++top) {
        for (const auto& [stack, count] : stacks_) {
            if (stack.size() != top + 1) continue;
            const bool is_over_blocked = judge(std::span(stack).first(top)).is_blocked;
            const auto add_to = [&, seen = count](Evidence& evidence) {
                Count& sum = is_over_blocked ? evidence.over_blocked : evidence.over_open;
                sum = {sum.open + seen.open, sum.blocked + seen.blocked};
            };
            add_to(by_source_[top][hides_what_is_below(stack.back()) ? 1 : 0]);
            for (const Surface kin : kin_of(stack.back())) add_to(by_surface_[kin]);
        }
    }
}

std::vector<BlockedLayer::Surface> BlockedLayer::kin_of(Surface surface) const {
    // No surface has this bit, so that a class is told from its first tile.
    constexpr Surface class_bit = 1U << 30;
    std::vector<Surface> kin{surface};
    if (const auto member = terrain_tiles_.find(surface); member != terrain_tiles_.end())
        kin.push_back(member->second.first | main_color(member->second.second));
    if (const auto first = first_of_class_.find(surface); first != first_of_class_.end())
        kin.push_back(first->second | class_bit);
    return kin;
}

bool BlockedLayer::knows(Tile tile) const {
    return std::ranges::any_of(kin_of(unturned(tile).word()),
                               [&](Surface kin) { return by_surface_.contains(kin); });
}

bool BlockedLayer::hides_what_is_below(Surface surface) const {
    if ((surface & terrain_bit) != 0) return true;
    const auto [known, is_new] = hides_.try_emplace(surface);
    if (!is_new) return known->second;
    // A terrain counts as a whole, however little of a cell its edge covers. Shadows do not.
    const auto member = terrain_tiles_.find(surface);
    const auto is_opaque = [&](Surface one) {
        const Tile tile = Tile::from_word(one);
        const Tileset& tileset = *map_->tilesets()[tile.tileset()];
        return tileset.contains(tile.id()) && is_mostly_opaque(tileset.picture(tile.id()));
    };
    known->second =
        member == terrain_tiles_.end()
            ? is_opaque(surface)
            : std::ranges::any_of(terrain_tiles_, [&](const auto& other) {
                  return other.second.first == member->second.first && is_opaque(other.first);
              });
    return known->second;
}

BlockedLayer::Verdict BlockedLayer::judge(Surface surface, std::size_t source,
                                          Verdict below) const {
    const auto verdict_of = [&](const Evidence& evidence) -> Verdict {
        const Count same = below.is_blocked ? evidence.over_blocked : evidence.over_open;
        const Count other = below.is_blocked ? evidence.over_open : evidence.over_blocked;
        const bool is_seen = same.open + same.blocked > 0;
        // Over the other kind of ground, a decoration would only have shown what that ground does.
        if (!is_seen && !hides_what_is_below(surface)) return below;
        const auto [open, blocked] = is_seen ? same : other;
        constexpr std::uint64_t sure_odds = 3;
        return {blocked > open, std::max(open, blocked) > sure_odds * std::min(open, blocked)};
    };
    std::optional<Verdict> known;
    for (const Surface kin : kin_of(surface)) {
        const auto evidence = by_surface_.find(kin);
        if (evidence == by_surface_.end()) continue;
        known = verdict_of(evidence->second);
        // A rare variant may have been seen only under crates, so its class knows better.
        constexpr std::uint64_t fewest_cells = 3;
        const auto [first, second] = evidence->second;
        const std::uint64_t cells = first.open + first.blocked + second.open + second.blocked;
        if (terrain_tiles_.contains(surface) || (known->is_sure && cells >= fewest_cells)) break;
    }
    if (known) return *known;
    if ((surface & terrain_bit) == 0 &&
        says_that_it_is_solid(map_->tilesets().data(Tile::from_word(surface))))
        return {true, true};
    const Verdict as_its_layer =
        verdict_of(by_source_[source][hides_what_is_below(surface) ? 1 : 0]);
    return {as_its_layer.is_sure ? as_its_layer.is_blocked : below.is_blocked, false};
}

BlockedLayer::Verdict BlockedLayer::judge(std::span<const Surface> stack) const {
    const auto empty = stacks_.find({});
    Verdict verdict{empty != stacks_.end() && empty->second.blocked > empty->second.open};
    for (std::size_t source = 0; source < stack.size(); ++source) {
        if (stack[source] != 0) verdict = judge(stack[source], source, verdict);
    }
    return verdict;
}

Status BlockedLayer::set(Point cell, bool blocks) {
    TileLayer& tiles = *layer_->tiles();
    if (tiles.bounds() && !tiles.bounds()->contains(cell)) return {};
    if (!blocks && under_entities_.contains({cell.x, cell.y})) return {};
    return blocks == is_blocked(cell) ? Status() : tiles.set_tile(cell, blocks ? mark_ : Tile());
}

Status BlockedLayer::renew(Point cell) {
    return set(cell, judge(stack_at(cell)).is_blocked);
}

Status BlockedLayer::follow(Rect cells, const std::function<Status()>& edit) {
    std::vector<Stack> stacks;
    for (const Point cell : CellsIn(cells)) stacks.push_back(stack_at(cell));
    Status status = edit();
    auto old = stacks.begin();
    for (const Point cell : CellsIn(cells)) {
        const Stack& before = *old++;
        const Stack after = stack_at(cell);
        if (!status || after == before) continue;
        const Verdict was = judge(before);
        const bool blocks = judge(after).is_blocked;
        if (!was.is_sure || was.is_blocked != blocks) status = set(cell, blocks);
    }
    return status;
}

bool BlockedLayer::are_variants(Tile one, Tile other) const {
    if (one == other) return true;
    const auto first = terrain_tiles_.find(unturned(one).word());
    const auto second = terrain_tiles_.find(unturned(other).word());
    return first != terrain_tiles_.end() && second != terrain_tiles_.end() &&
           first->second == second->second;
}

bool BlockedLayer::is_outdated(Point cell) const {
    return judge(stack_at(cell)).is_blocked != is_blocked(cell);
}

bool BlockedLayer::is_surely_outdated(Point cell) const {
    const Verdict verdict = judge(stack_at(cell));
    return verdict.is_sure && verdict.is_blocked != is_blocked(cell);
}

}  // namespace tileloom
