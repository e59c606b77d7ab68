#include <hwy/targets.h>

#include <algorithm>

#include "fixture.hpp"

namespace tileloom::rules::filter_tests {
namespace {

constexpr Point far_away{1'000'000'000, -1'000'000'000};

std::vector<float> samples(const Filter& filter, Rect block, std::uint64_t seed = 7) {
    std::vector<float> values(block.size().area());
    filter.fill(blank_board({0, 0, 1, 1}, seed), block, values);
    return values;
}

/// Of values whose mean is a half.
double correlation(const std::vector<float>& a, const std::vector<float>& b) {
    const auto product = [](const std::vector<float>& x, const std::vector<float>& y) {
        double sum = 0;
        for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - 0.5) * (y[i] - 0.5);
        return sum;
    };
    return product(a, b) / std::sqrt(product(a, a) * product(b, b));
}

double likeness_after(const Filter& filter, Point offset) {
    return correlation(samples(filter, {0, 0, 256, 256}),
                       samples(filter, Rect::at(offset, {256, 256})));
}

std::array<double, 10> tenths(const std::vector<float>& values) {
    std::array<double, 10> shares{};
    for (const float value : values)
        shares.at(value == 1 ? 9 : static_cast<int>(value * 10)) +=
            1.0 / static_cast<double>(values.size());
    return shares;
}

TEST(Noise, HasThePinnedBitsOnEveryInstructionSetAndCellByCell) {
    const Board board = blank_board({0, 0, 1, 1});
    const auto hash_of = [&](const Filter& filter) {
        std::uint64_t hash = 0;
        for (const Rect block : {Rect{-150, -2, 301, 3}, Rect::at(far_away, {37, 5}),
                                 Rect{-2'000'000'000, 1'999'999'990, 3, 3}}) {
            const std::vector<float> values = samples(filter, block);
            const float* value = values.data();
            for (const Point cell : cells_of(block)) {
                EXPECT_PRED2(same_bits, *value, filter.at(board, cell)) << to_string(cell);
                hash = derive_seed(hash, std::bit_cast<std::uint32_t>(*value++));
            }
        }
        return hash;
    };
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(hash_of(noise({.scale = 40, .octaves = 3, .salt = 1})), 11493173483369713296U);
        EXPECT_EQ(hash_of(noise({.scale = 2.5, .octaves = 16, .gain = 0.9})), 6732650353068977282U);
        EXPECT_EQ(hash_of(random(1)), 3487535778412377907U);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Noise, IsAsSmoothABillionCellsOutAsAtTheOrigin) {
    for (const Point origin : {Point{-500, -5}, far_away}) {
        const std::vector<float> row = samples(noise({.scale = 100}), Rect::at(origin, {5000, 1}));
        float steepest = 0;
        float sharpest = 0;
        int repeats = 0;
        for (std::size_t x = 2; x < row.size(); ++x) {
            steepest = std::max(steepest, std::fabs(row[x] - row[x - 1]));
            sharpest = std::max(sharpest, std::fabs(row[x] - 2 * row[x - 1] + row[x - 2]));
            repeats += row[x] == row[x - 1] ? 1 : 0;
        }
        EXPECT_GT(steepest, 0.02);
        EXPECT_LT(steepest, 0.05);
        EXPECT_LT(sharpest, 0.004);
        EXPECT_LT(repeats, 5);
    }
}

TEST(Noise, IsContinuousBetweenCells) {
    const Filter hills = noise({.scale = 5});
    const Board board = blank_board({0, 0, 1, 1});
    const auto read = [&](int step) {
        return hills.at(board, Place::at(to_vec2(far_away) + Vec2{0.01, 0.007} * step));
    };
    for (int step = 0; step < 1000; ++step) ASSERT_NEAR(read(step), read(step + 1), 0.012);
}

TEST(Noise, UsesItsRangeWellWithAnyNumberOfOctaves) {
    for (const int octaves : {1, 3, 8}) {
        const auto shares = tenths(samples(noise({6, octaves}), {0, 0, 256, 200}));
        for (std::size_t i = 0; i < 5; ++i) {
            EXPECT_GT(shares[i], 0.01) << octaves;
            EXPECT_LT(shares[i], 0.18) << octaves;
            EXPECT_NEAR(shares[i], shares[9 - i], 0.015) << octaves;
        }
    }
}

TEST(Noise, HasFeaturesOfItsScaleInEveryDirection) {
    const Filter hills = noise({.scale = 20});
    for (const Point by : {Point{5, 0}, {0, 5}, {3, 4}, {-4, 3}})
        EXPECT_NEAR(likeness_after(hills, by), 0.5, 0.1);
    EXPECT_LT(likeness_after(noise({20, 3, 1}), {2, 0}), likeness_after(noise({20, 3}), {2, 0}));
}

TEST(Noise, NeitherRepeatsNorFollowsAnotherSeedOrSalt) {
    const Filter hills = noise({.scale = 4});
    for (const std::int32_t far : {256, 1024, 65'536, 1 << 24, 1 << 30}) {
        EXPECT_NEAR(likeness_after(hills, {far, 0}), 0, 0.04);
        EXPECT_NEAR(likeness_after(hills, {0, far}), 0, 0.04);
    }
    const Rect block{0, 0, 256, 256};
    const auto own = samples(hills, block);
    EXPECT_NEAR(correlation(own, samples(hills, block, 8)), 0, 0.04);
    EXPECT_NEAR(correlation(own, samples(noise({.scale = 4, .salt = 1}), block)), 0, 0.04);
}

TEST(Noise, HasNoFixedValueAtTheOrigin) {
    std::vector<float> values(500);
    for (std::size_t seed = 0; seed < values.size(); ++seed)
        values[seed] = samples(noise({}), {0, 0, 1, 1}, seed)[0];
    EXPECT_LT(std::ranges::max(tenths(values)), 0.25);
}

TEST(RandomFilter, IsEvenAndUnrelatedFromCellToCell) {
    const Rect block{-128, -128, 256, 256};
    const auto values = samples(random(1), block);
    EXPECT_LT(std::ranges::max(values), 1);
    for (const double share : tenths(values)) EXPECT_NEAR(share, 0.1, 0.005);
    for (const Point by : {Point{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {2, 0}, {65'536, 0}, {1 << 30, 0}})
        EXPECT_NEAR(likeness_after(random(1), by), 0, 0.015);
    EXPECT_NEAR(correlation(values, samples(random(2), block)), 0, 0.015);
    EXPECT_NEAR(correlation(values, samples(random(1), block, 8)), 0, 0.015);
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
