#pragma once

#include <array>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include <tileloom/map/tile.hpp>

// An LDtk layer may stack tiles, shift them and fade them one by one. A tile layer has one tile a
// cell, one offset and one opacity, so such a layer is split into planes.
namespace tileloom::formats::ldtk {

struct Stamp {
    Tile tile;
    Point cell;
    Point offset;  ///< In pixels, of the plane that can hold it.
    double opacity = 1;
    Point corner;  ///< Of the square of pixels that it may cover.
};

struct Plane {
    Point offset;
    double opacity = 1;
    bool outside = false;  ///< Its cells lie beyond the level.
    std::vector<std::pair<Point, Tile>> tiles;
};

inline constexpr std::size_t max_planes = 1 << 14;

/// The stamps so far, in buckets of one stamp's size, so that only nine can hold an overlap.
class Coverage {
public:
    explicit Coverage(std::int32_t side) : side_(side) {}

    std::size_t lowest_plane_for(const Stamp& stamp) const;
    void add(const Stamp& stamp, std::size_t plane);

private:
    static constexpr std::uint32_t block_side = 4;  ///< In buckets.

    /// The marks of a bucket are a linked list.
    struct Mark {
        Point corner;
        Point cell;
        std::uint32_t next = 0;  ///< Its index, or 0 at the end.
        std::uint16_t plane = 0;
        bool fills_bucket = false;
    };

    struct Slot {
        std::uint64_t block = 0;
        std::size_t index = 0;
    };

    Slot slot_of(Point pixel, Point step) const;
    std::size_t lowest_over(std::uint32_t first_mark, const Stamp& stamp) const;

    std::int32_t side_;
    std::deque<Mark> marks_ = std::deque<Mark>(1);
    /// The first mark of each bucket. Buckets share an entry, since an entry costs more than a
    /// tile.
    std::unordered_map<std::uint64_t,
                       std::array<std::uint32_t, std::size_t{block_side} * block_side>>
        blocks_;
};

/// Puts each stamp in the lowest plane where it is still drawn after the earlier ones that it
/// overlaps, given that a plane is drawn row by row.
class PlaneSplitter {
public:
    PlaneSplitter(std::int32_t side, Rect level) : level_(level), coverage_(side) {}

    /// False if it would take over `max_planes`.
    bool add(const Stamp& stamp);
    std::vector<Plane> planes() && { return std::move(planes_); }

private:
    Rect level_;
    Coverage coverage_;
    std::vector<Plane> planes_;
    /// The indices of the planes with each offset, opacity and `outside`.
    std::map<std::tuple<std::int32_t, std::int32_t, double, bool>, std::vector<std::size_t>> alike_;
};

}  // namespace tileloom::formats::ldtk
