#include <tileloom/rules/prune.hpp>

#include <algorithm>
#include <vector>

#include <tileloom/rules/matchers.hpp>

#include "board/settings_check.hpp"
#include "regions/region_map.hpp"

namespace tileloom::rules {
namespace {

std::uint64_t prune_board(const Prune& plan, Board& board, std::uint64_t /*seed*/, const Job& job) {
    const RegionMap regions = plan.holes ? RegionMap((!Matcher(plan.tag)).evaluate(board, job), job)
                                         : RegionMap(board[plan.tag], job);
    const std::vector<std::uint32_t> sizes = regions.sizes();
    const std::vector<std::uint8_t> holds =
        plan.without ? regions.meeting(plan.without->evaluate(board, job), false, job)
                     : std::vector<std::uint8_t>(sizes.size(), 1);

    std::vector<std::uint8_t> goes(sizes.size());
    std::optional<std::size_t> largest;
    for (std::size_t region = 0; region < sizes.size(); ++region) {
        const bool passes = holds[region] != 0 && std::int64_t{sizes[region]} >= plan.smaller_than;
        goes[region] = !passes || plan.keep_largest ? 1 : 0;
        if (passes && (!largest || sizes[region] > sizes[*largest])) largest = region;
    }
    if (largest) goes[*largest] = 0;

    regions.paint(goes, plan.holes ? 1 : 0, board[plan.tag], job);
    std::uint64_t changed = 0;
    for (std::size_t region = 0; region < sizes.size(); ++region)
        changed += goes[region] * sizes[region];
    return changed;
}

}  // namespace

Stage prune_regions(std::string name, Prune settings) {
    SettingsCheck check;
    check.range("a least number of cells", settings.smaller_than, 0, Board::max_cells);

    // Within this reach of any of its cells, a region shows whether it is large enough.
    Access access{.writes = {settings.tag}, .reach = std::max(settings.smaller_than, 1) - 1};
    access.whole_board =
        settings.keep_largest || settings.without.has_value() || access.reach > max_reach;
    if (access.whole_board) access.reach = 0;
    if (settings.without) access |= settings.without->access();

    return check.applied_to(
        {std::move(name), std::move(access), std::bind_front(prune_board, std::move(settings))});
}

}  // namespace tileloom::rules
