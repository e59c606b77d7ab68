#include <tileloom/autotile/corner_fit.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include <tileloom/core/cells_in.hpp>

namespace tileloom::detail {
namespace {

/// A vertex has the coordinates of the cell whose top left corner it is.
struct VertexOfCell {
    Corner::Place place;
    Point offset;  ///< From the cell to the vertex.
    Side next;     ///< The side that leads clockwise to the next vertex.
};

constexpr std::array<VertexOfCell, 4> cell_vertices{{{Corner::top_left, {0, 0}, Side::up},
                                                     {Corner::top_right, {1, 0}, Side::right},
                                                     {Corner::bottom_right, {1, 1}, Side::down},
                                                     {Corner::bottom_left, {0, 1}, Side::left}}};

/// The passes of `CornerFit::fit`. Each needs the results of the one before, one cell further out.
class VertexColors {
public:
    VertexColors(const CornerFit& fit, const Grid<CornerCell>& cells)
        : fit_(fit),
          terrain_(fit.settings().terrain),
          cells_(cells),
          notes_(cells.size()),
          vertices_(cells.size()) {}

    Grid<TerrainPattern> patterns() {
        for (const Point vertex : CellsIn(vertices_within(0))) classify(vertex);
        for (const Point cell : CellsIn(cells_within(1))) note_needs(cell);
        for (const Point vertex : CellsIn(vertices_within(1))) decide(vertex);
        for (const Point cell : CellsIn(cells_within(2))) notes_[cell].is_stuck = is_stuck(cell);
        for (const Point cell : CellsIn(cells_within(2))) {
            if (notes_[cell].is_stuck) free_from_transitions(cell);
        }
        const Rect inner = cells_within(CornerFit::reach);
        Grid<TerrainPattern> result(inner.size());
        for (const Point cell : CellsIn(inner)) result[cell - inner.origin()] = pattern_at(cell);
        return result;
    }

private:
    struct CellNotes {
        std::uint8_t needs = 0;  ///< A bit for each of `cell_vertices` that must have its colour.
        bool is_near_new = false;
        bool is_stuck = false;
    };

    struct Vertex {
        bool is_uniform = true;  ///< The four cells around the vertex have one colour.
        bool touches_new = false;
        bool is_fixed = false;
        std::optional<std::uint8_t> color;  ///< Empty if the vertex keeps its colour.
    };

    Rect cells_within(std::int32_t margin) const { return grown(cells_.bounds(), -margin); }
    /// The vertices whose four cells all lie within the margin.
    Rect vertices_within(std::int32_t margin) const {
        const Rect area = cells_within(margin);
        return {area.x + 1, area.y + 1, area.width - 1, area.height - 1};
    }

    void classify(Point at) {
        Vertex& vertex = vertices_[at];
        for (const VertexOfCell& corner : cell_vertices) {
            const CornerCell& cell = cells_[at - corner.offset];
            vertex.is_uniform = vertex.is_uniform && cell.color == cells_[at].color;
            vertex.touches_new = vertex.touches_new || cell.is_new;
        }
    }

    /// Notes which vertices a cell needs in its own colour. A uniform vertex has that colour
    /// anyway. A cell with no uniform vertex needs all four. A side between two cells of one colour
    /// needs both ends, unless one is uniform.
    void note_needs(Point at) {
        const CornerCell& cell = cells_[at];
        CellNotes& notes = notes_[at];
        unsigned uniform = 0;
        for (std::size_t index = 0; index < cell_vertices.size(); ++index) {
            const Vertex& vertex = vertices_[at + cell_vertices[index].offset];
            if (vertex.is_uniform) uniform |= 1U << index;
            notes.is_near_new = notes.is_near_new || vertex.touches_new;
        }
        unsigned needs = 0;
        unsigned held = 0;
        for (std::size_t index = 0; index < cell_vertices.size(); ++index) {
            const VertexOfCell& corner = cell_vertices[index];
            const unsigned ends = 1U << index | 1U << (index + 1) % cell_vertices.size();
            const bool is_passage = cells_[at + step(corner.next)].color == cell.color;
            if (uniform == 0 || (is_passage && (uniform & ends) == 0)) needs |= ends;
            if (cell.shown[corner.place] == cell.color) held |= 1U << index;
        }
        // Away from the new cells, a cell only keeps what it has.
        notes.needs = static_cast<std::uint8_t>(notes.is_near_new ? needs : needs & held);
    }

    void decide(Point at) {
        Vertex& vertex = vertices_[at];
        bool is_open = false;
        std::optional<std::uint8_t> needed;
        for (std::size_t index = 0; index < cell_vertices.size(); ++index) {
            const Point cell = at - cell_vertices[index].offset;
            is_open = is_open || notes_[cell].is_near_new;
            // The first cell to need the vertex wins, so every cell is sure of its top left corner.
            if (!needed && (notes_[cell].needs >> index & 1) != 0) needed = cells_[cell].color;
        }
        if (!is_open) return;
        if (needed) {
            vertex.color = needed;
            vertex.is_fixed = true;
        } else if (vertex.touches_new) {
            place_shore(at);
        }
    }

    void place_shore(Point at) {
        Vertex& vertex = vertices_[at];
        vertex.color = terrain_;
        for (const VertexOfCell& corner : cell_vertices) {
            const CornerCell& cell = cells_[at - corner.offset];
            if (cell.color == terrain_) continue;
            const std::uint8_t seen = cell.shown[corner.place];
            const bool spreads = fit_.settings().spreads;
            const std::uint8_t beside = spreads || seen == terrain_ ? cell.color : seen;
            vertex.is_fixed = fit_.shore_towards(beside) != beside;
            if (spreads && !vertex.is_fixed) continue;
            vertex.color = fit_.shore_towards(beside);
            return;
        }
    }

    TerrainPattern pattern_at(Point cell) const {
        TerrainPattern pattern = cells_[cell].shown;
        for (const VertexOfCell& corner : cell_vertices) {
            if (const auto color = vertices_[cell + corner.offset].color)
                pattern[corner.place] = *color;
        }
        return pattern;
    }

    /// Where three colours meet, moving the transitions would only move the missing case.
    bool is_junction(Point vertex) const {
        std::array<std::uint8_t, 4> colors{};
        std::ranges::transform(cell_vertices, colors.begin(), [&](const VertexOfCell& corner) {
            return cells_[vertex - corner.offset].color;
        });
        std::ranges::sort(colors);
        return std::ranges::unique(colors).size() < 2;
    }

    /// Whether the sheet lacks a tile for the transitions that now lie on the cell.
    bool is_stuck(Point cell) const {
        if (!notes_[cell].is_near_new) return false;
        const TerrainPattern pattern = pattern_at(cell);
        if (pattern == fit_.sheet().solid(cells_[cell].color) || pattern == cells_[cell].shown ||
            fit_.has(pattern)) {
            return false;
        }
        return std::ranges::none_of(cell_vertices, [&](const VertexOfCell& corner) {
            return is_junction(cell + corner.offset);
        });
    }

    /// Gives the cell's free vertices its own colour, which moves the transitions to its
    /// neighbours.
    void free_from_transitions(Point cell) {
        for (const VertexOfCell& corner : cell_vertices) {
            Vertex& vertex = vertices_[cell + corner.offset];
            if (!vertex.is_fixed) vertex.color = cells_[cell].color;
        }
    }

    const CornerFit& fit_;
    std::uint8_t terrain_;
    const Grid<CornerCell>& cells_;
    Grid<CellNotes> notes_;
    Grid<Vertex> vertices_;
};

}  // namespace

CornerFit::CornerFit(TerrainSheet sheet, const CornerFitSettings& settings)
    : sheet_(std::move(sheet)), settings_(settings) {
    settings_.neighbours.set(settings_.terrain).set(settings_.background);
    std::bitset<256> used = settings_.neighbours;
    for (std::size_t color = 0; color <= sheet_.set().colors.size(); ++color) {
        shores_[color] = find_shore(static_cast<std::uint8_t>(color));
        if (settings_.neighbours[color]) used.set(shores_[color]);
    }
    const auto add_cases = [&](const std::bitset<256>& colors) {
        for (const auto& [pattern, tiles] : sheet_.cases()) {
            if (std::ranges::any_of(cell_vertices, [&, &shown = pattern](const VertexOfCell& at) {
                    return !colors[shown[at.place]];
                }))
                continue;
            indices_.emplace(std::bit_cast<std::uint64_t>(pattern), cases_.size());
            cases_.push_back({pattern, tiles});
        }
    };
    add_cases(used);
    if (cases_.empty()) add_cases(used.set());
}

std::uint8_t CornerFit::find_shore(std::uint8_t color) const {
    const auto leads_there = [&](std::uint8_t shore) {
        return sheet_.has_transition(settings_.terrain, shore) &&
               sheet_.has_transition(shore, color);
    };
    if (color == settings_.terrain) return color;
    if (settings_.keeps_to_background && leads_there(settings_.background))
        return settings_.background;
    if (sheet_.has_transition(settings_.terrain, color)) return color;
    if (leads_there(settings_.background)) return settings_.background;
    for (std::size_t shore = 0; shore <= sheet_.set().colors.size(); ++shore) {
        if (leads_there(static_cast<std::uint8_t>(shore))) return static_cast<std::uint8_t>(shore);
    }
    return color;
}

Grid<TerrainPattern> CornerFit::fit(const Grid<CornerCell>& cells) const {
    return VertexColors(*this, cells).patterns();
}

bool CornerFit::has(const TerrainPattern& pattern) const {
    return indices_.contains(std::bit_cast<std::uint64_t>(pattern));
}

std::size_t CornerFit::nearest(const TerrainPattern& pattern, std::uint8_t own) const {
    if (const auto exact = indices_.find(std::bit_cast<std::uint64_t>(pattern));
        exact != indices_.end()) {
        return exact->second;
    }
    // Costs in order of importance: the cell's own colour, the terrain's outline, other colours.
    using Cost = std::array<std::int32_t, 4>;
    Cost least{std::numeric_limits<std::int32_t>::max()};
    std::size_t best = 0;
    for (std::size_t index = 0; index < cases_.size(); ++index) {
        const TerrainPattern& other = cases_[index].pattern;
        Cost cost{sheet_.shows(other, own) ? 0 : 1, 0, sheet_.distance(pattern, other), 0};
        for (const VertexOfCell& corner : cell_vertices) {
            const std::uint8_t color = other[corner.place];
            if ((color == settings_.terrain) != (pattern[corner.place] == settings_.terrain))
                ++cost[1];
            if (!sheet_.shows(pattern, color)) ++cost[3];
        }
        if (cost >= least) continue;
        least = cost;
        best = index;
    }
    return best;
}

}  // namespace tileloom::detail
