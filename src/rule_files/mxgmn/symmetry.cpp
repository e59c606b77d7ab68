#include "mxgmn/symmetry.hpp"

namespace tileloom::formats {

std::optional<SymmetryClass> SymmetryClass::parse(std::string_view letter) {
    constexpr std::string_view letters = "XI\\LTFxi\\ltf";
    const std::size_t place = letter.size() == 1 ? letters.find(letter) : std::string_view::npos;
    if (place == std::string_view::npos) return {};
    return SymmetryClass(letters[place % (letters.size() / 2)]);
}

Orientation SymmetryClass::orientation_of(std::uint32_t variant) {
    return Orientation::quarter_turns(-static_cast<std::int32_t>(variant % 4))
        .then({.flip_x = variant >= 4});
}

std::uint32_t SymmetryClass::variant_count() const {
    switch (letter_) {
        case 'X': return 1;
        case 'I':
        case '\\': return 2;
        case 'F': return 8;
        default: return 4;
    }
}

std::uint32_t SymmetryClass::turned(std::uint32_t variant) const {
    // In a mirror, a turn goes the other way.
    if (letter_ == 'F') return variant < 4 ? (variant + 1) % 4 : 4 + (variant + 3) % 4;
    return (variant + 1) % variant_count();
}

std::uint32_t SymmetryClass::mirrored(std::uint32_t variant) const {
    switch (letter_) {
        case 'L':
        case '\\': return variant ^ 1;
        case 'T': return (4 - variant) % 4;
        case 'F': return variant ^ 4;
        default: return variant;
    }
}

std::uint32_t SymmetryClass::transformed(std::uint32_t variant, std::uint32_t by) const {
    for (std::uint32_t turn = 0; turn < by % 4; ++turn) variant = turned(variant);
    return by >= 4 ? mirrored(variant) : variant;
}

}  // namespace tileloom::formats
