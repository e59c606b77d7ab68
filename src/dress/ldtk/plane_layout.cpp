#include <tileloom/dress/ldtk/plane_layout.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "ldtk/areas.hpp"

namespace tileloom::dressing::ldtk {
namespace {

/// A chain of overlapping tiles can be as long as the level, so heights must stop somewhere.
constexpr std::int32_t most_overlap_heights = 3;
constexpr std::string_view plane_word = " tiles";
constexpr std::string_view outside_word = " outside";

using Counts = std::map<std::pair<std::int32_t, std::int32_t>, std::size_t>;
using Offsets = std::set<Point, decltype(&is_drawn_before)>;

Piece piece_of(const RuleTile& tile, Flips flips, const AutoLayer& layer) {
    const Orientation turn{(flips & 1) != 0, (flips & 2) != 0};
    const std::int32_t grid = layer.grid;
    const Point move = mirrored(tile.move, flips);
    const Point step{floor_div(move.x + grid / 2, grid), floor_div(move.y + grid / 2, grid)};
    const Point rest = move - Point{step.x * grid, step.y * grid};
    const Footing footing = footing_of(grid, layer.tile_pivot, layer.tile_side, tile.size, turn);
    return {Tile::pack(tile.tile.id(), tile.tile.tileset(), turn).value_or(Tile()),
            step,
            {footing.corner + rest, footing.offset + rest}};
}

/// Where the tiles of one rule can go.
struct Spread {
    Spread(const Rule& rule, const AutoLayer& layer) : pieces(4 * rule.choices.size()) {
        for (const Flips flips : rule.flips) {
            Counts of_flip;
            for (std::size_t choice = 0; choice < rule.choices.size(); ++choice) {
                Counts of_choice;
                for (const RuleTile& tile : rule.choices[choice].tiles) {
                    const Piece piece = piece_of(tile, flips, layer);
                    pieces[4 * choice + flips].push_back(piece);
                    include(piece, mirrored_area(rule.jitter, flips), layer.grid);
                    ++of_choice[{piece.step.x, piece.step.y}];
                }
                for (const auto& [step, count] : of_choice)
                    of_flip[step] = std::max(of_flip[step], count);
            }
            for (const auto& [step, count] : of_flip) {
                std::size_t& most = most_tiles[step];
                most = rule.stops_at_first_flip ? std::max(most, count) : most + count;
            }
        }
    }

    void include(const Piece& piece, Rect jitter, std::int32_t grid) {
        steps = enclosing(steps, Rect::at(piece.step, {1, 1}));
        const Point corner = piece.footing.corner + Point{piece.step.x * grid, piece.step.y * grid};
        corners = enclosing(corners, swept(jitter, Rect::at(corner, {1, 1})));
        const Rect area = swept(jitter, Rect::at(piece.footing.offset, {1, 1}));
        if (!known_areas.emplace(area.x, area.y).second) return;
        for (std::int32_t y = area.y; y < area.bottom(); ++y) {
            for (std::int32_t x = area.x; x < area.right(); ++x) {
                if (offsets.size() > PlaneLayout::max_planes) return;
                offsets.insert({x, y});
            }
        }
    }

    /// Whether the order of the offsets, and of the rows within a plane, is always the editor's.
    bool needs_no_heights(const AutoLayer& layer) const {
        if (most_tiles.size() != 1 || most_tiles.begin()->second != 1) return false;
        const bool on_a_line = corners.width == 1 || corners.height == 1;
        return offsets.size() == 1 || (on_a_line && layer.tile_side <= layer.grid);
    }

    std::vector<std::vector<Piece>> pieces;
    Counts most_tiles;  ///< That one cell's matches put at each step.
    Rect steps;
    Rect corners;  ///< In pixels, from the cell that matched.
    Offsets offsets{is_drawn_before};
    std::set<std::pair<std::int32_t, std::int32_t>> known_areas;
};

/// How many tiles the rules of a band can put in one cell.
class StackLimit {
public:
    void add(const Rule& rule, const Counts& most_tiles) {
        // Of the rules that close a cell, only one applies there.
        const bool closes = std::ranges::all_of(rule.choices, &TileChoice::closes_cell);
        for (const auto& [step, count] : most_tiles) {
            auto& [closing, others] = by_step_[step];
            if (closes) closing = std::max(closing, count);
            if (!closes) others += count;
        }
    }

    std::size_t most(bool outside) const {
        std::size_t count = 0;
        for (const auto& [step, tiles] : by_step_) {
            if (!outside || step != std::pair(0, 0)) count += tiles.first + tiles.second;
        }
        return count;
    }

private:
    std::map<Counts::key_type, std::pair<std::size_t, std::size_t>> by_step_;
};

/// False if it takes the layout past its limit.
bool add_planes(Band& band, const StackLimit& limit, double opacity, std::size_t& number,
                std::vector<PlaneStyle>& planes) {
    const std::size_t heights = limit.most(false) + band.overlap_heights;
    const std::size_t spilled = limit.most(true);
    const std::size_t outside_heights = spilled == 0 || band.is_stacked ? spilled : heights;
    for (std::size_t height = 0; height < heights; ++height) {
        for (const Point offset : band.offsets) {
            if (planes.size() >= PlaneLayout::max_planes) return false;
            PlaneStyle plane{std::string(plane_word), offset, opacity};
            plane.scattered = band.offsets.size() > 2;
            if (++number > 1) plane.suffix += ' ' + std::to_string(number);
            band.planes.push_back(static_cast<std::uint32_t>(planes.size()));
            planes.push_back(plane);
            if (height >= outside_heights) continue;
            plane.suffix += outside_word;
            plane.outside = true;
            planes.push_back(std::move(plane));
        }
    }
    return true;
}

}  // namespace

Footing footing_of(std::int32_t grid, Vec2 pivot, std::int32_t side, Size size, Orientation turn) {
    const Vec2 share{turn.flip_x ? 1 - pivot.x : pivot.x, turn.flip_y ? 1 - pivot.y : pivot.y};
    const Point corner = floor_to_point(share * (grid - side));
    return {corner, corner + Point{turn.flip_x ? side - size.width : 0,
                                   (turn.flip_y ? side : size.height) - grid}};
}

Result<PlaneLayout, std::size_t> PlaneLayout::of(const AutoLayer& layer) {
    PlaneLayout layout;
    layout.pieces.resize(layer.rules.size());
    std::vector<StackLimit> limits;
    for (std::size_t i = layer.rules.size(); i-- > 0;) {
        const Rule& rule = layer.rules[i];
        Spread spread(rule, layer);
        layout.pieces[i] = std::move(spread.pieces);
        if (spread.offsets.empty()) continue;
        if (spread.offsets.size() > max_planes) return i;
        Band band{.top_rule = i,
                  .bottom_rule = i,
                  .is_stacked = spread.offsets.size() == 1 && layer.tile_side <= layer.grid,
                  .offsets = {spread.offsets.begin(), spread.offsets.end()}};
        if (!band.is_stacked && !spread.needs_no_heights(layer)) {
            band.overlap_heights = most_overlap_heights;
            const std::int32_t apart = std::max(spread.corners.width, spread.corners.height) - 1;
            band.overlap_reach = (apart + layer.tile_side - 1) / layer.grid;
        }
        // A tile's height depends only on earlier matches.
        const std::int32_t chain = band.overlap_heights * band.overlap_reach;
        layout.influence =
            enclosing(layout.influence, swept(spread.steps, {-chain, 0, 2 * chain + 1, chain + 1}));
        for (const auto& [step, count] : spread.most_tiles)
            layout.spill = std::max({layout.spill, std::abs(step.first), std::abs(step.second)});

        Band* below = layout.bands.empty() ? nullptr : &layout.bands.back();
        if (below != nullptr && below->is_stacked && band.is_stacked &&
            below->offsets == band.offsets && layer.rules[below->top_rule].alpha == rule.alpha) {
            below->top_rule = i;
        } else {
            layout.bands.push_back(std::move(band));
            limits.emplace_back();
        }
        limits.back().add(rule, spread.most_tiles);
    }
    std::size_t number = 0;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        Band& band = layout.bands[i];
        if (!add_planes(band, limits[i], layer.rules[band.top_rule].alpha, number, layout.planes))
            return band.top_rule;
    }
    return layout;
}

bool is_plane_name(std::string_view name) {
    if (name.ends_with(outside_word)) name.remove_suffix(outside_word.size());
    return name.substr(0, name.find_last_not_of(" 0123456789") + 1).ends_with(plane_word);
}

bool is_plane_name(std::string_view name, std::string_view layer) {
    return name.starts_with(layer) && name.substr(layer.size()).starts_with(plane_word) &&
           is_plane_name(name);
}

}  // namespace tileloom::dressing::ldtk
