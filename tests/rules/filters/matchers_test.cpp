#include <algorithm>

#include "fixture.hpp"

namespace tileloom::rules::filter_tests {
namespace {

bool tagged(const Board& board, Tag tag, Point cell) {
    return board[tag].clamped(cell) != 0;
}

TEST(Matchers, ReadTagsLabelsAndRectangles) {
    expect_matches("everywhere", everywhere(), [](const Board&, Point) { return true; });
    expect_matches("nowhere", nowhere(), [](const Board&, Point) { return false; });
    expect_matches("no tags", has_tags({}), [](const Board&, Point) { return true; });
    expect_matches("tags", has_tags({dense, sparse}), [](const Board& board, Point cell) {
        return tagged(board, dense, cell) && tagged(board, sparse, cell);
    });
    expect_matches("within", within({-30, 2, 33, 3}), [](const Board&, Point cell) {
        return cell.x < 3 && cell.y >= 2 && cell.y <= 4;
    });
    using Values = std::vector<std::uint16_t>;
    for (const Values& values :
         {Values{}, {0}, {7, 3, 65'535}, {1, 2, 3, 5, 8, 9, 10, 11, 13, 14}}) {
        expect_matches("labelled", labelled(kinds, values), [&](const Board& board, Point cell) {
            return std::ranges::count(values, board[kinds].clamped(cell)) > 0;
        });
    }
}

TEST(Matchers, CompareNumbers) {
    const Filter x = floor(first);
    const Filter y = floor(second);
    const auto floors = [](const std::function<bool(float, float)>& test) {
        return [test](const Board& board, Point cell) {
            return test(std::floor(board[first].clamped(cell)),
                        std::floor(board[second].clamped(cell)));
        };
    };
    expect_matches("<", x < y, floors(std::less{}));
    expect_matches("<=", x <= y, floors(std::less_equal{}));
    expect_matches(">", x > y, floors(std::greater{}));
    expect_matches(">=", x >= y, floors(std::greater_equal{}));
    expect_matches("==", equal(x, y), floors(std::equal_to{}));
    expect_matches("positive", positive(x), floors([](float a, float) { return a > 0; }));
}

TEST(Matchers, FollowTheRulesOfLogic) {
    const std::vector<Matcher> terms{
        dense, sparse, everywhere(), nowhere(), positive(unknown(1)), positive(unknown(0))};
    for (const Matcher& a : terms) {
        expect_matches("not", !a, [&](const Board& board, Point at) { return !a.at(board, at); });
        for (const Matcher& b : terms) {
            expect_matches("and", a && b, [&](const Board& board, Point at) {
                return a.at(board, at) && b.at(board, at);
            });
            expect_matches("or", a || b, [&](const Board& board, Point at) {
                return a.at(board, at) || b.at(board, at);
            });
        }
    }
}

TEST(Matchers, SkipTheSecondOperandInABlockThatTheFirstDecides) {
    int asked = 0;
    const Matcher costly = Matcher::from([&](const Board&, Place) { return ++asked > 0; });
    const Board board = blank_board({0, 0, 20, 20});
    (Matcher(dense) && costly).evaluate(board);
    (!Matcher(dense) || costly).evaluate(board);
    select(dense, indicator(costly), 0).evaluate(board);
    EXPECT_EQ(asked, 0);
    (Matcher(dense) || costly).evaluate(board);
    EXPECT_EQ(asked, 400);
}

TEST(Matchers, PatternsTurnWithThePlace) {
    const Matcher corner = pattern({{dense, {0, 0}}, {dense, {1, 0}}, {!Matcher(dense), {1, 2}}});
    const auto fits = [](const Board& board, Point cell, Point set, Point clear) {
        return tagged(board, dense, cell) && tagged(board, dense, cell + set) &&
               !tagged(board, dense, cell + clear);
    };
    EXPECT_EQ(corner.access().reach, 2);
    expect_matches("unturned", corner, [&](const Board& board, Point cell) {
        return fits(board, cell, {1, 0}, {1, 2});
    });
    const Board board = speckled_board({0, 0, 12, 12});
    for (const Point cell : cells_of(board.area())) {
        ASSERT_EQ(corner.at(board, {cell, 1}), fits(board, cell, {0, 1}, {-2, 1}));
        ASSERT_EQ(corner.at(board, {cell, 2}), fits(board, cell, {-1, 0}, {-1, -2}));
        ASSERT_EQ(corner.at(board, {cell, 3}), fits(board, cell, {0, -1}, {2, -1}));
    }
}

TEST(Matchers, FindCellsNearby) {
    for (const double distance : {0.0, 1.0, 1.5, std::sqrt(13.0), 5.0}) {
        expect_matches("near", near_cells(sparse, distance), [&](const Board& board, Point cell) {
            return std::ranges::any_of(cells_of({-6, -6, 13, 13}), [&](Point by) {
                return std::sqrt(by.x * by.x + by.y * by.y) <= distance &&
                       tagged(board, sparse, cell + by);
            });
        });
    }
    expect_values("neighbours", count_neighbours(dense), [](const Board& board, Point cell) {
        return std::ranges::count_if(cells_of({-1, -1, 3, 3}), [&](Point by) {
            return by != Point{} && tagged(board, dense, cell + by);
        });
    });
}

TEST(Matchers, FindMarkersNearby) {
    for (const double distance : {0.0, 1.0, 4.5, 1e300}) {
        const auto oaks = [&](const Board& board, Point cell) {
            return std::ranges::count_if(board.markers.all(), [&](const Marker& marker) {
                const Vec2 gap = marker.transform.position - center_of(cell);
                return marker.type == "oak" && std::sqrt(dot(gap, gap)) <= distance + marker.radius;
            });
        };
        expect_values("count", count_markers(of_type("oak"), distance), oaks, 0);
        expect_matches("near", near_marker(of_type("oak"), distance),
                       [&](const Board& board, Point cell) { return oaks(board, cell) > 0; });
    }
    expect_matches("under", under_marker(of_type("elm")), [](const Board& board, Point cell) {
        return std::ranges::any_of(board.markers.all(), [&](const Marker& marker) {
            return marker.type == "elm" && std::floor(marker.transform.position.x) == cell.x &&
                   std::floor(marker.transform.position.y) == cell.y;
        });
    });
    EXPECT_EQ(near_marker(any_marker(), 4.5).access().reach, 5);
    EXPECT_TRUE(near_marker(any_marker(), 5000).access().whole_board);
}

}  // namespace
}  // namespace tileloom::rules::filter_tests
