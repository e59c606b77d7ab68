#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/rules/marker.hpp>
#include <tileloom/rules/raster.hpp>

namespace tileloom::rules {

/// Names a layer of yes or no: land, road, walkable.
struct Tag {
    std::uint32_t index = 0;
    friend constexpr bool operator==(Tag, Tag) = default;
};

/// Names a layer of numbers: height, wetness, distance.
struct Field {
    std::uint32_t index = 0;
    friend constexpr bool operator==(Field, Field) = default;
};

/// Names a layer of small whole numbers that stand for things, such as tiles. 0 is nothing.
struct Labels {
    std::uint32_t index = 0;
    friend constexpr bool operator==(Labels, Labels) = default;
};

/// A part of a board that work can depend on.
struct Part {
    enum class Kind : std::uint8_t { tag, field, labels, markers, entities };

    constexpr Part(Tag tag) : kind(Kind::tag), index(tag.index) {}
    constexpr Part(Field field) : kind(Kind::field), index(field.index) {}
    constexpr Part(Labels labels) : kind(Kind::labels), index(labels.index) {}
    constexpr explicit Part(Kind whole) : kind(whole) {}

    Kind kind;
    std::uint32_t index = 0;

    friend constexpr auto operator<=>(Part, Part) = default;
};

inline constexpr Part the_markers{Part::Kind::markers};
inline constexpr Part the_entities{Part::Kind::entities};

/// No filter, matcher or stage may reach further, in cells.
inline constexpr std::int32_t max_reach = 4096;

/// What ready-made filters, actions and stages tell the scheduler. `|` passes it on.
enum class Hints : std::uint8_t;

/// What a filter, matcher, action or stage touches. The order of work is derived from it.
struct Access {
    std::vector<Part> reads;
    std::vector<Part> writes;  ///< Written parts may also be read.
    /// The result in a cell depends on no cell further away than this, along either axis.
    std::int32_t reach = 0;
    /// The result depends on the whole board, so no window of an endless world can be made.
    bool whole_board = false;
    /// The work finds markers by their rims, so it looks beyond `reach` by their radius.
    bool finds_rims = false;
    /// The largest radius that the work gives a marker, rounded up.
    std::int32_t marker_radius = 0;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): its enumerators are private
    Hints hints{};

    /// The access of work that may read any part. Nothing that writes runs in parallel with it.
    static Access unknown();

    /// The access of the same work, done on cells up to `cells` away.
    Access further(std::int32_t cells) const;

    /// Adds the access of other work.
    Access& operator|=(const Access& other);
    friend Access operator|(Access a, const Access& b) { return a |= b; }
};

/// The layers that a board has. Each call returns the layer of that name, and adds it if it is new.
struct Layout {
    Tag tag(std::string_view name);
    Field field(std::string_view name);
    Labels labels(std::string_view name);

    std::vector<std::string> tag_names;
    std::vector<std::string> field_names;
    std::vector<std::string> labels_names;
};

struct Stamp;

/// What stages leave alone, so that they do not undo the work of earlier ones.
struct Care {
    bool for_roles = true;  ///< Blocking heeds the roles of markers.
    /// Whether the tag must stay as it is in that cell. Blocking asks this in place of looking for
    /// roles, and `place_tags` declines to change such a cell. Several threads may ask at once.
    std::function<bool(Tag, Point cell)> keeps;
    /// Whether a stamp may go there; if so, the stamp is placed. This is not asked if the stamp's
    /// marker has a role, or is the only one.
    std::function<bool(const Stamp&, Point corner)> admits;
};

/// What stages read and write: layers of cells, markers and entities, over a window of the world.
/// Threads may work on a board together as long as none writes a part that another touches.
class Board {
public:
    static constexpr std::int64_t max_cells = std::int64_t{16'384} * 16'384;
    /// Leaves room to reach past the edges without overflow.
    static constexpr std::int32_t max_coordinate = 2'000'000'000;

    /// Fails on an area that is empty or past the limits.
    static Status check_area(Rect area);
    /// Fails as `check_area` does.
    static Result<Board> create(const Layout& layout, Rect area, std::uint64_t seed);
    /// Creates a board on which only the layers among `parts` have cells.
    static Result<Board> create(const Layout& layout, std::span<const Part> parts, Rect area,
                                std::uint64_t seed);

    Rect area() const { return area_; }
    std::uint64_t seed() const { return seed_; }

    /// The cells whose results are wanted: the whole area, unless the board is part of an endless
    /// world. The rest is there to be read, and a stage may leave anything in it.
    Rect focus() const { return focus_; }
    void set_focus(Rect cells) { focus_ = intersection(cells, area_); }

    /// The name must come from the board's layout.
    Mask& operator[](Tag tag) { return tags_[tag.index]; }
    const Mask& operator[](Tag tag) const { return tags_[tag.index]; }
    Raster<float>& operator[](Field field) { return fields_[field.index]; }
    const Raster<float>& operator[](Field field) const { return fields_[field.index]; }
    Raster<std::uint16_t>& operator[](Labels labels) { return labels_[labels.index]; }
    const Raster<std::uint16_t>& operator[](Labels labels) const { return labels_[labels.index]; }
    bool has(Part part) const;

    Markers markers;
    std::vector<Entity> entities;
    Care care;

    /// A stage fails if it would leave more markers than this, or more entities.
    std::size_t max_markers() const;

    /// For a filter, matcher or action, which cannot return an error. `run_stages` then fails with
    /// the fault at the first cell in reading order, of those in focus. Any thread may call it.
    void report_fault(Point cell, const Error& error) const;
    /// The first fault reported, ending in a detail that names the cell.
    std::optional<Error> fault() const;

private:
    struct FaultLog;

    Board(const Layout& layout, Rect area, std::uint64_t seed);

    Rect area_;
    Rect focus_;
    std::uint64_t seed_;
    std::vector<Mask> tags_;
    std::vector<Raster<float>> fields_;
    std::vector<Raster<std::uint16_t>> labels_;
    std::shared_ptr<FaultLog> faults_;
};

/// Where a filter or a matcher is asked.
struct Place {
    Place(Point whole_cell, std::int32_t quarter_turns = 0)
        : cell(whole_cell), turns(quarter_turns) {}
    /// The place at a position, clamped to `Board::max_coordinate`.
    static Place at(Vec2 position, std::int32_t quarter_turns = 0);

    Point cell;
    std::int32_t turns = 0;  ///< Quarter turns clockwise of patterns, from 0 to 3.
    Vec2 shift;              ///< From the cell's centre, from -0.5 up to 0.5.

    Vec2 position() const { return center_of(cell) + shift; }
    /// A quarter turn takes (x, y) to (-y, x).
    Point turned(Point offset) const {
        if (turns % 2 == 1) offset = {-offset.y, offset.x};
        return turns >= 2 ? Point{} - offset : offset;
    }
    Place moved(Point offset) const {
        Place place = *this;
        place.cell = cell + offset;
        return place;
    }
};

}  // namespace tileloom::rules
