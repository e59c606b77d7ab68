#include <random>

#include "promises/player.hpp"
#include "support/rounds.hpp"

namespace tileloom::testing {
namespace {

/// One or two steps that may come anywhere after the caves are joined.
struct Hazard {
    std::vector<std::string> steps;
    bool may_part_caves = false;  ///< On purpose, or by adding ground that was never joined.
    bool needs_keys = false;
};

std::vector<Hazard> hazards() {
    const std::string wall = R"(legend: {"#": {untag: walkable}, "o": walkable})";
    return {
        {{"scatter: crate, where: walkable, density: 0.25", "block: crate"}},
        {{"scatter: table, where: walkable and not any_marker, density: 0.2",
          "block: table, footprint: 2x1, test: exact"}},
        {{"place: bed, where: walkable, probability: 0.1, turn_by: 360 * random()",
          "block: bed, footprint: 3x2, rotate: true"}},
        {{"place: altar, where: walkable, count: 12, do: {block: walkable, footprint: 2}"}},
        {{"scatter: urn, where: walkable, spacing: 3",
          "process: urn, do: {block: walkable, offset: [1, 0], test: exact}"}},
        {{"scatter: cask, where: walkable, density: 0.1", "block: any_marker"}},
        {{"place: pit, where: walkable, count: 20, do: {clear: walkable}"}},
        {{"themes: {ruin: {cells: [{place: heap, probability: 0.1, do: {block: walkable}}]}}"}},
        {{"clear: walkable, where: chance(0.05)"}},
        {{"set: lake, where: noise(6) > 0.7", "clear: walkable, where: lake"}},
        {{"automaton: walkable, rule: B/S345678, rounds: 1"}},
        {{R"(stamp: {drawing: ["##", "#."]}, turn: true, count: 6, where: walkable, )" + wall}},
        {{"scatter: site, where: walkable, spacing: 8",
          R"(stamp: {drawing: ["###"]}, at: site, turn: true, )" + wall}},
        {{"wfc: {open: {edges: a, weight: 9}, post: {edges: a, untag: walkable}}, "
          "where: 'within(10, 8, 6, 6)'"}},
        {{"join: walkable, where: border > 0, loops: 1"}},
        {{"pick: gem, where: walkable, count: 4"}},
        {{R"(stamp: {drawing: ["ooo", "ooo"]}, count: 2, where: border > 0, )" + wall}, true},
        {{"prune: walkable, holes: true, smaller_than: 30"}, true},
        {{"clear: walkable, where: noise(5) > 0.85", "prune: walkable, keep_largest: true"}, true},
        {{"pool: water, over: walkable, depth: 1, width: 3", "clear: walkable, where: water"},
         true},
        {{"scatter: spring, grid: 32, where: border > 2",
          "rivers: river, from: spring, down: border, to: border == 0",
          "clear: walkable, where: river"},
         true},
        {{"scatter: post, where: walkable, spacing: 14",
          "roads: road, between: post, over: border > 0", "set: walkable, where: road"}},
        {{"process: key, where: chance(0.5), offset: [0, 1]"}, false, true},
        {{"process: key, where: chance(0.3), into: none"}, false, true},
        {{"process: door, where: chance(0.2), offset: [1, 0]"}, false, true},
    };
}

struct Composition {
    std::vector<std::string> steps;
    std::set<std::size_t> hazards;
    bool must_be_whole = true;
};

Composition compose(std::uint32_t seed, const std::vector<Hazard>& all) {
    std::mt19937 dice(seed);
    Composition made{joined_caves()};
    const auto add_hazards = [&](std::size_t count, bool has_keys) {
        while (count > 0) {
            const std::size_t index = dice() % all.size();
            if (all[index].needs_keys && !has_keys) continue;
            made.steps = made.steps + all[index].steps;
            made.hazards.insert(index);
            made.must_be_whole = made.must_be_whole && !all[index].may_part_caves;
            --count;
        }
    };
    const std::string lock = "lock: door, from: start, to: boss, over: walkable, ";
    made.steps = made.steps + start_and_boss();
    add_hazards(dice() % 2, false);
    made.steps.push_back(lock + "count: " + std::to_string(1 + dice() % 2));
    add_hazards(1 + dice() % 3, true);
    if (dice() % 3 == 0) {
        made.steps.push_back(lock + "at: 0.3, properties: {second: true}");
        add_hazards(dice() % 2, true);
    }
    return made;
}

std::string complaint_about(const Level& level, const Composition& made) {
    if (made.must_be_whole && !is_one_region(*level.walkable)) return "the caves are apart";
    return Player(level).complaint();
}

TEST(ComposedSteps, GiveALevelThatCanBeWonOrNoLevel) {
    constexpr std::uint32_t recipes = rounds(240, 96);
    const std::vector<Hazard> all = hazards();
    std::vector<std::uint32_t> survived(all.size());
    std::uint32_t with_locks = 0;
    std::uint32_t spoilt_unchecked = 0;
    std::uint32_t unchanged = 0;
    for (std::uint32_t seed = 0; seed < recipes; ++seed) {
        const Composition made = compose(seed, all);
        const std::string text = recipe_text(made.steps);
        SCOPED_TRACE("seed " + std::to_string(seed) + " of\n" + text);
        const auto level = generate(recipe_of(text), seed);
        if (level) {
            EXPECT_EQ(complaint_about(*level, made), "");
            with_locks += entities_of(*level, "door").empty() ? 0 : 1;
            for (const std::size_t hazard : made.hazards) ++survived[hazard];
        } else {
            EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
        }

        const auto plain = generate(unchecked_recipe_of(text), seed);
        if (!plain) continue;
        if (!complaint_about(*plain, made).empty()) {
            ++spoilt_unchecked;
        } else if (made.must_be_whole) {
            EXPECT_TRUE(level && are_the_same(*level, *plain)) << "a sound level was changed";
            ++unchanged;
        }
    }
    // Refusing every recipe would pass too, and so would steps that never did any harm.
    EXPECT_GE(with_locks, recipes * 80 / 100);
    EXPECT_GE(std::ranges::min(survived), recipes / 48);
    EXPECT_GE(spoilt_unchecked, recipes / 3);
    EXPECT_GE(unchanged, recipes / 20);
    RecordProperty("with_locks", static_cast<int>(with_locks));
    RecordProperty("spoilt_unchecked", static_cast<int>(spoilt_unchecked));
    RecordProperty("unchanged", static_cast<int>(unchanged));
}

}  // namespace
}  // namespace tileloom::testing
