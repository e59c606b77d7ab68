#include <algorithm>
#include <chrono>
#include <numeric>

#include <fmt/core.h>

#include <tileloom/generator/inspect.hpp>
#include <tileloom/tools/save_level.hpp>

#include "invocation.hpp"

namespace tileloom::cli {
namespace {

class RuleCommand {
public:
    explicit RuleCommand(Invocation& invocation) : invocation_(invocation) {}

    Exit run() {
        const Command command = arguments_.command;
        const auto rules = load_rules(arguments_.input, settings());
        if (command == Command::check && !rules && rules.error().code == ErrorCode::invalid_input)
            return print_findings(rules.error().findings, "");
        if (!rules) return fail(rules.error());
        if (command == Command::check) return check(*rules);

        invocation_.warn(rules->info().warnings);
        if (command == Command::sweep) return sweep_seeds(*rules);
        invocation_.choose_seed();
        if (command == Command::inspect) return end(inspect(*rules));
        return command == Command::bench ? bench(*rules) : generate(*rules);
    }

private:
    RulesSettings settings() const {
        RulesSettings settings = arguments_.rules;
        if (arguments_.region) settings.size = arguments_.region->size();
        settings.endless = arguments_.region.has_value();
        settings.needs_art = arguments_.command == Command::check ||
                             (arguments_.command != Command::inspect &&
                              std::ranges::any_of(arguments_.outputs, needs_art));
        settings.read = invocation_.reader();
        settings.list = list_entries;
        return settings;
    }

    Exit fail(const RecipeError& error) const {
        for (const Diagnostic& finding : error.findings) terminal_.say(finding);
        return invocation_.leave_outputs(error.code);
    }

    Exit end(const Status& status, Exit exit = Exit::done) const {
        return status ? exit : invocation_.fail(status.error());
    }

    Exit generate(const Rules& rules) const {
        const auto saved = generate_files(rules, arguments_.seed, arguments_.region,
                                          invocation_.files, arguments_.save, invocation_.job);
        if (!saved) return fail(saved.error());
        const GeneratedLevel& level = saved->level;
        invocation_.warn(saved->losses);
        invocation_.warn(level.warnings());
        for (const std::string& note : level.notes()) terminal_.note(note);
        const Rect area = level.area();
        const std::string place = arguments_.region ? " at " + to_string(area.origin()) : "";
        return end(invocation_.commit(
            fmt::format("{}{}, seed {}", to_string(area.size()), place, level.seed())));
    }

    Exit bench(const Rules& rules) const {
        using Clock = std::chrono::steady_clock;
        invocation_.job.progress = nullptr;
        std::vector<double> seconds;
        std::uint64_t retries = 0;
        std::uint64_t unsolved_blocks = 0;
        for (std::uint64_t seed = arguments_.seed; seconds.size() < arguments_.runs; ++seed) {
            const auto start = Clock::now();
            const auto level = arguments_.region
                                   ? rules.generate(seed, *arguments_.region, invocation_.job)
                                   : rules.generate(seed, invocation_.job);
            seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
            if (!level) {
                RecipeError error = level.error();
                error.findings.front().details.push_back(fmt::format("the seed was {}", seed));
                return fail(error);
            }
            if (unsolved_blocks == 0 && level->unsolved_blocks() != 0)
                invocation_.warn(level->warnings());
            retries += level->retries();
            unsolved_blocks += level->unsolved_blocks();
            terminal_.show_progress("benchmarking",
                                    static_cast<double>(seconds.size()) / arguments_.runs);
        }
        terminal_.clear_progress();

        std::ranges::sort(seconds);
        const double mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / arguments_.runs;
        const double median = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
        if (arguments_.json) {
            fmt::print(R"({{"runs": {}, "mean": {:.9f}, "median": {:.9f}, "fastest": {:.9f}, )"
                       R"("slowest": {:.9f}, "retries": {}, "unsolved_blocks": {}}})"
                       "\n",
                       seconds.size(), mean, median, seconds.front(), seconds.back(), retries,
                       unsolved_blocks);
        } else {
            fmt::print("{:.9f}\n", mean);
        }
        return Exit::done;
    }

    Exit print_findings(const std::vector<Diagnostic>& findings, const std::string& summary) const {
        for (const Diagnostic& finding : findings) fmt::print("{}\n", to_string(finding));
        const std::size_t errors =
            std::ranges::count(findings, Severity::error, &Diagnostic::severity);
        fmt::print("{}: {}{}, {}\n", to_utf8(arguments_.input), summary, count_of(errors, "error"),
                   count_of(findings.size() - errors, "warning"));
        return (arguments_.strict ? findings.size() : errors) == 0 ? Exit::done : Exit::bad_input;
    }

    Exit check(const Rules& rules) const {
        const Exit exit = print_findings(rules.check(), rules.info().summary + ", ");
        if (arguments_.outputs.empty() || !rules.info().tile_size) return exit;
        const auto faults = draw_tile_faults(rules);
        if (!faults) return invocation_.fail(faults.error());
        for (const std::string& caption : faults->captions) fmt::print("{}\n", caption);
        return end(save_zoomed(invocation_, faults->image, 1), exit);
    }

    Status inspect(const Rules& rules) const {
        if (arguments_.why) return say_why(rules, *arguments_.why);
        if (arguments_.outputs.empty()) return list_steps(rules);
        const auto drawing =
            arguments_.show
                ? draw_expression(rules, arguments_.seed, *arguments_.show, invocation_.job)
                : draw_step(rules, arguments_.seed, arguments_.step.value_or(""), invocation_.job);
        if (!drawing) return drawing.error();
        invocation_.warn(drawing->warnings);
        for (const std::string& caption : drawing->captions) terminal_.note(caption);
        return save_zoomed(invocation_, drawing->image, arguments_.zoom.value_or(1));
    }

    Status say_why(const Rules& rules, Point cell) const {
        const auto explanation = explain_cell(rules, arguments_.seed, cell, invocation_.job);
        if (!explanation) return explanation.error();
        invocation_.warn(explanation->warnings);
        terminal_.clear_progress();
        if (explanation->steps.empty()) fmt::print("No step changed cell {}.\n", to_string(cell));
        for (const auto& [name, where, changes] : explanation->steps) {
            fmt::print("{}:{}: {}\n", where.file, where.line, in_quotes(name));
            for (const std::string& change : changes) fmt::print("  {}\n", change);
        }
        return {};
    }

    Status list_steps(const Rules& rules) const {
        const auto inspection = inspect_level(rules, arguments_.seed, invocation_.job);
        if (!inspection) return inspection.error();
        const GeneratedLevel& level = inspection->level;
        terminal_.clear_progress();
        fmt::print("step  line    matched  name\n");
        for (std::size_t index = 0; index < level.counts().size(); ++index) {
            const Recipe::Step& step = rules.info().steps[index];
            fmt::print("{:4}  {:4}  {:9}  {}\n", index + 1, step.where.line, level.counts()[index],
                       in_quotes(step.name));
        }
        fmt::print("entities: {}; retries: {}\n", level.entities().size(), level.retries());
        invocation_.warn(inspection->warnings);
        return {};
    }

    Exit sweep_seeds(const Rules& rules) const {
        const auto report = sweep(
            rules,
            {arguments_.seed, arguments_.runs, !arguments_.outputs.empty(), arguments_.unmatched},
            invocation_.job);
        if (!report) return invocation_.fail(report.error());
        terminal_.clear_progress();
        const auto& failures = report->failures;
        for (const auto& [seed, error] : failures)
            fmt::print("seed {}: {}\n", seed, to_string(error));
        fmt::print("{}: {} failed, {} needed retries (at most {})\n",
                   count_of(arguments_.runs, "seed"), failures.size(), report->retried,
                   report->most_retries);
        invocation_.warn(report->warnings);
        const auto& sheet = report->contact_sheet;
        return end(sheet ? save_zoomed(invocation_, *sheet, 1) : Status(),
                   failures.empty() ? Exit::done : exit_for(failures.begin()->second.code));
    }

    Invocation& invocation_;
    const Arguments& arguments_ = invocation_.arguments;
    Terminal& terminal_ = invocation_.terminal;
};

}  // namespace

Exit run_on_rules(Invocation& invocation) {
    return RuleCommand(invocation).run();
}

}  // namespace tileloom::cli
