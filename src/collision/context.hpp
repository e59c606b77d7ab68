#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tileloom/collision/options.hpp>
#include <tileloom/core/result.hpp>

namespace tileloom::collision {

/// A class and whether it is one-way, as a number. Only equal surfaces merge.
/// Numbers are given out as classes are met, so no result may depend on their order.
using Surface = std::uint32_t;
inline constexpr Surface no_surface = UINT32_MAX;

constexpr bool is_one_way(Surface surface) {
    return surface % 2 == 1;
}

/// What all the stages of one extraction share.
class Context {
public:
    explicit Context(CollisionOptions options);

    const CollisionOptions& options() const { return options_; }

    /// What the designer `marked` outranks `one_way_classes`.
    Surface surface_of(const std::string& class_name, std::optional<bool> marked = {});
    const std::string& class_of(Surface surface) const { return classes_[surface / 2]; }

    /// Keeps the first error. The work goes on without the shape that caused it.
    void report(Error error);
    /// Hands that error over, and forgets it.
    Status take_status();

private:
    CollisionOptions options_;
    std::vector<std::string> classes_;
    std::map<std::string, std::uint32_t> class_numbers_;
    Status status_;
};

}  // namespace tileloom::collision
