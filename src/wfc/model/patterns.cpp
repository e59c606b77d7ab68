#include <tileloom/wfc/patterns.hpp>

#include <algorithm>
#include <string>

#include <tileloom/wfc/analysis.hpp>

#include "model/pattern_counts.hpp"

namespace tileloom::wfc {
namespace {

/// A pattern's face on one side is the pattern without the row or column on the opposite side. Two
/// patterns then fit where their faces are equal, so no pairs need comparing.
RuleSetSettings adjacency_by_overlap(const PatternCounts& counts, std::int32_t side) {
    const std::array<Rect, 4> parts{{{0, 0, side, side - 1},
                                     {1, 0, side - 1, side},
                                     {0, 1, side, side - 1},
                                     {0, 0, side - 1, side}}};
    SequenceInterner faces(parts[0].size().area());
    RuleSetSettings settings;
    settings.tiles.resize(counts.squares.size());
    std::vector<Symbol> part;
    for (std::uint32_t pattern = 0; pattern < counts.squares.size(); ++pattern) {
        RuleSetSettings::Tile& tile = settings.tiles[pattern];
        tile.weight =
            counts.frequencies[pattern].in_the_open + counts.frequencies[pattern].on_the_ground;
        tile.faces.emplace();
        for (const Side facing : all_sides) {
            copy_part(counts.squares[pattern], side, parts[facing], part);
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
    const auto counts = count_patterns(settings, job.stop);
    if (!counts) return counts.error();

    Patterns patterns{.side = settings.side, .rules = adjacency_by_overlap(*counts, settings.side)};
    for (std::uint32_t index = 0; index < counts->squares.size(); ++index) {
        const auto square = counts->squares[index];
        patterns.cells.insert(patterns.cells.end(), square.begin(), square.end());
        const Frequency frequency = counts->frequencies[index];
        if (frequency.on_the_ground == 0) continue;
        patterns.ground.push_back(static_cast<TileIndex>(index));
        if (frequency.in_the_open == 0) patterns.only_ground.push_back(patterns.ground.back());
    }
    if (settings.ground && patterns.ground.empty()) {
        return Error(ErrorCode::invalid_input, "no pattern is left for the ground",
                     "keep the bottom rows of a sample out of the negative samples");
    }
    if (const Status usable = note_dead_ends(patterns); !usable) return usable.error();
    return patterns;
}

}  // namespace tileloom::wfc
