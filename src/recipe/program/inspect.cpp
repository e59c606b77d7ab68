#include <tileloom/recipe/inspect.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include <tileloom/core/text.hpp>

#include "language/shape.hpp"
#include "program/step_runner.hpp"

namespace tileloom {
namespace {

using rules::Board;
using rules::Part;

/// The attempt to make again step by step: the one that succeeded, or else the first.
struct Replay {
    Board board;  ///< Still blank.
    bool careful = false;
    std::optional<Error> failure;

    static Result<Replay> start(const Recipe& recipe, std::uint64_t seed, const Job& job) {
        const RecipeProgram& program = RecipeProgram::of(recipe);
        bool careful = false;
        const auto level =
            program.reach ? generate(recipe, seed, job)
                          : recipe::attempt_levels(program, seed, [](Board&) {}, job, &careful);
        if (!level && level.error().code != ErrorCode::budget_exhausted) return level.error();
        auto board = recipe::make_board(program, seed, level ? level->retries : 0);
        if (!board) return board.error();
        return Replay{*std::move(board), careful,
                      level ? std::nullopt : std::optional(level.error())};
    }
};

/// All that has a name in one cell, in words, by its name.
std::map<std::string, std::string> describe_cell(const RecipeProgram& program, const Board& board,
                                                 Point cell) {
    std::map<std::string, std::string> facts;
    const rules::Layout& layout = program.layout;
    for (rules::Tag tag; tag.index < layout.tag_names.size(); ++tag.index) {
        if (!layout.tag_names[tag.index].empty() && board[tag][cell] != 0)
            facts["tag " + in_quotes(layout.tag_names[tag.index])];
    }
    for (rules::Field field; field.index < layout.field_names.size(); ++field.index) {
        const std::string& name = layout.field_names[field.index];
        if (name.empty() || board[field][cell] == 0) continue;
        const std::string value = recipe::spell(board[field][cell]);
        if (program.formula_stages.contains("formula " + name)) {
            facts["formula " + in_quotes(name)] = "is " + value;
        } else {
            facts["field " + in_quotes(name)] = "becomes " + value;
        }
    }
    for (std::size_t layer = 0; layer < program.layers.size(); ++layer) {
        if (const std::uint16_t label = board[program.layers[layer]][cell])
            facts["tile in " + in_quotes(program.layer_names[layer])] =
                "becomes " + in_quotes(program.palette.sprites()[label - 1].name);
    }
    for (const std::size_t index :
         board.markers.in_circle(rules::center_of(cell), 1, rules::any_marker())) {
        const rules::Marker& marker = board.markers.all()[index];
        if (marker.cell() == cell) facts["marker " + in_quotes(marker.type)];
    }
    return facts;
}

std::vector<std::string> changes_between(const std::map<std::string, std::string>& before,
                                         const std::map<std::string, std::string>& after) {
    std::vector<std::string> changes;
    for (const auto& [thing, value] : after) {
        const auto old = before.find(thing);
        if (old != before.end() && old->second == value) continue;
        changes.push_back(value.empty() ? "adds " + thing
                                        : std::string(thing).append(" ").append(value));
    }
    for (const auto& old : before) {
        if (!after.contains(old.first)) changes.push_back("removes " + old.first);
    }
    return changes;
}

rules::Raster<float> values_of(const Board& board, Part part, Size size) {
    rules::Raster<float> values(Rect::at({}, size));
    const auto copy = [&](const auto& layer) {
        for (std::int32_t y = 0; y < size.height; ++y)
            std::copy_n(&layer[{0, y}], size.width, values.row(y).begin());
    };
    if (part.kind == Part::Kind::tag) copy(board[rules::Tag{part.index}]);
    if (part.kind == Part::Kind::field) copy(board[rules::Field{part.index}]);
    if (part.kind == Part::Kind::labels) copy(board[rules::Labels{part.index}]);
    if (part != rules::the_markers) return values;
    for (const rules::Marker& marker : board.markers.all()) {
        if (values.area().contains(marker.cell())) ++values[marker.cell()];
    }
    return values;
}

void mark_changes(Part part, const rules::Raster<float>& before, const rules::Raster<float>& after,
                  Image& picture) {
    constexpr Color emptied{214, 72, 60, 255};
    const Color added = part == rules::the_markers ? Color{250, 220, 70, 255} : changed_cell_color;
    for (std::size_t index = 0; index < after.cells().size(); ++index) {
        Color& pixel = picture.cells()[index];
        const float now = after.cells()[index];
        if (now != before.cells()[index]) {
            pixel = now == 0 ? emptied : added;
        } else if (now != 0 && pixel.g == 0) {
            pixel = kept_cell_color;
        }
    }
}

using DressingVisitor = std::function<void(const recipe::Dressing&, const Dresser&, Point origin)>;

/// Makes the level again, and shows `visit` the work of each `dress` step that the attempt reaches.
Status visit_dressings(const Recipe& recipe, std::uint64_t seed, const Job& job,
                       const DressingVisitor& visit) {
    if (RecipeProgram::of(recipe).dressings.empty()) return {};
    auto replay = Replay::start(recipe, seed, job);
    if (!replay) return replay.error();
    const auto show = [&](const recipe::Dressing& dressing, const Board& board) -> Status {
        const Rect cells = grown(Rect::at({}, recipe.size()), dressing.reach);
        auto map = dressing.undressed(board, cells);
        if (!map) return map.error();
        const auto dresser =
            Dresser::create(*map, dressing.rules, dressing.options(board.seed(), cells.origin()),
                            {.stop = job.stop});
        if (!dresser) return dresser.error();
        visit(dressing, *dresser, cells.origin());
        return {};
    };
    RecipeProgram program = RecipeProgram::of(recipe);
    for (const auto& dressing : program.dressings) {
        if (dressing->has_planes) continue;
        rules::Stage& stage =
            *std::ranges::find(program.stages, dressing->step_name, &rules::Stage::name);
        stage.work = [&show, dressing, work = stage.work](Board& board, std::uint64_t own_seed,
                                                          const Job& part) {
            const Status shown = show(*dressing, board);
            return shown ? work(board, own_seed, part) : shown.error();
        };
    }
    const auto ran =
        recipe::StepRunner(program, replay->board, replay->careful).finish({.stop = job.stop});
    if (!ran && ran.error().code != ErrorCode::budget_exhausted) return ran.error();
    for (const auto& dressing : program.dressings) {
        if (Status shown = dressing->has_planes ? show(*dressing, replay->board) : Status(); !shown)
            return shown;
    }
    return {};
}

Status add_rule_causes(const Recipe& recipe, std::uint64_t seed, Point cell, const Job& job,
                       std::vector<Cause>& causes) {
    return visit_dressings(
        recipe, seed, job,
        [&](const recipe::Dressing& dressing, const Dresser& dresser, Point origin) {
            const std::size_t step =
                std::ranges::find(recipe.steps(), dressing.step_name, &Recipe::Step::name) -
                recipe.steps().begin();
            for (const Dresser::Cause& drawn : dresser.why(cell - origin)) {
                auto cause = std::ranges::lower_bound(causes, step, {}, &Cause::step);
                if (cause == causes.end() || cause->step != step)
                    cause = causes.insert(cause, {step});
                const std::uint16_t label = dressing.label_of(drawn.tile);
                cause->changes.push_back(
                    (label == 0 ? "erases the tile"
                                : "draws " + in_quotes(recipe.sprites()[label - 1].name)) +
                    " in " + in_quotes(drawn.layer->name) + ", by " +
                    dressing.rules.rules()[drawn.rule].name);
            }
        });
}

}  // namespace

bool has_planes(const Recipe& recipe) {
    return RecipeProgram::of(recipe).no_labels.has_value();
}

Result<std::vector<RuleUse>> count_rule_uses(const Recipe& recipe, std::uint64_t seed,
                                             const Job& job) {
    std::vector<RuleUse> uses;
    std::map<const recipe::Dressing*, std::size_t> firsts;
    for (const auto& dressing : RecipeProgram::of(recipe).dressings) {
        firsts[dressing.get()] = uses.size();
        for (const DressRules::Rule& rule : dressing->rules.rules()) uses.push_back({rule});
    }
    const Status counted = visit_dressings(
        recipe, seed, job, [&](const recipe::Dressing& dressing, const Dresser& dresser, Point) {
            std::size_t index = firsts[&dressing];
            for (const std::uint64_t matches : dresser.report().matches)
                uses[index++].matches = matches;
        });
    if (!counted) return counted.error();
    return uses;
}

Result<Replayed<std::vector<Cause>>> explain_cell(const Recipe& recipe, std::uint64_t seed,
                                                  Point cell, const Job& job) {
    auto replay = Replay::start(recipe, seed, job);
    if (!replay) return replay.error();
    const RecipeProgram& program = RecipeProgram::of(recipe);
    recipe::StepRunner runner(program, replay->board, replay->careful);
    const Job quiet{.executor = job.executor, .stop = job.stop};
    std::vector<Cause> causes;
    std::map<std::string, std::string> before;
    for (std::size_t step = 0; step < recipe.steps().size(); ++step) {
        const Status ran = runner.run_through(step, quiet);
        if (!ran && ran.error().code != ErrorCode::budget_exhausted) return ran.error();
        const auto after = describe_cell(program, replay->board, cell);
        Cause cause{step, changes_between(before, after)};
        if (!ran) cause.changes.push_back("fails: " + ran.error().message);
        if (!cause.changes.empty()) causes.push_back(std::move(cause));
        if (!ran) break;
        before = after;
    }
    if (const Status added = add_rule_causes(recipe, seed, cell, quiet, causes); !added)
        return added.error();
    return Replayed<std::vector<Cause>>{std::move(causes), replay->failure};
}

Result<Replayed<Image>> picture_of_step(const Recipe& recipe, std::uint64_t seed, std::size_t step,
                                        const Job& job) {
    auto replay = Replay::start(recipe, seed, job);
    if (!replay) return replay.error();
    const RecipeProgram& program = RecipeProgram::of(recipe);
    recipe::StepRunner runner(program, replay->board, replay->careful);
    const Job quiet{.executor = job.executor, .stop = job.stop};
    for (std::size_t earlier = 0; earlier < step; ++earlier) {
        if (const Status ran = runner.run_through(earlier, quiet); !ran) return ran.error();
    }
    // In the order of their kinds, so that markers are drawn last.
    std::map<Part, rules::Raster<float>> before;
    const auto stages = std::span(program.stages)
                            .first(program.step_ends[step])
                            .subspan(program.first_stage_of(step));
    for (const Part part : stages.empty() ? std::vector<Part>{} : stages.back().access.writes)
        before[part] = values_of(replay->board, part, recipe.size());
    if (const Status ran = runner.run_through(step, quiet); !ran) return ran.error();

    if (before.size() == 1 && before.begin()->first.kind == Part::Kind::field) {
        const rules::Raster<float> values =
            values_of(replay->board, before.begin()->first, recipe.size());
        const auto [low, high] = std::ranges::minmax(values.cells());
        return Replayed<Image>{picture_of_field(values, low, high), replay->failure};
    }
    Image picture(recipe.size(), {0, 0, 0, 255});
    for (const auto& [part, old] : before) {
        if (part.kind != Part::Kind::field)
            mark_changes(part, old, values_of(replay->board, part, recipe.size()), picture);
    }
    return Replayed<Image>{std::move(picture), replay->failure};
}

Image picture_of_field(const rules::Raster<float>& values, float low, float high) {
    Image picture(values.area().size());
    std::ranges::transform(values.cells(), picture.cells().begin(), [&](double value) {
        const double share = (value - low) / (double{high} - low);
        const auto grey =
            static_cast<std::uint8_t>(share > 0 ? std::floor(std::min(share, 1.0) * 255 + 0.5) : 0);
        return Color{grey, grey, grey, 255};
    });
    return picture;
}

}  // namespace tileloom
