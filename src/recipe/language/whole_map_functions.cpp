#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <tileloom/rules/matchers.hpp>
#include <tileloom/rules/regions.hpp>

#include "language/expression.hpp"
#include "language/functions.hpp"

// These need the whole board, so each is a stage that leaves its result for the expression to read.
namespace tileloom::recipe {
namespace {

using rules::Board;
using rules::Matcher;

/// No comparison holds for it.
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

template <typename Work>
void add_whole_map_stage(Call& call, rules::Part result, const Work& work) {
    rules::Access access{.writes = {result}, .whole_board = true};
    for (std::size_t index = 0; index < call.count(); ++index)
        access |= call.number(index).access();
    call.add({.access = access, .work = [work](Board& board, std::uint64_t, const Job& job) {
                  work(board, job);
                  return std::uint64_t{0};
              }});
}

template <typename Measure>
Term measured(Call& call, Range range, const Measure& measure) {
    const rules::Field store = call.scope.scratch_field();
    add_whole_map_stage(call, store, [=](Board& board, const Job& job) {
        board[store].cells()[0] = static_cast<float>(measure(board, job));
    });
    const auto value = rules::Filter::from(
        [store](const Board& board, rules::Place) { return board[store].cells()[0]; },
        {.reads = {store}});
    call.note_measure(value);
    return Term::of_number(value, range);
}

Term walk(Call& call) {
    const std::array<Matcher, 2> given{call.condition(0), call.condition(1)};
    const rules::Field store = call.scope.scratch_field();
    add_whole_map_stage(call, store, [=](Board& board, const Job& job) {
        const auto steps = steps_from(given[0].evaluate(board, job), given[1].evaluate(board, job),
                                      rules::unreached, job);
        std::ranges::transform(
            steps.cells(), board[store].cells().begin(), [](std::uint32_t count) {
                return count == rules::unreached ? -1.0F : static_cast<float>(count);
            });
    });
    return Term::of_number(store, {-1, Board::max_cells}, /*is_whole=*/true);
}

Term reach(Call& call) {
    const std::array<Matcher, 2> given{call.condition(0), call.condition(1)};
    const rules::Tag store = call.scope.scratch_tag();
    add_whole_map_stage(call, store, [=](Board& board, const Job& job) {
        board[store] =
            reachable_from(given[0].evaluate(board, job), given[1].evaluate(board, job), job);
    });
    return Term::of_condition(store);
}

std::vector<Point> cells_of(const Board& board, const rules::MarkerMatcher& markers) {
    std::vector<Point> cells;
    for (const rules::Marker& marker : board.markers.all()) {
        if (markers(marker) && board.area().contains(marker.cell())) cells.push_back(marker.cell());
    }
    return cells;
}

Term count_all(Call& call) {
    constexpr Range counts{0, Board::max_cells};
    if (call[0].kind == Term::Kind::markers) {
        return measured(call, counts, [markers = call.markers(0)](const Board& board, const Job&) {
            return cells_of(board, markers).size();
        });
    }
    return measured(call, counts, [cells = call.condition(0)](const Board& board, const Job& job) {
        return rules::for_each_block(board.area(), job, [&](Rect block) {
            std::array<std::uint8_t, rules::block_cells> matches{};
            cells.fill(board, block, std::span(matches).first(block.size().area()));
            return std::accumulate(matches.begin(), matches.end(), std::uint32_t{0});
        });
    });
}

Term test_connected(Call& call) {
    const rules::MarkerMatcher markers = call.count() > 1 ? call.markers(0) : nullptr;
    const Matcher over = call.condition(call.count() - 1);
    const Term joined = measured(call, {0, 1}, [=](const Board& board, const Job& job) {
        const rules::Mask cells = over.evaluate(board, job);
        return markers ? in_one_region(cells, cells_of(board, markers), job)
                       : count_regions(cells, job) == 1;
    });
    return Term::of_condition(positive(joined.filter));
}

Term measure_distance(Call& call) {
    const std::array<Matcher, 3> given{call.condition(0), call.condition(1), call.condition(2)};
    return measured(call, {0, Board::max_cells}, [=](const Board& board, const Job& job) {
        const auto steps = steps_from(given[0].evaluate(board, job), given[2].evaluate(board, job),
                                      rules::unreached, job);
        const rules::Mask goals = given[1].evaluate(board, job);
        std::uint32_t fewest = rules::unreached;
        for (std::size_t index = 0; index < goals.cells().size(); ++index) {
            if (goals.cells()[index] != 0) fewest = std::min(fewest, steps.cells()[index]);
        }
        return fewest == rules::unreached ? no_value : fewest;
    });
}

template <typename Better>
Term measure_extreme(Call& call) {
    const Matcher where = call.count() > 1 ? call.condition(1) : Matcher();
    return measured(
        call, call[0].range, [where, value = call.number(0)](const Board& board, const Job& job) {
            const rules::Raster<float> values = value.evaluate(board, job);
            const rules::Mask cells = where.evaluate(board, job);
            std::optional<float> best;
            for (std::size_t index = 0; index < cells.cells().size(); ++index) {
                if (cells.cells()[index] != 0 && (!best || Better{}(values.cells()[index], *best)))
                    best = values.cells()[index];
            }
            return best ? *best : no_value;
        });
}

}  // namespace

std::vector<Function> whole_map_functions() {
    using enum Function::Nature;
    return {
        {"walk(from, over)",
         "The fewest steps to this cell, in four directions; -1 if there is no way.", live, walk},
        {"reachable(from, over)", "There is a way to this cell.", live, reach},
        {"count(what)", "How many markers there are of a type, or cells of a condition.", measure,
         count_all},
        {"connected(markers?, over)",
         "The cells of `over` form one region. With markers: these all stand in one region of it.",
         measure, test_connected},
        {"distance(from, to, over)",
         "The fewest steps between the two. If there is no way, no comparison holds.", measure,
         measure_distance},
        {"lowest(value, where?)", "Of all cells, or of those where a condition holds.", measure,
         measure_extreme<std::less<>>},
        {"highest(value, where?)", "Likewise.", measure, measure_extreme<std::greater<>>},
    };
}

}  // namespace tileloom::recipe
