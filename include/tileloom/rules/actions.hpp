#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/rules/board.hpp>
#include <tileloom/rules/filter.hpp>

// What a rule does. Filters are read at the subject. One that is infinite or not a number
// counts as 0.
namespace tileloom::rules {

struct Action;

/// Actions change a board through an edit, so that changes can be undone or deferred.
class Edit {
public:
    /// When changes reach the board. A stage defers them so that all its rules see the same board.
    enum class Timing : std::uint8_t { at_once, cells_at_once, on_commit };

    explicit Edit(Board& board, Timing timing = Timing::at_once)
        : board_(&board), timing_(timing) {}

    const Board& board() const { return *board_; }

    /// Cells off the board are ignored.
    void set(Tag tag, Point cell, bool value) { set_cell({tag, cell, value ? 1.0F : 0.0F}); }
    void set(Field field, Point cell, float value) { set_cell({field, cell, value}); }
    void set(Labels layer, Point cell, std::uint16_t label) {
        set_cell({layer, cell, static_cast<float>(label)});
    }

    void add(Marker marker);
    void add(Entity entity);
    /// `index` is into `Markers::all`. No index changes before `commit`.
    void replace(std::size_t index, Marker marker);
    void remove(std::size_t index);

    /// Undoes all that `work` did if it returns false. Attempts nest.
    template <typename Work>
    bool attempt(Work&& work) {
        const Mark mark = begin_attempt();
        const bool keep = std::forward<Work>(work)();
        end_attempt(mark, keep);
        return keep;
    }

    /// How many markers and entities were added, whether or not they have reached the board.
    std::size_t added_markers() const { return added_markers_; }
    std::size_t added_entities() const { return added_entities_; }

    /// Applies the deferred changes, one edit after another. All edits must be of one board.
    static void commit(std::span<Edit> edits);

    /// The index of the marker that is being processed, until that is removed.
    std::optional<std::size_t> source;

private:
    friend Action record_unique(std::string name, std::vector<Attribute> values,
                                SourceLocation where);

    // A deferred change holds the new value, and an applied one holds the old.
    struct CellChange {
        Part layer;
        Point cell;
        float value;
    };
    struct MarkerChange {
        std::optional<std::size_t> index;  ///< Empty for an added marker.
        Marker marker;
    };
    struct Mark {
        std::size_t cells, markers, removed, entities, draws, added_markers, added_entities;
        std::optional<std::size_t> source;
    };

    /// A number below `count` that this edit has not yet drawn for `pool`, which is any address.
    std::optional<std::size_t> draw_unused(const void* pool, std::size_t count, std::uint64_t seed);
    void set_cell(CellChange change);
    float exchange(const CellChange& change);
    Mark begin_attempt();
    void end_attempt(const Mark& mark, bool keep);
    void restore_board(const Mark& mark);
    void make_changes();

    Board* board_;
    Timing timing_;
    std::size_t open_attempts_ = 0;
    std::size_t added_markers_ = 0;
    std::size_t added_entities_ = 0;
    std::vector<CellChange> cells_;
    std::vector<MarkerChange> markers_;
    std::vector<std::size_t> removed_;
    std::vector<Entity> entities_;
    std::vector<std::pair<const void*, std::size_t>> draws_;
};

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

// Transformers, which change only the subject.

/// Moves the subject in its own turned frame. `offset` is in cells, whatever the scale.
Action move_by(Vec2 offset);
/// Sets the heading.
Action face(const Filter& degrees);
/// On level ground the heading stays as it is.
Action face_uphill(const Filter& height, double offset = 0);
Action face_randomly();
Action turn_by(const Filter& degrees);
Action raise_by(const Filter& elevation);
Action scale_by(const Filter& factor);
Action set_type(std::string type);
Action set_radius(double radius);
Action remove_marker_tag(std::string tag);
/// Markers that are placed from the subject afterwards share a group.
Action start_group();

Action set_property(std::string name, Attribute value);
Action record_property(std::string name, const Filter& value);
/// An `access` that is given must name all that `value` reads.
Action record_property(std::string name,
                       std::function<Attribute(const Board&, const Marker&)> value,
                       Access access = Access::unknown());
/// Draws from `values` without replacement. A stage that needs more of them fails, with an error
/// that points to `where`.
Action record_unique(std::string name, std::vector<Attribute> values, SourceLocation where = {});

// Markers and entities.

/// Stores the subject as a new marker.
Action store_marker();
/// Replaces the marker that is being processed by the subject. Declines if there is none.
Action replace_marker();
/// Removes the marker that is being processed. Declines if there is none.
Action remove_marker();
/// `marker` lies in the subject's frame.
Action place_marker(Marker marker);
/// Places `markers` as one new group. Places none if any fails `each`.
Action place_group(std::vector<Marker> markers, MarkerTest each = {});

struct Blueprint {
    std::string class_name;
    Transform transform;    ///< In the subject's frame, scale included.
    Attributes properties;  ///< Properties of the subject override these.
};

/// The entity's cell is the subject's.
Action place_entity(Blueprint blueprint);

// Cells. Offsets turn with the subject, by whole quarters.

enum class Merge : std::uint8_t { set, clear, toggle };

Action place_tags(std::vector<Tag> tags, Merge merge = Merge::set,
                  std::vector<Point> offsets = {Point{}});
Action write_field(Field field, const Filter& value);
Action write_label(Labels layer, std::uint16_t label);

}  // namespace tileloom::rules
