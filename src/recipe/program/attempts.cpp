#include <algorithm>
#include <utility>

#include <tileloom/core/random.hpp>

#include "program/planes.hpp"
#include "program/step_runner.hpp"

namespace tileloom {
namespace {

/// The reasons why attempts failed, one for each line of the recipe.
class Failures {
public:
    void add(const Error& error) {
        ++attempts_;
        const auto known = std::ranges::find_if(lines_, [&](const Line& line) {
            const SourceLocation& place = line.first.where;
            return place.line == error.where.line && place.column == error.where.column &&
                   place.file == error.where.file;
        });
        ++(known == lines_.end() ? lines_.emplace_back(error, 0) : *known).second;
    }

    Error report() const {
        const auto worst = std::ranges::max_element(lines_, {}, &Line::second);
        Error error = worst->first;
        error.details.push_back("this ended " + std::to_string(worst->second) + " of " +
                                std::to_string(attempts_) +
                                (attempts_ == 1 ? " attempt" : " attempts"));
        for (const auto& [other, count] : lines_) {
            if (&other == &worst->first) continue;
            std::string text =
                other.where.file == error.where.file ? "line " : other.where.file + ':';
            error.details.push_back(text.append(std::to_string(other.where.line))
                                        .append(" ended ")
                                        .append(std::to_string(count))
                                        .append(": ")
                                        .append(other.message));
        }
        if (error.hint.empty()) error.hint = "ask for less, or raise \"retries\"";
        return error;
    }

private:
    using Line = std::pair<Error, std::uint32_t>;

    std::vector<Line> lines_;
    std::uint32_t attempts_ = 0;
};

template <typename T>
rules::Raster<T> take_area(rules::Raster<T>& layer, Rect area) {
    if (layer.area() == area) return std::move(layer);
    rules::Raster<T> part(area);
    layer.read(area, part.cells());
    return part;
}

/// Fills in a level that has its seed and area.
Result<Level> read_level(Level level, const RecipeProgram& program, rules::Board& board,
                         const std::vector<std::uint64_t>& counts, const Job& job) {
    level.entities = recipe::make_entities(program, board, level.area);
    if (const auto fault = board.fault()) return *fault;
    level.layers.resize(program.layers.size());
    if (const Status drawn = recipe::draw_planes(program, board, level, job); !drawn)
        return drawn.error();
    for (std::size_t index = 0; index < program.layers.size(); ++index) {
        if (program.layers[index] != program.no_labels)
            level.layers[index] = take_area(board[program.layers[index]], level.area);
    }
    for (const rules::Field probe : program.probes)
        level.probes.push_back(take_area(board[probe], level.area));
    if (program.walkable) level.walkable = take_area(board[*program.walkable], level.area);
    for (const std::size_t end : program.step_ends)
        level.counts.push_back(end == 0 ? 0 : counts[end - 1]);
    return level;
}

}  // namespace

std::uint64_t recipe::seed_of_attempt(std::uint64_t seed, std::uint32_t attempt) {
    return derive_seed(seed, std::uint64_t{attempt});
}

Result<Level> recipe::attempt_levels(const RecipeProgram& program, std::uint64_t seed,
                                     const std::function<void(rules::Board&)>& prepare,
                                     const Job& job, bool* was_careful) {
    Failures failures;
    bool careful = false;
    for (std::uint32_t attempt = 0; attempt <= program.retries;) {
        auto board = make_board(program, seed, attempt);
        if (!board) return board.error();
        prepare(*board);
        StepRunner runner(program, *board, careful);
        auto counts = runner.finish(job);
        if (const auto breach = counts ? runner.breach() : std::nullopt) {
            // The first broken promise costs no retry: the same attempt runs again, with care.
            if (!std::exchange(careful, true)) continue;
            counts = *breach;
        }
        if (was_careful != nullptr) *was_careful = careful;
        auto level = counts
                         ? read_level({seed, attempt, board->area()}, program, *board, *counts, job)
                         : counts.error();
        if (level || level.error().code != ErrorCode::budget_exhausted) return level;
        failures.add(level.error());
        ++attempt;
    }
    return failures.report();
}

Result<rules::Board> recipe::make_board(const RecipeProgram& program, std::uint64_t seed,
                                        std::uint32_t attempt) {
    const std::int32_t margin = program.reach.value_or(0);
    const Rect area{-margin, -margin, program.size.width + 2 * margin,
                    program.size.height + 2 * margin};
    return rules::Board::create(program.layout, area, seed_of_attempt(seed, attempt));
}

rules::Access recipe::access_of_level(const RecipeProgram& program) {
    rules::Access access{.reads = {rules::the_markers}};
    for (const rules::Labels layer : program.layers) {
        if (layer != program.no_labels) access.reads.emplace_back(layer);
    }
    for (const auto& dressing : program.dressings) {
        if (dressing->has_planes) access.reach = std::max(access.reach, dressing->reach);
    }
    access.reads.insert(access.reads.end(), program.probes.begin(), program.probes.end());
    if (program.walkable) access.reads.emplace_back(*program.walkable);
    for (const auto& entry : program.blueprints) {
        for (const rules::WeightedLabel& tile : entry.second.tiles) access |= tile.weight.access();
        for (const Blueprint::Computed& formula : entry.second.computed)
            access |= formula.value.access();
    }
    return access;
}

Result<rules::WindowMaker> recipe::windows_of(const RecipeProgram& program, std::uint64_t seed,
                                              std::size_t cache_bytes) {
    if (!program.reach)
        return Error(ErrorCode::invalid_input, "only an endless recipe has windows",
                     "load it with the setting \"endless\"");
    return rules::WindowMaker::create(program.layout, program.stages, access_of_level(program),
                                      seed_of_attempt(seed, 0), cache_bytes);
}

Result<Level> recipe::level_in(const RecipeProgram& program, const rules::WindowMaker& windows,
                               std::uint64_t seed, Rect region, const Job& job) {
    auto window = windows.make(region, job);
    if (!window) return window.error();
    return read_level({.seed = seed, .area = region}, program, window->board, window->counts, job);
}

Result<Level> generate(const Recipe& recipe, std::uint64_t seed, Rect region, const Job& job) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    const auto windows = recipe::windows_of(program, seed, 0);
    if (!windows) return windows.error();
    return recipe::level_in(program, *windows, seed, region, job);
}

Result<Level> generate(const Recipe& recipe, std::uint64_t seed, const Job& job) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    if (program.reach) return generate(recipe, seed, Rect::at({}, program.size), job);
    return recipe::attempt_levels(program, seed, [](rules::Board&) {}, job);
}

}  // namespace tileloom
