#include <cmath>

#include <tileloom/rules/actions.hpp>

#include "actions/common.hpp"

namespace tileloom::rules {

Place place_of(const Marker& marker) {
    const double heading = marker.transform.heading;
    if (heading == 0 || !std::isfinite(heading)) return Place::at(marker.transform.position);
    const auto quarters = static_cast<std::int32_t>(std::floor(std::fmod(heading, 360) / 90 + 0.5));
    return Place::at(marker.transform.position, floor_mod(quarters, 4));
}

MarkerTest::MarkerTest(const Matcher& matcher)
    : function([matcher](const Board& board, const Marker& marker) {
          return matcher.at(board, place_of(marker));
      }),
      access(matcher.access()) {}

MarkerTest overlaps(MarkerMatcher others, std::optional<double> radii) {
    return {[others = std::move(others)](const Board& board, const Marker& marker) {
                const auto counts = [&](const Marker& other) {
                    return &other != &marker && others(other);
                };
                return board.markers.count_in_circle(marker.transform.position, marker.radius,
                                                     counts) > 0;
            },
            {.reads = {the_markers},
             .reach = acting::cells_for(radii.value_or(0)),
             .whole_board = !radii}};
}

MarkerTest operator&&(MarkerTest a, MarkerTest b) {
    Access access = a.access | b.access;
    return {[a = std::move(a), b = std::move(b)](const Board& board, const Marker& marker) {
                return a(board, marker) && b(board, marker);
            },
            std::move(access)};
}

MarkerTest operator||(MarkerTest a, MarkerTest b) {
    return !(!std::move(a) && !std::move(b));
}

MarkerTest operator!(MarkerTest test) {
    Access access = test.access;
    return {[test = std::move(test)](const Board& board, const Marker& marker) {
                return !test(board, marker);
            },
            std::move(access)};
}

}  // namespace tileloom::rules
