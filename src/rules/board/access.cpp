#include <tileloom/rules/scheduling.hpp>

#include <algorithm>

namespace tileloom::rules {
namespace {

void unite(std::vector<Part>& parts, const std::vector<Part>& more) {
    for (const Part part : more) {
        if (std::ranges::find(parts, part) == parts.end()) parts.push_back(part);
    }
}

}  // namespace

Access Access::unknown() {
    return {.hints = Hints::reads_anything};
}

Access Access::further(std::int32_t cells) const {
    Access wider = *this;
    wider.reach =
        static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{reach} + cells, INT32_MAX));
    return wider;
}

Access& Access::operator|=(const Access& other) {
    unite(reads, other.reads);
    unite(writes, other.writes);
    reach = std::max(reach, other.reach);
    whole_board = whole_board || other.whole_board;
    finds_rims = finds_rims || other.finds_rims;
    marker_radius = std::max(marker_radius, other.marker_radius);
    hints = static_cast<Hints>(static_cast<unsigned>(hints) | static_cast<unsigned>(other.hints));
    return *this;
}

}  // namespace tileloom::rules
