#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <tileloom/rules/edit.hpp>
#include <tileloom/rules/filter.hpp>

// What a rule does, and the ways to combine such things. actions.hpp has the ready-made ones.
namespace tileloom::rules {

/// The marker's position, turned by the quarter turn that is nearest its heading.
Place place_of(const Marker& marker);

/// Yes or no for a marker on a board.
struct MarkerTest {
    using Function = std::function<bool(const Board&, const Marker&)>;

    /// Passes every marker.
    MarkerTest() = default;
    /// It matches at the marker's place.
    MarkerTest(const Matcher& matcher);
    /// `reads` must name all that `test` reads.
    MarkerTest(Function test, Access reads) : function(std::move(test)), access(std::move(reads)) {}

    bool operator()(const Board& board, const Marker& marker) const {
        return !function || function(board, marker);
    }

    Function function;
    Access access;
};

/// The marker's disc touches that of one of `others`. A stored marker does not touch itself, but
/// a copy touches its original. Without the most that two radii add up to, it needs the whole
/// board.
MarkerTest overlaps(MarkerMatcher others, std::optional<double> radii = {});
MarkerTest operator&&(MarkerTest a, MarkerTest b);
MarkerTest operator||(MarkerTest a, MarkerTest b);
MarkerTest operator!(MarkerTest test);

/// Works on a subject, which is a marker that is not stored. A processing rule gives it a copy of
/// a stored one, and a placement rule a blank one that stands in the cell and faces as the pattern
/// did. So transformers, marker actions and cell actions are one type, and mix freely.
struct Action {
    /// Returns false to decline, and what it did to the board is then undone. Its random numbers
    /// must come from `seed`. It may be called from several threads at once.
    std::function<bool(Edit& edit, Marker& subject, std::uint64_t seed)> function;
    /// All that it reads must be under `reads`, and `reach` is how far from the subject it reads.
    /// With `whole_board` it is always run on one thread, and sees all earlier changes.
    Access access;
    std::int32_t spread = 0;  ///< How far from the subject it writes, in cells.
    std::int32_t drift = 0;   ///< How far it moves the subject.

    /// Without a function it does nothing, and does not decline.
    bool operator()(Edit& edit, Marker& subject, std::uint64_t seed) const {
        return !function || edit.attempt([&] { return function(edit, subject, seed); });
    }
};

/// Runs all, each on the subject as the one before left it. It declines only if all do.
Action sequence(std::vector<Action> actions);
/// The same, but it declines as soon as one does.
Action all_or_nothing(std::vector<Action> actions);
/// Declines unless the subject passes.
Action only_if(MarkerTest test, Action action = {});

struct WeightedAction {
    Action action;
    Filter weight = 1.0;  ///< At the subject. Skipped where it is 0 or less, or not a number.
};

/// Runs one of them. It declines if all are skipped.
Action choose_weighted(std::vector<WeightedAction> choices);
Action choose_evenly(std::vector<Action> choices);

/// Runs it on a copy, moved by `offset` in the subject's turned frame.
Action at_offset(Vec2 offset, Action action);
/// Runs it on each of `children` in turn, which lie in the subject's frame and are never stored.
/// It declines only if it does for all.
Action on_imaginary(std::vector<Marker> children, Action action);
/// Runs it on a copy of each matching marker that stands within `radius`, and stores the result
/// in that marker's stead. It declines if none changed.
Action transform_nearby(MarkerMatcher markers, double radius, Action transformer);

}  // namespace tileloom::rules
