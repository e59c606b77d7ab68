#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/rules/area_sums.hpp>
#include <tileloom/rules/stamps.hpp>

#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

std::int32_t longest_side(const StampSettings& settings) {
    std::int32_t side = 1;
    for (const WeightedStamp& entry : settings.stamps)
        side = std::max({side, entry.stamp.size.width, entry.stamp.size.height});
    return side;
}

/// A place where a stamp may go.
struct Site {
    Point cell;
    std::uint64_t priority = 0;
    std::size_t marker = 0;        ///< The marker's index in `Markers::all`, if any.
    const Stamp* stamp = nullptr;  ///< Null until a stamp is chosen.
    Rect footprint;

    auto rank() const { return std::tie(priority, cell.y, cell.x, marker); }
    auto position() const { return std::tie(cell.y, cell.x, marker); }
};

/// The footprints taken so far, in buckets so large that only neighbouring ones can clash.
class Footprints {
public:
    Footprints(Rect board, const StampSettings& settings)
        : origin_(board.origin()),
          margin_(settings.margin),
          side_(std::max(longest_side(settings) + margin_, 8)),
          buckets_({board.width / side_ + 1, board.height / side_ + 1}) {}

    void add(Rect footprint) { buckets_[bucket_of(footprint)].push_back(footprint); }

    bool leave_room_for(Rect footprint) const {
        const Rect around =
            intersection(grown(Rect::at(bucket_of(footprint), {1, 1}), 1), buckets_.bounds());
        const Rect claim = grown(footprint, margin_);
        const auto clashes = [&](Rect other) { return !intersection(claim, other).empty(); };
        for (std::int32_t y = around.y; y < around.bottom(); ++y) {
            for (std::int32_t x = around.x; x < around.right(); ++x) {
                if (std::ranges::any_of(buckets_[{x, y}], clashes)) return false;
            }
        }
        return true;
    }

private:
    Point bucket_of(Rect footprint) const {
        return {(footprint.x - origin_.x) / side_, (footprint.y - origin_.y) / side_};
    }

    Point origin_;
    std::int32_t margin_;
    std::int32_t side_;
    Grid<std::vector<Rect>> buckets_;
};

class Stamper {
public:
    Stamper(const StampSettings& settings, Board& board, std::uint64_t seed, const Job& job)
        : settings_(settings),
          board_(board),
          seed_(seed),
          job_(job),
          taken_(board.area(), settings) {}

    std::uint64_t run() {
        std::vector<Site> sites = settings_.at ? place_at_markers() : place_anywhere();
        if (settings_.at && settings_.drop_unused) drop_markers(sites);
        std::erase_if(sites, [](const Site& site) { return site.stamp == nullptr; });
        std::ranges::sort(sites, {}, &Site::position);
        job_.for_each(sites.size(), [&](std::size_t index) {
            sites[index].stamp->print_cells(board_, sites[index].footprint.origin(), seed_);
        });
        for (const Site& site : sites)
            site.stamp->print_markers(board_, site.footprint.origin(), seed_);
        return sites.size();
    }

private:
    /// Draws by weight among the stamps whose footprint `fits`, in one pass (reservoir sampling).
    template <typename Fits>
    void choose_stamp(Site& site, Fits fits) const {
        Random random(site.priority);
        double total = 0;
        for (const auto& [stamp, weight_filter] : settings_.stamps) {
            const Point middle{stamp.size.width / 2, stamp.size.height / 2};
            const Rect footprint = Rect::at(site.cell - middle, stamp.size);
            const Rect claim = grown(footprint, settings_.margin);
            if (intersection(claim, board_.area()) != claim || !fits(footprint, claim)) continue;
            const double weight = weight_filter.at(board_, site.cell);
            if (!std::isfinite(weight) || weight <= 0) continue;
            total += weight;
            if (random.share() * total >= weight) continue;
            site.stamp = &stamp;
            site.footprint = footprint;
        }
    }

    bool is_admitted(const Site& site) const {
        return !board_.care.admits || board_.care.admits(*site.stamp, site.footprint.origin());
    }

    std::vector<Site> sites_of_markers() const {
        std::vector<Site> sites;
        const auto markers = board_.markers.all();
        for (std::size_t index = 0; index < markers.size(); ++index) {
            const Point cell = markers[index].cell();
            if (settings_.at(markers[index]))
                sites.push_back({cell, derive_seed(seed_, cell), index});
        }
        job_.for_each(sites.size(), [&](std::size_t index) {
            if (!board_.area().contains(sites[index].cell)) return;
            std::vector<std::uint8_t> matches;
            choose_stamp(sites[index], [&](Rect, Rect claim) {
                matches.resize(claim.size().area());
                settings_.where.fill(board_, claim, matches);
                return std::ranges::find(matches, 0) == matches.end();
            });
        });
        return sites;
    }

    std::vector<Site> place_at_markers() {
        std::vector<Site> sites = sites_of_markers();
        std::ranges::sort(sites, {}, &Site::rank);
        std::uint32_t left = settings_.count.value_or(UINT32_MAX);
        for (Site& site : sites) {
            if (!site.stamp) continue;
            const bool is_needed =
                sites.size() == 1 || board_.markers.all()[site.marker].role != Role::none;
            const bool wins = left > 0 && taken_.leave_room_for(site.footprint) &&
                              (is_needed || is_admitted(site));
            if (wins || !settings_.count) taken_.add(site.footprint);
            if (wins) {
                --left;
            } else {
                site.stamp = nullptr;
            }
        }
        return sites;
    }

    std::vector<Site> place_anywhere() {
        const Mask allowed = settings_.where.evaluate(board_, job_);
        const AreaSums sums(allowed);
        std::vector<std::uint32_t> untried;
        for (std::uint32_t index = 0; index < allowed.cells().size(); ++index) {
            if (allowed.cells()[index] != 0) untried.push_back(index);
        }
        std::vector<Site> sites;
        Random order(seed_);
        while (sites.size() < *settings_.count && !untried.empty() && !job_.stop.stop_requested()) {
            std::swap(untried[order.below(static_cast<std::uint32_t>(untried.size()))],
                      untried.back());
            const Point cell = allowed.cell_at(untried.back());
            untried.pop_back();
            Site site{cell, derive_seed(seed_, cell)};
            choose_stamp(site, [&](Rect footprint, Rect claim) {
                return sums.covers(claim) && taken_.leave_room_for(footprint);
            });
            if (!site.stamp || !is_admitted(site)) continue;
            taken_.add(site.footprint);
            sites.push_back(site);
        }
        return sites;
    }

    void drop_markers(const std::vector<Site>& sites) {
        std::vector<bool> unused(board_.markers.all().size());
        for (const Site& site : sites) unused[site.marker] = site.stamp == nullptr;
        std::size_t next = 0;
        board_.markers.remove_if([&](const Marker&) -> bool { return unused[next++]; });
    }

    const StampSettings& settings_;
    Board& board_;
    std::uint64_t seed_;
    const Job& job_;
    Footprints taken_;
};

bool is_sound(const Stamp& stamp) {
    const Rect bounds = Rect::at({}, stamp.size);
    const auto inside = [&](const auto& entry) { return bounds.contains(entry.cell); };
    const auto near = [&](const Marker& marker) {
        const Vec2 at = marker.transform.position;
        return at.x >= 0 && at.y >= 0 && at.x <= bounds.width && at.y <= bounds.height;
    };
    return !bounds.empty() && std::max(bounds.width, bounds.height) <= Stamp::max_side &&
           std::ranges::all_of(stamp.tags, inside) && std::ranges::all_of(stamp.labels, inside) &&
           std::ranges::all_of(stamp.markers, near);
}

Access access_of(const StampSettings& settings) {
    Access access = settings.where.access();
    for (const auto& [stamp, weight] : settings.stamps) access |= stamp.access() | weight.access();
    if (settings.at)
        access |=
            settings.drop_unused ? Access{.writes = {the_markers}} : Access{.reads = {the_markers}};
    // The reach runs from a cell to its stamp's centre, on to a rival's centre, and on to the far
    // edge of the rival's margin. A marker may stand on the footprint's very edge.
    access = access.further(2 * (longest_side(settings) + settings.margin) + 1);
    access.whole_board = access.whole_board || settings.count.has_value();
    return access;
}

}  // namespace

Stage place_stamps(std::string name, StampSettings settings) {
    SettingsCheck check;
    check.that(settings.at || settings.count, "markers to stand on, or a count");
    check.range("a margin", settings.margin, 0, Stamp::max_side);
    check.that(std::ranges::all_of(settings.stamps, is_sound, &WeightedStamp::stamp),
               "stamps of 1 to " + std::to_string(Stamp::max_side) +
                   " cells a side, with nothing outside them");
    if (check.failed()) return check.applied_to({std::move(name)});
    Access access = access_of(settings);
    return {std::move(name), std::move(access),
            [shared = std::make_shared<const StampSettings>(std::move(settings))](
                Board& board, std::uint64_t seed, const Job& job) -> Result<std::uint64_t> {
                return Stamper(*shared, board, seed, job).run();
            }};
}

}  // namespace tileloom::rules
