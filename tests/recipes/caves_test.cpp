#include "recipes/support.hpp"
#include "support/rounds.hpp"

namespace tileloom::testing {
namespace {

TEST(Caves, TheExitAndTheChestsCanBeReachedFromTheStart) {
    const Recipe caves = example_recipe("caves");
    EXPECT_EQ(joined(caves.warnings()), "");
    for (std::uint64_t seed = 0; seed < rounds(200, 20); ++seed) {
        SCOPED_TRACE(seed);
        const Level level = checked(generate(caves, seed));
        ASSERT_EQ(entities_of(level, "start").size(), 1U);
        ASSERT_EQ(entities_of(level, "exit").size(), 1U);
        const Grid<int> steps = flood(level.walkable.value(), entities_of(level, "start")[0].cell);
        EXPECT_GE(steps[entities_of(level, "exit")[0].cell], 64);
        for (const LevelEntity& chest : entities_of(level, "chest"))
            EXPECT_GT(steps[chest.cell], 0);
    }
}

/// How many of the polygons a ray to the left of `point` crosses an edge of.
int crossings(const std::vector<MapObject>& objects, Vec2 point) {
    int count = 0;
    for (const MapObject& object : objects) {
        if (object.shape.kind != ShapeKind::polygon) continue;
        const std::vector<Vec2> corners = object.shape.outline();
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2 a = corners[index];
            const Vec2 b = corners[(index + 1) % corners.size()];
            if ((a.y > point.y) != (b.y > point.y) &&
                a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) < point.x)
                ++count;
        }
    }
    return count;
}

TEST(Caves, TheOutlinesEncloseExactlyTheRock) {
    const Recipe caves = example_recipe("caves");
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        const Map map = checked(to_map(caves, checked(generate(caves, seed))));
        const auto& outlines = map.find_layer("collision")->objects()->objects;
        const TileLayer& rock = *map.find_layer("rock")->tiles();
        for (Point cell; cell.y < map.size().height; ++cell.y) {
            for (cell.x = 0; cell.x < map.size().width; ++cell.x)
                ASSERT_EQ(crossings(outlines, rules::center_of(cell) * 16) % 2 == 1,
                          !rock.tile_at(cell).empty())
                    << cell.x << ' ' << cell.y;
        }
    }
}

}  // namespace
}  // namespace tileloom::testing
