#include "rooms/room_finder.hpp"

#include <algorithm>
#include <numeric>

namespace tileloom::wfc {
namespace {

/// Bands of about this many cells are worked on side by side.
constexpr std::int32_t cells_per_band = 1 << 17;

/// The floor as runs, joined into rooms by union-find. A room's root is its first run.
class RunForest {
public:
    RunForest(const TileGrid& tiles, const FloorFlags& floor, bool wrap, const Job& job)
        : size_(tiles.size()),
          band_height_(std::max(1, cells_per_band / size_.width)),
          row_starts_(size_.height + 1) {
        for_each_row(job,
                     [&](std::int32_t y) { row_starts_[y + 1] = count_runs(tiles.row(y), floor); });
        std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
        nodes_.resize(row_starts_.back());

        for_each_row(job, [&, edges = std::vector<std::int32_t>()](std::int32_t y) mutable {
            add_row(y, tiles.row(y), floor, edges);
            if (y % band_height_ != 0) join_rows(y - 1, y);
            if (wrap) join_ends(y);
        });
        for (std::int32_t y = band_height_; y < size_.height; y += band_height_)
            join_rows(y - 1, y);
        if (wrap) join_rows(size_.height - 1, 0);
    }

    bool empty() const { return row_starts_.back() == 0; }

    /// The root of the largest room.
    std::uint32_t largest() const {
        std::uint32_t best = 0;
        for (std::uint32_t run = 0; run < row_starts_.back(); ++run) {
            if (nodes_[run].cells > nodes_[best].cells) best = run;
        }
        return best;
    }

    /// The root of the room that holds `cell`, which must be floor.
    std::uint32_t root_at(Point cell) {
        std::uint32_t run = row_starts_[cell.y];
        while (nodes_[run].last < cell.x) ++run;
        return find(run);
    }

    /// Gathers every room but the main one. This uses the forest up.
    FoundRooms collect(std::uint32_t main) && {
        FoundRooms result;
        for (std::int32_t y = 0; y < size_.height; ++y) {
            for (std::uint32_t run = row_starts_[y]; run < row_starts_[y + 1]; ++run) {
                // Parents come before their children, so the parent already points at the root.
                Node& node = nodes_[run];
                const std::uint32_t root = node.parent = nodes_[node.parent].parent;
                if (run == main) result.main_cell = {node.first, y};
                if (root == main) continue;
                if (run == root) {
                    result.closed.push_back({{.cell = {node.first, y}}});
                    node.cells = static_cast<std::uint32_t>(result.closed.size() - 1);
                }
                extend(result.closed[nodes_[root].cells], {y, node.first, node.last + 1});
            }
        }
        return result;
    }

private:
    struct Node {
        std::uint16_t first;
        std::uint16_t last;
        std::uint32_t parent;
        /// In a root, the size of its room. `collect` replaces that by the room's number.
        std::uint32_t cells;
    };
    static_assert(max_side <= 1 << 16);

    /// Calls `visit(y)` for every row. Bands run in parallel, top down, each with a copy of
    /// `visit`.
    template <typename Visit>
    void for_each_row(const Job& job, const Visit& visit) const {
        const auto do_band = [&](std::size_t band) {
            Visit own = visit;
            const auto top = static_cast<std::int32_t>(band) * band_height_;
            for (std::int32_t y = top; y < std::min(size_.height, top + band_height_); ++y) own(y);
        };
        const std::size_t bands = (size_.height + band_height_ - 1) / band_height_;
        // A request to stop is not passed on, because half a forest could not be read.
        Job{.executor = job.executor}.for_each(bands, do_band);
    }

    static std::uint32_t count_runs(std::span<const TileIndex> row, const FloorFlags& floor) {
        std::uint32_t count = 0;
        std::uint32_t inside = 0;
        for (const TileIndex tile : row) {
            count += floor[tile] & ~inside;
            inside = floor[tile];
        }
        return count;
    }

    static void extend(ClosedRoom& room, Run run) {
        room.bounds = enclosing(room.bounds, {run.begin, run.y, run.end - run.begin, 1});
        room.cell_count += run.end - run.begin;
        room.runs.push_back(run);
    }

    void add_row(std::int32_t y, std::span<const TileIndex> row, const FloorFlags& floor,
                 std::vector<std::int32_t>& edges) {
        edges.resize(row.size() + 1);
        std::size_t count = 0;
        std::uint8_t inside = 0;
        for (std::int32_t x = 0; x < std::ssize(row); ++x) {
            const std::uint8_t now = floor[row[x]];
            edges[count] = x;
            count += now ^ inside;
            inside = now;
        }
        edges[count] = size_.width;
        std::uint32_t run = row_starts_[y];
        for (std::size_t i = 0; i < count; i += 2, ++run) {
            nodes_[run] = {static_cast<std::uint16_t>(edges[i]),
                           static_cast<std::uint16_t>(edges[i + 1] - 1), run,
                           static_cast<std::uint32_t>(edges[i + 1] - edges[i])};
        }
    }

    void join_rows(std::int32_t upper, std::int32_t lower) {
        std::uint32_t a = row_starts_[upper];
        std::uint32_t b = row_starts_[lower];
        while (a < row_starts_[upper + 1] && b < row_starts_[lower + 1]) {
            if (nodes_[a].first <= nodes_[b].last && nodes_[b].first <= nodes_[a].last) join(a, b);
            const bool upper_ends_first = nodes_[a].last < nodes_[b].last;
            a += static_cast<std::uint32_t>(upper_ends_first);
            b += static_cast<std::uint32_t>(!upper_ends_first);
        }
    }

    void join_ends(std::int32_t y) {
        const std::uint32_t first = row_starts_[y];
        const std::uint32_t end = row_starts_[y + 1];
        if (first != end && nodes_[first].first == 0 && nodes_[end - 1].last == size_.width - 1) {
            join(first, end - 1);
        }
    }

    std::uint32_t find(std::uint32_t run) {
        while (nodes_[run].parent != run) {
            run = nodes_[run].parent = nodes_[nodes_[run].parent].parent;
        }
        return run;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const auto [root, child] = std::minmax({find(a), find(b)});
        if (root == child) return;
        nodes_[child].parent = root;
        nodes_[root].cells += nodes_[child].cells;
    }

    Size size_;
    std::int32_t band_height_;
    std::vector<std::uint32_t> row_starts_;
    std::vector<Node> nodes_;
};

}  // namespace

FoundRooms label_rooms(const TileGrid& tiles, const FloorFlags& floor, bool wrap,
                       std::optional<Point> main_cell, const Job& job) {
    RunForest forest(tiles, floor, wrap, job);
    if (forest.empty()) return {};
    const std::uint32_t main = main_cell ? forest.root_at(*main_cell) : forest.largest();
    return std::move(forest).collect(main);
}

}  // namespace tileloom::wfc
