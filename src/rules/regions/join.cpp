#include <tileloom/rules/join.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "board/bands.hpp"
#include "board/settings_check.hpp"
#include "filters/nodes.hpp"
#include "regions/tunnel_search.hpp"

namespace tileloom::rules {
namespace {

using Link = TunnelSearch::Link;

constexpr float prices_per_cost = TunnelSearch::max_price / Join::max_cost;
/// How many times dearer a cell is if the tunnel would be narrowed there.
constexpr std::int32_t squeeze_factor = 16;
/// Tunnels wider than this depend on their order: one can open a route round an undiggable cell.
constexpr std::int32_t widest_in_any_order = 3;

std::uint16_t price_of_cost(float cost) {
    const float price = cost < Join::max_cost ? cost * prices_per_cost : TunnelSearch::max_price;
    return static_cast<std::uint16_t>(std::max(price + 0.5F, 1.0F));
}

/// The offsets that a tunnel covers across its middle line, nearest first: 0, 1, -1, 2 and so on.
std::int32_t brush_offset(std::int32_t index) {
    return index % 2 == 1 ? (index + 1) / 2 : -index / 2;
}

/// For each cell of `block`, whether a square of that width there is all open or can be dug.
Mask brush_fits(const Mask& open, const Mask& diggable, Rect block, std::int32_t width) {
    const std::int32_t before = (width - 1) / 2;
    const Rect window{block.x - before, block.y - before, block.width + width - 1,
                      block.height + width - 1};
    Mask fits(window);
    const Rect inside = intersection(window, open.area());
    for (Point cell = inside.origin(); cell.y < inside.bottom(); ++cell.y) {
        for (cell.x = inside.x; cell.x < inside.right(); ++cell.x)
            fits[cell] = open[cell] | diggable[cell];
    }
    // Erode the mask: each pass takes in one more cell to the right, and then one more below.
    const std::span<std::uint8_t> cells = fits.cells();
    for (const std::size_t stride : {std::size_t{1}, static_cast<std::size_t>(window.width)}) {
        for (std::int32_t pass = 1; pass < width; ++pass) {
            for (std::size_t at = 0; at + stride < cells.size(); ++at)
                cells[at] &= cells[at + stride];
        }
    }
    Mask centred(block);
    fits.read(Rect::at(window.origin(), block.size()), centred.cells());
    return centred;
}

Raster<std::uint16_t> digging_prices(const Join& plan, const Board& board, const Mask& diggable,
                                     const Job& job) {
    const Rect area = board.area();
    const Mask& open = board[plan.tag];
    Raster<std::uint16_t> prices(grown(area, 1));
    for_each_block(area, job, [&](Rect block) {
        Mask solid(block);
        for (Point cell = block.origin(); cell.y < block.bottom(); ++cell.y) {
            for (cell.x = block.x; cell.x < block.right(); ++cell.x)
                solid[cell] = diggable[cell] > open[cell] ? 1 : 0;
        }
        Raster<float> costs(block);
        filtering::fill_where(plan.cost.node(), board, block, solid.cells().data(), 1,
                              costs.cells());
        const Mask fits = brush_fits(open, diggable, block, plan.width);
        for (Point cell = block.origin(); cell.y < block.bottom(); ++cell.y) {
            for (cell.x = block.x; cell.x < block.right(); ++cell.x) {
                if (solid[cell] == 0) continue;
                prices[cell] =
                    price_of_cost(costs[cell] * (fits[cell] != 0 ? 1.0F : squeeze_factor));
            }
        }
        return 0U;
    });
    return prices;
}

Point first_cell_of(const RegionMap& regions, std::uint32_t region, Rect area) {
    for (std::int32_t y = area.y; y < area.bottom(); ++y) {
        for (const RegionMap::Run& run : regions.row(y)) {
            if (run.region == region) return {area.x + static_cast<std::int32_t>(run.begin), y};
        }
    }
    return area.origin();
}

/// Chooses Kruskal's spanning tree, then the loops. Fails with a region that cannot be joined.
Result<std::vector<Link>, std::uint32_t> choose_links(const std::vector<Link>& links,
                                                      std::uint32_t regions, double loops) {
    DisjointSets joined(regions);
    std::vector<Link> chosen;
    std::vector<Link> others;
    for (const Link& link : links)
        (joined.unite(link.first(), link.second()) ? chosen : others).push_back(link);
    for (std::uint32_t region = 1; region < regions; ++region) {
        if (joined.find(region) != 0) return region;
    }
    const auto extra =
        static_cast<std::ptrdiff_t>(std::ceil(loops * static_cast<double>(others.size())));
    chosen.insert(chosen.end(), others.begin(), others.begin() + extra);
    return chosen;
}

/// Digs outwards from `centre`, so that it leaves no pocket behind a cell that cannot be dug.
std::uint64_t dig_around(Point centre, const Join& plan, const Mask& diggable, Board& board) {
    Mask& open = board[plan.tag];
    const auto inwards = [](std::int32_t offset) { return offset - std::clamp(offset, -1, 1); };
    std::uint64_t dug = 0;
    for (std::int32_t index = 0; index < plan.width * plan.width; ++index) {
        const Point offset{brush_offset(index % plan.width), brush_offset(index / plan.width)};
        const Point cell = centre + offset;
        if (!open.area().contains(cell) || open[cell] != 0 || diggable[cell] == 0) continue;
        if (index > 0 && open[centre + Point{inwards(offset.x), offset.y}] == 0 &&
            open[centre + Point{offset.x, inwards(offset.y)}] == 0)
            continue;
        open[cell] = 1;
        if (plan.dug) board[*plan.dug][cell] = 1;
        ++dug;
    }
    return dug;
}

Result<std::uint64_t> join_board(const std::string& name, const Join& plan, Board& board,
                                 std::uint64_t seed, const Job& job) {
    const RegionMap regions(board[plan.tag], job);
    if (regions.count() <= 1) return 0;
    const Mask diggable = plan.where.evaluate(board, job);
    const Raster<std::uint16_t> prices = digging_prices(plan, board, diggable, job);
    const auto turn_price = static_cast<std::uint32_t>(std::ceil(plan.turn_cost * prices_per_cost));
    TunnelSearch search(regions, prices, turn_price, seed);
    const std::vector<Link> found = search.find_links(plan.loops > 0, job);
    if (job.stop.stop_requested()) return cancellation();
    auto links = choose_links(found, regions.count(), plan.loops);
    if (!links) {
        return Error(ErrorCode::budget_exhausted,
                     in_quotes(name) + " cannot join the region at " +
                         to_string(first_cell_of(regions, links.error(), board.area())) +
                         " to the one at " + to_string(first_cell_of(regions, 0, board.area())),
                     "let it dig more cells, or prune such regions first");
    }
    // Digging from the top down keeps the board in the cache.
    if (plan.width <= widest_in_any_order)
        std::ranges::sort(*links, {}, [](const Link& link) { return link.cell.y; });
    std::uint64_t dug = 0;
    std::vector<Point> cells;
    for (const Link& link : *links) {
        if (job.stop.stop_requested()) return cancellation();
        search.trace(link, cells);
        for (const Point cell : cells) dug += dig_around(cell, plan, diggable, board);
    }
    return dug;
}

}  // namespace

Stage join_regions(std::string name, Join settings) {
    SettingsCheck check;
    check.range("a width", settings.width, 1, Join::max_width);
    check.range("a cost for turns", settings.turn_cost, 0,
                static_cast<std::int64_t>(Join::max_cost));
    check.range("a share of loops", settings.loops, 0, 1);

    Access access{.writes = {settings.tag}, .whole_board = true};
    if (settings.dug) access |= {.writes = {*settings.dug}};
    access |= settings.where.access() | settings.cost.access();

    auto work = std::bind_front(join_board, name, std::move(settings));
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
