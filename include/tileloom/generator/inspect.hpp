#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/generator/rules.hpp>

// For the authors of rules: what is wrong, why a cell is as it is, and what many seeds give.
namespace tileloom {

/// As `Rules::check`, with the faults that stop the rules from loading among the findings. Fails
/// only if the file cannot be read.
Result<std::vector<Diagnostic>> check_rules(const std::filesystem::path& path,
                                            const RulesSettings& settings = {});

struct Drawing {
    Image image;
    std::vector<std::string> captions;  ///< How to read the image.
    std::vector<Diagnostic> warnings;
};

/// A numbered panel for each tile that cannot be placed, with the tile that would mend it.
Result<Drawing> draw_tile_faults(const Rules& rules);

// An author most needs to see a level that fails. So where a recipe runs out of retries, the next
// four show what there is of the level, and the failure is among their warnings.

struct Inspection {
    GeneratedLevel level;
    std::vector<Diagnostic> warnings;
};

/// As `Rules::generate`, but gives a level that breaks the recipe's demands in place of none.
Result<Inspection> inspect_level(const Rules& rules, std::uint64_t seed, const Job& job = {});

struct Explanation {
    struct Step {
        std::string name;
        SourceLocation where;
        std::vector<std::string> changes;  ///< Such as `adds tag "floor"`.
    };

    std::vector<Step> steps;  ///< Those that changed the cell, in order.
    std::vector<Diagnostic> warnings;
};

/// Why is this here? Fails for a cell off the map.
Result<Explanation> explain_cell(const Rules& rules, std::uint64_t seed, Point cell,
                                 const Job& job = {});

/// A pixel for each cell: green where the step added or changed something, red where it emptied a
/// cell, and yellow for its markers. `step` is its name, or its number from 1.
Result<Drawing> draw_step(const Rules& rules, std::uint64_t seed, const std::string& step,
                          const Job& job = {});

/// A grey pixel for each cell of the finished level. Values from 0 to 1 keep their scale.
Result<Drawing> draw_expression(const Rules& rules, std::uint64_t seed,
                                const std::string& expression, const Job& job = {});

struct SweepOptions {
    std::uint64_t first_seed = 0;
    std::uint32_t runs = 10;
    bool contact_sheet = false;  ///< For at most 10,000 runs.
    /// Whether to warn of each rule of a `dress` step that matched nothing with any seed.
    bool unmatched_rules = false;
};

struct SweepReport {
    std::map<std::uint64_t, Error> failures;  ///< By seed.
    std::uint32_t retried = 0;                ///< How many seeds needed more than one attempt.
    std::uint32_t most_retries = 0;
    std::vector<Diagnostic> warnings;    ///< Of steps that matched nothing with any seed.
    std::optional<Image> contact_sheet;  ///< Each map in small, under its seed.
};

/// Makes a level for each seed, side by side on the job's threads.
Result<SweepReport> sweep(const Rules& rules, const SweepOptions& options = {},
                          const Job& job = {});

}  // namespace tileloom
