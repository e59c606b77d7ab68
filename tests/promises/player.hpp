#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "recipes/support.hpp"

// Judges a finished level by its walkable cells and its entities alone, as a game would.
namespace tileloom::testing {

/// Each of `steps` is what stands between the braces of one. The first is on line 5.
inline std::string recipe_text(const std::vector<std::string>& steps,
                               const std::string& size = "32x22") {
    std::string text =
        "size: " + size + "\ntilesets: {colors: {grey: grey, red: red, gold: gold}}\nsteps:\n";
    for (const std::string& step : steps) text.append("  - {").append(step).append("}\n");
    return text;
}

inline std::vector<std::string> operator+(std::vector<std::string> steps,
                                          const std::vector<std::string>& more) {
    steps.insert(steps.end(), more.begin(), more.end());
    return steps;
}

inline std::vector<std::string> joined_caves(const std::string& tag = "walkable") {
    return {"automaton: " + tag + ", fill: 0.55, where: border > 0",
            "join: " + tag + ", where: border > 0"};
}

inline std::vector<std::string> start_and_boss(const std::string& tag = "walkable") {
    return {"pick: start, where: " + tag,
            "pick: boss, where: " + tag + ", max: 'walk(start, " + tag + ")'"};
}

/// What the steps make if nothing holds them to their promises.
inline Recipe unchecked_recipe_of(const std::string& text) {
    return recipe_of(text, {.skip_requirements = true});
}

inline bool are_the_same(const Level& a, const Level& b) {
    return a.walkable == b.walkable && a.entities == b.entities && a.layers == b.layers;
}

inline bool is_one_region(const rules::Mask& open) {
    const auto first = std::ranges::find(open.cells(), 1);
    if (first == open.cells().end()) return false;
    const Grid<int> steps = flood(open, open.cell_at(first - open.cells().begin()));
    return std::ranges::count(steps.cells(), -1) == std::ranges::count(open.cells(), 0);
}

class Player {
public:
    explicit Player(const Level& level)
        : level_(level), doors_(entities_of(level, "door")), keys_(entities_of(level, "key")) {}

    /// Empty if the level is sound.
    std::string complaint() const {
        for (const char* type : {"start", "boss", "gem", "door", "key"}) {
            for (const LevelEntity& entity : entities_of(level_, type)) {
                if ((*level_.walkable)[entity.cell] == 0) return entity.id + " is buried";
            }
        }
        if (entities_of(level_, "start").size() != 1 || entities_of(level_, "boss").size() != 1)
            return "the start or the boss is missing";
        const Point boss = entities_of(level_, "boss").front().cell;
        const Grid<int> steps = play();
        if (steps[boss] < 0) return "the boss cannot be reached";
        for (const LevelEntity& door : doors_) {
            if (std::ranges::count(keys_, lock_of(door), lock_of) != 1)
                return door.id + " has no key";
        }
        for (const LevelEntity& key : keys_) {
            if (steps[key.cell] < 0) return key.id + " cannot be reached";
            if (walk([&](std::int64_t lock) { return lock != lock_of(key); })[boss] >= 0)
                return "the lock of " + key.id + " can be walked round";
            if (is_out_of_order(key)) return key.id + " can be had too early";
        }
        return {};
    }

private:
    static std::int64_t lock_of(const LevelEntity& piece) {
        return std::get<std::int64_t>(piece.properties.at("lock"));
    }

    Grid<int> walk(const auto& opens) const {
        rules::Mask open = level_.walkable->copy();
        for (const LevelEntity& door : doors_) {
            if (!opens(lock_of(door))) open[door.cell] = 0;
        }
        return flood(open, entities_of(level_, "start").front().cell);
    }

    /// Takes every key that it comes to, but that of `never`.
    Grid<int> play(std::int64_t never = 0) const {
        std::set<std::int64_t> held;
        for (;;) {
            Grid<int> steps = walk([&](std::int64_t lock) { return held.contains(lock); });
            const std::size_t had = held.size();
            for (const LevelEntity& key : keys_) {
                if (steps[key.cell] >= 0 && lock_of(key) != never) held.insert(lock_of(key));
            }
            if (held.size() == had) return steps;
        }
    }

    /// Locks of one step have the same properties, but for their numbers.
    bool is_out_of_order(const LevelEntity& key) const {
        return std::ranges::any_of(keys_, [&](const LevelEntity& earlier) {
            return lock_of(earlier) + 1 == lock_of(key) &&
                   earlier.properties.size() == key.properties.size() &&
                   play(lock_of(earlier))[key.cell] >= 0;
        });
    }

    const Level& level_;
    std::vector<LevelEntity> doors_;
    std::vector<LevelEntity> keys_;
};

using Complaint = std::function<std::string(const Level&)>;

inline std::string player_complaint(const Level& level) {
    return Player(level).complaint();
}

/// Every seed gives a sound level. Left to themselves the steps spoil some, and the rest must not
/// have changed.
inline void expect_mended(const std::string& text, const Complaint& complaint = player_complaint) {
    SCOPED_TRACE(text);
    const Recipe recipe = recipe_of(text);
    const Recipe unchecked = unchecked_recipe_of(text);
    int spoilt = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Level level = checked(generate(recipe, seed));
        EXPECT_EQ(complaint(level), "") << "seed " << seed;
        const Level plain = checked(generate(unchecked, seed));
        if (complaint(plain).empty()) {
            EXPECT_TRUE(are_the_same(level, plain)) << "seed " << seed;
        } else {
            ++spoilt;
        }
    }
    EXPECT_GT(spoilt, 0);
}

/// The steps do on purpose what might look like a breach.
inline void expect_left_alone(const std::string& text) {
    SCOPED_TRACE(text);
    const Recipe recipe = recipe_of(text);
    const Recipe unchecked = unchecked_recipe_of(text);
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        EXPECT_TRUE(
            are_the_same(checked(generate(recipe, seed)), checked(generate(unchecked, seed))))
            << "seed " << seed;
    }
}

/// No attempt can keep the promise, and the error has each of `words`.
inline void expect_refused(const std::string& text, const std::vector<std::string>& words) {
    SCOPED_TRACE(text);
    const auto level = generate(recipe_of(text + "retries: 4\n"), 1);
    ASSERT_FALSE(level);
    EXPECT_EQ(level.error().code, ErrorCode::budget_exhausted);
    const std::string said = to_string(level.error());
    for (const std::string& word : words) EXPECT_NE(said.find(word), std::string::npos) << said;
}

}  // namespace tileloom::testing
