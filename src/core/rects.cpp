#include <tileloom/core/rects.hpp>

namespace tileloom {

void subtract(std::vector<Rect>& areas, Rect hole) {
    for (std::size_t index = areas.size(); index-- > 0;) {
        const Rect area = areas[index];
        const Rect gone = intersection(area, hole);
        if (gone.empty()) continue;
        areas.erase(areas.begin() + static_cast<std::ptrdiff_t>(index));
        const Point before = gone.origin() - area.origin();
        const Point after{area.width - before.x - gone.width, area.height - before.y - gone.height};
        for (const Rect rest : {Rect{area.x, area.y, area.width, before.y},
                                Rect{area.x, gone.y, before.x, gone.height},
                                Rect{gone.x + gone.width, gone.y, after.x, gone.height},
                                Rect{area.x, gone.y + gone.height, area.width, after.y}}) {
            if (!rest.empty()) areas.push_back(rest);
        }
    }
}

}  // namespace tileloom
