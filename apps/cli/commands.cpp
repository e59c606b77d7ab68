#include "commands.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "outputs.hpp"
#include "terminal.hpp"
#include "thread_pool.hpp"

namespace tileloom::cli {
namespace {

namespace fs = std::filesystem;

std::string count_of(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<Diagnostic> faults_in(const RulesFile& rules) {
    std::vector<Diagnostic> faults = rules.check();
    std::erase_if(faults,
                  [](const Diagnostic& found) { return found.severity != Severity::error; });
    return faults;
}

class Invocation {
public:
    Invocation(Arguments arguments, std::stop_token stop)
        : arguments_(std::move(arguments)), terminal_(arguments_.quiet) {
        job_.stop = std::move(stop);
        if (terminal_.shows_progress()) {
            job_.progress = [this](std::string_view stage, double done) {
                terminal_.show_progress(stage, done);
            };
        }
        arguments_.rules_options.read = [this](const fs::path& path, std::size_t most_bytes) {
            auto bytes = read_file(path, most_bytes);
            if (bytes) inputs_.push_back(path);
            return bytes;
        };
    }

    Exit run() {
        const auto rules = RulesFile::load(arguments_.rules, arguments_.rules_options);
        if (!rules) return fail(rules.error());
        if (arguments_.command == Command::check) return check(*rules);

        for (const Diagnostic& warning : rules->warnings()) terminal_.say(warning);
        const auto pool = make_thread_pool(arguments_.threads);
        job_.executor = pool.get();
        if (!arguments_.seed_given) {
            arguments_.generate.seed = std::random_device()();
            terminal_.say(fmt::format("seed {}", arguments_.generate.seed));
        }
        return arguments_.command == Command::bench ? bench(*rules) : generate_files(*rules);
    }

private:
    Size size() const { return arguments_.generate.size.value_or(default_size); }

    Exit fail(const Error& error) {
        terminal_.say(error);
        return leave_outputs(error.code);
    }

    Exit leave_outputs(ErrorCode code) {
        for (const fs::path& path : arguments_.outputs) {
            std::error_code ignored;
            if (fs::is_regular_file(path, ignored))
                terminal_.say(to_utf8(path) + " was left unchanged.");
        }
        return exit_for(code);
    }

    /// A fault in the rules is usually the real cause, and it has a line number.
    Exit fail_to_solve(const RulesFile& rules, Error error) {
        if (error.where.file.empty()) error.where.file = to_utf8(arguments_.rules);
        terminal_.say(error);
        if (exit_for(error.code) != Exit::bad_input) {
            const std::vector<Diagnostic> faults = faults_in(rules);
            const std::size_t shown = std::min<std::size_t>(faults.size(), 3);
            for (std::size_t i = 0; i < shown; ++i) terminal_.say(faults[i]);
            if (shown < faults.size()) terminal_.say("\"tileloom check\" lists the other faults.");
        }
        return leave_outputs(error.code);
    }

    void warn_of_unsolved_blocks(std::uint64_t count) {
        if (count == 0) return;
        terminal_.say(Diagnostic{.where = {to_utf8(arguments_.rules)},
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
        Outputs outputs;
        Status ready = outputs.plan(rules, arguments_.outputs, arguments_.art, size());
        if (ready) ready = outputs.open(inputs_);
        if (!ready) return fail(ready.error());

        const auto level = generate(rules.model(), arguments_.generate, job_);
        if (!level) return fail_to_solve(rules, level.error());
        if (const Status written = outputs.write(rules.model(), *level, job_); !written) {
            return fail(written.error());
        }

        warn_of_lost_tiles(rules);
        warn_of_unsolved_blocks(level->unsolved_blocks);
        if (outputs.art() && outputs.art()->origin == Art::Origin::placeholder) {
            terminal_.note(
                "No art was found, so tiles are placeholders; use --tileset IMAGE --tile-size N.");
        }
        if (const auto& rooms = level->rooms) {
            terminal_.note(fmt::format("Closed rooms: {} filled, {} opened, {} kept.",
                                       rooms->filled, rooms->opened, rooms->kept.size()));
        }
        std::string names;
        for (const fs::path& path : outputs.paths())
            names += (names.empty() ? "" : ", ") + to_utf8(path);
        terminal_.note(
            fmt::format("Wrote {} ({}, seed {}).", names, to_string(size()), level->seed));
        return Exit::done;
    }

    Exit bench(const RulesFile& rules) {
        job_.progress = nullptr;
        GenerateOptions options = arguments_.generate;
        std::vector<double> seconds;
        std::uint64_t unsolved_blocks = 0;
        for (; seconds.size() < arguments_.runs; ++options.seed) {
            const auto start = std::chrono::steady_clock::now();
            const auto level = generate(rules.model(), options, job_);
            seconds.push_back(
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            if (!level) {
                Error error = level.error();
                error.details.push_back(fmt::format("the seed was {}", options.seed));
                return fail_to_solve(rules, error);
            }
            unsolved_blocks += level->unsolved_blocks;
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
        fmt::print("{}: {}, {}, {}\n", to_utf8(arguments_.rules),
                   count_of(rules.model().rules.tile_count(), "tile"), count_of(errors, "error"),
                   count_of(findings.size() - errors, "warning"));
        return (arguments_.strict ? findings.size() : errors) == 0 ? Exit::done : Exit::bad_input;
    }

    Arguments arguments_;
    Terminal terminal_;
    Job job_;
    std::vector<fs::path> inputs_;
};

}  // namespace

Exit run(Arguments arguments, std::stop_token stop) {
    return Invocation(std::move(arguments), std::move(stop)).run();
}

}  // namespace tileloom::cli
