#pragma once

#include <compare>
#include <cstdint>
#include <vector>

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

/// What a filter, matcher, action or stage touches. The order of work is derived from it.
struct Access {
    std::vector<Part> reads;
    std::vector<Part> writes;  ///< Written parts may also be read.
    /// The result in a cell depends on no cell further away than this, along either axis.
    std::int32_t reach = 0;
    /// The result depends on the whole board, so no window of an endless world can be made.
    bool whole_board = false;
    /// The work may call `Board::report_fault`, so it never runs on a cell needlessly.
    bool may_fault = false;
    /// The work finds markers by their rims, so it looks beyond `reach` by their radius.
    bool finds_rims = false;
    /// The largest radius that the work gives a marker, rounded up.
    std::int32_t marker_radius = 0;
    /// The work reads its own earlier results, so its board's focus must include its reach.
    bool reads_own_work = false;
    /// The work may read any part, so it never runs in parallel with work that writes.
    bool reads_anything = false;

    bool reads_nothing() const { return reads.empty() && !reads_anything; }

    /// The access of the same work, done on cells up to `cells` away.
    Access further(std::int32_t cells) const;

    /// Adds the access of other work.
    Access& operator|=(const Access& other);
    friend Access operator|(Access a, const Access& b) { return a |= b; }
};

}  // namespace tileloom::rules
