#include <gtest/gtest.h>

#include <memory>
#include <type_traits>

#include <tileloom/core/result.hpp>

namespace tileloom {
namespace {

static_assert(!std::is_copy_constructible_v<Result<std::unique_ptr<int>>>);
static_assert(std::is_move_assignable_v<Result<std::unique_ptr<int>>>);

TEST(Result, OwnsItsValueThroughCopiesMovesAndAssignments) {
    const auto shared = std::make_shared<int>(7);
    Result<std::shared_ptr<int>> first = shared;
    Result<std::shared_ptr<int>> second = first;
    EXPECT_EQ(shared.use_count(), 3);

    first = Error(ErrorCode::io, "the disk is full", "make room");
    EXPECT_EQ(shared.use_count(), 2);
    std::swap(first, second);
    ASSERT_TRUE(first && !second);
    EXPECT_EQ(**first, 7);

    first = second;
    EXPECT_EQ(shared.use_count(), 1);
    EXPECT_EQ(to_string(first.error()), "error: the disk is full\n  hint: make room");
    EXPECT_EQ(second.error().message, "the disk is full");
}

TEST(Result, ThrowsIfItIsReadWithoutBeingTested) {
    EXPECT_THROW(*Result<int>(Error(ErrorCode::io, "no")), std::bad_optional_access);
    EXPECT_THROW(Result<int>(1).error(), std::bad_optional_access);
}

}  // namespace
}  // namespace tileloom
