#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tileloom::rules {

/// A cut that could be locked, in a list from the start to the goal. The cuts part the level into
/// sections. Section n lies just before cut n; the keys of later cuts may also use cut n's cells.
struct LockSite {
    std::int64_t doors = 1;
    std::int64_t steps = 0;  ///< How far along the shortest route the cut lies.
    /// The last section before the cut that has a cell for a key, and the last that has such a cell
    /// off the shortest route and outside any passage.
    std::optional<std::size_t> key_section;
    std::optional<std::size_t> hiding_section;
};

/// Chooses a site for each of the `wanted` distances, in rising order, with a cell for a key before
/// each. Empty if there are too few sites. `length` is that of the whole route.
std::vector<std::size_t> choose_lock_sites(std::span<const LockSite> sites,
                                           std::span<const std::int64_t> wanted,
                                           std::int64_t length);

}  // namespace tileloom::rules
