#include <tileloom/rules/placement.hpp>

#include <atomic>

#include "actions/rule_trial.hpp"
#include "board/bands.hpp"
#include "board/marker_limit.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace {

using acting::PlacementPlan;
using acting::RuleTrial;

constexpr std::int32_t band_rows = 16;

std::uint64_t place_in_reading_order(const PlacementPlan& plan, Board& board, std::uint64_t seed,
                                     MarkerLimit& limit, const Job& job) {
    // A marker that is placed between centres may fall in the next cell.
    const Rect area = intersection(grown(board.focus(), plan.all.spread + 1), board.area());
    std::vector<Edit> edits(count_bands(area, band_rows), Edit(board));
    std::atomic<std::uint64_t> total = 0;
    job.for_each(edits.size(), [&](std::size_t band) {
        if (limit.is_passed()) return;
        Edit edit(board, plan.timing);
        MarkerLimit::Meter meter(limit, edit);
        RuleTrial trial(plan, board, seed);
        std::uint64_t fired = 0;
        trial.for_each_place(band_of(area, band_rows, band), [&](Point cell, std::size_t shift) {
            if (meter.has_room()) fired += trial.fire(edit, cell, shift);
        });
        meter.settle();
        edits[band] = std::move(edit);
        total += fired;
    });
    if (!limit.is_passed()) Edit::commit(edits);
    return total;
}

/// The places where some rule may fire, numbered in reading order.
std::vector<std::uint32_t> list_hopeful_places(const PlacementPlan& plan, const Board& board,
                                               std::uint64_t seed, const Job& job) {
    const Rect area = board.area();
    std::vector<std::vector<std::uint32_t>> bands(count_bands(area, band_rows));
    job.for_each(bands.size(), [&](std::size_t band) {
        RuleTrial trial(plan, board, seed);
        std::vector<std::uint32_t> found;
        trial.for_each_place(band_of(area, band_rows, band), [&](Point cell, std::size_t shift) {
            const std::size_t index = (cell.y - area.y) * area.width + (cell.x - area.x);
            if (trial.may_fire(cell, shift))
                found.push_back(static_cast<std::uint32_t>(index * plan.shifts.size() + shift));
        });
        bands[band] = std::move(found);
    });
    std::vector<std::uint32_t> places;
    for (const auto& band : bands) places.insert(places.end(), band.begin(), band.end());
    return places;
}

std::uint64_t place_shuffled(const PlacementPlan& plan, Board& board, std::uint64_t seed,
                             MarkerLimit& limit, const Job& job) {
    std::vector<std::uint32_t> places = list_hopeful_places(plan, board, seed, job);
    const Rect area = board.area();
    const std::uint64_t most = plan.times.value_or(UINT64_MAX);
    RuleTrial trial(plan, board, seed);
    Edit edit(board, plan.timing);
    MarkerLimit::Meter meter(limit, edit);
    Random random(seed);
    std::uint64_t fired = 0;
    // A firing can make a match in a place that was tried already, so `times` goes round again.
    for (bool again = true; again;) {
        std::size_t unused = 0;
        for (std::size_t next = 0; next < places.size() && fired < most; ++next) {
            if (job.stop.stop_requested() || !meter.has_room()) return fired;
            const auto left = static_cast<std::uint32_t>(places.size() - next);
            const std::uint32_t place =
                std::exchange(places[next + random.below(left)], places[next]);
            const auto index = static_cast<std::int32_t>(place / plan.shifts.size());
            const Point cell = area.origin() + Point{index % area.width, index / area.width};
            const auto here = trial.fire(edit, cell, place % plan.shifts.size(), most - fired);
            if (here == 0) places[unused++] = place;
            fired += here;
        }
        again = plan.times.has_value() && fired < most && unused < places.size();
        places.resize(unused);
    }
    meter.settle();
    if (!limit.is_passed()) Edit::commit({&edit, 1});
    return fired;
}

}  // namespace

Stage place_by_rules(const std::string& name, PlacementRules settings) {
    acting::PlacementPlan plan(std::move(settings));
    if (plan.shifts.empty()) {
        return refusing_stage(name,
                              "needs a resolution from 1 to 16, and from 1 to 256 places "
                              "in a cell with coordinates from 0 up to 1");
    }
    if (acting::goes_too_far(plan.all)) return acting::too_far_stage(name);
    Access access = plan.all.access.further(plan.all.spread);
    access.whole_board = access.whole_board || plan.shuffled;
    return {name, std::move(access),
            [name, plan = std::move(plan)](Board& board, std::uint64_t seed,
                                           const Job& job) -> Result<std::uint64_t> {
                if (board.area().size().area() * std::ssize(plan.shifts) > Board::max_cells) {
                    return Error(ErrorCode::invalid_input,
                                 in_quotes(name) + " would try more than " +
                                     std::to_string(Board::max_cells) + " places",
                                 "lower its resolution");
                }
                MarkerLimit limit(board, plan.all.access);
                const std::uint64_t fired =
                    plan.shuffled ? place_shuffled(plan, board, seed, limit, job)
                                  : place_in_reading_order(plan, board, seed, limit, job);
                if (limit.is_passed()) return limit.refusal(name);
                return fired;
            }};
}

}  // namespace tileloom::rules
