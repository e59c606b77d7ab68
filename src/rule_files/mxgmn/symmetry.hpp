#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <tileloom/map/poses.hpp>
#include <tileloom/map/tile.hpp>

namespace tileloom::formats {

/// A symmetry class of mxgmn's tile sets, named by a letter that has the same symmetry.
///
/// Variants 0 to 3 are the picture turned anticlockwise that many times. Variants 4 to 7 are those
/// mirrored left to right. A class keeps only the ones that differ.
class SymmetryClass {
public:
    static std::optional<SymmetryClass> parse(std::string_view letter);

    static Orientation orientation_of(std::uint32_t variant);

    std::uint32_t variant_count() const;

    /// What a variant becomes when it is itself oriented as variant `by`, from 0 to 7.
    std::uint32_t transformed(std::uint32_t variant, std::uint32_t by) const;

private:
    explicit SymmetryClass(char letter) : letter_(letter) {}

    std::uint32_t turned(std::uint32_t variant) const;
    std::uint32_t mirrored(std::uint32_t variant) const;

    char letter_;
};

}  // namespace tileloom::formats
