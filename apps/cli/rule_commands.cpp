#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "commands.hpp"
#include "outputs.hpp"

namespace tileloom::cli {
namespace {

std::vector<Diagnostic> faults_in(const RulesFile& rules) {
    std::vector<Diagnostic> faults = rules.check();
    std::erase_if(faults,
                  [](const Diagnostic& found) { return found.severity != Severity::error; });
    return faults;
}

class RuleCommand {
public:
    explicit RuleCommand(Invocation& invocation)
        : invocation_(invocation),
          arguments_(invocation.arguments),
          terminal_(invocation.terminal) {}

    Exit run() {
        arguments_.rules_options.read = invocation_.reader();
        const auto rules = RulesFile::load(arguments_.input, arguments_.rules_options);
        if (!rules) return invocation_.fail(rules.error());
        if (arguments_.command == Command::check) return check(*rules);

        for (const Diagnostic& warning : rules->warnings()) terminal_.say(warning);
        if (!arguments_.seed_given) {
            arguments_.generate.seed = std::random_device()();
            terminal_.say(fmt::format("seed {}", arguments_.generate.seed));
        }
        return arguments_.command == Command::bench ? bench(*rules) : generate_files(*rules);
    }

private:
    Size size() const { return arguments_.generate.size.value_or(default_size); }

    /// A fault in the rules is usually the real cause, and it has a line number.
    Exit fail_to_solve(const RulesFile& rules, Error error) {
        if (error.where.file.empty()) error.where.file = to_utf8(arguments_.input);
        terminal_.say(error);
        if (exit_for(error.code) != Exit::bad_input) {
            const std::vector<Diagnostic> faults = faults_in(rules);
            const std::size_t shown = std::min<std::size_t>(faults.size(), 3);
            for (std::size_t i = 0; i < shown; ++i) terminal_.say(faults[i]);
            if (shown < faults.size()) terminal_.say("\"tileloom check\" lists the other faults.");
        }
        return invocation_.leave_outputs(error.code);
    }

    void warn_of_unsolved_blocks(std::uint64_t count) {
        if (count == 0) return;
        terminal_.say(Diagnostic{.where = {to_utf8(arguments_.input)},
                                 .message = count_of(count, "block") +
                                            " ran out of budget and kept valid but plain contents",
                                 .hint = "try another seed, or a higher --effort",
                                 .severity = Severity::warning});
    }

    /// A mistyped edge still gives a valid map, only without that tile.
    void warn_of_lost_tiles(const RulesFile& rules) {
        constexpr std::size_t most_tiles_checked_unasked = 256;
        if (rules.model().rules.tile_count() > most_tiles_checked_unasked) return;
        const std::vector<Diagnostic> faults = faults_in(rules);
        if (faults.empty()) return;
        terminal_.say(Diagnostic{.where = faults[0].where,
                                 .message = faults[0].message,
                                 .hint = "\"tileloom check\" explains " +
                                         count_of(faults.size(), "fault") + " of this kind",
                                 .severity = Severity::warning});
    }

    Exit generate_files(const RulesFile& rules) {
        Outputs outputs(invocation_);
        if (const Status ready = outputs.open(rules, size()); !ready)
            return invocation_.fail(ready.error());

        const auto tiling = generate(rules.model(), arguments_.generate, invocation_.job);
        if (!tiling) return fail_to_solve(rules, tiling.error());
        if (const Status written = outputs.write(rules.model(), *tiling); !written) {
            return invocation_.fail(written.error());
        }

        warn_of_lost_tiles(rules);
        warn_of_unsolved_blocks(tiling->unsolved_blocks);
        if (outputs.art() && outputs.art()->origin == Art::Origin::placeholder) {
            terminal_.note(
                "No art was found, so tiles are placeholders; use --tileset IMAGE --tile-size N.");
        }
        if (const auto& rooms = tiling->rooms) {
            terminal_.note(fmt::format("Closed rooms: {} filled, {} opened, {} kept.",
                                       rooms->filled, rooms->opened, rooms->kept.size()));
        }
        const Status replaced =
            invocation_.commit(fmt::format("{}, seed {}", to_string(size()), tiling->seed));
        return replaced ? Exit::done : invocation_.fail(replaced.error());
    }

    Exit bench(const RulesFile& rules) {
        invocation_.job.progress = nullptr;
        GenerateOptions options = arguments_.generate;
        std::vector<double> seconds;
        std::uint64_t unsolved_blocks = 0;
        for (; seconds.size() < arguments_.runs; ++options.seed) {
            const auto start = std::chrono::steady_clock::now();
            const auto tiling = generate(rules.model(), options, invocation_.job);
            seconds.push_back(
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            if (!tiling) {
                Error error = tiling.error();
                error.details.push_back(fmt::format("the seed was {}", options.seed));
                return fail_to_solve(rules, error);
            }
            unsolved_blocks += tiling->unsolved_blocks;
            terminal_.show_progress("benchmarking",
                                    static_cast<double>(seconds.size()) / arguments_.runs);
        }
        terminal_.clear_progress();
        warn_of_unsolved_blocks(unsolved_blocks);

        std::ranges::sort(seconds);
        const double mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / arguments_.runs;
        if (arguments_.json) {
            fmt::print(
                R"({{"runs": {}, "mean": {:.9f}, "median": {:.9f}, "fastest": {:.9f}, "slowest": {:.9f}, "unsolved_blocks": {}}})"
                "\n",
                seconds.size(), mean, seconds[seconds.size() / 2], seconds.front(), seconds.back(),
                unsolved_blocks);
        } else {
            fmt::print("{:.9f}\n", mean);
        }
        return Exit::done;
    }

    Exit check(const RulesFile& rules) const {
        std::vector<Diagnostic> findings = rules.check();
        if (const auto art = rules.load_art(arguments_.art); !art)
            findings.insert(findings.begin(), art.error());
        findings.insert(findings.end(), rules.warnings().begin(), rules.warnings().end());
        for (const Diagnostic& finding : findings) fmt::print("{}\n", to_string(finding));

        const std::size_t errors =
            std::ranges::count(findings, Severity::error, &Diagnostic::severity);
        fmt::print("{}: {}, {}, {}\n", to_utf8(arguments_.input),
                   count_of(rules.model().rules.tile_count(), "tile"), count_of(errors, "error"),
                   count_of(findings.size() - errors, "warning"));
        return (arguments_.strict ? findings.size() : errors) == 0 ? Exit::done : Exit::bad_input;
    }

    Invocation& invocation_;
    Arguments& arguments_;
    Terminal& terminal_;
};

}  // namespace

Exit run_on_rules(Invocation& invocation) {
    return RuleCommand(invocation).run();
}

}  // namespace tileloom::cli
