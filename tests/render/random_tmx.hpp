#pragma once

#include <array>
#include <string>

#include <tileloom/core/random.hpp>

namespace tileloom::testing {

/// Writes small Tiled maps that mix what decides where pictures land. They use `sheet.png`, which
/// must be 40 pixels a side.
class RandomTmx {
public:
    explicit RandomTmx(std::uint64_t seed) : random_(seed) {}

    std::string map(const std::string& orientation) {
        is_hexagonal_ = orientation == "hexagonal";
        is_infinite_ = between(0, 2) == 0;
        size_ = number("width", columns_ = between(1, 5));
        size_ += number("height", rows_ = between(1, 5));
        std::string text = "<map orientation='" + orientation + "'" + size_;
        text += number("infinite", is_infinite_ ? 1 : 0);
        text += numbers({"tilewidth", "tileheight"}, 6, 17);
        text += numbers({"hexsidelength"}, 0, 6);
        text += numbers({"skewx", "skewy"}, -5, 5);
        text += choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        text += choice("staggeraxis", {"x", "y"});
        text += choice("staggerindex", {"odd", "even"}) + ">";
        for (const int first_gid : first_gids) text += tileset(first_gid);
        text += "<group" + offset() + ">";
        text += tile_layer();
        text += image_layer() + "</group>";
        text += tile_layer();
        return text + object_layer() + "</map>";
    }

private:
    static constexpr std::array first_gids{1, 101};
    using Names = std::initializer_list<const char*>;

    int between(int low, int high) {
        return low + static_cast<int>(random_.below(static_cast<std::uint32_t>(high - low + 1)));
    }
    static std::string number(const std::string& name, std::int64_t value) {
        return " " + name + "='" + std::to_string(value) + "'";
    }
    std::string numbers(Names names, int low, int high) {
        std::string text;
        for (const char* name : names) text += number(name, between(low, high));
        return text;
    }
    std::string choice(const std::string& name, Names values) {
        const int index = between(0, static_cast<int>(values.size()) - 1);
        return " " + name + "='" + values.begin()[index] + "'";
    }
    std::string offset() { return numbers({"offsetx", "offsety"}, -9, 9); }

    /// With flips, and with the diagonal one if `may_turn`.
    std::uint32_t gid(int last_tileset, bool may_turn) {
        const int flags = between(0, 7) & (may_turn ? 7 : 6);
        const int first = first_gids.at(between(0, last_tileset));
        return static_cast<std::uint32_t>(flags) << 29 | (first + between(0, 3));
    }

    std::string tileset(int first_gid) {
        std::string text = "<tileset" + number("firstgid", first_gid) + number("name", first_gid);
        text += numbers({"tilewidth", "tileheight"}, 5, 20);
        text += choice("objectalignment", {"unspecified", "topleft", "center", "right"}) + ">";
        if (between(0, 1) == 0) text += "<tileoffset" + numbers({"x", "y"}, -5, 5) + "/>";
        return text + "<image source='sheet.png' width='40' height='40'/></tileset>";
    }

    std::string tile_layer() {
        const int last_tileset = between(0, 1);
        std::string cells;
        for (int i = 0; i < columns_ * rows_; ++i)
            cells += (i > 0 ? "," : "") + std::to_string(gid(last_tileset, !is_hexagonal_));
        if (is_infinite_)
            cells = "<chunk" + size_ + numbers({"x", "y"}, -16, 16) + ">" + cells + "</chunk>";
        return "<layer" + size_ + offset() + "><data encoding='csv'>" + cells + "</data></layer>";
    }

    std::string image_layer() {
        std::string text = "<imagelayer opacity='0.5'" + offset();
        text += numbers({"repeatx", "repeaty"}, 0, 1);
        return text + "><image source='sheet.png'/></imagelayer>";
    }

    std::string object_layer() {
        std::string text = "<objectgroup" + offset() + ">";
        for (int i = 0; i < 3; ++i) {
            text += "<object" + number("gid", gid(1, false));
            text += numbers({"x", "y"}, 0, 40) + "/>";
        }
        return text + "</objectgroup>";
    }

    Random random_;
    bool is_hexagonal_ = false;
    bool is_infinite_ = false;
    int columns_ = 0;
    int rows_ = 0;
    std::string size_;  ///< The attributes for those.
};

}  // namespace tileloom::testing
