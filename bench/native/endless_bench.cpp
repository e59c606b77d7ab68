#include <benchmark/benchmark.h>

#include <filesystem>
#include <optional>
#include <string>

#include <tileloom/formats/rules_file.hpp>
#include <tileloom/wfc/endless.hpp>

#include "meter.hpp"

namespace tileloom::wfc {
namespace {

constexpr std::int32_t chunk = endless_chunk_side;
constexpr std::int32_t chunks_asked = 16;
constexpr Size large{16 * chunk, 16 * chunk};

/// Each chunk gets a new solver, which has nothing cached.
void ask_cold(const RuleSet& rules, std::uint64_t seed, Point offset, Meter& meter) {
    for (std::int32_t count = 0; count < chunks_asked; ++count) {
        const Rect window = Rect::at(offset + Point{count * chunk, 0}, {chunk, chunk});
        meter.run(window.size(),
                  [&] { return EndlessSolver::create(rules, {seed})->solve(window); });
    }
}

/// In single file, so that only one neighbour's work is cached.
void walk(const RuleSet& rules, std::uint64_t seed, Side side, Meter& meter) {
    const EndlessSolver solver = *EndlessSolver::create(rules, {seed});
    Meter first;
    for (std::int32_t count = 0; count <= 4 * chunks_asked; ++count) {
        const Rect window{count * chunk * step(side).x, count * chunk * step(side).y, chunk, chunk};
        (count == 0 ? first : meter).run(window.size(), [&] { return solver.solve(window); });
    }
}

/// The requests take turns, so that the machine's noise falls on all alike. `window_ns` is what a
/// cell of a large window costs, and the other counters are multiples of that.
void endless_chunks(benchmark::State& state, const std::string& path,
                    std::optional<std::string> subset = {}) {
    const auto file =
        RulesFile::load(std::filesystem::path(TILELOOM_SOURCE_DIR) / path, {std::move(subset)});
    if (!file || !EndlessSolver::create(file->model().rules, {})) {
        state.SkipWithError("the rules are not there");
        return;
    }
    const RuleSet& rules = file->model().rules;
    Meter window;
    Meter finite;
    Meter cold;
    Meter astride;
    Meter east;
    Meter south;
    std::uint64_t seed = 0;
    while (state.KeepRunning()) {
        ++seed;
        window.run(large, [&] {
            return EndlessSolver::create(rules, {seed})->solve(Rect::at({}, large));
        });
        walk(rules, seed, Side::right, east);
        walk(rules, seed, Side::down, south);
        ask_cold(rules, seed, {}, cold);
        ask_cold(rules, seed, {chunk / 2, chunk / 2}, astride);
        finite.run(large, [&] { return solve(rules, {large, seed}); });
    }
    const double share = window.ns_per_cell();
    state.counters = {{"window_ns", share},
                      {"cold", cold.ns_per_cell() / share},
                      {"cold_astride", astride.ns_per_cell() / share},
                      {"walk_east", east.ns_per_cell() / share},
                      {"walk_south", south.ns_per_cell() / share},
                      {"finite", finite.ns_per_cell() / share}};
}

void a_few_seeds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(6)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(endless_chunks, simple, "node_modules/blazinwfc/examples/simpleDefinition.js")
    ->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, angled, "node_modules/blazinwfc/examples/angledDefinition.js")
    ->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, Knots, "../shared/corpus/wfc/Knots.xml", "Standard")
    ->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, Circuit, "../shared/corpus/wfc/Circuit.xml", "Turnless")
    ->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, Rooms, "../shared/corpus/wfc/Rooms.xml")->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, Castle, "../shared/corpus/wfc/Castle.xml")->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, Summer, "../shared/corpus/wfc/Summer.xml")->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, coast, "examples/coast/rules.js")->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, crypt, "examples/crypt/rules.js")->Apply(a_few_seeds);
BENCHMARK_CAPTURE(endless_chunks, pipes, "examples/pipes/pipes.xml")->Apply(a_few_seeds);

}  // namespace
}  // namespace tileloom::wfc
