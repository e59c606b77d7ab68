#include "routes/road_ground.hpp"

#include <algorithm>
#include <array>

#include "filters/nodes.hpp"
#include "routes/common.hpp"

namespace tileloom::rules::routes {
namespace {

std::uint16_t in_eighths(float cost) {
    // A cost that is not a number fails the comparison, and so is the highest.
    const float held = cost < 255 ? std::max(cost, 1.0F) : 255;
    return static_cast<std::uint16_t>(held * Ground::unit_cost);
}

void describe(const Roads& settings, const Board& board, Rect block, std::span<std::uint16_t> out) {
    const std::size_t count = out.size();
    std::array<std::uint8_t, block_cells> matches;
    std::array<float, block_cells> costs;
    settings.over.fill(board, block, {matches.data(), count});
    filtering::fill_where<float>(settings.cost.node(), board, block, matches.data(), 1,
                                 {costs.data(), count});
    for (std::size_t i = 0; i < count; ++i) out[i] = matches[i] != 0 ? in_eighths(costs[i]) : 0;

    const auto flag = [&](Tag tag, std::uint16_t bit) {
        board[tag].read(block, {matches.data(), count});
        for (std::size_t i = 0; i < count; ++i)
            out[i] |= static_cast<std::uint16_t>(matches[i] * bit);
    };
    if (settings.bridges) {
        settings.bridges->over.fill(board, block, {matches.data(), count});
        for (std::size_t i = 0; i < count; ++i) out[i] = matches[i] != 0 ? Ground::water : out[i];
        flag(settings.bridges->across, Ground::bridge_across);
        flag(settings.bridges->down, Ground::bridge_down);
    }
    flag(settings.tag, Ground::road);
}

/// Flags the cells around `road` that lie in `within`.
void flag_beside(Raster<std::uint16_t>& cells, Point road, Rect within) {
    const Rect around = intersection({road.x - 1, road.y - 1, 3, 3}, within);
    for (std::int32_t y = around.y; y < around.bottom(); ++y) {
        for (std::int32_t x = around.x; x < around.right(); ++x)
            cells[{x, y}] |= Ground::beside_road;
    }
}

}  // namespace

void Ground::survey(const Roads& settings, const Board& board, Rect area, const Job& job) {
    for_each_block(intersection(area, board.area()), job, [&](Rect block) {
        std::array<std::uint16_t, block_cells> buffer;
        const std::span values(buffer.data(), static_cast<std::size_t>(block.size().area()));
        describe(settings, board, block, values);
        cells.write(block, values);

        const Rect around = intersection(grown(block, 1), board.area());
        for (std::int32_t y = around.y; y < around.bottom(); ++y) {
            const std::uint8_t* roads = &board[settings.tag][{around.x, y}];
            for (std::int32_t x = 0; x < around.width; ++x) {
                if (roads[x] != 0) flag_beside(cells, {around.x + x, y}, block);
            }
        }
        return 0;
    });
}

void Ground::lay(const Path& path) {
    Point last;
    for (const Point cell : path) {
        cells[cell] |= road;
        if (is_water(cell)) cells[cell] |= cell.y == last.y ? bridge_across : bridge_down;
        flag_beside(cells, cell, cells.area());
        last = cell;
    }
}

}  // namespace tileloom::rules::routes
