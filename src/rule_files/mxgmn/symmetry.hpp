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
    static std::optional<SymmetryClass> parse(std::string_view letter) {
        constexpr std::string_view letters = "XI\\LTFxi\\ltf";
        const std::size_t place =
            letter.size() == 1 ? letters.find(letter) : std::string_view::npos;
        if (place == std::string_view::npos) return {};
        return SymmetryClass(letters[place % (letters.size() / 2)]);
    }

    static Orientation orientation_of(std::uint32_t variant) {
        return Orientation::quarter_turns(-static_cast<std::int32_t>(variant % 4))
            .then({.flip_x = variant >= 4});
    }

    std::uint32_t variant_count() const {
        switch (letter_) {
            case 'X': return 1;
            case 'I':
            case '\\': return 2;
            case 'F': return 8;
            default: return 4;
        }
    }

    /// What a variant becomes when it is itself oriented as variant `by`, from 0 to 7.
    std::uint32_t transformed(std::uint32_t variant, std::uint32_t by) const {
        for (std::uint32_t turn = 0; turn < by % 4; ++turn) variant = turned(variant);
        return by >= 4 ? mirrored(variant) : variant;
    }

private:
    explicit SymmetryClass(char letter) : letter_(letter) {}

    std::uint32_t turned(std::uint32_t variant) const {
        // In a mirror, a turn goes the other way.
        if (letter_ == 'F') return variant < 4 ? (variant + 1) % 4 : 4 + (variant + 3) % 4;
        return (variant + 1) % variant_count();
    }

    std::uint32_t mirrored(std::uint32_t variant) const {
        switch (letter_) {
            case 'L':
            case '\\': return variant ^ 1;
            case 'T': return (4 - variant) % 4;
            case 'F': return variant ^ 4;
            default: return variant;
        }
    }

    char letter_;
};

}  // namespace tileloom::formats
