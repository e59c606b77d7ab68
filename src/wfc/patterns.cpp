#include <tileloom/wfc/patterns.hpp>

#include <algorithm>
#include <string>

#include <tileloom/wfc/analysis.hpp>

#include "census.hpp"

namespace tileloom::wfc {
namespace {

/// A pattern's face on one side is all of it but the row or column on the other. So two patterns
/// fit where their faces are equal, and no pair of them need be compared.
RuleSetSettings rules_by_overlap(const Census& census, std::int32_t side) {
    const std::array<Rect, 4> parts{{{0, 0, side, side - 1},
                                     {1, 0, side - 1, side},
                                     {0, 1, side, side - 1},
                                     {0, 0, side - 1, side}}};
    RunNumbers faces(parts[0].size().area());
    RuleSetSettings settings;
    settings.tiles.resize(census.squares.size());
    std::vector<Symbol> part;
    for (std::uint32_t pattern = 0; pattern < census.squares.size(); ++pattern) {
        RuleSetSettings::Tile& tile = settings.tiles[pattern];
        tile.weight = census.tallies[pattern].in_the_open + census.tallies[pattern].on_the_ground;
        tile.faces.emplace();
        for (const Side facing : all_sides) {
            copy_part(census.squares[pattern], side, parts[facing], part);
            (*tile.faces)[facing] = faces.add(part);
        }
    }
    settings.fits.reserve(std::size_t{2} * faces.size());
    for (Face face = 0; face < faces.size(); ++face) {
        for (const Side facing : {Side::right, Side::down})
            settings.fits.push_back({face, facing, face});
    }
    return settings;
}

Status note_dead_ends(Patterns& patterns) {
    const auto rules = RuleSet::create(patterns.rules);
    if (!rules) return rules.error();
    std::vector<TileIndex>& dead_ends = patterns.dead_ends;
    for (const TileSide end : find_dead_ends(*rules, patterns.ground))
        dead_ends.push_back(end.tile);
    std::ranges::sort(dead_ends);
    const bool lost_ground =
        !patterns.ground.empty() && std::ranges::includes(dead_ends, patterns.ground);
    if (dead_ends.size() < patterns.size() && !lost_ground) return {};
    return Error(ErrorCode::invalid_input,
                 std::string("every pattern ") + (lost_ground ? "on the ground " : "") +
                     "leads only to the edge of a sample, so they cannot fill a map",
                 "use smaller patterns, a sample that repeats itself more, or a periodic one");
}

}  // namespace

Result<Patterns> find_patterns(const PatternSettings& settings, const Job& job) {
    if (settings.side < 2 || settings.side > max_pattern_side) {
        return Error(ErrorCode::invalid_input,
                     "a pattern takes 2 to " + std::to_string(max_pattern_side) +
                         " cells a side, not " + std::to_string(settings.side));
    }
    const auto census = take_census(settings, job.stop);
    if (!census) return census.error();

    Patterns patterns{.side = settings.side, .rules = rules_by_overlap(*census, settings.side)};
    for (std::uint32_t index = 0; index < census->squares.size(); ++index) {
        const auto square = census->squares[index];
        patterns.cells.insert(patterns.cells.end(), square.begin(), square.end());
        const Census::Tally tally = census->tallies[index];
        if (tally.on_the_ground == 0) continue;
        patterns.ground.push_back(static_cast<TileIndex>(index));
        if (tally.in_the_open == 0) patterns.only_ground.push_back(patterns.ground.back());
    }
    if (settings.ground && patterns.ground.empty()) {
        return Error(ErrorCode::invalid_input, "no pattern is left for the ground",
                     "keep the bottom rows of a sample out of the negative samples");
    }
    if (const Status usable = note_dead_ends(patterns); !usable) return usable.error();
    return patterns;
}

}  // namespace tileloom::wfc
