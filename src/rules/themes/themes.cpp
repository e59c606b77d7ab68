#include <tileloom/rules/themes.hpp>

#include <algorithm>
#include <set>

#include <tileloom/rules/matchers.hpp>

#include "actions/common.hpp"
#include "actions/processing.hpp"
#include "board/settings_check.hpp"
#include "board/weights.hpp"
#include "themes/terrain.hpp"

namespace tileloom::rules {
namespace {

std::optional<std::size_t> draw_theme(const Board& board, const AreaIndex& index,
                                      std::span<const Tag> areas, Point cell, std::uint64_t seed) {
    const std::span<const AreaIndex::Presence> near = index.areas_near(cell);
    const auto holds = [&](AreaIndex::Presence one) { return board[areas[one.area]][cell] != 0; };
    if (std::ranges::none_of(near, holds)) return {};
    if (near.size() == 1) return near.front().area;
    std::vector<float> weights(near.size());
    for (std::size_t at = 0; at < near.size(); ++at)
        weights[at] = index.influence(near[at].area, cell);
    return near[draw_by_weight(weights, seed).value_or(0)].area;
}

Stage process_by_theme(const std::string& name, const std::vector<Theme>& themes, Blend blend) {
    std::vector<std::vector<ProcessingRule>> lists(themes.size());
    std::ranges::transform(themes, lists.begin(), &Theme::markers);
    acting::Processor processor(std::move(lists));
    if (processor.goes_too_far()) return acting::too_far_stage(name);
    std::vector<Tag> areas = theming::areas_of(themes);
    Access access =
        processor.access({.reads = {areas.begin(), areas.end()}, .reach = blend.reach()});
    return {name, std::move(access),
            [processor = std::move(processor), areas = std::move(areas), blend](
                Board& board, std::uint64_t seed, const Job& job) {
                const AreaIndex index(board, areas, blend, job);
                return processor.run(board, seed, job,
                                     [&](const Marker& marker, std::uint64_t own) {
                                         return draw_theme(board, index, areas, marker.cell(), own);
                                     });
            }};
}

Stage place_in_area(const std::string& name, Theme theme) {
    for (PlacementRule& rule : theme.cells.rules) rule.where = Matcher(theme.area) && rule.where;
    return place_by_rules(name + " cells of " + theme.name, std::move(theme.cells));
}

}  // namespace

std::vector<Stage> theme_stages(const std::string& name, std::vector<Theme> themes, Blend blend) {
    if (!blend.valid()) {
        return {refusing_stage(
            name, "needs a depth from 1 to 64 cells, and a spill from 0 to the depth")};
    }
    std::set<std::string_view> names;
    for (const Theme& theme : themes) {
        if (!names.insert(theme.name).second)
            return {refusing_stage(name, "has two themes named " + in_quotes(theme.name))};
    }

    std::vector<Stage> stages;
    if (!terrain_layers(themes).empty())
        stages.push_back(theming::blend_terrain(name + " terrain", themes, blend));
    if (std::ranges::any_of(themes, [](const Theme& theme) { return !theme.markers.empty(); }))
        stages.push_back(process_by_theme(name + " markers", themes, blend));
    for (Theme& theme : themes) {
        if (!theme.cells.rules.empty()) stages.push_back(place_in_area(name, std::move(theme)));
    }
    return stages;
}

}  // namespace tileloom::rules
