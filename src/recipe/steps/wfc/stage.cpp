#include "steps/wfc/stage.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/endless.hpp>

#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {
namespace {

using PrintPart = void (rules::Stamp::*)(rules::Board&, Point, std::uint64_t) const;

bool leaves_markers(const SteeredWfc& settings) {
    return std::ranges::any_of(settings.stamps,
                               [](const rules::Stamp& stamp) { return !stamp.markers.empty(); });
}

/// The reach in cells: the solver's own, plus a cell's block and the blocks beside the last.
std::int32_t reach_of_plane(const SteeredWfc& settings) {
    return (wfc::endless_reach + 2) * settings.scale;
}

/// The blocks that touch the focus, and whose surroundings the board holds.
Rect blocks_in_focus(const SteeredWfc& settings, const rules::Board& board) {
    const Rect known = grown(board.area(), -reach_of_plane(settings));
    const Rect cells = known.empty() ? Rect{} : intersection(board.focus(), known);
    if (cells.empty()) return {};
    // A tile's marker may stand on the very edge of its block.
    const std::int32_t margin = leaves_markers(settings) ? settings.scale : settings.scale - 1;
    return blocks_within(grown(cells, margin), settings.scale, settings.offset);
}

Result<SolvedBlocks> solve_plane(const SteeredWfc& settings, const rules::Board& board,
                                 std::uint64_t seed, const Job& job) {
    const WfcBlocks wanted(settings, board, settings.offset, blocks_in_focus(settings, board), job);
    if (wanted.bounds().empty()) return SolvedBlocks{};

    wfc::EndlessOptions options{.seed = seed, .effort = settings.effort};
    const Job alone;
    if (settings.where || !settings.factors.empty() || !settings.pins.empty()) {
        options.steer = [&](Rect area) {
            WfcBlocks blocks(settings, board, settings.offset, grown(area, 1), alone);
            blocks.set_bounds(area);
            return constraints_on(blocks);
        };
    }
    const auto solver = wfc::EndlessSolver::create(settings.rules, std::move(options));
    if (!solver) return solver.error();
    auto window = solver->solve(wanted.bounds(), job);
    if (!window) return window.error();
    if (window->unmet) {
        const Point cell = wanted.cells_of(Rect::at(*window->unmet, {1, 1})).origin();
        return Error(
            ErrorCode::budget_exhausted,
            "no tiles were found that meet the conditions and pins at cell " + to_string(cell),
            "leave them more room, raise 'effort', or solve patches with 'at' and 'size'");
    }
    return SolvedBlocks{wanted.cells().origin(), std::move(window->tiles)};
}

Result<SolvedBlocks> solve_board(const SteeredWfc& settings, const rules::Board& board,
                                 std::uint64_t seed, const Job& job) {
    const Rect on_board = blocks_within(board.area(), settings.scale, settings.offset);
    return solve_blocks({settings, board, settings.offset, on_board, job}, seed, job);
}

template <auto Solve>
rules::Stage solve_and_print(std::string name, rules::Access access, SteeredWfc settings) {
    return {std::move(name), std::move(access),
            [shared = std::make_shared<const SteeredWfc>(std::move(settings))](
                rules::Board& board, std::uint64_t seed, const Job& job) -> Result<std::uint64_t> {
                const auto solved = Solve(*shared, board, seed, job);
                if (!solved) return solved.error();
                return shared->print(*solved, board, seed, job);
            }};
}

}  // namespace

rules::Access SteeredWfc::access() const {
    rules::Access all;
    if (where) all |= where->access();
    for (const rules::Stamp& stamp : stamps) all |= stamp.access();
    for (const WeightFactor& factor : factors) all |= factor.value.access();
    for (const Pin& pin : pins) all |= pin.where.access();
    for (const Way& way : ways) {
        if (way.at) all |= way.at->access();
    }
    return all;
}

std::uint64_t SteeredWfc::print(const SolvedBlocks& solved, rules::Board& board, std::uint64_t seed,
                                const Job& job) const {
    const auto print_row = [&](std::int32_t y, PrintPart part) {
        std::uint64_t count = 0;
        Point corner = solved.corner + Point{0, y * scale};
        for (const wfc::TileIndex tile : solved.tiles.row(y)) {
            if (tile < stamps.size()) {
                (stamps[tile].*part)(board, corner, seed);
                ++count;
            }
            corner.x += scale;
        }
        return count;
    };
    const std::int32_t height = solved.tiles.size().height;
    std::atomic<std::uint64_t> count = 0;
    job.for_each(height, [&](std::size_t y) {
        count += print_row(static_cast<std::int32_t>(y), &rules::Stamp::print_cells);
    });
    const bool has_markers = leaves_markers(*this);
    for (std::int32_t y = 0; has_markers && y < height; ++y)
        print_row(y, &rules::Stamp::print_markers);
    return count;
}

rules::Stage solve_steered(std::string name, SteeredWfc settings) {
    rules::Access access = settings.access() | rules::Access{.whole_board = true};
    return solve_and_print<solve_board>(std::move(name), std::move(access), std::move(settings));
}

rules::Stage solve_endlessly(std::string name, SteeredWfc settings) {
    rules::Access access = settings.access().further(reach_of_plane(settings));
    return solve_and_print<solve_plane>(std::move(name), std::move(access), std::move(settings));
}

}  // namespace tileloom::recipe
