#include <algorithm>

#include <tileloom/core/random.hpp>

#include "program/program.hpp"

namespace tileloom {
namespace {

/// The reasons why attempts failed, one for each line of the recipe.
class Failures {
public:
    void add(const Error& error) {
        ++attempts_;
        const auto known = std::ranges::find_if(lines_, [&](const Line& line) {
            const SourceLocation& place = line.first.where;
            return place.line == error.where.line && place.column == error.where.column && place.file == error.where.file;
        });
        ++(known == lines_.end() ? lines_.emplace_back(error, 0) : *known).second;
    }

    Error report() const {
        const auto worst = std::ranges::max_element(lines_, {}, &Line::second);
        Error error = worst->first;
        error.details.push_back("this ended " + std::to_string(worst->second) + " of " + std::to_string(attempts_) + (attempts_ == 1 ? " attempt" : " attempts"));
        for (const auto& [other, count] : lines_) {
            if (&other != &worst->first) error.details.push_back("line " + std::to_string(other.where.line) + " ended " + std::to_string(count) + ": " + other.message);
        }
        if (error.hint.empty()) error.hint = "ask for less, or raise \"retries\"";
        return error;
    }

private:
    using Line = std::pair<Error, std::uint32_t>;

    std::vector<Line> lines_;
    std::uint32_t attempts_ = 0;
};

Result<Level> attempt_level(const RecipeProgram& program, std::uint64_t seed, std::uint32_t attempt, const Job& job) {
    auto made = recipe::make_board(program, seed, attempt);
    if (!made) return made.error();
    rules::Board& board = *made;
    const auto counts = run_stages(board, program.stages, job);
    if (!counts) return counts.error();

    Level level{.seed = seed, .retries = attempt, .area = board.area(), .entities = recipe::make_entities(program, board)};
    if (const auto fault = board.fault()) return *fault;
    for (const rules::Labels layer : program.layers) level.layers.push_back(std::move(board[layer]));
    for (const rules::Field probe : program.probes) level.probes.push_back(std::move(board[probe]));
    if (program.walkable) level.walkable = std::move(board[*program.walkable]);
    for (const std::size_t end : program.step_ends) level.counts.push_back(end == 0 ? 0 : (*counts)[end - 1]);
    return level;
}

}  // namespace

Result<rules::Board> recipe::make_board(const RecipeProgram& program, std::uint64_t seed, std::uint32_t attempt) {
    return rules::Board::create(program.layout, Rect::at({}, program.size), derive_seed(seed, std::uint64_t{attempt}));
}

Result<Level> generate(const Recipe& recipe, std::uint64_t seed, const Job& job) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    Failures failures;
    for (std::uint32_t attempt = 0; attempt <= program.retries; ++attempt) {
        auto level = attempt_level(program, seed, attempt, job);
        if (level || level.error().code != ErrorCode::budget_exhausted) return level;
        failures.add(level.error());
    }
    return failures.report();
}

}  // namespace tileloom
