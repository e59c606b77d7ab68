#include <algorithm>

#include "formats/in_memory.hpp"
#include "support/checks.hpp"

namespace tileloom::testing {
namespace {

struct RealSet {
    std::string name;
    fs::path path;
    std::optional<std::string> subset;
    std::size_t tiles;
    /// Ordered pairs that fit, to the right and below together. Counted from the tables of
    /// blazinwfc 1.0.10 (with bans both ways) and wavefunctioncollapse 2.1.0.
    std::size_t pairs;
    std::uint64_t hash;
};

const std::vector<RealSet> real_sets{
    {"simple", blazin_package("examples/simpleDefinition.js"), {}, 14, 82, 0x5466498999bce43a},
    {"angled", blazin_package("examples/angledDefinition.js"), {}, 25, 199, 0xd28f584907bb8bfd},
    {"Knots", corpus("Knots.xml"), "Standard", 9, 82, 0x5b8c55e8609eee95},
    {"Circuit", corpus("Circuit.xml"), "Turnless", 36, 680, 0xa9a8a67c7784449e},
    {"Castle", corpus("Castle.xml"), {}, 29, 340, 0x423bbefb8e684b28},
    {"Summer", corpus("Summer.xml"), {}, 40, 306, 0x13b2f922cf78f792},
    {"Rooms", corpus("Rooms.xml"), {}, 28, 226, 0x6c3d31e9eefa9459},
};

int forbidden_pairs(const TileModel& model, const Tiling& tiling) {
    const auto fits = [&](Side side) {
        return [&model, side](int a, int b) {
            return model.rules.fits(static_cast<wfc::TileIndex>(a), side,
                                    static_cast<wfc::TileIndex>(b));
        };
    };
    return count_forbidden_pairs(tiling.tiles, tiling.wrap, fits(Side::right), fits(Side::down));
}

class RealSets : public ::testing::TestWithParam<RealSet> {
protected:
    void SetUp() override { SKIP_WITHOUT(GetParam().path); }
    static TileModel model() {
        return RulesFile::load(GetParam().path, {.subset = GetParam().subset})->model();
    }
};

INSTANTIATE_TEST_SUITE_P(Peers, RealSets, ::testing::ValuesIn(real_sets),
                         [](const auto& test) { return test.param.name; });

TEST_P(RealSets, LoadAsTheirOwnToolsReadThem) {
    const wfc::RuleSet rules = model().rules;
    ASSERT_EQ(rules.tile_count(), GetParam().tiles);
    std::size_t pairs = 0;
    for (std::size_t tile = 0; tile < rules.tile_count(); ++tile) {
        for (const Side side : {Side::right, Side::down}) {
            pairs += rules.neighbours(static_cast<wfc::TileIndex>(tile), side).size();
        }
    }
    EXPECT_EQ(pairs, GetParam().pairs);
}

TEST_P(RealSets, FinishWrappedOrNotWithNoBlockLeftPlain) {
    const TileModel rules = model();
    for (const auto& [side, seeds] : {std::pair{25, 40}, {57, 8}, {100, 4}, {270, 2}}) {
        for (int seed = 0; seed < seeds; ++seed) {
            SCOPED_TRACE(::testing::Message() << side << " seed " << seed);
            const auto tiling = generate(
                rules, {Size{side, side}, static_cast<std::uint64_t>(seed), seed % 2 == 0});
            ASSERT_TRUE(tiling) << to_string(tiling.error());
            EXPECT_EQ(forbidden_pairs(rules, *tiling), 0);
            EXPECT_EQ(tiling->unsolved_blocks, 0U);
        }
    }
}

TEST_P(RealSets, KeepTheirHashAndTheirLookInBlocks) {
    const TileModel rules = model();
    Threads threads(3);
    const Cells large = generate(rules, {Size{400, 300}, 7, true}, {.executor = &threads})->tiles;
    EXPECT_EQ(hash_of(large), GetParam().hash);

    std::vector<double> small(GetParam().tiles);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const auto mix = tile_mix(generate(rules, {Size{48, 48}, seed, true})->tiles, small.size());
        for (std::size_t tile = 0; tile < small.size(); ++tile) small[tile] += mix[tile] / 40;
    }
    EXPECT_LT(total_variation(tile_mix(large, small.size()), small), 0.1);
}

TEST_P(RealSets, MakeEndlessWindowsThatAgreeAndLookLikeFiniteMaps) {
    const TileModel rules = model();
    GenerateOptions options{.seed = 7,
                            .rooms = wfc::RoomHandling::keep,
                            .region = Rect{-1'000'000'100, -100, 200, 200}};
    const auto large = generate(rules, options);
    ASSERT_TRUE(large) << to_string(large.error());
    EXPECT_EQ(forbidden_pairs(rules, *large), 0);
    EXPECT_EQ(large->unsolved_blocks, 0U);
    options.region = Rect{-1'000'000'010, -20, 32, 32};
    EXPECT_EQ(generate(rules, options)->tiles, part_of(large->tiles, {90, 80, 32, 32}));

    const auto finite = tile_mix(solve(rules.rules, {{200, 200}, 7})->tiles, GetParam().tiles);
    EXPECT_LT(total_variation(tile_mix(large->tiles, finite.size()), finite), 0.1);
}

TEST(BlazinExamples, TheTileMixIsCloseToBlazinsOwn) {
    // Shares in 30 maps of 100x100 from blazinwfc 1.0.10, without layers or room filling.
    const std::vector<std::vector<double>> blazin{
        {0.450, 0.025, 0.025, 0.025, 0.025, 0.036, 0.036, 0.036, 0.036, 0.043, 0.042, 0.043, 0.043,
         0.134},
        {0.449, 0.052, 0.050, 0.043, 0.043, 0.014, 0.032, 0.033, 0.009, 0.005, 0.008, 0.008, 0.004,
         0.005, 0.005, 0.020, 0.020, 0.020, 0.020, 0.021, 0.040, 0.040, 0.049, 0.004, 0.005}};
    for (std::size_t set = 0; set < blazin.size(); ++set) {
        SKIP_WITHOUT(real_sets[set].path);
        const wfc::RuleSet rules = RulesFile::load(real_sets[set].path)->model().rules;
        for (const int side : {250, 500}) {
            const auto mix =
                tile_mix(solve(rules, {{side, side}, 1, true})->tiles, rules.tile_count());
            EXPECT_LT(total_variation(mix, blazin[set]), 0.03);
        }
    }
}

TEST(BlazinExamples, TheAngledSetHasTenOneSidedPairs) {
    SKIP_WITHOUT(real_sets[1].path);
    EXPECT_EQ(RulesFile::load(real_sets[0].path)->check().size(), 0U);
    EXPECT_EQ(RulesFile::load(real_sets[1].path)->check().size(), 10U);
}

void expect_one_room_on_every_seed(const fs::path& path) {
    const TileModel model = RulesFile::load(path)->model();
    const auto is_floor = [&](int tile) { return std::ranges::count(model.floor, tile) != 0; };
    std::uint32_t handled = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        const auto rooms = seed % 4 < 2 ? wfc::RoomHandling::fill : wfc::RoomHandling::open;
        const auto tiling = generate(model, {Size{40, 30}, seed, seed % 2 == 0, rooms});
        ASSERT_TRUE(tiling) << to_string(tiling.error());
        EXPECT_EQ(forbidden_pairs(model, *tiling), 0);
        EXPECT_EQ(flood_rooms(tiling->tiles, tiling->wrap, is_floor).size(), 1U);
        handled += tiling->rooms->filled + tiling->rooms->opened;
    }
    EXPECT_GT(handled, 50U);
}

TEST(BlazinExamples, RoomsAreFilledAndOpenedOnEverySeed) {
    SKIP_WITHOUT(real_sets[0].path);
    expect_one_room_on_every_seed(real_sets[0].path);
    expect_one_room_on_every_seed(real_sets[1].path);
}

TEST(Examples, TheCryptIsOneRoomOnEverySeed) {
    expect_one_room_on_every_seed(example("crypt/rules.js"));
}

TEST(BlazinExamples, OneModelGivesValidMapsOfTheSizesThatBreakBlazin) {
    SKIP_WITHOUT(real_sets[0].path);
    for (const RealSet& set : {real_sets[0], real_sets[1]}) {
        const TileModel model = RulesFile::load(set.path)->model();
        for (const auto& [side, seeds] : {std::pair{1, 20U}, {2, 20U}, {256, 1U}}) {
            for (std::uint64_t seed = 0; seed < seeds; ++seed) {
                const auto tiling = generate(model, {Size{side, side}, seed});
                ASSERT_TRUE(tiling) << set.name << ": " << to_string(tiling.error());
                EXPECT_TRUE(tiling->wrap);
                EXPECT_EQ(forbidden_pairs(model, *tiling), 0);
            }
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
