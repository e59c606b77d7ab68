#pragma once

#include "recipes/support.hpp"

namespace tileloom::testing {

template <typename T>
bool is_part_of(const rules::Raster<T>& part, const rules::Raster<T>& whole) {
    rules::Raster<T> expected(part.area());
    whole.read(part.area(), expected.cells());
    return part == expected;
}

inline void expect_part_of(const Level& part, const Level& whole) {
    for (std::size_t layer = 0; layer < whole.layers.size(); ++layer)
        EXPECT_TRUE(is_part_of(part.layers[layer], whole.layers[layer])) << layer;
    EXPECT_TRUE(is_part_of(part.walkable.value(), whole.walkable.value()));
    std::vector<LevelEntity> inside = whole.entities;
    std::erase_if(inside,
                  [&](const LevelEntity& entity) { return !part.area.contains(entity.cell); });
    EXPECT_TRUE(part.entities == inside);
}

}  // namespace tileloom::testing
