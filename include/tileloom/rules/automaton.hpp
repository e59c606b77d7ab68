#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tileloom/rules/filter.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// Bit n of `birth` and `survival` stands for a cell with n of its eight neighbours set. The
/// default is B678/S45678, which makes caves.
struct AutomatonRule {
    std::uint16_t birth = 0b1'1100'0000;
    std::uint16_t survival = 0b1'1111'0000;

    /// Reads text such as "B3/S23", in either case. Either list of digits may be empty.
    static std::optional<AutomatonRule> parse(std::string_view text);

    friend bool operator==(AutomatonRule, AutomatonRule) = default;
};

struct Automaton {
    static constexpr std::int32_t max_rounds = 1000;

    Tag tag;
    AutomatonRule rule;
    /// The chance that a cell starts set. Without it, the tag's present cells are the start.
    std::optional<Filter> fill;
    std::int32_t rounds = 4;
    /// Other cells stay as they are, and still count as neighbours.
    Matcher where;
    bool outside_is_set = false;  ///< What cells off the board count as.
    /// Each cell sees the new state of those before it in reading order. This settles in fewer
    /// rounds, but needs the whole board and uses one thread.
    bool in_place = false;
};

/// A cellular automaton on a tag. Each round adds 1 to its reach. Counts the cells that changed.
Stage run_automaton(std::string name, Automaton settings);

}  // namespace tileloom::rules
