#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tileloom/rules/cells.hpp>

// A kind of recipe step that a game adds. docs/rules.md has an example.
namespace tileloom {

/// What a recipe may write under a key, and the type that `StepValues::get` gives for it.
enum class KeyType : std::uint8_t {
    number,     ///< `double`
    whole,      ///< `int`
    flag,       ///< `bool`
    text,       ///< `std::string`
    filter,     ///< `rules::Filter`: any expression, such as a field's name.
    condition,  ///< `rules::Matcher`: any condition, such as a tag's name.
    tag,        ///< `rules::Tag`: one that an earlier step made, to write.
    new_tag,    ///< `rules::Tag`: the same, but this step may be the first to name it.
    field,      ///< `rules::Field`, to write. It may be new.
    layer,      ///< `rules::Labels`: a tile layer, to write. It may be new.
    tiles,      ///< `std::vector<rules::WeightedLabel>`: what `paint` takes as `tile`. Never empty.
    marker,     ///< `std::string`: a type of marker to place. It may be new.
    markers,    ///< `rules::MarkerMatcher`: markers of earlier steps, to read or change.
};

struct StepKey {
    std::string name;
    KeyType type = KeyType::text;
    std::string fallback;  ///< Spelt as a recipe would. Without one, the key must be given.
    double least = -std::numeric_limits<float>::max();  ///< Of a `number` or a `whole`.
    double most = std::numeric_limits<float>::max();
};

/// The checked values of one step's keys. It is valid only during `CustomStep::make`.
class StepValues {
public:
    virtual ~StepValues() = default;

    /// What reports call the step.
    virtual const std::string& name() const = 0;

    /// The recipe fails to load unless there is such a key, and `T` is that of its `KeyType`.
    template <typename T>
    T get(std::string_view key) const {
        return std::get<T>(find(key, Value(std::in_place_type<T>)));
    }

    using Value = std::variant<double, int, bool, std::string, rules::Filter, rules::Matcher,
                               rules::Tag, rules::Field, rules::Labels,
                               std::vector<rules::WeightedLabel>, rules::MarkerMatcher>;

private:
    virtual Value find(std::string_view key, Value blank) const = 0;
};

struct CustomStep {
    /// The first names the step. That name needs a dot, as in "game.erode", which no built-in step
    /// will ever have.
    std::vector<StepKey> keys;
    /// Called once for each such step, as the recipe loads. A stage with no `Access` may touch what
    /// its keys name, and read the markers. An error is reported at the step.
    std::function<Result<rules::Stage>(const StepValues&)> make;
    /// How far from a cell your own functions look or write, on top of what the keys' expressions
    /// and the stage's `Access` reach. Without it, the step needs a finite map.
    std::optional<std::int32_t> reach;
    /// Part of the `rules_hash` of each recipe that runs the step. Raise it when the work changes.
    std::uint32_t version = 1;
};

}  // namespace tileloom
