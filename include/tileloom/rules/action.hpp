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
    /// Passes a marker if `matcher` matches at the marker's place.
    MarkerTest(const Matcher& matcher);
    /// `reads` must name all that `test` reads.
    MarkerTest(Function test, Access reads) : function(std::move(test)), access(std::move(reads)) {}

    bool operator()(const Board& board, const Marker& marker) const {
        return !function || function(board, marker);
    }

    Function function;
    Access access;
};

/// Passes a marker whose disc touches one of `others`. A stored marker does not touch itself, but a
/// copy touches its original. `radii` bounds the sum of two radii; without it, the test needs the
/// whole board.
MarkerTest overlaps(MarkerMatcher others, std::optional<double> radii = {});
MarkerTest operator&&(MarkerTest a, MarkerTest b);
MarkerTest operator||(MarkerTest a, MarkerTest b);
MarkerTest operator!(MarkerTest test);

/// Works on a subject, which is a marker that is not stored. A processing rule passes a copy of a
/// stored marker. A placement rule passes a blank marker that stands in the cell and faces as the
/// pattern did. So transformers, marker actions and cell actions are one type, and mix freely.
struct Action {
    /// Returns false to decline, which undoes its changes to the board. Its random numbers must
    /// come from `seed`. Several threads may call it at once.
    std::function<bool(Edit& edit, Marker& subject, std::uint64_t seed)> function;
    /// `reads` must name all that the action reads, and `reach` counts from the subject. An action
    /// with `whole_board` runs on one thread, and sees all earlier changes.
    Access access;
    std::int32_t spread = 0;  ///< How far from the subject the action writes, in cells.
    std::int32_t drift = 0;   ///< How far the action moves the subject.

    /// An action with no function does nothing, and succeeds.
    bool operator()(Edit& edit, Marker& subject, std::uint64_t seed) const {
        return !function || edit.attempt([&] { return function(edit, subject, seed); });
    }
};

/// Runs the actions in order on the subject. Declines only if all of them do.
Action sequence(std::vector<Action> actions);
/// Runs the actions in order, and declines as soon as one does.
Action all_or_nothing(std::vector<Action> actions);
/// Declines unless the subject passes.
Action only_if(MarkerTest test, Action action = {});

struct WeightedAction {
    Action action;
    Filter weight = 1.0;  ///< At the subject. Skipped where it is 0 or less, or not a number.
};

/// Runs one of `choices`, drawn by weight. Declines if all are skipped.
Action choose_weighted(std::vector<WeightedAction> choices);
Action choose_evenly(std::vector<Action> choices);

/// Runs `action` on a copy of the subject, moved by `offset` in the subject's turned frame.
Action at_offset(Vec2 offset, Action action);
/// Runs `action` on each of `children`, which lie in the subject's frame and are never stored.
/// Declines only if `action` declines for all.
Action on_imaginary(std::vector<Marker> children, Action action);
/// Replaces each matching marker within `radius` by what `transformer` makes of it. Declines if no
/// marker changed.
Action transform_nearby(MarkerMatcher markers, double radius, Action transformer);

}  // namespace tileloom::rules
