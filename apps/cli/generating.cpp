#include "generating.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

#include <fmt/core.h>

namespace tileloom::cli {

void choose_seed(Invocation& invocation) {
    Arguments& arguments = invocation.arguments;
    if (arguments.seed_given) return;
    arguments.generate.seed = std::random_device()();
    invocation.terminal.say(fmt::format("seed {}", arguments.generate.seed));
}

Result<std::vector<double>> time_runs(Invocation& invocation,
                                      const std::function<Status(std::uint64_t seed)>& make) {
    using Clock = std::chrono::steady_clock;
    const std::uint32_t runs = invocation.arguments.runs;
    invocation.job.progress = nullptr;
    std::vector<double> seconds;
    for (std::uint64_t seed = invocation.arguments.generate.seed; seconds.size() < runs; ++seed) {
        const auto start = Clock::now();
        const Status made = make(seed);
        seconds.push_back(std::chrono::duration<double>(Clock::now() - start).count());
        if (!made) {
            Error error = made.error();
            error.details.push_back(fmt::format("the seed was {}", seed));
            return error;
        }
        invocation.terminal.show_progress("benchmarking",
                                          static_cast<double>(seconds.size()) / runs);
    }
    invocation.terminal.clear_progress();
    std::ranges::sort(seconds);
    return seconds;
}

void print_timings(const Arguments& arguments, const std::vector<double>& seconds,
                   std::string_view count_name, std::uint64_t count) {
    const double mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / arguments.runs;
    if (!arguments.json) {
        fmt::print("{:.9f}\n", mean);
        return;
    }
    const double median = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
    fmt::print(
        R"({{"runs": {}, "mean": {:.9f}, "median": {:.9f}, "fastest": {:.9f}, "slowest": {:.9f}, "{}": {}}})"
        "\n",
        seconds.size(), mean, median, seconds.front(), seconds.back(), count_name, count);
}

Exit print_findings(const Arguments& arguments, const std::vector<Diagnostic>& findings,
                    const std::string& contents) {
    for (const Diagnostic& finding : findings) fmt::print("{}\n", to_string(finding));
    const std::size_t errors = std::ranges::count(findings, Severity::error, &Diagnostic::severity);
    fmt::print("{}: {}{}, {}\n", to_utf8(arguments.input), contents.empty() ? "" : contents + ", ",
               count_of(errors, "error"), count_of(findings.size() - errors, "warning"));
    return (arguments.strict ? findings.size() : errors) == 0 ? Exit::done : Exit::bad_input;
}

}  // namespace tileloom::cli
