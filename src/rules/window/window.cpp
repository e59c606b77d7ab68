#include <tileloom/rules/window.hpp>

#include <algorithm>
#include <deque>

#include <tileloom/rules/scheduling.hpp>

#include "window/heading.hpp"
#include "window/tier_output.hpp"
#include "window/tiers.hpp"

namespace tileloom::rules {
namespace {

using windows::Tier;
using windows::TierOutput;

/// Merges two areas wherever their bounding box is less work, counting `overhang` around each.
void join_near(std::vector<Rect>& areas, std::int32_t overhang) {
    const auto work = [&](Rect area) { return grown(area, overhang).size().area(); };
    for (std::size_t first = 0; first < areas.size(); ++first) {
        for (std::size_t second = first + 1; second < areas.size(); ++second) {
            const Rect both = enclosing(areas[first], areas[second]);
            if (work(both) > work(areas[first]) + work(areas[second])) continue;
            areas[first] = both;
            areas.erase(areas.begin() + static_cast<std::ptrdiff_t>(second));
            // The first area has grown, so areas that were passed over may now be near.
            second = first;
        }
    }
}

}  // namespace

Stage in_cell_order(Stage stage) {
    std::vector<Part> lists = stage.access.writes;
    std::erase_if(lists, [](Part part) { return part != the_markers && part != the_entities; });
    if (lists.empty() || !stage.work) return stage;
    stage.work = [work = std::move(stage.work), lists](Board& board, std::uint64_t seed,
                                                       const Job& job) {
        auto count = work(board, seed, job);
        for (const Part part : lists) windows::sort_by_cell(board, part);
        return count;
    };
    return stage;
}

struct WindowMaker::World {
    Layout layout;
    std::uint64_t seed = 0;
    std::size_t stage_count = 0;
    std::vector<Tier> tiers;
    std::deque<windows::OutputCache> caches;          ///< One for each tier.
    std::unique_ptr<windows::WindowHistory> history;  ///< Null if nothing is remembered.
};

/// Makes one window: works back to find what each tier lacks, then runs the tiers in order.
class WindowMaker::Request {
public:
    Request(World& world, const Job& job)
        : world_(world), job_(job), states_(world.tiers.size()), counts_(world.stage_count) {}

    Result<Window> make(Rect window) {
        const std::size_t last = states_.size() - 1;
        // Even a stage whose results go unused is counted, and may fail.
        for (State& state : states_) state.missing = {window};
        const auto heading = world_.history ? world_.history->heading_at(window) : std::nullopt;
        for (std::size_t tier = last + 1; tier-- > 0;)
            plan(tier, tier < last ? heading : std::nullopt);
        for (std::size_t tier = 0; tier < last; ++tier) {
            if (const Status made = make_outputs(tier); !made) return made.error();
        }
        auto board = run(last, window);
        if (!board) return board.error();
        board->set_focus(window);
        return Window{*std::move(board), std::move(counts_)};
    }

private:
    struct State {
        std::vector<Rect> missing;
        std::vector<TierOutput> outputs;
    };

    void plan(std::size_t index, std::optional<Side> heading) {
        const Tier& tier = world_.tiers[index];
        State& state = states_[index];
        join_near(state.missing, 0);
        state.outputs = world_.caches[index].take_known(state.missing);
        if (heading) {
            for (Rect& area : state.missing) area = windows::with_work_ahead(area, *heading);
        }
        join_near(state.missing, tier.margin / 2 + 2);

        std::map<std::size_t, std::int32_t> margins;
        for (const Tier::Input& input : tier.inputs)
            margins[input.tier] = std::max(margins[input.tier], input.margin);
        for (const auto& [source, margin] : margins) {
            for (const Rect area : state.missing)
                states_[source].missing.push_back(grown(area, margin));
        }
    }

    Status make_outputs(std::size_t index) {
        const Tier& tier = world_.tiers[index];
        for (const Rect area : states_[index].missing) {
            const auto board = run(index, area);
            if (!board) return board.error();
            auto output = std::make_shared<Board>(
                *Board::create(world_.layout, tier.results, area, world_.seed));
            for (const Part part : tier.results) windows::copy_part(*board, part, area, *output);
            states_[index].outputs.push_back(output);
            world_.caches[index].add(std::move(output), tier.results);
        }
        for (std::size_t earlier = 0; earlier <= index; ++earlier) {
            if (world_.tiers[earlier].last_reader <= index) states_[earlier].outputs.clear();
        }
        return {};
    }

    Result<Board> run(std::size_t index, Rect area) {
        const Tier& tier = world_.tiers[index];
        auto board =
            Board::create(world_.layout, tier.parts, grown(area, tier.margin), world_.seed);
        if (!board) return board;
        job_.for_each(tier.inputs.size(), [&](std::size_t place) {
            const auto [part, source, margin] = tier.inputs[place];
            windows::copy_part(states_[source].outputs, part, grown(area, margin), *board);
        });
        for (const Tier::Batch& batch : tier.batches) {
            board->set_focus(grown(area, batch.margin));
            const Job part = job_for_stages(job_, stages_run_, batch.stages.size(), counts_.size());
            const auto counts = run_stages(*board, batch.stages, part);
            if (!counts) return counts.error();
            for (std::size_t stage = 0; stage < counts->size(); ++stage)
                counts_[batch.places[stage]] += (*counts)[stage];
            stages_run_ += counts->size();
        }
        if (job_.stop.stop_requested()) return cancellation();
        return board;
    }

    World& world_;
    const Job& job_;
    std::vector<State> states_;  ///< One for each tier.
    std::vector<std::uint64_t> counts_;
    std::size_t stages_run_ = 0;
};

Result<WindowMaker> WindowMaker::create(Layout layout, std::span<const Stage> stages,
                                        const Access& wanted, std::uint64_t seed,
                                        std::size_t cache_bytes) {
    const auto closed = assuming_the_worst(stages, layout);
    if (closed) stages = *closed;
    const auto reaches = windows::measure_reaches(stages, wanted);
    if (!reaches) return reaches.error();
    auto world =
        std::make_shared<World>(World{std::move(layout), seed, stages.size(),
                                      windows::plan_tiers(stages, *reaches, cache_bytes > 0)});
    for (std::size_t tier = 0; tier < world->tiers.size(); ++tier)
        world->caches.emplace_back(cache_bytes / world->tiers.size());
    if (cache_bytes > 0) world->history = std::make_unique<windows::WindowHistory>();
    return WindowMaker(std::move(world));
}

Result<Window> WindowMaker::make(Rect area, const Job& job) const {
    if (const Status within_limits = Board::check_area(area); !within_limits)
        return within_limits.error();
    return Request(*world_, job).make(area);
}

}  // namespace tileloom::rules
