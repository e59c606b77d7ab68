#include <algorithm>

#include "patterns.hpp"
#include "stroke.hpp"

namespace tileloom::detail {
namespace {

/// A side or corner, as one of the cells that share it sees it.
struct Share {
    Point cell;
    std::size_t place = 0;
};

/// The cells that share a place: two for a side, and four for a corner.
std::vector<Share> shares_of(Point cell, std::size_t place) {
    std::vector<Share> shares{{cell, place}, {cell + place_steps[place], (place + 4) % 8}};
    if (is_corner(place)) {
        shares.push_back({cell + place_steps[place - 1], (place + 2) % 8});
        shares.push_back({cell + place_steps[(place + 1) % 8], (place + 6) % 8});
    }
    return shares;
}

/// Paints with an edge or blob set. A cell belongs to every colour that its tile shows anywhere.
class Join {
public:
    Join(Stroke& stroke, std::uint8_t color, std::uint8_t background, bool outside_is_same)
        : stroke_(stroke),
          sheet_(stroke.sheet()),
          color_(color),
          background_(background),
          outside_is_same_(outside_is_same) {}

    void run() {
        if (color_ == 0) {
            stroke_.place({}, {});
        } else {
            retile({});
        }
        for (const Point cell : place_steps) {
            if (stroke_[cell].pattern) retile(cell);
        }
    }

private:
    bool belongs_to(Point cell, std::uint8_t color) const {
        if (cell == Point{}) return color == color_;
        if (!stroke_[cell].position) return outside_is_same_;
        const std::optional<TerrainPattern>& pattern = stroke_[cell].pattern;
        if (!pattern) return false;
        // An unmarked tile in a set of one colour is that colour's lone cell.
        return sheet_.shows(*pattern, color) ||
               (sheet_.set().colors.size() == 1 && background_ == 0);
    }

    /// The colours that the cell belongs to: two where roads cross.
    std::vector<std::uint8_t> colors_of(Point cell) const {
        std::vector<std::uint8_t> colors;
        for (std::size_t index = 1; index <= sheet_.set().colors.size(); ++index) {
            const auto color = static_cast<std::uint8_t>(index);
            if (color != background_ && belongs_to(cell, color)) colors.push_back(color);
        }
        return colors;
    }

    /// Whether all cells that share a place agree, away from the centre. Such a place stays as it
    /// is, so that roads drawn apart stay apart.
    bool is_settled(const std::vector<Share>& shares) const {
        if (std::ranges::count(shares, Point{}, &Share::cell) != 0) return false;
        const std::uint8_t color = (*stroke_[shares[0].cell].pattern)[shares[0].place];
        return std::ranges::all_of(shares, [&](Share share) {
            const Stroke::Cell& cell = stroke_[share.cell];
            if (!cell.position) return outside_is_same_;
            return cell.pattern && (*cell.pattern)[share.place] == color;
        });
    }

    std::uint8_t color_at(Point cell, std::size_t place,
                          const std::vector<std::uint8_t>& colors) const {
        const std::vector<Share> shares = shares_of(cell, place);
        if (is_settled(shares)) return (*stroke_[cell].pattern)[place];
        for (const std::uint8_t color : colors) {
            const auto joins = [&](Share share) { return belongs_to(share.cell, color); };
            if (std::ranges::all_of(shares, joins)) return color;
        }
        return background_;
    }

    TerrainPattern wanted(Point cell, const std::vector<std::uint8_t>& colors) const {
        TerrainPattern pattern{};
        for (const std::size_t place : places_of(sheet_.kind()))
            pattern[place] = color_at(cell, place, colors);
        if (sheet_.kind() != WangKind::blob || sheet_.cases().contains(pattern)) return pattern;
        for (const std::size_t corner : places_of(WangKind::corner)) {
            const std::uint8_t color = pattern[corner];
            if (pattern[corner - 1] != color || pattern[(corner + 1) % 8] != color)
                pattern[corner] = background_;
        }
        return pattern;
    }

    void retile(Point cell) {
        const std::vector<std::uint8_t> colors = colors_of(cell);
        const TerrainPattern pattern = wanted(cell, colors);
        // A cell must show one of its colours, or the next stroke would not recognise it.
        const auto is_recognised = [&](const TerrainPattern& candidate) {
            const auto is_shown = [&](std::uint8_t color) {
                return sheet_.shows(candidate, color);
            };
            return colors.empty() || std::ranges::any_of(colors, is_shown) ||
                   (sheet_.set().colors.size() == 1 && candidate == pattern);
        };
        const bool keeps_tile = cell != Point{} && pattern == stroke_[cell].pattern;
        if (keeps_tile || (is_recognised(pattern) && sheet_.cases().contains(pattern))) {
            stroke_.place(cell, pattern);
            return;
        }
        const bool alone = !colors.empty() && pattern == sheet_.solid(background_);
        stroke_.note_missing(cell, pattern,
                             alone ? sheet_.color_name(colors[0]) + " at no side, as in a lone cell"
                                   : sheet_.describe(pattern));
        const std::vector<TerrainPattern> options = stroke_.similar(pattern, is_recognised);
        if (!options.empty()) stroke_.place(cell, options.front());
    }

    Stroke& stroke_;
    const TerrainSheet& sheet_;
    std::uint8_t color_;
    std::uint8_t background_;
    bool outside_is_same_;
};

}  // namespace

void join_color(Stroke& stroke, std::uint8_t color, std::uint8_t background, bool outside_is_same) {
    Join(stroke, color, background, outside_is_same).run();
}

}  // namespace tileloom::detail
