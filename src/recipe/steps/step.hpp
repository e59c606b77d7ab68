#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include <tileloom/recipe/custom_step.hpp>
#include "language/scope.hpp"
#include "language/value.hpp"

namespace tileloom::recipe {

/// One entry of a recipe's `steps`, while it is compiled.
struct Step : Value {
    /// Its `id`, or else its kind and subject, made unique. Give it to the step's stage.
    std::string name;
    Scope& scope;
    SourceLocation where;

    /// The last stage that a step adds gives its count.
    void add(rules::Stage stage) const {
        stage.where = where;
        scope.stages.push_back(std::move(stage));
    }
};

/// All there is to know of one kind of step. To add a kind, add one of these to a list below.
struct StepKind {
    /// The first names the kind, and says what the step does. No other may be a kind's name.
    std::vector<Key> keys;
    /// YAML for the reference page, as it would stand under `steps`.
    std::string_view example;
    std::function<void(const Step& step)> compile;  ///< Null for `use`.
    StepTraits traits;
};

std::vector<StepKind> cell_steps();
std::vector<StepKind> region_steps();
std::vector<StepKind> placing_steps();
std::vector<StepKind> route_steps();
std::vector<StepKind> scatter_steps();
std::vector<StepKind> marker_steps();
std::vector<StepKind> theme_steps();
std::vector<StepKind> stamp_steps();
std::vector<StepKind> wfc_steps();
std::vector<StepKind> tile_steps();
std::vector<StepKind> dress_steps();

/// Those of all the lists, in the order of the reference page.
const std::vector<StepKind>& step_kinds();
/// With those of a game after them, which must outlive the result. Fails on one that is unsound.
Result<std::vector<StepKind>> step_kinds_with(std::span<const CustomStep> customs);

}  // namespace tileloom::recipe
