#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tileloom::rules {

/// A cut that could be locked, in a list from the start to the goal. The cuts part the level into
/// sections: section n lies just before cut n, and includes that cut's cells for later cuts.
struct LockSite {
    std::int64_t doors = 1;
    std::int64_t steps = 0;  ///< At which the shortest way meets it.
    /// The last section before it with a cell for a key, and with one that is neither on the
    /// shortest way nor in a passage.
    std::optional<std::size_t> key_section;
    std::optional<std::size_t> hiding_section;
};

/// The best site for each of the `wanted` steps, in rising order and with a cell for a key before
/// each, or nothing if there are too few. `length` is that of the whole way.
std::vector<std::size_t> choose_lock_sites(std::span<const LockSite> sites,
                                           std::span<const std::int64_t> wanted,
                                           std::int64_t length);

}  // namespace tileloom::rules
