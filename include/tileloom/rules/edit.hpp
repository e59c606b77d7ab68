#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/rules/board.hpp>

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

}  // namespace tileloom::rules
