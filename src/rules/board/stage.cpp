#include <tileloom/rules/stage.hpp>

#include <algorithm>
#include <map>
#include <mutex>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/scheduling.hpp>

#include "board/marker_limit.hpp"

namespace tileloom::rules {
namespace {

using StageList = std::vector<std::size_t>;

/// For each stage, the earlier stages that it must wait for, perhaps with repeats.
std::vector<StageList> find_dependencies(std::span<const Stage> stages) {
    struct Use {
        StageList writer;  ///< The last writer, if any.
        StageList readers;
    };
    std::map<Part, Use> uses;
    std::vector<StageList> needs(stages.size());
    for (std::size_t index = 0; index < stages.size(); ++index) {
        const auto wait_for = [&](const StageList& others) {
            needs[index].insert(needs[index].end(), others.begin(), others.end());
        };
        for (const Part part : stages[index].access.reads) {
            wait_for(uses[part].writer);
            uses[part].readers.push_back(index);
        }
        for (const Part part : stages[index].access.writes) {
            wait_for(uses[part].writer);
            wait_for(uses[part].readers);
            uses[part] = {.writer = {index}};
        }
        std::erase(needs[index], index);
    }
    return needs;
}

Error blamed_on(const Stage& stage, Error error) {
    if (error.where.file.empty()) error.where = stage.where;
    return error;
}

Status check_stage(const Board& board, const Stage& stage) {
    const auto refuse = [&](const std::string& fault) {
        return Error(ErrorCode::invalid_input, in_quotes(stage.name) + fault, {}, stage.where);
    };
    const auto known = [&](Part part) { return board.has(part); };
    if (!stage.work) return refuse(" has no work");
    if (!std::ranges::all_of(stage.access.reads, known) ||
        !std::ranges::all_of(stage.access.writes, known))
        return refuse(" uses a layer that is not in the board's layout");
    if (stage.access.reach > max_reach && !stage.access.whole_board)
        return refuse(" reaches further than " + std::to_string(max_reach) + " cells");
    return {};
}

/// Runs stages in dependency order: the thread that ends a stage starts those that waited only for
/// it. A failure stops only the stages that depend on it, so any schedule runs the same stages.
class Schedule {
public:
    Schedule(Board& board, std::span<const Stage> stages, const Job& job)
        : board_(board),
          stages_(stages),
          job_(job),
          quiet_job_{.executor = job.executor, .stop = job.stop},
          states_(stages.size()),
          counts_(stages.size()) {
        const std::vector<StageList> needs = find_dependencies(stages);
        for (std::size_t index = 0; index < needs.size(); ++index) {
            states_[index].waits = needs[index].size();
            for (const std::size_t earlier : needs[index])
                states_[earlier].followers.push_back(index);
        }
    }

    Result<std::vector<std::uint64_t>> run() {
        StageList ready;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            if (states_[index].waits == 0) ready.push_back(index);
        }
        run_from(std::move(ready));

        if (job_.stop.stop_requested()) return cancellation();
        if (auto fault = board_.fault()) return *std::move(fault);
        for (const State& state : states_) {
            if (state.error) return *state.error;
        }
        return counts_;
    }

private:
    struct State {
        std::size_t waits = 0;
        StageList followers;
        std::optional<Error> error;
    };

    void run_from(StageList ready) {
        const bool threads = job_.executor != nullptr && job_.executor->concurrency() > 1;
        while (!ready.empty() && !job_.stop.stop_requested()) {
            if (threads && ready.size() > 1) {
                job_.executor->run(ready.size(),
                                   [&](std::size_t task) { run_from({ready[task]}); });
                return;
            }
            const auto first = std::ranges::min_element(ready);
            const std::size_t index = *first;
            ready.erase(first);
            run_one(index, ready);
        }
    }

    void run_one(std::size_t index, StageList& ready) {
        const Stage& stage = stages_[index];
        auto count = stage.work(board_, derive_seed(board_.seed(), stage.name), quiet_job_);
        if (const MarkerLimit limit(board_, stage.access); count && limit.is_passed())
            count = limit.refusal(stage.name);
        if (!count) {
            states_[index].error = blamed_on(stage, count.error());
            return;
        }
        counts_[index] = *count;
        const std::scoped_lock guard(lock_);
        job_.report(stage.name, static_cast<double>(++done_) / static_cast<double>(stages_.size()));
        for (const std::size_t follower : states_[index].followers) {
            if (--states_[follower].waits == 0) ready.push_back(follower);
        }
    }

    Board& board_;
    std::span<const Stage> stages_;
    const Job& job_;
    Job quiet_job_;
    std::mutex lock_;
    std::vector<State> states_;
    std::vector<std::uint64_t> counts_;
    std::size_t done_ = 0;
};

}  // namespace

Result<std::vector<std::uint64_t>> run_stages(Board& board, std::span<const Stage> stages,
                                              const Job& job) {
    for (const Stage& stage : stages) {
        if (const Status sound = check_stage(board, stage); !sound) return sound.error();
    }
    const auto closed = assuming_the_worst(stages);
    return Schedule(board, closed ? *closed : stages, job).run();
}

Job job_for_stages(const Job& job, std::size_t done, std::size_t count, std::size_t total) {
    Job part{.executor = job.executor, .stop = job.stop};
    if (!job.progress) return part;
    part.progress = [=, &job](std::string_view stage, double share) {
        const double run = static_cast<double>(done) + share * static_cast<double>(count);
        job.report(stage, std::min(run / static_cast<double>(total), 1.0));
    };
    return part;
}

}  // namespace tileloom::rules
