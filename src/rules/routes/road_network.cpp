#include "routes/road_links.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <optional>
#include <tuple>

#include <tileloom/core/disjoint_sets.hpp>
#include <tileloom/core/grid.hpp>
#include <tileloom/core/lists.hpp>

#include "routes/common.hpp"

namespace tileloom::rules::routes {
namespace {

/// Sorts searches into waves whose boxes lie apart. A search follows all earlier ones that it
/// overlaps, so running wave by wave gives the same roads as running search by search.
std::vector<std::vector<std::size_t>> in_waves(const std::vector<RoadQuery>& queries, Rect area) {
    constexpr std::int32_t side = 8;
    Grid<std::uint32_t> next_wave({area.width / side + 1, area.height / side + 1});
    std::vector<std::vector<std::size_t>> waves;
    for (std::size_t index = 0; index < queries.size(); ++index) {
        const Rect box = intersection(grown(queries[index].box, 1), area);
        const Point first = box.origin() - area.origin();
        const Point last = first + Point{box.width - 1, box.height - 1};
        const auto under = [&](std::int32_t y) {
            return next_wave.row(y).subspan(first.x / side, last.x / side - first.x / side + 1);
        };
        std::uint32_t wave = 0;
        for (std::int32_t y = first.y / side; y <= last.y / side; ++y)
            wave = std::max(wave, std::ranges::max(under(y)));
        for (std::int32_t y = first.y / side; y <= last.y / side; ++y)
            std::ranges::fill(under(y), wave + 1);
        if (wave == waves.size()) waves.emplace_back();
        waves[wave].push_back(index);
    }
    // Searching from the top down keeps the ground in the cache.
    for (std::vector<std::size_t>& wave : waves)
        std::ranges::sort(wave, {}, [&](std::size_t index) { return queries[index].box.y; });
    return waves;
}

/// Disjoint rectangles that cover the parts of `boxes` within `area`, and little more.
std::vector<Rect> strips_over(const std::vector<Rect>& boxes, Rect area) {
    constexpr std::int32_t side = 8;
    Grid<std::uint8_t> wanted({area.width / side + 2, area.height / side + 1});
    for (const Rect whole : boxes) {
        const Rect box = intersection(whole, area);
        const Point first = box.origin() - area.origin();
        for (std::int32_t y = first.y / side; y <= (first.y + box.height - 1) / side; ++y) {
            for (std::int32_t x = first.x / side; x <= (first.x + box.width - 1) / side; ++x)
                wanted[{x, y}] = 1;
        }
    }
    std::vector<Rect> strips;
    for (std::int32_t y = 0; y < wanted.size().height; ++y) {
        for (std::int32_t x = 0; x < wanted.size().width; ++x) {
            const std::int32_t start = x;
            while (wanted[{x, y}] != 0) ++x;
            if (x > start)
                strips.push_back(Rect::at(area.origin() + Point{start * side, y * side},
                                          {(x - start) * side, side}));
        }
    }
    return strips;
}

class NetworkBuilder {
public:
    NetworkBuilder(Ground& ground, const Roads& settings, std::span<const Site> sites,
                   const Job& job)
        : ground_(ground), settings_(settings), sites_(sites), job_(job), built_(sites.size()) {
        const auto room = static_cast<double>(ground.cells.area().size().area());
        const double spacing = std::sqrt(room / static_cast<double>(sites.size()));
        spare_ = find_neighbours(sites, static_cast<std::int32_t>(3 * spacing) + 1, 0, job);
        by_row_.resize(sites.size());
        std::iota(by_row_.begin(), by_row_.end(), 0U);
        std::ranges::sort(by_row_, {}, [&](std::uint32_t site) { return row_of(site); });
    }

    /// Each pass builds the shortest links that would join everything. A link that finds no route
    /// gets a larger box next time, and in the first passes other links are tried before it.
    Status join_all() {
        constexpr int passes_with_alternatives = 4;
        for (int pass = 0; built_.count() > 1; ++pass) {
            if (pass < passes_with_alternatives) std::ranges::sort(spare_, {}, order_of);
            std::vector<Link> links = take_spanning_links();
            if (pass >= passes_with_alternatives && !necks_ && search_widely(links))
                necks_.emplace(ground_, job_);
            if (job_.stop.stop_requested()) return cancellation();
            const std::vector<Way> ways = build(links, false);
            if (job_.stop.stop_requested()) return cancellation();
            std::vector<Link> failed;
            for (std::size_t index = 0; index < links.size(); ++index) {
                if (!ways[index].path.empty()) {
                    built_.unite(links[index].from, links[index].to);
                    continue;
                }
                if (!ways[index].met_edge) return no_way(links[index]);
                ++links[index].failures;
                failed.push_back(links[index]);
            }
            spare_.insert(spare_.begin(), failed.begin(), failed.end());
        }
        return {};
    }

    void add_loops(std::uint64_t seed) {
        std::erase_if(spare_, [&](const Link& link) {
            return link.failures > 0 || !is_chosen_loop(sites_, link, settings_.loops, seed);
        });
        build(spare_, true);
    }

    std::vector<Path> take_paths() { return std::move(paths_); }

private:
    static std::tuple<std::int32_t, std::int64_t, std::uint32_t, std::uint32_t> order_of(
        const Link& link) {
        return {link.failures, link.length_squared, link.from, link.to};
    }

    /// Whether finding the necks, which reads the whole board, is likely to repay itself.
    bool search_widely(const std::vector<Link>& links) const {
        std::int64_t cells = 0;
        for (const Link& link : links) cells += query_for(link, false).box.size().area();
        return cells > ground_.cells.area().size().area() / 2;
    }

    std::vector<Link> take_spanning_links() {
        DisjointSets planned = built_;
        std::vector<Link> taken;
        std::vector<Link> left;
        for (const Link& link : spare_)
            (planned.unite(link.from, link.to) ? taken : left).push_back(link);
        spare_ = std::move(left);
        // Join the clusters that are too far apart to be neighbours.
        for (std::uint32_t site = 0; planned.count() > 1 && !job_.stop.stop_requested(); ++site) {
            while (planned.find(site) != planned.find(0)) {
                const Link out = shortest_from(site, planned, false, site);
                taken.push_back(shortest_from(out.to, planned, true, site));
                planned.unite(taken.back().from, taken.back().to);
            }
        }
        return taken;
    }

    /// The shortest link from `from` to a site inside, or else outside, the network of `member`.
    Link shortest_from(std::uint32_t from, DisjointSets& networks, bool inside,
                       std::uint32_t member) const {
        Link best{from, from, INT64_MAX};
        const auto scan = [&](auto first, const auto& last) {
            for (; first != last; ++first) {
                const std::uint32_t to = *first;
                const std::int64_t rows = row_of(to) - row_of(from);
                if (rows * rows > best.length_squared) return;
                const std::int64_t length = distance_squared(sites_[from], sites_[to]);
                if (std::tie(length, to) < std::tie(best.length_squared, best.to) &&
                    (networks.find(to) == networks.find(member)) == inside)
                    best = {from, to, length};
            }
        };
        const auto level = std::ranges::partition_point(
            by_row_, [&](std::uint32_t site) { return row_of(site) < row_of(from); });
        scan(level, by_row_.end());
        scan(std::reverse_iterator(level), by_row_.rend());
        return best;
    }

    std::int64_t row_of(std::uint32_t site) const { return sites_[site].centre().y; }

    RoadQuery query_for(const Link& link, bool is_loop) const {
        const Rect area = ground_.cells.area();
        const Rect ends = enclosing(sites_[link.from].bounds, sites_[link.to].bounds);
        const std::int64_t first_margin = 6 + std::max(ends.width, ends.height) / 4;
        const auto margin = static_cast<std::int32_t>(std::min<std::int64_t>(
            first_margin << std::min(link.failures, 30), std::max(area.width, area.height)));
        const Point near{std::min(margin, ends.x - area.x), std::min(margin, ends.y - area.y)};
        const Size size{ends.width + near.x + margin, ends.height + near.y + margin};
        // Retries alternate ends, since a search from a walled-in site fails quickly.
        const bool reversed = link.failures % 2 == 1;
        return {sites_[reversed ? link.to : link.from], sites_[reversed ? link.from : link.to],
                intersection(Rect::at(ends.origin() - near, size), area), is_loop,
                necks_ && !is_loop ? &*necks_ : nullptr};
    }

    std::vector<Way> build(const std::vector<Link>& links, bool are_loops) {
        const auto queries =
            mapped(links, [&](const Link& link) { return query_for(link, are_loops); });
        std::vector<Way> ways(links.size());
        for (const std::vector<std::size_t>& wave : in_waves(queries, ground_.cells.area())) {
            job_.for_each(wave.size(), [&](std::size_t turn) {
                Way& way = ways[wave[turn]];
                way = find_way(ground_, settings_, queries[wave[turn]], job_);
                ground_.lay(way.path);
            });
        }
        for (const Way& way : ways) paths_.push_back(way.path);
        return ways;
    }

    Error no_way(const Link& link) const {
        return {
            ErrorCode::budget_exhausted,
            "no road can join the markers at " + to_string(sites_[link.from].gates.front()) +
                " and " + to_string(sites_[link.to].gates.front()),
            "let roads cross more cells, allow longer bridges, or keep the markers in one region"};
    }

    Ground& ground_;
    const Roads& settings_;
    std::span<const Site> sites_;
    const Job& job_;
    DisjointSets built_;
    std::vector<std::uint32_t> by_row_;  ///< The sites, by the rows of their centres.
    std::optional<Necks> necks_;
    std::vector<Link> spare_;  ///< The links between neighbours that are not built.
    std::vector<Path> paths_;
};

}  // namespace

Result<std::vector<Path>> lay_network(Ground& ground, const Roads& settings,
                                      std::span<const Site> sites, std::uint64_t seed,
                                      const Job& job) {
    if (sites.empty()) return std::vector<Path>();
    NetworkBuilder builder(ground, settings, sites, job);
    if (const Status joined = builder.join_all(); !joined) return joined.error();
    builder.add_loops(seed);
    return builder.take_paths();
}

std::vector<Path> lay_lone_links(Ground& ground, const Roads& settings, const Board& board,
                                 std::span<const Site> sites, std::uint64_t seed, const Job& job) {
    const std::int32_t margin = settings.reach / 6;
    const auto box_of = [&](const Link& link) {
        const Rect ends = enclosing(sites[link.from].bounds, sites[link.to].bounds);
        return intersection(grown(ends, margin), board.area());
    };
    std::vector<Link> links = find_neighbours(sites, 2 * settings.reach / 3, margin, job);
    std::erase_if(links, [&](const Link& link) {
        return intersection(grown(box_of(link), settings.width), board.focus()).empty() ||
               (link.has_detour && !is_chosen_loop(sites, link, settings.loops, seed));
    });

    const std::int32_t beyond = settings.width + (settings.bridges ? settings.bridges->longest : 0);
    const auto needed =
        mapped(links, [&](const Link& link) { return grown(box_of(link), beyond); });
    const std::vector<Rect> strips = strips_over(needed, board.area());
    job.for_each(strips.size(),
                 [&](std::size_t index) { ground.survey(settings, board, strips[index], {}); });

    std::vector<Path> paths(links.size());
    job.for_each(links.size(), [&](std::size_t index) {
        const Link& link = links[index];
        const RoadQuery query{sites[link.from], sites[link.to], box_of(link)};
        paths[index] = find_way(ground, settings, query, job).path;
    });
    for (const Path& path : paths) ground.lay(path);
    return paths;
}

}  // namespace tileloom::rules::routes
