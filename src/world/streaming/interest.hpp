#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tileloom/world/streamer.hpp>

namespace tileloom::streaming {

/// The first and the last cell of a rectangle that is not empty.
std::pair<Point, Point> corner_cells(Rect cells);
/// The same for the cells of a tile layer that a view shows, or whose pictures may reach into it.
/// Nothing if the view, as that layer sees it, is not finite.
std::optional<std::pair<Point, Point>> corner_cells(const Map& map, const Layer& layer, Box view);

/// Which chunks the cameras and the pins want. It counts in 64 bits, since a radius may pass the
/// last coordinate.
class Interest {
public:
    Interest() = default;
    /// Chunks outside the bounds of `grid` are never wanted.
    explicit Interest(const TileLayer& grid);

    /// Of the chunks from the cell `corners.first` to the cell `corners.second`.
    void add(std::pair<Point, Point> corners, std::int32_t load_radius, std::int32_t unload_radius);

    bool is_empty() const { return foci_.empty(); }
    bool keeps(Point position) const;
    /// By their distance from the nearest camera or pin, and then in reading order.
    void sort_nearest_first(std::vector<Point>& positions) const;
    /// Each once, in reading order. Nothing if there are more than `most`.
    std::optional<std::vector<Point>> wanted(std::int64_t most) const;

    friend bool operator==(const Interest&, const Interest&) = default;

private:
    /// In chunks, with all four sides inside.
    struct Range {
        std::int64_t left = 0;
        std::int64_t top = 0;
        std::int64_t right = 0;
        std::int64_t bottom = 0;

        std::int64_t distance_to(Point position) const;
        friend bool operator==(const Range&, const Range&) = default;
    };

    struct Focus {
        Range seen;
        std::int32_t load_radius = 0;
        std::int32_t unload_radius = 0;

        friend bool operator==(const Focus&, const Focus&) = default;
    };

    Range range_of(std::pair<Point, Point> corners) const;

    Size chunk_size_;
    Range limits_;
    std::vector<Focus> foci_;
};

}  // namespace tileloom::streaming
