#include <tileloom/rules/roads.hpp>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "routes/common.hpp"
#include "routes/road_links.hpp"

namespace tileloom::rules {
namespace routes {
namespace {

/// The sites, in the reading order of their first gates. Gates that no road can enter are left out.
Result<std::vector<Site>> find_sites(const Roads& settings, const Board& board, Ground& ground) {
    std::vector<std::vector<Point>> places;
    std::map<std::uint64_t, std::size_t> groups;
    for (const Marker& marker : board.markers.all()) {
        if (!settings.between(marker)) continue;
        std::size_t place = places.size();
        if (settings.by_group && marker.group != 0)
            place = groups.try_emplace(marker.group, place).first->second;
        if (place == places.size()) places.emplace_back();
        places[place].push_back(marker.cell());
    }
    for (std::vector<Point>& gates : places) std::ranges::sort(gates, ReadingOrder());
    std::ranges::sort(places, [](const auto& a, const auto& b) {
        return std::ranges::lexicographical_compare(a, b, ReadingOrder());
    });
    places.erase(std::ranges::unique(places).begin(), places.end());

    std::vector<Site> sites;
    for (const std::vector<Point>& gates : places) {
        Site site;
        for (const Point gate : gates) {
            ground.survey(settings, board, Rect::at(gate, {1, 1}), {});
            if (!ground.is_land(gate)) continue;
            site.gates.push_back(gate);
            site.bounds = enclosing(site.bounds, Rect::at(gate, {1, 1}));
        }
        if (!site.gates.empty()) {
            sites.push_back(std::move(site));
        } else if (settings.reach == 0) {
            return Error(
                ErrorCode::budget_exhausted,
                "the marker at " + to_string(gates.front()) + " stands where no road may go",
                "place the markers on dry cells that roads can cross");
        }
    }
    return sites;
}

std::uint64_t tag_roads(const Roads& settings, const Ground& ground, const std::vector<Path>& paths,
                        Board& board) {
    std::uint64_t count = 0;
    const auto pave = [&](Point cell) { count += 1 - std::exchange(board[settings.tag][cell], 1); };
    const auto is_land = [&](Point cell) { return ground.is_land(cell); };
    for (const Path& path : paths) {
        for (const Point cell : path) {
            if (settings.bridges && ground.is_water(cell)) {
                const bool across = (ground.at(cell) & Ground::bridge_across) != 0;
                board[across ? settings.bridges->across : settings.bridges->down][cell] = 1;
                pave(cell);
            } else {
                brush(cell, settings.width, is_land, pave);
            }
        }
    }
    return count;
}

Result<std::uint64_t> add_roads(const Roads& settings, Board& board, std::uint64_t seed,
                                const Job& job) {
    Ground ground(board.area());
    const auto sites = find_sites(settings, board, ground);
    if (!sites) return sites.error();
    if (settings.reach > 0) {
        const auto paths = lay_lone_links(ground, settings, board, *sites, seed, job);
        return tag_roads(settings, ground, paths, board);
    }
    ground.survey(settings, board, board.area(), job);
    const auto paths = lay_network(ground, settings, *sites, seed, job);
    if (!paths) return paths.error();
    return tag_roads(settings, ground, *paths, board);
}

SettingsCheck check_of(const Roads& settings) {
    SettingsCheck check;
    check.that(static_cast<bool>(settings.between), "markers to join");
    check.that(!settings.by_group || settings.reach == 0, "either a reach or groups, and not both");
    const Bridges bridges = settings.bridges.value_or(Bridges());
    check.range("a cost of a turn", settings.turn_cost, 0, 255);
    check.range("a width", settings.width, 1, 16);
    check.range("a share of loops", settings.loops, 0, 1);
    check.range("a reach", settings.reach, settings.reach == 0 ? 0 : 6, 1024);
    check.range("a longest bridge", bridges.longest, 1, 64);
    check.range("a cost of a bridge", bridges.cost, 1, 255);
    return check;
}

Access access_of(const Roads& settings) {
    Access access = settings.over.access() | settings.cost.access();
    access |=
        {.reads = {the_markers}, .writes = {settings.tag}, .whole_board = settings.reach == 0};
    if (!settings.bridges) return access.further(settings.reach + settings.width);
    access |= settings.bridges->over.access();
    access |= {.writes = {settings.bridges->across}};
    access |= {.writes = {settings.bridges->down}};
    return access.further(settings.reach + settings.width + settings.bridges->longest);
}

}  // namespace
}  // namespace routes

Stage build_roads(std::string name, Roads settings) {
    if (const SettingsCheck check = routes::check_of(settings); check.failed())
        return check.applied_to({std::move(name)});
    Access access = routes::access_of(settings);
    return {std::move(name), std::move(access),
            std::bind_front(routes::add_roads, std::move(settings))};
}

}  // namespace tileloom::rules
