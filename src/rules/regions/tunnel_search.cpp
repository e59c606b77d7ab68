#include "regions/tunnel_search.hpp"

#include <algorithm>
#include <bit>

#include <tileloom/core/lists.hpp>
#include <tileloom/core/random.hpp>

#include "platform/prefetch.hpp"

namespace tileloom::rules {
namespace {

constexpr std::uint32_t owner_bits = (1U << 30) - 1;
/// How many approaches ahead to prefetch: the cells of one price lie far apart in memory.
constexpr std::size_t fetched_ahead = 16;

}  // namespace

TunnelSearch::TunnelSearch(const RegionMap& regions, const Raster<std::uint16_t>& prices,
                           std::uint32_t turn_price, std::uint64_t seed)
    : regions_(regions),
      prices_(prices),
      turn_price_(turn_price),
      seed_(seed),
      strides_{0 - static_cast<std::size_t>(prices.area().width), 1,
               static_cast<std::size_t>(prices.area().width), SIZE_MAX},
      waiting_(std::bit_ceil(std::ranges::max(prices.cells()) + turn_price + 1)),
      chains_(2 * std::size_t{regions.count()}),
      joined_(regions.count()) {}

std::vector<TunnelSearch::Link> TunnelSearch::find_links(bool all, const Job& job) {
    start(job);
    while (!waiting_prices_.empty() && !job.stop.stop_requested()) {
        const std::uint64_t price = waiting_prices_.top();
        if (!all && joined_.count() == 1 && price > dearest_needed_) break;
        waiting_prices_.pop();
        std::vector<Approach>& approaches = waiting_[price & (waiting_.size() - 1)];
        settle_all(approaches, price, job);
        approaches.clear();
    }
    if (job.stop.stop_requested()) return {};
    std::vector<Link> links = mapped(meetings_, &Meeting::link);
    std::ranges::sort(links, std::less<>());
    return links;
}

void TunnelSearch::trace(const Link& link, std::vector<Point>& cells) const {
    cells.clear();
    for (Point cell : {link.cell, link.cell + step(link.side)}) {
        for (std::size_t place = prices_.index_of(cell); cells_[place].price != 0;) {
            const Side back = opposite(all_sides[cells_[place].heading]);
            cells.push_back(cell);
            cell = cell + step(back);
            place = beside(place, back);
        }
        cells.push_back(cell);
    }
}

void TunnelSearch::start(const Job& job) {
    const Rect bordered = prices_.area();
    const std::span<const std::uint16_t> prices = prices_.cells();
    const auto leave = [&](std::size_t place, Side side) {
        const std::size_t next = beside(place, side);
        if (prices[next] != 0) offer(next, side, prices[next]);
    };
    cells_.reserve(prices.size());
    for (std::int32_t y = bordered.y; y < bordered.bottom() && !job.stop.stop_requested(); ++y) {
        const std::size_t left_edge = cells_.size() + 1;
        cells_.resize(cells_.size() + prices_.row(y).size());
        for (std::size_t place = left_edge; place < cells_.size(); ++place)
            cells_[place].price = prices[place];
        if (y == bordered.y || y + 1 == bordered.bottom()) continue;
        for (const RegionMap::Run& run : regions_.row(y)) {
            leave(left_edge + run.begin, Side::left);
            leave(left_edge + run.end - 1, Side::right);
            for (std::size_t place = left_edge + run.begin; place < left_edge + run.end; ++place) {
                cells_[place].owner = (run.region + 1) & owner_bits;
                leave(place, Side::up);
                leave(place, Side::down);
            }
        }
    }
}

void TunnelSearch::offer(std::size_t place, Side heading, std::uint64_t price) {
    std::vector<Approach>& approaches = waiting_[price & (waiting_.size() - 1)];
    if (approaches.empty()) waiting_prices_.push(price);
    approaches.push_back(static_cast<Approach>(4 * place + heading));
}

void TunnelSearch::settle_all(std::span<const Approach> approaches, std::uint64_t price,
                              const Job& job) {
    for (std::size_t index = 0; index < approaches.size() && !job.stop.stop_requested(); ++index) {
        const std::size_t soon =
            approaches[std::min(index + fetched_ahead, approaches.size() - 1)] / 4;
        for (const std::size_t row : {beside(soon, Side::up), soon, beside(soon, Side::down)})
            platform::prefetch(&cells_[row]);
        const std::size_t place = approaches[index] / 4;
        if (cells_[place].owner == 0) settle(place, all_sides[approaches[index] % 4], price);
    }
}

void TunnelSearch::settle(std::size_t place, Side heading, std::uint64_t price) {
    const Cell cell{
        .owner = cells_[beside(place, opposite(heading))].owner,
        .heading = heading & 3U,
        .price = static_cast<std::uint32_t>(std::min<std::uint64_t>(price, UINT32_MAX))};
    cells_[place] = cell;
    for (const Side side : all_sides) {
        const Cell next = cells_[beside(place, side)];
        if (next.owner != 0) {
            if (next.owner != cell.owner) meet(place, side);
        } else if (next.price != 0) {
            offer(beside(place, side), side, price + next.price + price_to_turn(cell, side));
        }
    }
}

void TunnelSearch::meet(std::size_t place, Side side) {
    const Cell own = cells_[place];
    const Cell other = cells_[beside(place, side)];
    const std::uint32_t first = std::min<std::uint32_t>(own.owner, other.owner) - 1;
    const std::uint32_t second = std::max<std::uint32_t>(own.owner, other.owner) - 1;
    Link link{.price = std::uint64_t{own.price} + other.price + price_to_turn(own, side) +
                       price_to_turn(other, opposite(side)),
              .pair = std::uint64_t{first} << 32 | second,
              .side = side};
    std::uint32_t& chain = chains_[first + second];
    std::uint32_t known = chain;
    while (known != 0 && meetings_[known - 1].link.pair != link.pair)
        known = meetings_[known - 1].next;
    if (known != 0 && meetings_[known - 1].link.price < link.price) return;

    link.cell = prices_.cell_at(place);
    link.draw = derive_seed(seed_, link.cell);
    if (known != 0) {
        if (link < meetings_[known - 1].link) meetings_[known - 1].link = link;
        return;
    }
    meetings_.push_back({link, chain});
    chain = static_cast<std::uint32_t>(meetings_.size());
    if (joined_.unite(first, second)) dearest_needed_ = std::max(dearest_needed_, link.price);
}

std::uint32_t TunnelSearch::price_to_turn(Cell cell, Side heading) const {
    return cell.price != 0 && all_sides[cell.heading] != heading ? turn_price_ : 0;
}

}  // namespace tileloom::rules
