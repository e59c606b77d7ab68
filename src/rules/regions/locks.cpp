#include <tileloom/rules/locks.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>
#include <vector>

#include <tileloom/core/random.hpp>
#include <tileloom/rules/regions.hpp>

#include "board/settings_check.hpp"
#include "regions/door_cuts.hpp"
#include "regions/playthrough.hpp"

namespace tileloom::rules {
namespace {

/// A cut that could be locked, in a list from the start to the goal. The cuts part the level into
/// sections. Section n lies just before cut n; the keys of later cuts may also use cut n's cells.
struct LockSite {
    std::int64_t doors = 1;
    std::int64_t steps = 0;  ///< How far along the shortest route the cut lies.
    /// The last section before the cut that has a cell for a key, and the last that has such a cell
    /// off the shortest route and outside any passage.
    std::optional<std::size_t> key_section;
    std::optional<std::size_t> hiding_section;
};

/// The cheapest placement of the first few locks on the first few sites.
struct LockChoice {
    static constexpr std::int64_t impossible = INT64_MAX / 2;

    std::int64_t cost = impossible;
    std::uint32_t last_site = 0;
    std::uint32_t sites_before = 0;  ///< How many sites the earlier locks may use.
};

/// Chooses a site for each of the `wanted` distances, in rising order, with a cell for a key before
/// each. Empty if there are too few sites. `length` is that of the whole route.
std::vector<std::size_t> choose_lock_sites(std::span<const LockSite> sites,
                                           std::span<const std::int64_t> wanted,
                                           std::int64_t length) {
    // A door outweighs all the distances, and a key in plain sight outweighs one door but not two.
    const std::int64_t door_cost = 2 * (length + 1) * std::ssize(wanted);
    const std::int64_t plain_key_cost = door_cost + door_cost / 2;

    // best[locks][n] uses only the first n sites.
    std::vector<std::vector<LockChoice>> best(wanted.size() + 1);
    best[0].assign(sites.size() + 1, {.cost = 0});
    for (std::size_t lock = 0; lock < wanted.size(); ++lock) {
        std::vector<LockChoice>& row = best[lock + 1];
        row.resize(sites.size() + 1);
        for (std::uint32_t index = 0; index < sites.size(); ++index) {
            const LockSite& site = sites[index];
            const std::int64_t own = site.doors * door_cost + std::abs(site.steps - wanted[lock]);
            LockChoice& choice = row[index + 1] = row[index];
            const auto consider = [&](std::optional<std::size_t> section, std::int64_t extra) {
                if (!section) return;
                const std::int64_t cost = best[lock][*section].cost + own + extra;
                if (cost < choice.cost)
                    choice = {cost, index, static_cast<std::uint32_t>(*section)};
            };
            consider(site.hiding_section, 0);
            consider(site.key_section, plain_key_cost);
        }
    }

    if (best.back().back().cost == LockChoice::impossible) return {};
    std::vector<std::size_t> chosen(wanted.size());
    std::size_t among = sites.size();
    for (std::size_t lock = wanted.size(); lock > 0; --lock) {
        chosen[lock - 1] = best[lock][among].last_site;
        among = best[lock][among].sites_before;
    }
    return chosen;
}

constexpr const char* lock_property = "lock";
constexpr const char* door_tag = "door";
constexpr const char* key_tag = "key";

using LockItems = std::vector<Playthrough::LockItem>;

/// The doors or the keys that earlier stages placed.
LockItems items_tagged(const Board& board, std::string_view tag) {
    LockItems items;
    for (const Marker& marker : board.markers.all()) {
        const auto property = marker.properties.find(lock_property);
        if (property == marker.properties.end() || !board.area().contains(marker.cell())) continue;
        const auto* lock = std::get_if<std::int64_t>(&property->second);
        if (lock != nullptr && std::ranges::find(marker.tags, tag) != marker.tags.end())
            items.push_back({marker.cell(), *lock});
    }
    return items;
}

Marker item_marker(Marker marker, Role role, Playthrough::LockItem item) {
    marker.role = role;
    marker.serial = 0;
    marker.transform.position = center_of(item.cell);
    marker.tags.emplace_back(role == Role::door ? door_tag : key_tag);
    marker.properties.insert_or_assign(lock_property, item.lock);
    return marker;
}

/// Gives the role to the first matching marker on the board, unless an earlier lock gave it one.
void give_first_a_role(Board& board, const MarkerMatcher& matcher, Role role) {
    const std::span<const Marker> all = board.markers.all();
    const auto first = std::ranges::find_if(all, [&](const Marker& marker) {
        return matcher(marker) && board.area().contains(marker.cell());
    });
    if (first != all.end() && (first->role == Role::none || first->role == Role::picked))
        board.markers.give_role(first - all.begin(), role);
}

class Locksmith {
public:
    Locksmith(const std::string& name, const Locks& plan, const Board& board, const Job& job)
        : name_(name),
          plan_(plan),
          board_(board),
          job_(job),
          over_(plan.over.evaluate(board, job)),
          for_doors_(plan.door_where.evaluate(board, job)),
          for_keys_(plan.key_where.evaluate(board, job)),
          route_(board.area()),
          doors_(items_tagged(board, door_tag)),
          keys_(items_tagged(board, key_tag)) {
        for (const LockItems* items : {&doors_, &keys_}) {
            for (const Playthrough::LockItem& item : *items) {
                reserve(item.cell);
                if (item.lock < INT32_MAX) first_lock_ = std::max(first_lock_, item.lock + 1);
            }
        }
        for (const Playthrough::LockItem& door : doors_) over_[door.cell] = 1;
    }

    Result<std::vector<Marker>> place(std::uint64_t seed) {
        const std::optional<Point> start = claim(plan_.start);
        const std::optional<Point> goal = claim(plan_.goal);
        if (!start) return failure("no marker to start from");
        if (!goal) return failure("no marker to lock away");
        const Raster<std::uint32_t> steps = trace_route(*start, *goal);
        if (steps[*goal] == unreached)
            return failure("no way from " + to_string(*start) + " to " + to_string(*goal));

        const std::vector<DoorCut> cuts = find_door_cuts(
            over_, for_doors_, *start, *goal, static_cast<std::size_t>(plan_.doors), job_);
        if (cuts.empty()) {
            return failure(
                "no doorways that part " + to_string(*start) + " from " + to_string(*goal),
                "a door needs a passage one cell wide; allow more doors for each lock, "
                "or make fewer loops");
        }
        std::vector<DoorCut> locks;
        for (const std::size_t site : choose_lock_sites(survey(cuts, *start, steps),
                                                        wanted_steps(steps[*goal]), steps[*goal]))
            locks.push_back(cuts[site]);
        if (locks.empty()) return no_room();
        return furnish(locks, *start, seed);
    }

private:
    Error failure(const std::string& what, std::string remedy = {}) const {
        return {ErrorCode::budget_exhausted, in_quotes(name_) + " finds " + what,
                std::move(remedy)};
    }

    Error no_room() const {
        if (plan_.count == 1) return failure("no cell for a key before any door");
        return failure("no room for " + std::to_string(plan_.count) +
                       " locks in a row, each with its key before it");
    }

    bool hides(Point cell) const { return route_[cell] == 0 && !passage_at(over_, cell); }

    void reserve(Point cell) { for_doors_[cell] = for_keys_[cell] = 0; }

    /// Returns the first matching marker's cell, and keeps doors and keys off all matching markers.
    std::optional<Point> claim(const MarkerMatcher& matcher) {
        std::optional<Point> first;
        for (const Marker& marker : board_.markers.all()) {
            if (!matcher(marker) || !board_.area().contains(marker.cell())) continue;
            reserve(marker.cell());
            if (!first) first = marker.cell();
        }
        if (first) over_[*first] = 1;
        return first;
    }

    /// Marks a shortest way, and returns the steps from the start.
    Raster<std::uint32_t> trace_route(Point start, Point goal) {
        route_[start] = 1;
        Raster<std::uint32_t> steps = steps_from(route_, over_, unreached, job_);
        if (job_.stop.stop_requested()) steps[goal] = unreached;
        for (Point cell = goal; steps[cell] != unreached && cell != start;) {
            route_[cell] = 1;
            cell = cell + step(*std::ranges::find_if(all_sides, [&](Side side) {
                       return steps.clamped(cell + step(side)) < steps[cell];
                   }));
        }
        return steps;
    }

    std::vector<std::int64_t> wanted_steps(std::uint32_t length) const {
        std::vector<std::int64_t> wanted(static_cast<std::size_t>(plan_.count));
        for (std::size_t lock = 0; lock < wanted.size(); ++lock) {
            const double share = plan_.at * static_cast<double>(lock + 1) / plan_.count;
            wanted[lock] = static_cast<std::int64_t>(std::floor(share * length + 0.5));
        }
        return wanted;
    }

    std::vector<LockSite> survey(const std::vector<DoorCut>& cuts, Point start,
                                 const Raster<std::uint32_t>& steps) const {
        Playthrough walk(over_, start);
        for (const DoorCut& cut : cuts) {
            for (const Doorway& door : cut) walk.block(door.cell);
        }
        std::vector<LockSite> sites(cuts.size());
        LockSite latest;
        std::size_t entered = 0;
        for (std::size_t index = 0; index < cuts.size() && !job_.stop.stop_requested(); ++index) {
            const auto note = [&](Point cell) {
                if (for_keys_[cell] == 0) return;
                latest.key_section = index;
                if (hides(cell)) latest.hiding_section = index;
            };
            // The first cells are the doors of the cut before, which are noted already.
            const std::vector<Point> section = walk.explore();
            std::ranges::for_each(std::span(section).subspan(entered), note);
            LockSite& site = sites[index] = latest;
            site.doors = std::ssize(cuts[index]);
            site.steps = INT64_MAX;
            for (const Doorway& door : cuts[index]) {
                if (route_[door.cell] != 0)
                    site.steps = std::min<std::int64_t>(site.steps, steps[door.cell]);
                note(door.cell);
                walk.enter(door.cell);
            }
            entered = cuts[index].size();
        }
        return sites;
    }

    /// Plays the level, and leaves each key in the part that the previous lock has opened.
    Result<std::vector<Marker>> furnish(const std::vector<DoorCut>& locks, Point start,
                                        std::uint64_t seed) {
        std::vector<Marker> markers;
        std::int64_t lock = first_lock_;
        for (const DoorCut& cut : locks) {
            for (const Doorway& door : cut) {
                reserve(door.cell);
                route_[door.cell] = 1;
                doors_.push_back({door.cell, lock});
                markers.push_back(item_marker(plan_.door, Role::door, doors_.back()));
                markers.back().transform.heading = 90.0 * ((door.onward + 3) % 4);
            }
            ++lock;
        }

        const Raster<std::uint32_t> detours = steps_from(route_, over_, unreached, job_);
        Playthrough play(over_, start, doors_, keys_);
        for (lock = first_lock_; lock < first_lock_ + plan_.count; ++lock) {
            std::vector<Point> cells = play.explore();
            std::erase_if(cells, [&](Point cell) { return for_keys_[cell] == 0; });
            if (cells.empty()) return no_room();
            const Point cell = std::ranges::max(cells, {}, [&](Point other) {
                return std::tuple(hides(other), detours[other], derive_seed(seed, other));
            });
            markers.push_back(item_marker(plan_.key, Role::key, {cell, lock}));
            play.give_key(lock);
        }
        return markers;
    }

    const std::string& name_;
    const Locks& plan_;
    const Board& board_;
    const Job& job_;
    Mask over_;
    Mask for_doors_;
    Mask for_keys_;
    Mask route_;
    LockItems doors_;
    LockItems keys_;
    std::int64_t first_lock_ = 1;
};

}  // namespace

Stage place_locks(std::string name, Locks settings) {
    SettingsCheck check;
    check.that(settings.start != nullptr && settings.goal != nullptr, "a start and a goal");
    check.range("a count", settings.count, 1, Locks::max_count);
    check.range("a share of the way", settings.at, 0, 1);
    check.range("a number of doors", settings.doors, 1, Locks::max_doors);
    check.range("a radius for doors", settings.door.radius, 0, max_reach);
    check.range("a radius for keys", settings.key.radius, 0, max_reach);

    Access access{.writes = {the_markers}, .whole_board = true};
    access |= settings.over.access() | settings.door_where.access() | settings.key_where.access();

    auto work = [name, plan = std::move(settings)](Board& board, std::uint64_t seed,
                                                   const Job& job) -> Result<std::uint64_t> {
        const auto markers = Locksmith(name, plan, board, job).place(seed);
        if (!markers) return markers.error();
        give_first_a_role(board, plan.start, Role::start);
        give_first_a_role(board, plan.goal, Role::goal);
        for (const Marker& marker : *markers) {
            board.markers.add(marker);
            board.markers.give_role(board.markers.all().size() - 1, marker.role);
        }
        return markers->size();
    };
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
