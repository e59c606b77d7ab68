#include <algorithm>
#include <cstdlib>
#include <utility>

#include "patterns.hpp"
#include "stroke.hpp"

namespace tileloom::detail {
namespace {

constexpr std::int32_t reach = TerrainBrush::reach;

/// How many patterns one stroke may try before it accepts a seam.
constexpr std::int32_t spread_budget = 400;

/// Searches for new colours at the sides and corners around the centre, such that the sheet has a
/// tile for every cell affected. Each side or corner changes at most once.
class Spread {
public:
    Spread(Stroke& stroke, std::uint8_t color, std::uint8_t background)
        : stroke_(stroke), sheet_(stroke.sheet()), color_(color), background_(background) {
        for (const std::size_t place : places_of(sheet_.kind()))
            colors_[slot({}, place)] = color == 0 ? background : color;
    }

    void run() {
        for_each_cell(1, [&](Point cell) {
            if (!is_broken(cell)) return;
            stroke_.note_missing(cell, wanted(cell), sheet_.describe(wanted(cell)));
        });
        mend();
        for_each_cell(radius_, [&](Point cell) {
            if (is_ours(cell)) stroke_.place(cell, is_broken(cell) ? nearest(cell) : outcome(cell));
        });
        if (color_ == 0) stroke_.place({}, {});
    }

private:
    /// Where `colors_` keeps a side or corner. Neighbours that share the place get the same slot.
    static Point slot(Point cell, std::size_t place) {
        return cell + cell + place_steps[place] + Point{2 * reach + 1, 2 * reach + 1};
    }

    /// Visits the cells within `radius`, from the centre outwards.
    template <typename Visit>
    static void for_each_cell(std::int32_t radius, Visit visit) {
        visit(Point{});
        for (std::int32_t ring = 1; ring <= radius; ++ring) {
            for (std::int32_t along = 1 - ring; along <= ring; ++along) {
                for (const Point cell : {Point{along, -ring}, Point{ring, along},
                                         Point{-along, ring}, Point{-ring, -along}}) {
                    visit(cell);
                }
            }
        }
    }

    /// Whether the stroke may change the cell. It fills empty cells only if there is no background.
    bool is_ours(Point cell) const {
        if (cell == Point{}) return color_ != 0;
        return stroke_[cell].pattern || (stroke_[cell].empty && background_ == 0);
    }

    TerrainPattern before(Point cell) const {
        return stroke_[cell].pattern.value_or(TerrainPattern{});
    }

    TerrainPattern wanted(Point cell) const {
        TerrainPattern pattern = before(cell);
        for (const std::size_t place : places_of(sheet_.kind()))
            pattern[place] = colors_[slot(cell, place)].value_or(pattern[place]);
        return pattern;
    }

    /// The cell's final pattern, or nothing if no terrain is left there.
    std::optional<TerrainPattern> outcome(Point cell) const {
        const TerrainPattern pattern = wanted(cell);
        if (pattern == before(cell)) return stroke_[cell].pattern;
        return pattern == TerrainPattern{} ? std::nullopt : std::optional(pattern);
    }

    bool is_broken(Point cell) const {
        if (!is_ours(cell)) return false;
        const TerrainPattern pattern = wanted(cell);
        if (cell != Point{} && pattern == before(cell)) return false;
        return pattern != TerrainPattern{} && !sheet_.cases().contains(pattern);
    }

    /// Whether the pattern leaves alone what has changed already, and what lies out of reach.
    bool may_become(Point cell, const TerrainPattern& now, const TerrainPattern& pattern) const {
        return std::ranges::all_of(places_of(sheet_.kind()), [&](std::size_t place) {
            const Point across = cell + place_steps[place];
            const bool in_reach = std::max(std::abs(across.x), std::abs(across.y)) <= reach;
            return pattern[place] == now[place] || (in_reach && !colors_[slot(cell, place)]);
        });
    }

    std::vector<TerrainPattern> options_for(Point cell) const {
        const TerrainPattern now = wanted(cell);
        return stroke_.similar(
            now, [&](const TerrainPattern& pattern) { return may_become(cell, now, pattern); });
    }

    /// Backtracks from the broken cell with the fewest options. A failure leaves all colours
    /// unchanged.
    bool mend() {
        std::optional<Point> worst;
        std::vector<TerrainPattern> options;
        for_each_cell(radius_, [&](Point cell) {
            if (!is_broken(cell)) return;
            std::vector<TerrainPattern> own = options_for(cell);
            if (worst && own.size() >= options.size()) return;
            worst = cell;
            options = std::move(own);
        });
        if (!worst) return true;

        radius_ = std::clamp(std::max(std::abs(worst->x), std::abs(worst->y)) + 1, radius_, reach);
        const TerrainPattern now = wanted(*worst);
        for (const TerrainPattern& pattern : options) {
            if (budget_-- <= 0) break;
            for (const std::size_t place : places_of(sheet_.kind())) {
                if (pattern[place] != now[place]) colors_[slot(*worst, place)] = pattern[place];
            }
            if (mend()) return true;
            for (const std::size_t place : places_of(sheet_.kind())) {
                if (pattern[place] != now[place]) colors_[slot(*worst, place)].reset();
            }
        }
        return false;
    }

    /// The last resort, which leaves a seam. The painted cell must at least show its colour.
    std::optional<TerrainPattern> nearest(Point cell) const {
        const auto options = stroke_.similar(wanted(cell), [&](const TerrainPattern& pattern) {
            return cell != Point{} || sheet_.shows(pattern, color_);
        });
        return options.empty() ? stroke_[cell].pattern : options.front();
    }

    Stroke& stroke_;
    const TerrainSheet& sheet_;
    std::uint8_t color_;
    std::uint8_t background_;
    Grid<std::optional<std::uint8_t>> colors_{{4 * reach + 3, 4 * reach + 3}};
    std::int32_t radius_ = 1;  ///< No cell further out has been touched.
    std::int32_t budget_ = spread_budget;
};

}  // namespace

void spread_color(Stroke& stroke, std::uint8_t color, std::uint8_t background) {
    Spread(stroke, color, background).run();
}

}  // namespace tileloom::detail
