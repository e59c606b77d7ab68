#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/map/properties.hpp>

namespace tileloom {

/// Where a neighbour lies, seen from the level that lists it. North is up the screen.
enum class LevelSide : std::uint8_t {
    north,
    south,
    east,
    west,
    north_east,  ///< At the four corners, only the corners touch.
    north_west,
    south_east,
    south_west,
    overlap,
    above,  ///< At a greater depth.
    below,
    unknown,
};

/// What is known of a level without loading it.
struct LevelInfo {
    struct Neighbour {
        std::string id;  ///< The world need not have it.
        LevelSide side = LevelSide::unknown;

        friend bool operator==(const Neighbour&, const Neighbour&) = default;
    };

    std::string id;    ///< Unique in its world, and the same from one run to the next.
    std::string name;  ///< May repeat.
    Rect bounds;       ///< In the world's pixels.
    std::int32_t depth = 0;
    bool external = false;  ///< Its content is in a file of its own.
    std::vector<Neighbour> neighbours;
    Properties properties;
    std::size_t index = 0;  ///< In document order. `WorldLayout::create` sets it.
};

/// Where the levels of a world lie. It holds no tiles and never changes, so threads may share it.
class WorldLayout {
public:
    /// Fails on an id that is empty or repeats.
    static Result<WorldLayout> create(std::vector<LevelInfo> levels, std::string name = {});

    const std::string& name() const { return name_; }
    std::span<const LevelInfo> levels() const { return levels_; }
    /// The smallest rectangle around every level that has an area.
    Rect bounds() const { return bounds_; }

    /// Null if there is none.
    const LevelInfo* find(std::string_view id) const;
    /// The first of that name, or null.
    const LevelInfo* find_by_name(std::string_view name) const;

    /// As that level lists them, less those that this world lacks. None for an unknown id.
    std::vector<const LevelInfo*> neighbours_of(std::string_view id) const;
    /// Those that share a pixel with `area`, in document order. To touch it is not enough.
    std::vector<const LevelInfo*> levels_in(Rect area) const;

private:
    WorldLayout() = default;

    std::string name_;
    std::vector<LevelInfo> levels_;
    std::map<std::string, std::size_t, std::less<>> indices_;
    Rect bounds_;
};

}  // namespace tileloom
