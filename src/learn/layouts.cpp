#include "layouts.hpp"

#include <algorithm>
#include <array>

namespace tileloom::learn {
namespace {

using Kind = TerrainSet::Kind;

Grid<Case> cases_in_rows(Size size, std::span<const Case> cases) {
    Grid<Case> grid(size, no_case);
    std::ranges::copy(cases, grid.cells().begin());
    return grid;
}

/// Turns numbers whose bit N stands for `places[N]` into cases.
std::vector<Case> spread_bits(const std::vector<Case>& numbers, const std::vector<int>& places) {
    std::vector<Case> cases;
    cases.reserve(numbers.size());
    for (const Case number : numbers) {
        Case& spread = cases.emplace_back(0);
        for (std::size_t bit = 0; bit < places.size(); ++bit)
            spread |= (number >> bit & 1) << places[bit];
    }
    return cases;
}

/// Every case, sorted by the number in which bit N stands for `places[N]`.
std::vector<Case> rising(const std::vector<int>& places) {
    std::vector<Case> numbers(std::size_t{1} << places.size());
    std::ranges::generate(numbers, [next = 0]() mutable { return next++; });
    std::vector<Case> cases = spread_bits(numbers, places);
    if (places.size() == 4) return cases;
    // A blob reaches a corner only along both of its sides.
    std::erase_if(cases, [](Case one) {
        const Case between_sides = one << 1 & (one >> 1 | one << 7);
        return (one & 0xaa & ~between_sides) != 0;
    });
    return cases;
}

std::vector<int> places_of(Kind kind) {
    return kind == Kind::corner ? std::vector{1, 3, 5, 7} : std::vector{0, 2, 4, 6};
}

Point a2_source(Quarter quarter) {
    if (quarter.sideways && quarter.upright && !quarter.diagonally) return {1, 0};
    return {quarter.sideways != quarter.right ? 1 : 0, quarter.upright != quarter.bottom ? 2 : 1};
}

/// The inner corners are a square of four at (X, Y): round a hole, or else each at its own corner.
template <std::int32_t X, std::int32_t Y, bool RoundHole>
Point three_by_three_source(Quarter quarter) {
    if (quarter.sideways && quarter.upright && !quarter.diagonally)
        return {X + (quarter.right != RoundHole ? 1 : 0),
                Y + (quarter.bottom != RoundHole ? 1 : 0)};
    const auto along = [](bool carries_on, bool is_far) {
        return carries_on ? 1 : 2 * int{is_far};
    };
    return {along(quarter.sideways, quarter.right), along(quarter.upright, quarter.bottom)};
}

void add_whole_tiles(Size tiles, std::vector<Arrangement>& all) {
    const auto add = [&](SheetLayout layout, Kind kind, std::string name, Size block,
                         const std::vector<Case>& cases) {
        all.push_back({layout, std::move(name), kind, block, cases_in_rows(block, cases)});
    };
    const auto add_usual = [&](SheetLayout layout, Kind kind, std::string name) {
        const Grid<Case> cases = showcase_of(kind);
        all.push_back({layout, std::move(name), kind, cases.size(), cases});
    };
    add_usual(SheetLayout::blob47, Kind::mixed, "blob 47 in 7x7");
    add(SheetLayout::blob47, Kind::mixed, "blob 47 in Godot's 12x4", {12, 4},
        {16, 20, 84, 80, 213, 92,  116, 87,  28, 125, 124,     112,  //
         17, 21, 85, 81, 29,  127, 253, 113, 31, 119, no_case, 245,  //
         1,  5,  69, 65, 23,  223, 247, 209, 95, 255, 221,     241,  //
         0,  4,  68, 64, 117, 71,  197, 93,  7,  199, 215,     193});
    const Size blob = tiles.area() >= 47 && tiles.area() <= 50 ? tiles : Size{8, 6};
    add(SheetLayout::blob47, Kind::mixed, "blob 47 by clockwise mask", blob,
        rising({0, 1, 2, 3, 4, 5, 6, 7}));
    add(SheetLayout::blob47, Kind::mixed, "blob 47 by row-wise mask", blob,
        rising({7, 0, 1, 6, 2, 5, 4, 3}));

    const Size sixteen = tiles.area() == 16 ? tiles : Size{4, 4};
    add_usual(SheetLayout::corner16, Kind::corner, "corner 16");
    add(SheetLayout::corner16, Kind::corner, "corner 16 by clockwise mask", sixteen,
        rising({1, 3, 5, 7}));
    add(SheetLayout::corner16, Kind::corner, "corner 16 by row-wise mask", sixteen,
        rising({7, 1, 5, 3}));
    add_usual(SheetLayout::edge16, Kind::edge, "edge 16");
    add(SheetLayout::edge16, Kind::edge, "edge 16 with its square first", {4, 4},
        spread_bits({6, 14, 12, 4, 7, 15, 13, 5, 3, 11, 9, 1, 2, 10, 8, 0}, places_of(Kind::edge)));
    add(SheetLayout::edge16, Kind::edge, "edge 16 by clockwise mask", sixteen,
        rising({0, 2, 4, 6}));
    add(SheetLayout::edge16, Kind::edge, "edge 16 by row-wise mask", sixteen, rising({0, 6, 2, 4}));
}

void add_quartered(std::vector<Arrangement>& all) {
    Grid<Case> cases = showcase_of(Kind::mixed);
    cases[{6, 0}] = cases[{0, 6}] = no_case;
    const auto add = [&](SheetLayout layout, std::string name, Size block,
                         Point (*source)(Quarter)) {
        all.push_back({layout, std::move(name), Kind::mixed, block, cases, source});
    };
    const SheetLayout square = SheetLayout::three_by_three;
    add(square, "3x3 with a hole beside it", {5, 3}, three_by_three_source<3, 0, true>);
    add(square, "3x3 with inner corners beside it", {5, 3}, three_by_three_source<3, 0, false>);
    add(square, "3x3 with a hole below it", {3, 5}, three_by_three_source<0, 3, true>);
    add(square, "3x3 with inner corners below it", {3, 5}, three_by_three_source<0, 3, false>);
    add(square, "3x3 alone", {3, 3}, three_by_three_source<3, 0, true>);
    add(SheetLayout::a2, "RPG Maker A2", {2, 3}, a2_source);
}

}  // namespace

Grid<Case> showcase_of(Kind kind) {
    if (kind == Kind::corner) {
        return cases_in_rows(
            {4, 4},
            spread_bits({4, 3, 14, 6, 10, 7, 15, 13, 1, 9, 11, 12, 0, 2, 5, 8}, places_of(kind)));
    }
    if (kind == Kind::edge) {
        return cases_in_rows(
            {4, 4},
            spread_bits({4, 6, 14, 12, 5, 7, 15, 13, 1, 3, 11, 9, 0, 2, 10, 8}, places_of(kind)));
    }
    // The packing from cr31's pages on Wang tiles.
    constexpr std::array<Case, 49> blob{0,  4,   92,  124, 116, 80,  0,    //
                                        16, 20,  87,  223, 241, 21,  64,   //
                                        29, 117, 85,  71,  221, 125, 112,  //
                                        31, 253, 113, 28,  127, 247, 209,  //
                                        23, 199, 213, 95,  255, 245, 81,   //
                                        5,  84,  93,  119, 215, 193, 17,   //
                                        0,  1,   7,   197, 69,  68,  65};
    return cases_in_rows({7, 7}, blob);
}

std::vector<Arrangement> arrangements_for(Size tiles, std::optional<SheetLayout> layout) {
    std::vector<Arrangement> all;
    add_whole_tiles(tiles, all);
    add_quartered(all);
    constexpr Size whole_a2_sheet{16, 12};
    if (!layout && tiles == whole_a2_sheet) layout = SheetLayout::a2;
    std::erase_if(all, [&](const Arrangement& one) {
        if (!layout) return one.block != tiles;
        return one.layout != layout || tiles.width % one.block.width != 0 ||
               tiles.height % one.block.height != 0;
    });
    return all;
}

std::string describe_blocks(SheetLayout layout) {
    constexpr std::array<const char*, 6> blocks{"7x7, 12x4 or 8x6", "4x4", "4x4",
                                                "5x3, 3x5 or 3x3",  "2x3", "1x1"};
    return blocks[static_cast<std::size_t>(layout)];
}

}  // namespace tileloom::learn
