#include "room_finder.hpp"

#include <algorithm>

namespace tileloom::wfc {
namespace {

/// The floor as runs, joined into rooms by union-find. A room's root is its first run.
class RunForest {
public:
    RunForest(const TileGrid& tiles, const FloorFlags& floor, bool wrap) {
        const Size size = tiles.size();
        std::vector<std::int32_t> edges(size.width + 2);
        for (std::int32_t y = 0; y < size.height; ++y) {
            add_row(tiles.row(y), floor, edges);
            if (y > 0) join_rows(y - 1, y);
            if (wrap) join_ends(y, size.width);
        }
        if (wrap) join_rows(size.height - 1, 0);
        // Parents come before their children, so one pass points every run at its root.
        for (Node& node : nodes_) node.parent = nodes_[node.parent].parent;
    }

    std::size_t size() const { return nodes_.size(); }

    /// Calls `visit(index, root, run)` in reading order.
    template <typename Visit>
    void for_each_run(Visit visit) const {
        for (std::int32_t y = 0; y + 1 < std::ssize(row_starts_); ++y) {
            for (std::uint32_t i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
                visit(i, nodes_[i].parent, Run{y, nodes_[i].begin, nodes_[i].end});
            }
        }
    }

    /// The cell must be floor.
    std::uint32_t root_at(Point cell) const {
        std::uint32_t i = row_starts_[cell.y];
        while (nodes_[i].end <= cell.x) ++i;
        return nodes_[i].parent;
    }

private:
    struct Node {
        std::int32_t begin;
        std::int32_t end;
        std::uint32_t parent;
    };

    void add_row(std::span<const TileIndex> row, const FloorFlags& floor,
                 std::vector<std::int32_t>& edges) {
        std::size_t count = 0;
        std::uint8_t inside = 0;
        for (std::int32_t x = 0; x < std::ssize(row); ++x) {
            const std::uint8_t now = floor[row[x]];
            edges[count] = x;
            count += now ^ inside;
            inside = now;
        }
        edges[count] = static_cast<std::int32_t>(row.size());
        for (std::size_t i = 0; i < count; i += 2) {
            nodes_.push_back({edges[i], edges[i + 1], static_cast<std::uint32_t>(nodes_.size())});
        }
        row_starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    }

    void join_rows(std::int32_t upper, std::int32_t lower) {
        std::uint32_t a = row_starts_[upper];
        std::uint32_t b = row_starts_[lower];
        while (a < row_starts_[upper + 1] && b < row_starts_[lower + 1]) {
            if (nodes_[a].begin < nodes_[b].end && nodes_[b].begin < nodes_[a].end) join(a, b);
            const bool upper_ends_first = nodes_[a].end < nodes_[b].end;
            a += static_cast<std::uint32_t>(upper_ends_first);
            b += static_cast<std::uint32_t>(!upper_ends_first);
        }
    }

    void join_ends(std::int32_t y, std::int32_t width) {
        const std::uint32_t first = row_starts_[y];
        const std::uint32_t end = row_starts_[y + 1];
        if (first != end && nodes_[first].begin == 0 && nodes_[end - 1].end == width) {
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
        a = find(a);
        b = find(b);
        nodes_[std::max(a, b)].parent = std::min(a, b);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> row_starts_{0};
};

void extend(ClosedRoom& room, Run run) {
    if (room.runs.empty()) {
        room.cell = {run.begin, run.y};
        room.bounds = {run.begin, run.y, 0, 0};
    }
    Rect& bounds = room.bounds;
    const std::int32_t right = std::max(bounds.x + bounds.width, run.end);
    bounds.x = std::min(bounds.x, run.begin);
    bounds.width = right - bounds.x;
    bounds.height = run.y + 1 - bounds.y;
    room.cell_count += run.end - run.begin;
    room.runs.push_back(run);
}

}  // namespace

RoomSurvey survey_rooms(const TileGrid& tiles, const FloorFlags& floor, bool wrap,
                        std::optional<Point> main_cell) {
    const RunForest forest(tiles, floor, wrap);
    if (forest.size() == 0) return {};

    std::vector<std::uint32_t> by_root(forest.size());  // Cell counts first, then room numbers.
    forest.for_each_run(
        [&](auto, std::uint32_t root, Run run) { by_root[root] += run.end - run.begin; });
    const auto largest = std::ranges::max_element(by_root) - by_root.begin();
    const auto main = main_cell ? forest.root_at(*main_cell) : static_cast<std::uint32_t>(largest);

    RoomSurvey survey;
    forest.for_each_run([&](std::uint32_t index, std::uint32_t root, Run run) {
        if (index == main) survey.main_cell = {run.begin, run.y};
        if (root == main) return;
        if (index == root) {
            by_root[root] = static_cast<std::uint32_t>(survey.closed.size());
            survey.closed.emplace_back();
        }
        extend(survey.closed[by_root[root]], run);
    });
    return survey;
}

}  // namespace tileloom::wfc
