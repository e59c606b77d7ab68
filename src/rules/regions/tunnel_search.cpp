#include "regions/tunnel_search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include <tileloom/core/random.hpp>

namespace tileloom::rules {

bool TunnelSearch::Link::operator<(const Link& other) const {
    return std::tie(price, draw, pair) < std::tie(other.price, other.draw, other.pair);
}

TunnelSearch::TunnelSearch(const RegionMap& regions, const Raster<std::uint16_t>& prices,
                           std::uint32_t turn_price, std::uint64_t seed)
    : regions_(regions),
      prices_(prices),
      turn_price_(turn_price),
      seed_(seed),
      owners_(prices.area()),
      spent_(prices.area()),
      headings_(prices.area()),
      waiting_(std::bit_ceil(std::ranges::max(prices.cells()) + turn_price + 1)),
      joined_(regions.count()),
      groups_(regions.count()) {}

std::vector<TunnelSearch::Link> TunnelSearch::find_links(bool all, const Job& job) {
    start(job);
    while (!waiting_prices_.empty() && !job.stop.stop_requested()) {
        const std::uint64_t price = waiting_prices_.top();
        if (!all && groups_ == 1 && price > dearest_needed_) break;
        waiting_prices_.pop();
        std::vector<Approach>& approaches = waiting_[price & (waiting_.size() - 1)];
        for (const Approach approach : approaches) {
            if (owners_[approach.cell] == 0) settle(approach, price);
        }
        approaches.clear();
    }
    std::vector<Link> links;
    links.reserve(links_.size());
    for (const auto& entry : links_) links.push_back(entry.second);
    std::ranges::sort(links, std::less<>());
    return links;
}

std::vector<Point> TunnelSearch::cells_of(const Link& link) const {
    std::vector<Point> cells;
    for (Point cell : {link.cell, link.cell + step(link.side)}) {
        for (; spent_[cell] != 0; cell = cell - step(all_sides[headings_[cell]]))
            cells.push_back(cell);
        cells.push_back(cell);
    }
    return cells;
}

void TunnelSearch::start(const Job& job) {
    const Rect bordered = prices_.area();
    for (std::int32_t y = bordered.y + 1; y + 1 < bordered.bottom(); ++y) {
        if (job.stop.stop_requested()) return;
        for (const RegionMap::Run& run : regions_.row(y)) {
            const Point first{bordered.x + 1 + static_cast<std::int32_t>(run.begin), y};
            const Point last{bordered.x + static_cast<std::int32_t>(run.end), y};
            const auto leave = [&](Point cell, Side side) {
                const Point next = cell + step(side);
                if (prices_[next] != 0) offer({next, side}, prices_[next]);
            };
            std::fill_n(&owners_[first], run.end - run.begin, run.region + 1);
            leave(first, Side::left);
            leave(last, Side::right);
            for (Point cell = first; cell.x <= last.x; ++cell.x) {
                leave(cell, Side::up);
                leave(cell, Side::down);
            }
        }
    }
}

void TunnelSearch::offer(Approach approach, std::uint64_t price) {
    std::vector<Approach>& approaches = waiting_[price & (waiting_.size() - 1)];
    if (approaches.empty()) waiting_prices_.push(price);
    approaches.push_back(approach);
}

void TunnelSearch::settle(Approach approach, std::uint64_t price) {
    const Point cell = approach.cell;
    const std::uint32_t owner = owners_[cell - step(approach.heading)];
    owners_[cell] = owner;
    spent_[cell] = static_cast<std::uint32_t>(std::min<std::uint64_t>(price, UINT32_MAX));
    headings_[cell] = approach.heading;
    for (const Side side : all_sides) {
        const Point next = cell + step(side);
        if (owners_[next] != 0) {
            if (owners_[next] != owner) meet(cell, side);
        } else if (prices_[next] != 0) {
            offer({next, side}, price + prices_[next] + price_to_turn(cell, side));
        }
    }
}

void TunnelSearch::meet(Point cell, Side side) {
    const Point next = cell + step(side);
    const std::uint32_t first = std::min(owners_[cell], owners_[next]) - 1;
    const std::uint32_t second = std::max(owners_[cell], owners_[next]) - 1;
    const Link link{.price = std::uint64_t{spent_[cell]} + spent_[next] +
                             price_to_turn(cell, side) + price_to_turn(next, opposite(side)),
                    .draw = derive_seed(seed_, cell),
                    .pair = std::uint64_t{first} << 32 | second,
                    .cell = cell,
                    .side = side};
    const auto [entry, is_new] = links_.try_emplace(link.pair, link);
    if (link < entry->second) entry->second = link;
    if (is_new && joined_.unite(first, second)) {
        --groups_;
        dearest_needed_ = std::max(dearest_needed_, link.price);
    }
}

std::uint32_t TunnelSearch::price_to_turn(Point cell, Side heading) const {
    return spent_[cell] != 0 && headings_[cell] != heading ? turn_price_ : 0;
}

}  // namespace tileloom::rules
