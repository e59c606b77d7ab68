#include <map>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/lists.hpp>
#include <tileloom/core/reading_order.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/splits.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {
namespace {

class PathWatch final : public Watch {
public:
    PathWatch(const PathPromise& promise, const Moment& now)
        : plan_(now.plan), step_(now.index), carrier_(plan_.carrier_of(promise.tag, step_, true)) {
        std::set<Point, ReadingOrder> corners;
        const auto add = [&](Point cell) {
            corners.insert(cell - wrapped(cell - promise.offset, {promise.scale, promise.scale}));
        };
        std::ranges::for_each(promise.through, add);
        if (promise.at) {
            const rules::Mask marked = promise.at->evaluate(now.board, now.job);
            for (const Point cell : CellsIn(marked.area())) {
                if (marked[cell] != 0) add(cell);
            }
        }
        const rules::Mask& open = now.board[promise.tag];
        for (const Point corner : corners) {
            Stop stop{intersection(Rect::at(corner, {promise.scale, promise.scale}), open.area())};
            if (stop.find_open_cell(open)) stops_.push_back(stop);
        }
        // Patches are not joined to each other, nor the two sides of a map that wraps.
        const std::vector<std::uint32_t> regions = regions_of_stops(open, now.job);
        for (std::size_t index = 0; index < stops_.size(); ++index)
            stops_[index].first_region = regions[index];
    }

    void after(const Moment& now, const Claims& /*claims*/) override {
        const auto tag = ways(now.index);
        if (!tag || now.index == step_ || !now.step.writes(*tag)) return;
        const rules::Mask& open = now.board[*tag];
        const auto is_open = [&](Stop& stop) { return stop.find_open_cell(open); };
        // A path with no stop on `walkable`, such as a wire's, is not for the player.
        if (now.index == carrier_.handover && std::ranges::none_of(stops_, is_open)) stops_.clear();
        std::erase_if(stops_, [&](Stop& stop) {
            return !is_open(stop) && holds_aim_of(now.step, stop, now.board);
        });
        judge(find_breach(now, open));
    }

    std::optional<rules::Tag> ways(std::size_t step) const override {
        return plan_.tag_after(carrier_, step);
    }

    void mark_cells_to_keep(rules::Mask& cells, const StepFacts& step,
                            const rules::Board& board) const override {
        for (const Stop& stop : stops_) {
            if (!holds_aim_of(step, stop, board)) cells[stop.cell] = 1;
        }
    }

private:
    struct Stop {
        Rect block;
        Point cell;  ///< A cell of the block: an open one, if any was open at the last test.
        std::uint32_t first_region = rules::no_region;

        bool find_open_cell(const rules::Mask& open) {
            for (const Point candidate : CellsIn(block)) {
                cell = candidate;
                if (open[cell] != 0) break;
            }
            return !block.empty() && open[cell] != 0;
        }
    };

    /// Whether the stop holds a marker that the step means to cover, such as a chest at a path's
    /// end.
    bool holds_aim_of(const StepFacts& step, const Stop& stop, const rules::Board& board) const {
        const auto is_aim = [&](const rules::Marker& marker) {
            return stop.block.contains(marker.cell()) && step.aims.contains(marker.type) &&
                   plan_.steps[step_].mentions.contains(marker.type);
        };
        return !board.markers.in_box(to_box(stop.block), is_aim).empty();
    }

    std::vector<std::uint32_t> regions_of_stops(const rules::Mask& open, const Job& job) const {
        return rules::regions_at(open, mapped(stops_, &Stop::cell), job);
    }

    std::optional<Breach> find_breach(const Moment& now, const rules::Mask& open) const {
        const std::vector<std::uint32_t> regions = regions_of_stops(open, now.job);
        const auto broken = [&](std::string fault) {
            return Breach{step_, now.index, std::move(fault), "keep this step off the path"};
        };
        std::map<std::uint32_t, std::size_t> first_stops;
        for (std::size_t index = 0; index < stops_.size(); ++index) {
            const std::string place = to_string(stops_[index].cell);
            if (regions[index] == rules::no_region)
                return broken("the path's cell " + place + " is covered");
            const std::size_t first =
                first_stops.try_emplace(stops_[index].first_region, index).first->second;
            if (regions[first] != regions[index])
                return broken("no path joins " + to_string(stops_[first].cell) + " and " + place);
        }
        return {};
    }

    const PromisePlan& plan_;
    std::size_t step_;
    Carrier carrier_;
    std::vector<Stop> stops_;
};

}  // namespace

std::unique_ptr<Watch> watch_path(const PathPromise& promise, const Moment& now) {
    return std::make_unique<PathWatch>(promise, now);
}

}  // namespace tileloom::recipe
