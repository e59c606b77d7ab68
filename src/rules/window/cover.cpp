#include "window/cover.hpp"

namespace tileloom::rules::windows {

void join_near(std::vector<Rect>& areas, std::int32_t overhang) {
    const auto work = [&](Rect area) { return grown(area, overhang).size().area(); };
    for (std::size_t first = 0; first < areas.size(); ++first) {
        for (std::size_t second = first + 1; second < areas.size(); ++second) {
            const Rect both = enclosing(areas[first], areas[second]);
            if (work(both) > work(areas[first]) + work(areas[second])) continue;
            areas[first] = both;
            areas.erase(areas.begin() + static_cast<std::ptrdiff_t>(second));
            // It has grown, so those that were passed over may now be near.
            second = first;
        }
    }
}

}  // namespace tileloom::rules::windows
