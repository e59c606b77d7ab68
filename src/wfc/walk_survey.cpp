#include "walk_survey.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include <tileloom/core/random.hpp>

namespace tileloom::wfc {

/// Every stray piece spreads outwards, cheapest cell first, until it has met the main one or
/// another that has.
class WalkSurvey::Planner {
public:
    Planner(WalkSurvey& survey, const Grid<std::uint8_t>& tolls, std::uint64_t seed)
        : survey_(survey),
          view_(survey.view_),
          tolls_(tolls),
          seed_(seed),
          visits_(view_.problem.size),
          leaders_(survey.pieces_.size()) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
        for (const TileList& list : view_.problem.limits.palette().lists) {
            Exits& exits = exits_of_list_.emplace_back();
            for (const TileIndex tile : list) exits |= view_.walk.exits[tile];
        }
    }

    std::vector<WalkGap> run() {
        start();
        while (!offers_.empty()) {
            const Offer offer = offers_.top();
            offers_.pop();
            take(offer);
        }
        for (std::uint32_t piece = 0; piece < leaders_.size(); ++piece)
            survey_.pieces_[piece].is_shut_in = leader_of(piece) != leader_of(survey_.main_);
        return std::move(gaps_);
    }

private:
    static constexpr std::uint32_t new_step_cost = 8;
    /// Few sets of tiles can make a way that zigzags.
    static constexpr std::uint32_t bend_cost = 6;

    struct Visit {
        std::uint32_t piece = no_piece;
        std::optional<Side> came_by;  ///< Nothing within the piece itself.
    };

    struct Offer {
        std::uint64_t cost;
        std::int32_t y;
        std::int32_t x;
        Side side;

        /// Reversed, so that the cheapest is on top.
        bool operator<(const Offer& other) const {
            return std::tie(other.cost, other.y, other.x, other.side) < std::tie(cost, y, x, side);
        }
    };

    void start() {
        std::vector<Point> sources;
        for (CellIndex index = 0; index < visits_.cells().size(); ++index) {
            const std::uint32_t piece = survey_.piece_of_.cells()[index];
            if (piece == no_piece || (piece != survey_.main_ && !survey_.is_stray(piece))) continue;
            visits_.cells()[index].piece = piece;
            if (piece != survey_.main_) sources.push_back(position_of(index, visits_.size()));
        }
        for (const Point cell : sources) offer_steps(cell, 0);
    }

    bool could_leave(Point cell, Side side) const {
        return (exits_of_list_[view_.problem.limits.list_at(cell)] & exit_to(side)) != 0;
    }

    void offer_steps(Point cell, std::uint64_t cost) {
        const Visit& visit = visits_[cell];
        for (const Side side : all_sides) {
            const auto next = cell_beside(view_.problem, cell, side);
            if (!next || visits_[*next].piece == visit.piece) continue;
            if (!could_leave(cell, side) || !could_leave(*next, opposite(side))) continue;
            std::uint64_t price = 1;
            if (!view_.step_from(cell, side)) {
                price =
                    new_step_cost + tolls_[cell] + tolls_[*next] + derive_seed(seed_, *next) % 3;
                if (visit.came_by.value_or(side) != side) price += bend_cost;
            }
            offers_.push({cost + price, cell.y, cell.x, side});
        }
    }

    void take(const Offer& offer) {
        const Point from{offer.x, offer.y};
        const std::uint32_t leader = leader_of(visits_[from].piece);
        if (leader == leader_of(survey_.main_)) return;
        const Point to = *cell_beside(view_.problem, from, offer.side);
        if (visits_[to].piece == no_piece) {
            visits_[to] = {visits_[from].piece, offer.side};
            offer_steps(to, offer.cost);
        } else if (leader_of(visits_[to].piece) != leader) {
            leaders_[leader] = leader_of(visits_[to].piece);
            add_way(from, offer.side, to);
        }
    }

    std::uint32_t leader_of(std::uint32_t piece) {
        while (leaders_[piece] != piece) piece = leaders_[piece] = leaders_[leaders_[piece]];
        return piece;
    }

    /// The steps from `cell` back to its piece. It ends there.
    std::vector<Side> steps_home(Point& cell) const {
        std::vector<Side> steps;
        while (const auto came_by = visits_[cell].came_by) {
            steps.push_back(opposite(*came_by));
            cell = *cell_beside(view_.problem, cell, steps.back());
        }
        return steps;
    }

    void add_way(Point cell, Side across, Point other) {
        std::vector<Side> steps = steps_home(cell);
        std::ranges::reverse(steps);
        std::ranges::transform(steps, steps.begin(), opposite);
        steps.push_back(across);
        for (const Side side : steps_home(other)) steps.push_back(side);

        WalkGap gap{{cell}};
        for (const Side side : steps) {
            const bool is_open = view_.step_from(cell, side).has_value();
            cell = *cell_beside(view_.problem, cell, side);
            if (is_open && !gap.steps.empty()) gaps_.push_back(gap);
            if (is_open) gap = {};
            if (!is_open) gap.steps.push_back(side);
            gap.cells.push_back(cell);
        }
        if (!gap.steps.empty()) gaps_.push_back(std::move(gap));
    }

    WalkSurvey& survey_;
    const WalkView& view_;
    const Grid<std::uint8_t>& tolls_;
    std::uint64_t seed_;
    Grid<Visit> visits_;
    std::vector<std::uint32_t> leaders_;
    std::vector<Exits> exits_of_list_;  ///< Those that some tile of each has.
    std::priority_queue<Offer> offers_;
    std::vector<WalkGap> gaps_;
};

WalkSurvey::WalkSurvey(const WalkView& view) : view_(view), piece_of_(view.problem.size, no_piece) {
    for (CellIndex index = 0; index < piece_of_.cells().size(); ++index) {
        if (piece_of_.cells()[index] == no_piece && view.walk.exits[view.tiles.cells()[index]] != 0)
            flood(position_of(index, piece_of_.size()));
    }
    // The limits keep every stop walkable.
    for (const Point stop : view.walk.stops) {
        Piece& piece = pieces_[piece_of_[stop]];
        if (!std::exchange(piece.has_stop, true)) piece.first = stop;
    }
    const auto largest = std::ranges::max_element(pieces_, {}, &Piece::size);
    main_ = view.walk.stops.empty() ? static_cast<std::uint32_t>(largest - pieces_.begin())
                                    : piece_of_[view.walk.stops.front()];
}

void WalkSurvey::flood(Point first) {
    const auto number = static_cast<std::uint32_t>(pieces_.size());
    Piece& piece = pieces_.emplace_back(Piece{first});
    piece_of_[first] = number;
    for (std::vector<Point> pending{first}; !pending.empty(); ++piece.size) {
        const Point cell = pending.back();
        pending.pop_back();
        for (const Side side : all_sides) {
            const auto next = view_.step_from(cell, side);
            if (next && std::exchange(piece_of_[*next], number) == no_piece)
                pending.push_back(*next);
        }
    }
}

std::vector<WalkSurvey::Piece> WalkSurvey::strays() const {
    std::vector<Piece> found;
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        if (is_stray(piece)) found.push_back(pieces_[piece]);
    }
    return found;
}

std::vector<WalkGap> WalkSurvey::plan(const Grid<std::uint8_t>& tolls, std::uint64_t seed) {
    return Planner(*this, tolls, seed).run();
}

}  // namespace tileloom::wfc
