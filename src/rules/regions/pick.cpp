#include <tileloom/rules/pick.hpp>

#include <algorithm>
#include <cstring>
#include <limits>
#include <mutex>
#include <tuple>
#include <vector>

#include <tileloom/core/random.hpp>

#include "board/settings_check.hpp"
#include "filters/nodes.hpp"

namespace tileloom::rules {
namespace {

struct Contender {
    float score = -std::numeric_limits<float>::infinity();
    Point cell;
    std::uint64_t draw = 0;  ///< Breaks ties; unique to the cell.

    bool operator<(const Contender& other) const {
        return std::tie(score, draw) < std::tie(other.score, other.draw);
    }
};

/// One pass finds the best cell of each block. A block's other cells are ranked only once its best
/// has had its turn, so the work beyond that pass follows the number of picks.
class Ranking {
public:
    Ranking(const Pick& plan, const Board& board, std::uint64_t seed, const Job& job)
        : plan_(plan), board_(board), seed_(seed) {
        std::mutex lock;
        for_each_block(board.area(), job, [&](Rect area) {
            std::optional<Contender> best;
            float least = Contender().score;
            for_each_contender(area, least, [&](const Contender& contender) {
                if (!best || *best < contender) best = contender;
                least = best->score;
            });
            const std::scoped_lock guard(lock);
            if (best) blocks_.push_back({*best, area});
            return 0U;
        });
        std::ranges::make_heap(blocks_, std::less<>(), &Block::best);
    }

    std::vector<Point> take(const Job& job) {
        std::vector<Point> picks;
        while (std::ssize(picks) < plan_.count && !blocks_.empty() && !job.stop.stop_requested()) {
            std::ranges::pop_heap(blocks_, std::less<>(), &Block::best);
            const Point cell = blocks_.back().best.cell;
            if (!is_taken(cell)) {
                picks.push_back(cell);
                if (std::ssize(picks) == plan_.count) break;
                take_around(cell);
            }
            if (advance(blocks_.back())) {
                std::ranges::push_heap(blocks_, std::less<>(), &Block::best);
            } else {
                blocks_.pop_back();
            }
        }
        return picks;
    }

private:
    struct Block {
        Contender best;
        Rect area;
        std::vector<Contender> rest;  ///< A heap.
        std::uint32_t turns = 0;
    };

    /// Skips scores below `least`, which `visit` may raise.
    template <typename Visit>
    void for_each_contender(Rect area, const float& least, Visit visit) const {
        const auto size = static_cast<std::size_t>(area.size().area());
        std::vector<std::uint8_t> allowed(size);
        plan_.where.fill(board_, area, allowed);
        if (std::memchr(allowed.data(), 1, size) == nullptr) return;
        std::vector<float> scores(size);
        filtering::fill_where<float>(plan_.score.node(), board_, area, allowed.data(), 1, scores);
        std::size_t index = 0;
        for (Point cell = area.origin(); cell.y < area.bottom(); ++cell.y) {
            for (cell.x = area.x; cell.x < area.right(); ++cell.x, ++index) {
                if (scores[index] >= least && allowed[index] != 0)
                    visit(Contender{scores[index], cell, derive_seed(seed_, cell)});
            }
        }
    }

    /// Moves on to the block's next cell, if it has one.
    bool advance(Block& block) const {
        if (block.turns == 0) {
            for_each_contender(block.area, Contender().score, [&](const Contender& contender) {
                block.rest.push_back(contender);
            });
        }
        // Drop taken cells in batches, so that a wide `apart` does not cost a turn for each.
        if (block.turns++ % 64 == 0) {
            std::erase_if(block.rest, [&](const Contender& other) { return is_taken(other.cell); });
            std::ranges::make_heap(block.rest, std::less<>());
        }
        if (block.rest.empty()) return false;
        std::ranges::pop_heap(block.rest, std::less<>());
        block.best = block.rest.back();
        block.rest.pop_back();
        return true;
    }

    bool is_taken(Point cell) const { return !taken_.area().empty() && taken_[cell] != 0; }

    void take_around(Point centre) {
        if (taken_.area().empty()) taken_ = Mask(board_.area());
        taken_[centre] = 1;
        const auto reach = static_cast<std::int32_t>(plan_.apart);
        const Rect square = intersection(
            {centre.x - reach, centre.y - reach, 2 * reach + 1, 2 * reach + 1}, board_.area());
        for (Point cell = square.origin(); cell.y < square.bottom(); ++cell.y) {
            for (cell.x = square.x; cell.x < square.right(); ++cell.x) {
                const Vec2 gap = to_vec2(cell - centre);
                if (dot(gap, gap) < plan_.apart * plan_.apart) taken_[cell] = 1;
            }
        }
    }

    const Pick& plan_;
    const Board& board_;
    std::uint64_t seed_;
    std::vector<Block> blocks_;  ///< A heap.
    Mask taken_;                 ///< Picked, or too near a pick.
};

Result<std::uint64_t> pick_on_board(const std::string& name, const Pick& plan, Board& board,
                                    std::uint64_t seed, const Job& job) {
    const std::vector<Point> cells = Ranking(plan, board, seed, job).take(job);
    if (std::ssize(cells) < plan.count && !plan.optional) {
        if (cells.empty())
            return Error(ErrorCode::budget_exhausted, in_quotes(name) + " finds no cell to pick");
        return Error(ErrorCode::budget_exhausted, in_quotes(name) + " finds room for only " +
                                                      std::to_string(cells.size()) + " of its " +
                                                      std::to_string(plan.count) + " markers");
    }
    for (const Point cell : cells) {
        Marker marker = plan.marker;
        marker.transform.position = center_of(cell);
        marker.serial = 0;
        board.markers.add(std::move(marker));
        board.markers.give_role(board.markers.all().size() - 1, Role::picked);
    }
    return cells.size();
}

}  // namespace

Stage pick_cells(std::string name, Pick settings) {
    SettingsCheck check;
    check.range("a count", settings.count, 0, Board::max_cells);
    check.range("a distance apart", settings.apart, 0, 1'000'000);
    check.range("a radius", settings.marker.radius, 0, max_reach);

    Access access{.writes = {the_markers}, .whole_board = true};
    access |= settings.where.access() | settings.score.access();

    auto work = std::bind_front(pick_on_board, name, std::move(settings));
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
