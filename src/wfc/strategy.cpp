#include "strategy.hpp"

#include <algorithm>

#include <tileloom/core/random.hpp>

#include <tileloom/core/cells_in.hpp>
#include "blocks/background.hpp"
#include "search/workspace.hpp"

namespace tileloom::wfc {
namespace {

/// Up to here, one search over the whole map beats blocks, which solve their margins twice.
constexpr std::int64_t most_cells_for_first_try = 256 * 256;
/// A search takes about 50 bytes a cell, so past this only blocks are tried.
constexpr std::int64_t most_cells_at_once = 4096 * 8192;

constexpr Budget first_try_budget{.fixed = 4096, .per_cell = 3};
constexpr std::uint64_t proof_budget = 100'000;
/// The last resort restarts with a budget that doubles this often: about a second in all.
constexpr std::uint32_t rounds = 10;
constexpr std::uint64_t first_round_budget = 16'384;

/// Searches the map or a part of it, and remembers why the last search failed.
class MapSearch {
public:
    explicit MapSearch(const Problem& problem) : problem_(problem) {}
    MapSearch(const MapSearch&) = delete;
    MapSearch& operator=(const MapSearch&) = delete;

    ~MapSearch() {
        if (whole_.solver && problem_.size.area() <= most_cells_for_first_try) {
            problem_.adjacency.spare->give_back(std::move(whole_));
        }
    }

    bool over() const { return failure_.proved || problem_.job.stop.stop_requested(); }
    const Failure& failure() const { return failure_; }

    std::optional<Solution> solve_whole(Method method, Budget budget) {
        if (over() || problem_.size.area() > most_cells_at_once) return {};
        if (!whole_.solver) prepare_whole();
        const Job& job = problem_.job;
        const auto keep_going = [&](double done) {
            job.report("solving", done);
            return !job.stop.stop_requested();
        };
        budget.fixed = problem_.adjacency.scaled(budget.fixed);
        const std::uint64_t seed = derive_seed(problem_.seed, attempts_++);
        std::optional<CellIndex> start;
        if (problem_.start) start = problem_.start->y * problem_.size.width + problem_.start->x;
        const Outcome outcome = whole_.solver->solve(
            whole_.patch, {seed, budget, method, problem_.order, start, keep_going});
        if (outcome != Outcome::solved) {
            record(outcome, *whole_.solver, problem_.size);
            return {};
        }
        Solution solution{TileGrid(problem_.size)};
        whole_.solver->read(0, solution.tiles.cells());
        return solution;
    }

    std::optional<Solution> solve_in_blocks(const Background& background) {
        Solution solution = wfc::solve_in_blocks(problem_, background);
        const std::optional<Point> unmet = problem_.limits.first_unmet(solution.tiles);
        if (!unmet) return solution;
        try_to_refute_around(*unmet);
        return {};
    }

    /// Looks for a small part that cannot be filled, which proves the same of a map of any size:
    /// a corner, or a strip that must meet itself round the wrap.
    void try_to_refute() {
        TileTables tables(problem_.adjacency);
        tables.lists[0] = problem_.limits.tiles_allowed_somewhere();
        const auto solver = PatchSolver::create(problem_.adjacency, tables);
        Patch part;
        const auto refute = [&](Size size, Wrapping wrapping) {
            if (over()) return;
            size = {std::min(size.width, problem_.size.width),
                    std::min(size.height, problem_.size.height)};
            part.reset(size, wrapping);
            const Budget budget{problem_.adjacency.scaled(proof_budget + 64 * size.area())};
            if (solver->solve(part, {0, budget, Method::exhaustive}) == Outcome::impossible) {
                record(Outcome::impossible, *solver, size);
            }
        };
        for (const std::int32_t side : {2, 3, 4, 6, 8, 16, 64}) refute({side, side}, {});
        for (std::int32_t depth = 1; problem_.wrap && depth <= 4; ++depth) {
            refute({max_side, depth}, {.x = true});
            refute({depth, max_side}, {.y = true});
        }
    }

private:
    /// Limits that clash usually do so nearby, which spares a search of the whole map.
    void try_to_refute_around(Point cell) {
        constexpr std::int32_t reach = 24;
        const Rect window =
            intersection(grown(Rect::at(cell, {}), reach), Rect::at({}, problem_.size));
        Patch part;
        part.reset(window.size(), {});
        add_limits(window, part);
        const auto solver = PatchSolver::create(problem_.adjacency, problem_.limits.tables());
        const Outcome outcome =
            solver->solve(part, {0, {problem_.adjacency.scaled(proof_budget)}, Method::exhaustive});
        if (outcome == Outcome::solved) return;
        record(outcome, *solver, window.size());
        failure_.cell = window.origin() + *failure_.cell;
    }

    void prepare_whole() {
        whole_ = problem_.adjacency.spare->take(problem_.adjacency, problem_.limits.tables());
        whole_.patch.reset(problem_.size, {problem_.wrap, problem_.wrap});
        if (!problem_.limits.empty()) add_limits(Rect::at({}, problem_.size), whole_.patch);
    }

    void add_limits(Rect area, Patch& patch) const {
        for (CellIndex index = 0; const Point cell : CellsIn(area))
            problem_.limits.apply(cell, patch, index++);
    }

    void record(Outcome outcome, const PatchSolver& solver, Size size) {
        failure_ = {outcome == Outcome::impossible, position_of(solver.conflict().cell, size),
                    solver.conflict()};
    }

    const Problem& problem_;
    Workspace whole_;
    std::uint64_t attempts_ = 0;
    Failure failure_;
};

std::optional<Solution> search_with_restarts(const Problem& problem, MapSearch& search) {
    // Each restart of a large map costs a pass over all of it, so it gets only the last rounds.
    const bool large = problem.size.area() > most_cells_for_first_try;
    for (std::uint32_t round = large ? rounds - 3 : 0; round < rounds; ++round) {
        const std::uint64_t fixed = (first_round_budget << round) * problem.effort;
        auto solution = search.solve_whole(Method::careful_repair, {fixed, 16 * problem.effort});
        if (!solution && !large) solution = search.solve_whole(Method::exhaustive, {fixed});
        if (solution) return solution;
    }
    return {};
}

}  // namespace

Result<Solution, Failure> find_solution(const Problem& problem) {
    MapSearch search(problem);
    std::optional<Solution> solution;
    if (problem.size.area() <= most_cells_for_first_try) {
        solution = search.solve_whole(Method::repair, first_try_budget);
    }
    if (solution) return *std::move(solution);
    if (search.over()) return search.failure();

    const std::optional<Background> background = find_background(
        problem.adjacency, problem.wrap ? std::optional(problem.size) : std::nullopt,
        problem.job.stop);
    if (background && background->suits()) solution = search.solve_in_blocks(*background);
    if (!background) search.try_to_refute();
    if (!solution) solution = search_with_restarts(problem, search);
    if (!solution && !search.over() && background && !background->suits()) {
        solution = search.solve_in_blocks(*background);
    }
    if (solution) return *std::move(solution);
    return search.failure();
}

}  // namespace tileloom::wfc
