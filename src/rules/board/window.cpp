#include <tileloom/rules/window.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <tileloom/core/text.hpp>

#include "board/bands.hpp"

namespace tileloom::rules {
namespace {

/// The largest radius that a marker can have before each stage, and after the last.
std::vector<std::int32_t> radii_so_far(std::span<const Stage> stages) {
    std::vector<std::int32_t> radii(stages.size() + 1);
    for (std::size_t index = 0; index < stages.size(); ++index)
        radii[index + 1] = std::max(radii[index], stages[index].access.marker_radius);
    return radii;
}

/// How far away the centres of the markers that it sees can be.
std::int32_t reach_to_centres(const Access& access, std::int32_t radius) {
    return std::max(access.further(access.finds_rims ? radius : 0).reach, 0);
}

/// For each stage, the margin round the window that its board must have. It never grows from a
/// stage to one that must wait for it.
Result<std::vector<std::int32_t>> find_margins(std::span<const Stage> stages,
                                               const Access& wanted) {
    if (const auto finite = std::ranges::find_if(
            stages, [](const Stage& stage) { return stage.access.whole_board; });
        finite != stages.end()) {
        return Error(
            ErrorCode::invalid_input,
            in_quotes(finite->name) + " needs a finite map, so no window can be made alone", {},
            finite->where);
    }
    const std::vector<std::int32_t> radii = radii_so_far(stages);
    const std::int32_t wanted_reach = reach_to_centres(wanted, radii.back());
    if (wanted.whole_board || wanted_reach > max_reach)
        return Error(ErrorCode::invalid_input, "what is read from a window reaches too far");

    struct Later {
        std::int32_t exact = 0;    ///< How far out later work needs the part to be right.
        std::int32_t readers = 0;  ///< The widest margins of the later stages that touch it.
        std::int32_t writers = 0;
    };
    std::map<Part, Later> parts;
    for (const Part part : wanted.reads)
        parts[part].exact = part == the_markers ? wanted_reach : wanted.reach;
    std::vector<std::int32_t> margins(stages.size());
    for (std::size_t index = stages.size(); index-- > 0;) {
        const Access& access = stages[index].access;
        std::int32_t needed = 0;
        for (const Part part : access.writes) needed = std::max(needed, parts[part].exact);
        const std::int32_t reach = reach_to_centres(access, radii[index + 1]);
        if (reach > max_reach - needed) {
            return Error(ErrorCode::invalid_input,
                         "with what depends on it, " + in_quotes(stages[index].name) +
                             " reaches further than the limit of " + std::to_string(max_reach) +
                             " cells",
                         {}, stages[index].where);
        }
        needed += reach;

        std::int32_t margin = std::max(needed, wanted.reach);
        for (const Part part : access.reads) margin = std::max(margin, parts[part].writers);
        for (const Part part : access.writes)
            margin = std::max({margin, parts[part].readers, parts[part].writers});
        for (const Part part : access.reads)
            parts[part] = {std::max(parts[part].exact, needed),
                           std::max(parts[part].readers, margin), parts[part].writers};
        for (const Part part : access.writes) parts[part] = {needed, parts[part].readers, margin};
        margins[index] = margin;
    }
    return margins;
}

void copy_part(const Board& from, Part part, Board& to) {
    const auto copy = [&](auto layer) { from[layer].read(to.area(), to[layer].cells()); };
    switch (part.kind) {
        case Part::Kind::tag: copy(Tag{part.index}); break;
        case Part::Kind::field: copy(Field{part.index}); break;
        case Part::Kind::labels: copy(Labels{part.index}); break;
        case Part::Kind::markers:
            for (const std::size_t index : from.markers.in_box(to_box(to.area()), any_marker()))
                to.markers.add(from.markers.all()[index]);
            break;
        case Part::Kind::entities:
            std::ranges::copy_if(
                from.entities, std::back_inserter(to.entities),
                [&](const Entity& entity) { return to.area().contains(entity.cell); });
            break;
    }
}

class WindowMaker {
public:
    WindowMaker(const Layout& layout, std::span<const Stage> stages, const Access& wanted,
                std::vector<std::int32_t> margins)
        : layout_(layout),
          stages_(stages),
          wanted_(wanted),
          margins_(std::move(margins)),
          order_(stages.size()),
          counts_(stages.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {},
                          [&](std::size_t index) { return std::pair(-margins_[index], index); });
    }

    Result<Window> make(Rect area, std::uint64_t seed, const Job& job) {
        auto board = Board::create(layout_, grown(area, next_margin()), seed);
        while (board && done_ < order_.size()) {
            if (const Status ran = run_tier(*board, area, job); !ran) return ran.error();
            if (grown(area, next_margin()) != board->area())
                board = cut_down(*board, grown(area, next_margin()));
        }
        if (!board) return board.error();
        return Window{*std::move(board), counts_};
    }

private:
    std::int32_t next_margin() const {
        return done_ < order_.size() ? margins_[order_[done_]] : wanted_.reach;
    }

    /// Runs the stages for which a smaller board would not repay the copying.
    Status run_tier(Board& board, Rect area, const Job& job) {
        const std::size_t first = done_;
        std::vector<Stage> tier;
        while (done_ < order_.size() &&
               grown(area, next_margin()).size().area() * 4 > board.area().size().area() * 3)
            tier.push_back(stages_[order_[done_++]]);
        Job tier_job = job;
        if (job.progress) {
            tier_job.progress = [&](std::string_view stage, double share) {
                job.report(stage,
                           (static_cast<double>(first) + share * static_cast<double>(tier.size())) /
                               static_cast<double>(order_.size()));
            };
        }
        const auto counts = run_stages(board, tier, tier_job);
        if (!counts) return counts.error();
        for (std::size_t index = 0; index < tier.size(); ++index) {
            counts_[order_[first + index]] = (*counts)[index];
            written_.insert(tier[index].access.writes.begin(), tier[index].access.writes.end());
        }
        return {};
    }

    Result<Board> cut_down(const Board& board, Rect area) const {
        auto smaller = Board::create(layout_, area, board.seed());
        if (!smaller) return smaller;
        Access later = wanted_;
        for (const std::size_t index : std::span(order_).subspan(done_))
            later |= stages_[index].access;
        for (const Part part : written_) {
            if (std::ranges::count(later.reads, part) + std::ranges::count(later.writes, part) > 0)
                copy_part(board, part, *smaller);
        }
        return smaller;
    }

    const Layout& layout_;
    std::span<const Stage> stages_;
    const Access& wanted_;
    std::vector<std::int32_t> margins_;
    std::vector<std::size_t> order_;  ///< Of the stages, from the widest margin down.
    std::size_t done_ = 0;
    std::vector<std::uint64_t> counts_;
    std::set<Part> written_;
};

}  // namespace

Result<std::int32_t> total_reach(std::span<const Stage> stages, const Access& wanted) {
    const auto margins = find_margins(stages, wanted);
    if (!margins) return margins.error();
    return margins->empty() ? wanted.reach : std::ranges::max(*margins);
}

Result<Window> make_window(const Layout& layout, std::span<const Stage> stages,
                           const Access& wanted, Rect area, std::uint64_t seed, const Job& job) {
    if (const auto within_limits = Board::create({}, area, seed); !within_limits)
        return within_limits.error();
    auto margins = find_margins(stages, wanted);
    if (!margins) return margins.error();
    return WindowMaker(layout, stages, wanted, *std::move(margins)).make(area, seed, job);
}

}  // namespace tileloom::rules
