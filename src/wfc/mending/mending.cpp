#include "strategy.hpp"

#include <algorithm>
#include <string>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

#include "mending/map_editor.hpp"

namespace tileloom::wfc {
namespace {

constexpr std::uint64_t most_mending_rounds = 48;
constexpr std::uint64_t most_idle_rounds = 12;
constexpr Budget mending_budget{.fixed = 8'000'000, .per_cell = 400};

SolveError not_met(bool proved, const std::string& cause, const std::string& remedy,
                   std::optional<Point> cell = {}) {
    SolveError error = proved ? Error(ErrorCode::unsatisfiable, cause, remedy)
                              : Error(ErrorCode::budget_exhausted, cause,
                                      "try another seed or more effort, or " + remedy);
    error.cell = cell;
    return error;
}

std::string describe_count(const Constraints::Count& count, bool too_few) {
    return "the count of " + in_quotes(count.name) + " must be at " +
           (too_few ? "least " + std::to_string(count.least)
                    : "most " + std::to_string(count.most));
}

class Mender {
public:
    Mender(const Problem& problem, const Constraints& constraints, TileGrid& tiles)
        : problem_(problem),
          constraints_(constraints),
          tiles_(tiles),
          editor_(problem, constraints, tiles),
          penalties_(constraints.walks.empty() ? Size{} : problem.size),
          random_(derive_seed(problem.seed, "mending")),
          budget_(problem.effort * problem.adjacency.scaled(mending_budget.fixed) +
                  problem.effort * mending_budget.per_cell * problem.size.area()) {}

    /// Each round looks at the whole map afresh. Only one that finds nothing to do is a success.
    Result<void, SolveError> run() {
        std::uint64_t idle = 0;
        for (std::uint32_t round = 0;; ++round) {
            editor_.start_round(round);
            has_budget_ = round < most_mending_rounds * problem_.effort &&
                          idle < most_idle_rounds * problem_.effort && may_go_on();
            unmet_.reset();
            edited_ = false;
            for (std::size_t walk = 0; walk < constraints_.walks.size(); ++walk) mend_walk(walk);
            for (std::size_t count = 0; count < constraints_.counts.size(); ++count)
                mend_count(count);
            if (is_stopped()) return SolveError(cancellation());
            if (!unmet_) return {};
            if (!has_budget_ || unmet_->code == ErrorCode::unsatisfiable) return *unmet_;
            idle = edited_ ? 0 : idle + 1;
        }
    }

private:
    bool is_stopped() const { return problem_.job.stop.stop_requested(); }
    bool may_go_on() const { return has_budget_ && editor_.waste() < budget_ && !is_stopped(); }

    void note(SolveError error) {
        if (!unmet_ || error.code == ErrorCode::unsatisfiable) unmet_ = std::move(error);
    }

    void mend_walk(std::size_t index) {
        const Constraints::Walk& walk = constraints_.walks[index];
        Connectivity connectivity({problem_, walk, tiles_});
        if (is_stopped() || connectivity.strays().empty()) return;
        const std::vector<WalkGap> gaps = connectivity.plan(penalties_, random_.next());
        if (is_stopped()) return;
        note(describe_walk(walk, connectivity));

        bool all_bridged = true;
        for (const WalkGap& gap : gaps) {
            if (!may_go_on()) return;
            if (editor_.bridge(index, gap)) {
                edited_ = true;
                continue;
            }
            all_bridged = false;
            for (const Point cell : gap.cells)
                penalties_[cell] = static_cast<std::uint8_t>(std::min(penalties_[cell] + 12, 255));
        }
        // Erase what could not be joined. `erase` skips components that a bridge has since
        // enlarged.
        for (const Connectivity::Component& component : connectivity.strays()) {
            if (component.has_stop || (all_bridged && !component.is_shut_in) || !may_go_on())
                continue;
            if (component.is_shut_in || component.size <= largest_erased_)
                edited_ |= editor_.erase(index, component);
        }
        largest_erased_ += largest_erased_ / 2;
    }

    static SolveError describe_walk(const Constraints::Walk& walk,
                                    const Connectivity& connectivity) {
        const std::vector<Connectivity::Component> strays = connectivity.strays();
        const auto worst =
            std::ranges::max(strays, {}, [](const Connectivity::Component& component) {
                return std::pair(component.has_stop, component.is_shut_in);
            });
        const std::string way = "path on " + in_quotes(walk.name) + " from " +
                                to_string(connectivity.main_cell()) + " to " +
                                to_string(worst.first);
        if (worst.has_stop && worst.is_shut_in) {
            return not_met(true, "there can be no " + way,
                           "allow walkable tiles on the cells between them", worst.first);
        }
        const std::string remedy = "add tiles that let ways branch and turn";
        if (worst.has_stop) return not_met(false, "no " + way + " was found", remedy, worst.first);
        return not_met(false,
                       in_quotes(walk.name) + " is not connected: it stays in " +
                           std::to_string(strays.size() + 1) + " pieces, one of them at " +
                           to_string(worst.first),
                       remedy, worst.first);
    }

    void mend_count(std::size_t index) {
        const Constraints::Count& count = constraints_.counts[index];
        const auto missing = [&] { return editor_.miscount(index); };
        if (missing() == 0) return;
        const bool too_few = editor_.total(index) < count.least;
        const auto is_wrong = [&](Point cell) {
            return editor_.is_counted(index, tiles_[cell]) != too_few;
        };
        std::vector<Point> cells;
        for (CellIndex place = 0; place < tiles_.cells().size(); ++place) {
            if (is_stopped()) return;
            const Point cell = position_of(place, problem_.size);
            if (is_wrong(cell) && editor_.could_hold(index, cell, too_few)) cells.push_back(cell);
        }
        note(describe_miscount(index, too_few, cells.size(), missing()));
        if (unmet_->code == ErrorCode::unsatisfiable) return;

        std::uint64_t failures_left = 64 + 4 * missing();
        while (!cells.empty() && missing() != 0 && failures_left != 0 && may_go_on()) {
            std::swap(cells[random_.below(static_cast<std::uint32_t>(cells.size()))], cells.back());
            if (is_wrong(cells.back())) {
                const bool made = editor_.make_hold(index, cells.back(), too_few);
                edited_ |= made;
                failures_left -= made ? 0 : 1;
            }
            cells.pop_back();
        }
    }

    SolveError describe_miscount(std::size_t index, bool too_few, std::uint64_t changeable,
                                 std::uint64_t missing) const {
        const std::string wanted = describe_count(constraints_.counts[index], too_few);
        const std::uint64_t total = editor_.total(index);
        if (changeable >= missing) {
            return not_met(false, wanted + ", but it stays at " + std::to_string(total),
                           "give those tiles weights that come near it");
        }
        return not_met(true,
                       too_few ? wanted + ", but only " + std::to_string(total + changeable) +
                                     " cells can hold it"
                               : wanted + ", but " + std::to_string(total - changeable) +
                                     " cells can hold nothing else",
                       "change the count, or the size, weights and pins");
    }

    const Problem& problem_;
    const Constraints& constraints_;
    TileGrid& tiles_;
    MapEditor editor_;
    Grid<std::uint8_t> penalties_;  ///< High where bridging failed, so that other routes are tried.
    Random random_;
    std::uint64_t budget_;
    std::optional<SolveError> unmet_;
    std::uint64_t largest_erased_ = 8;
    bool has_budget_ = true;
    bool edited_ = false;
};

}  // namespace

Result<void, SolveError> meet_counts_and_walks(const Problem& problem,
                                               const Constraints& constraints, TileGrid& tiles) {
    if (constraints.counts.empty() && constraints.walks.empty()) return {};
    return Mender(problem, constraints, tiles).run();
}

}  // namespace tileloom::wfc
