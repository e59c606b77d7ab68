#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <tileloom/rules/filter.hpp>

// What a step promises of the finished level, and what it may do to the promises of others.
namespace tileloom::recipe {

using MarkerTypes = std::set<std::string, std::less<>>;

/// The picked markers stay reachable on foot.
struct PickPromise {
    bool optional = false;
    bool avoids_solids = false;  ///< The step does not mean to pick a cell that is already blocked.
};

/// Every lock can be opened, in order, and none can be walked round.
struct LockPromise {
    rules::MarkerMatcher start;
    rules::MarkerMatcher goal;
    rules::Matcher over;
};

/// No region of `cells` is split within `tag`, unless a step cuts it on purpose.
struct RegionPromise {
    rules::Matcher cells;
    rules::Tag tag;
    bool passes_to_walkable = true;  ///< `walkable` inherits the promise once it is set from `tag`.
};

/// The stops keep the tag, and stay joined by it.
struct PathPromise {
    rules::Tag tag;
    std::vector<Point> through;
    std::optional<rules::Matcher> at;
    std::int32_t scale = 1;  ///< Any cell of a stop's block will do.
    Point offset;            ///< The corner of one block.
};

/// Enough of a `wfc` step's tiles remain. A tile is known by its markers, or else by its picture.
struct CountPromise {
    std::string name;
    rules::Tag corners;                  ///< The first cell of each such tile's block.
    std::optional<std::uint64_t> least;  ///< The fewest that must remain; by default, all.
    std::int32_t scale = 1;
    MarkerTypes markers;
    std::optional<rules::Labels> layer;
    std::vector<rules::Part> tags;  ///< The tags that the tile sets.
};

using Promise = std::variant<PickPromise, LockPromise, RegionPromise, PathPromise, CountPromise>;

/// What holds of every step of one kind.
struct StepTraits {
    bool follows_formula = false;  ///< The step's expressions alone decide what it writes.
    bool sets = false;             ///< The step gives a tag to the cells of its `condition`.
    bool clears = false;           ///< The step takes a tag from those cells.
    bool grows = false;            ///< The step reshapes a tag by each cell's neighbours.
    bool never_splits = false;     ///< The step takes cells from a tag, but the rest stay joined.
    bool joins = false;            ///< The tags that the step writes are floors.
    bool picks = false;
    bool locks = false;
    bool may_give_roles = false;  ///< The step's markers may have roles without `picks` or `locks`.
    bool drops_markers = false;   ///< The step removes the markers that are in the way.
    bool only_adds_markers = false;
    bool avoids_subjects = false;  ///< To name a marker does not allow the step to cover it.
    bool runs_rules = false;
    bool places_gates = false;  ///< A rule that is not left to chance may shut a way on purpose.
    bool prints_pieces = false;
    bool solves = false;  ///< The step's pieces may fall anywhere.
    bool paints = false;
    bool autotiles = false;
    bool joins_tiles = false;  ///< None of the step's tiles can be undone alone.

    bool places_goals() const { return picks || locks; }
};

/// What compiling one step reveals about it.
struct StepNotes {
    std::vector<Promise> promises;
    MarkerTypes brings;       ///< The marker types that the step may place.
    MarkerTypes subjects;     ///< The types that it works on, as under `block`, `process` or `at`.
    MarkerTypes mentions;     ///< The types that it names anywhere.
    bool rolls_dice = false;  ///< The step's own chance decides each cell, so no cell is meant.
    bool has_noise = false;   ///< The step has noise of its own, which no other step can read.
    bool reads_random_formula = false;
    bool can_be_mended = false;      ///< The step writes only one tag, so any cell can be undone.
    bool wraps = false;              ///< Its tiles fit across the edges of the map.
    std::vector<rules::Tag> blocks;  ///< The tags that it clears without splitting them.
    std::vector<rules::Tag> seals;   ///< The tags in which it draws enclosures on purpose.
    std::optional<rules::Matcher> condition;  ///< The `where` of a `set`, `clear` or `pick` step.

    bool is_random() const { return rolls_dice || has_noise || reads_random_formula; }
};

}  // namespace tileloom::recipe
