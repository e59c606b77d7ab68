#include "search/patch.hpp"

namespace tileloom::wfc {

void Patch::reset(CellIndex count) {
    neighbours.resize(count);
    limits.clear();
    anchors.clear();
    weights.clear();
}

void Patch::reset(Size size, Wrapping wrapping) {
    const auto width = static_cast<CellIndex>(size.width);
    const auto count = static_cast<CellIndex>(size.area());
    reset(count);
    std::array<CellIndex, 4> around{0 - width, 1, width, 0 - CellIndex{1}};
    for (auto& entry : neighbours) {
        entry = around;
        for (CellIndex& neighbour : around) ++neighbour;
    }
    for (CellIndex top = 0, bottom = count - width; top < width; ++top, ++bottom) {
        neighbours[top][Side::up] = wrapping.y ? bottom : count;
        neighbours[bottom][Side::down] = wrapping.y ? top : count;
    }
    for (CellIndex left = 0, right = width - 1; left < count; left += width, right += width) {
        neighbours[left][Side::left] = wrapping.x ? right : count;
        neighbours[right][Side::right] = wrapping.x ? left : count;
    }
}

}  // namespace tileloom::wfc
