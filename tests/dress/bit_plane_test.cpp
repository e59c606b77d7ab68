#include "bit_plane.hpp"

#include <gtest/gtest.h>

namespace tileloom::dressing {
namespace {

TEST(BitPlane, ReadsSixtyFourCellsFromAnyCell) {
    BitPlane plane;
    plane.reset({-5, -1, 130, 2});
    for (const std::int32_t x : {-5, 58, 59, 124}) plane.set({x, 0});

    EXPECT_EQ(plane.word_at({-5, 0}), 1 | std::uint64_t{1} << 63);
    EXPECT_EQ(plane.word_at({57, 0}), 0b110u);
    EXPECT_EQ(plane.word_at({124, 0}), 1u);
    EXPECT_EQ(plane.word_at({124, -1}), 0u);
}

}  // namespace
}  // namespace tileloom::dressing
