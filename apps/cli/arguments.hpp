#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/generator/rules.hpp>
#include <tileloom/learn/import.hpp>
#include <tileloom/tools/autotile.hpp>

namespace tileloom::cli {

enum class Exit : std::uint8_t {
    done = 0,
    bad_input = 1,  ///< Or a failed write.
    bad_usage = 2,
    no_solution = 3,
    out_of_budget = 4,
};

constexpr Exit exit_for(ErrorCode code) {
    if (code == ErrorCode::unsatisfiable) return Exit::no_solution;
    return code == ErrorCode::budget_exhausted ? Exit::out_of_budget : Exit::bad_input;
}

enum class Command : std::uint8_t {
    generate,
    bench,
    check,
    inspect,
    sweep,
    schema,
    start,  ///< `new`.
    learn,
    import,
    view,
    merge,
    render,
    convert,
    autotile,
    fill,
    dress,
    collide,
    info
};

enum class Symmetry : std::uint8_t { none, mirror, turn, all };

/// Of learn, import, fill and dress.
struct LearningArguments {
    std::vector<std::filesystem::path> negatives;
    std::filesystem::path rules;
    std::optional<std::string> terrain_set;
    std::optional<Size> tile_size;
    std::optional<std::int32_t> pattern_side;
    std::optional<std::int32_t> tolerance;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    std::int32_t extrude = 0;
    std::optional<learn::SheetLayout> layout;
    Symmetry symmetry = Symmetry::none;
    bool periodic = false;
    bool ground = false;
};

struct Arguments {
    std::filesystem::path input;
    std::vector<std::filesystem::path> inputs;  ///< For a command that takes several.
    std::vector<std::filesystem::path> outputs;
    std::optional<std::uint32_t> threads;
    Command command = Command::generate;
    bool quiet = false;
    bool json = false;
    SaveOptions save;

    LearningArguments learning;
    AutotileLayerOptions autotile;
    RulesSettings rules;
    std::uint64_t seed = 0;
    std::uint32_t runs = 10;
    bool seed_given = false;
    bool strict = false;

    std::optional<Point> why;
    std::optional<std::string> show;
    std::optional<std::string> step;
    std::optional<std::int32_t> zoom;
    bool reference = false;

    std::optional<std::string> level;
    std::vector<std::string> layers;
    std::vector<std::string> hidden_layers;
    std::optional<Rect> region;  ///< In cells.
    std::optional<Rect> pixels;
    std::string example = "dungeon";
    std::string backend = "cpu";
    std::uint64_t milliseconds = 0;
    bool stats = false;
    bool outlines = false;
    bool unmatched = false;
    bool allow_gaps = false;
};

/// Gives an exit status instead once it has printed the help, the version or a usage error.
Result<Arguments, Exit> parse_arguments(int argc, const char* const* argv);

}  // namespace tileloom::cli
