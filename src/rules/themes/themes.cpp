#include <tileloom/rules/themes.hpp>

#include <algorithm>
#include <set>

#include <tileloom/rules/matchers.hpp>

#include "actions/common.hpp"
#include "actions/processing.hpp"
#include "board/settings_check.hpp"
#include "themes/terrain.hpp"

namespace tileloom::rules {
namespace {

Stage process_by_theme(const std::string& name, const std::vector<Theme>& themes, Blend blend) {
    std::vector<std::vector<ProcessingRule>> lists(themes.size());
    std::ranges::transform(themes, lists.begin(), &Theme::markers);
    acting::Processor processor(std::move(lists));
    if (processor.goes_too_far()) return acting::too_far_stage(name);
    std::vector<Tag> areas = theming::areas_of(themes);
    Access access =
        processor.access({.reads = {areas.begin(), areas.end()}, .reach = blend.reach()});
    return {name, std::move(access),
            [name, processor = std::move(processor), areas = std::move(areas), blend](
                Board& board, std::uint64_t seed, const Job& job) {
                const AreaIndex index(board, areas, blend, job);
                return processor.run(name, board, seed, job,
                                     [&](const Marker& marker, std::uint64_t own) {
                                         return index.draw(marker.cell(), own);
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
