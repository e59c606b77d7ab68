#include "routes/road_links.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <tileloom/core/random.hpp>

namespace tileloom::rules::routes {
namespace {

/// Finds sites near a site, in rows of buckets as high as the radius.
class SiteIndex {
public:
    using Neighbour = std::pair<std::int64_t, std::uint32_t>;  ///< A squared distance and a site.

    SiteIndex(std::span<const Site> sites, std::int32_t radius) : sites_(sites), radius_(radius) {
        entries_.reserve(sites.size());
        for (std::uint32_t index = 0; index < sites.size(); ++index) {
            const Point centre = sites[index].centre();
            entries_.emplace_back(floor_div(centre.y, radius), centre.x, index);
        }
        std::ranges::sort(entries_);
    }

    /// The sites within the radius, nearest first.
    std::vector<Neighbour> around(std::uint32_t site) const {
        const Point centre = sites_[site].centre();
        const std::int32_t middle = floor_div(centre.y, radius_);
        const std::int64_t radius = radius_;
        std::vector<Neighbour> found;
        for (std::int32_t row = middle - 1; row <= middle + 1; ++row) {
            const Entry last{row, centre.x + radius, UINT32_MAX};
            for (auto entry = std::ranges::lower_bound(entries_, Entry{row, centre.x - radius, 0});
                 entry != entries_.end() && *entry < last; ++entry) {
                const std::uint32_t other = std::get<2>(*entry);
                const std::int64_t distance = distance_squared(sites_[site], sites_[other]);
                if (other != site && distance <= radius * radius)
                    found.emplace_back(distance, other);
            }
        }
        std::ranges::sort(found);
        return found;
    }

private:
    using Entry = std::tuple<std::int32_t, std::int64_t, std::uint32_t>;

    std::span<const Site> sites_;
    std::int32_t radius_;
    std::vector<Entry> entries_;
};

std::vector<Link> links_from(std::span<const Site> sites, const SiteIndex& index,
                             std::uint32_t from, std::int32_t margin) {
    std::vector<Link> links;
    const std::vector<SiteIndex::Neighbour> near = index.around(from);
    for (const auto& [length, to] : near) {
        if (to < from) continue;
        const Rect box = grown(enclosing(sites[from].bounds, sites[to].bounds), margin);
        Link link{from, to, length};
        bool blocked = false;
        for (auto third = near.begin(); third->first < length && !blocked; ++third) {
            const Site& site = sites[third->second];
            const std::int64_t onward = distance_squared(site, sites[to]);
            blocked = third->first > 0 && third->first + onward <= length;
            link.has_detour = link.has_detour || (onward < length && box.contains(site.centre()));
        }
        if (!blocked) links.push_back(link);
    }
    return links;
}

}  // namespace

std::int64_t distance_squared(const Site& a, const Site& b) {
    const Point gap = a.centre() - b.centre();
    return std::int64_t{gap.x} * gap.x + std::int64_t{gap.y} * gap.y;
}

std::vector<Link> find_neighbours(std::span<const Site> sites, std::int32_t radius,
                                  std::int32_t margin, const Job& job) {
    const SiteIndex index(sites, radius);
    std::vector<std::vector<Link>> by_site(sites.size());
    job.for_each(sites.size(), [&](std::size_t site) {
        by_site[site] = links_from(sites, index, static_cast<std::uint32_t>(site), margin);
    });
    std::vector<Link> links;
    for (const std::vector<Link>& some : by_site)
        links.insert(links.end(), some.begin(), some.end());
    return links;
}

bool is_chosen_loop(std::span<const Site> sites, const Link& link, double share,
                    std::uint64_t seed) {
    seed = derive_seed(derive_seed(seed, sites[link.from].centre()), sites[link.to].centre());
    return Random(seed).share() < share;
}

}  // namespace tileloom::rules::routes
