#include <tileloom/dress/ldtk/canvas.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include <tileloom/core/random.hpp>
#include <tileloom/dress/auto_layer_notes.hpp>

namespace tileloom::dressing::ldtk {
namespace {

/// Small enough that a block's matches and tiles stay in the cache.
constexpr Size block_size{128, 128};

/// 0 for the empty tile.
std::uint64_t hash_of(Point cell, Tile tile) {
    const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32 |
                                static_cast<std::uint32_t>(cell.x);
    const std::uint64_t mixed = (2 * place + 1) * 0x9E37'79B9'7F4A'7C15 * tile.word();
    return mixed ^ mixed >> 29;
}

/// Odd, so that a product with it loses nothing.
std::uint64_t salt_of(const Layer& plane, const Layer& whole) {
    if (&plane == &whole) return 1;
    const LayerStyle& style = plane.style;
    std::uint64_t salt = derive_seed(style.visible ? 1 : 0, plane.name);
    for (const double number :
         {style.offset.x, style.offset.y, style.opacity, style.parallax.x, style.parallax.y})
        salt = derive_seed(salt, std::bit_cast<std::uint64_t>(number));
    return salt | 1;
}

LayerStyle style_of(const PlaneStyle& plane) {
    return {.opacity = plane.opacity, .offset = to_vec2(plane.offset)};
}

}  // namespace

Tile Canvas::in_map(Tile rule_tile) const {
    constexpr std::uint32_t next_tileset = Tile::pack(0, 1)->word() - Tile::pack(0, 0)->word();
    const std::uint32_t sheet = rule_tile.tileset();
    return Tile::from_word(rule_tile.word() + (target_.sheets[sheet] - sheet) * next_tileset);
}

TileLayerSettings shape_of(const PlaneStyle& plane, std::int32_t spill, const Map& map,
                           std::int32_t grid, Size cells) {
    const Rect level{0, 0, std::max(1, cells.width), std::max(1, cells.height)};
    TileLayerSettings shape{.bounds = plane.outside ? grown(level, spill) : level};
    if (plane.outside || plane.scattered) shape.chunk_size = {8, 8};
    if (map.projection().cell_size != Size{grid, grid}) shape.cell_size = Size{grid, grid};
    return shape;
}

std::uint64_t checksum_of(const Layer& plane, const Layer& whole) {
    std::uint64_t sum = 0;
    for (const Chunk* chunk : plane.tiles()->chunks()) {
        const Tile* tile = chunk->tiles.data();
        for (std::int32_t y = chunk->area.y; y < chunk->area.bottom(); ++y) {
            for (std::int32_t x = chunk->area.x; x < chunk->area.right(); ++x)
                sum += hash_of({x, y}, *tile++);
        }
    }
    return sum * salt_of(plane, whole);
}

Canvas::Canvas(const AutoLayer& layer, const PlaneLayout& layout, Target target, RuleInput input)
    : layer_(&layer),
      layout_(&layout),
      target_(std::move(target)),
      input_(std::move(input)),
      placer_(layer, layout) {
    if (target_.whole->is_group()) {
        adopt_planes();
    } else {
        planes_[0] = {target_.whole, salt_of(*target_.whole, *target_.whole)};
    }
    for (const auto& [index, plane] : planes_)
        checksum_ += checksum_of(*plane.layer, *target_.whole);
}

void Canvas::adopt_planes() {
    Map& map = *target_.map;
    std::vector<std::uint32_t> members;
    for (const Layer& member : map.layers()) {
        if (detail::is_plane_of(member, *target_.whole)) members.push_back(member.id());
    }
    const std::vector<PlaneStyle>& styles = layout_->planes;
    auto unused = styles.begin();  // Planes that are out of order do not stay.
    for (const std::uint32_t id : members) {
        Layer& member = *map.find_layer(id);
        const auto suits = [&](const PlaneStyle& style) {
            return member.style == style_of(style) && member.name == target_.name + style.suffix &&
                   member.tiles()->bounds() ==
                       shape_of(style, layout_->spill, map, layer_->grid, input_.cells).bounds;
        };
        const auto style =
            target_.keeps_planes ? std::find_if(unused, styles.end(), suits) : styles.end();
        if (style == styles.end()) {
            map.remove_layer(id);
            continue;
        }
        planes_[static_cast<std::uint32_t>(style - styles.begin())] = {
            &member, salt_of(member, *target_.whole)};
        unused = style + 1;
    }
}

Status Canvas::add_all_planes() {
    std::vector<std::uint32_t> all(layout_->planes.size());
    std::iota(all.begin(), all.end(), 0);
    return add_planes(all);
}

/// Those that are missing. They go above the group's values, and under its other members.
Status Canvas::add_planes(std::span<const std::uint32_t> indices) {
    Map& map = *target_.map;
    const std::uint32_t first_new_id = map.next_layer_id();
    std::vector<std::uint32_t> missing;
    for (const std::uint32_t index : indices) {
        if (!planes_.contains(index)) missing.push_back(index);
    }
    if (missing.empty()) return {};
    std::ranges::sort(missing);
    for (const std::uint32_t index : missing) {
        const PlaneStyle& style = layout_->planes[index];
        const auto added =
            map.add_tile_layer({target_.name + style.suffix, target_.whole},
                               shape_of(style, layout_->spill, map, layer_->grid, input_.cells));
        if (!added) return added.error();
        (*added)->style = style_of(style);
        planes_[index] = {*added, salt_of(**added, *target_.whole), true};
    }
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> others;
    for (const Layer& member : map.layers()) {
        if (member.group() != target_.whole || member.id() >= first_new_id) continue;
        if (!detail::is_plane_of(member, *target_.whole))
            (member.values() ? order : others).push_back(member.id());
    }
    for (const auto& [index, plane] : planes_) order.push_back(plane.layer->id());
    order.insert(order.end(), others.begin(), others.end());
    return map.set_layer_order(order, target_.whole);
}

Result<Rect> Canvas::draw_all(std::span<std::uint64_t> match_counts, const Job& job) {
    for (auto& [index, plane] : planes_) plane.is_blank = plane.layer->tiles()->tile_count() == 0;
    return draw_in_blocks(grown(Rect::at({}, input_.cells), layout_->spill), match_counts, job);
}

Result<Rect> Canvas::draw_around(Rect edited) {
    for (auto& [index, plane] : planes_) plane.is_blank = false;
    const Rect level = Rect::at({}, input_.cells);
    edited = intersection(edited, enclosing(level, input_.values->bounds()));
    if (edited.empty()) return Rect();
    const Rect area = placer_.cells_depending_on(input_, edited);
    return draw_in_blocks(intersection(area, grown(level, layout_->spill)), {}, {});
}

Result<Rect> Canvas::draw_in_blocks(Rect area, std::span<std::uint64_t> match_counts,
                                    const Job& job) {
    changed_ = {};
    // A block matches its margin too, which must stay a small part of it.
    const Rect influence = layout_->influence;
    const Size size{std::max(block_size.width, 4 * influence.width),
                    std::max(block_size.height, 4 * influence.height)};
    const auto length_of = [](std::int64_t left, std::int32_t usual) {
        return static_cast<std::int32_t>(left <= usual * 3 / 2 ? left : usual);
    };
    for (Rect block = area; block.y < area.bottom(); block.y += block.height) {
        job.report("dressing", static_cast<double>(block.y - area.y) / area.height);
        block.height = length_of(area.bottom() - block.y, size.height);
        for (block.x = area.x; block.x < area.right(); block.x += block.width) {
            if (job.stop.stop_requested()) return cancellation();
            block.width = length_of(area.right() - block.x, size.width);
            if (const Status drawn = draw(block); !drawn) return drawn.error();
            if (!match_counts.empty()) placer_.count_matches(match_counts);
        }
    }
    return changed_;
}

Status Canvas::draw(Rect area) {
    placer_.place(input_, area);
    Status status = add_planes(placer_.used_planes());
    for (const auto& [index, plane] : planes_) {
        if (!status) break;
        const std::span<const PlacedTile> placed = placer_.tiles_of(index);
        status = plane.is_blank ? write(plane, placed, area) : rewrite(plane, placed, area);
    }
    return status;
}

Status Canvas::write(const Plane& plane, std::span<const PlacedTile> placed, Rect area) {
    if (placed.empty()) return {};
    TileLayer& tiles = *plane.layer->tiles();
    std::uint64_t sum = 0;
    for (const PlacedTile& each : placed) {
        const Tile tile = in_map(each.tile);
        if (Status set = tiles.set_tile(each.cell, tile); !set) return set;
        sum += hash_of(each.cell, tile);
    }
    checksum_ += sum * plane.salt;
    changed_ = enclosing(changed_, intersection(area, tiles.bounds().value_or(area)));
    return {};
}

Status Canvas::rewrite(const Plane& plane, std::span<const PlacedTile> placed, Rect area) {
    TileLayer& tiles = *plane.layer->tiles();
    if (placed.empty() && tiles.chunks_touching(area).empty()) return {};
    wanted_.assign(area.size().area(), Tile());
    former_.resize(wanted_.size());
    tiles.read(area, former_);
    for (const PlacedTile& each : placed) {
        wanted_[(each.cell.y - area.y) * area.width + each.cell.x - area.x] = in_map(each.tile);
    }
    if (std::memcmp(wanted_.data(), former_.data(), wanted_.size() * sizeof(Tile)) == 0) return {};
    std::size_t i = 0;
    for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
        for (cell.x = area.x; cell.x < area.right(); ++cell.x, ++i) {
            if (wanted_[i] == former_[i]) continue;
            if (Status set = tiles.set_tile(cell, wanted_[i]); !set) return set;
            checksum_ += (hash_of(cell, wanted_[i]) - hash_of(cell, former_[i])) * plane.salt;
            changed_ = enclosing(changed_, Rect::at(cell, {1, 1}));
        }
    }
    return {};
}

}  // namespace tileloom::dressing::ldtk
