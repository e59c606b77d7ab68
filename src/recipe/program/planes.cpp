#include "program/planes.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/dress/ldtk/plane_layout.hpp>

#include "program/map_frame.hpp"

namespace tileloom::recipe {
namespace {

/// Whether a piece has brought that layer as the art of the part, which is then drawn anew.
bool is_former_art(const LayerLook& look, const Dressing::Part& part) {
    if (!look.name_in_piece || look.value_tileset || part.whole->values()) return false;
    const std::string& name = *look.name_in_piece;
    return name == part.whole->name || dressing::ldtk::is_plane_name(name, part.whole->name);
}

/// Whether the recipe lists the part's name under `layers`, only to say where the part lies.
bool holds_place_of(const std::string& name, const LayerLook& look, const Dressing::Part& part) {
    return name == part.whole->name && !look.is_drawn_on && !look.value_tileset;
}

class PlaneLister {
public:
    explicit PlaneLister(Scope& scope) : scope_(scope), dropped_(scope.layers.size()) {}

    /// The art lies just above its values, or where a piece had it or the recipe lists it.
    void place_parts(Dressing& dressing) {
        std::size_t usual = 0;
        for (std::size_t index = 0; index < scope_.layers.size(); ++index) {
            const auto& [name, labels] = scope_.layers[index];
            const auto link = std::ranges::find(dressing.links, labels, &Dressing::Link::labels);
            if (link != dressing.links.end()) {
                usual = index + 1;
                link->values = {0};
                for (const Sprite& sprite : scope_.palette.sprites())
                    link->values.push_back(value_of(&sprite, scope_.layer_looks[name]));
            } else if (std::ranges::count(dressing.hiding_layers, name) > 0 &&
                       !scope_.layer_looks[name].value_tileset) {
                dressing.links.push_back({name, labels});
            }
        }
        // The parts keep their order among themselves.
        std::size_t above = SIZE_MAX;
        for (std::size_t index = dressing.parts.size(); index-- > 0;) {
            Dressing::Part& part = dressing.parts[index];
            above = part.place = std::min(above, drop_former_art(part).value_or(usual));
        }
        for (Dressing::Part& part : dressing.parts)
            waiting_.emplace(part.place, std::pair(&dressing, &part));
    }

    void list() {
        if (waiting_.empty()) return;
        const auto former = std::exchange(scope_.layers, {});
        scope_.no_labels = scope_.scratch_labels();
        for (std::size_t index = 0; index < former.size(); ++index) {
            if (dropped_[index] == 0) continue;
            scope_.layer_looks.erase(former[index].first);
            for (PieceObjectLayer& objects : scope_.piece_object_layers) {
                if (objects.beside != former[index].second) continue;
                objects.beside.reset();
                objects.is_below = false;
            }
        }
        auto next = waiting_.begin();
        for (std::size_t index = 0; index <= former.size(); ++index) {
            for (; next != waiting_.end() && next->first == index; ++next)
                list_planes(*next->second.first, *next->second.second);
            if (index < former.size() && dropped_[index] == 0)
                scope_.layers.push_back(former[index]);
        }
    }

private:
    /// Returns the place of its lowest layer.
    std::optional<std::size_t> drop_former_art(const Dressing::Part& part) {
        std::optional<std::size_t> lowest;
        for (std::size_t index = scope_.layers.size(); index-- > 0;) {
            const std::string& name = scope_.layers[index].first;
            const LayerLook& look = scope_.layer_looks[name];
            if (!is_former_art(look, part) && !holds_place_of(name, look, part)) continue;
            dropped_[index] = 1;
            lowest = index;
        }
        return lowest;
    }

    void list_planes(Dressing& dressing, Dressing::Part& part) {
        part.place = scope_.layers.size();
        for (const Layer& plane : dressing.blank->layers()) {
            if (!plane.tiles() || !plane.is_within(*part.whole)) continue;
            // Only a map has room for tiles beyond the level's edge, or between its cells.
            if (plane.tiles()->bounds()->x < 0) continue;
            if (plane.tiles()->projection().cell_size != dressing.cell_size) {
                if (scope_.endless)
                    scope_.fail(dressing.where,
                                "the auto-layer " + in_quotes(part.whole->name) +
                                    " has cells of another size, so it needs a finite map");
                continue;
            }
            const LayerLook look{.style = plane.effective_style()};
            if (!scope_.layer_looks.try_emplace(plane.name, look).second) {
                scope_.fail(dressing.where,
                            "the rules draw the layer " + in_quotes(plane.name) +
                                " alone, and the recipe has it too",
                            "rename the recipe's layer, or dress it only once");
                return;
            }
            dressing.planes[plane.name] = scope_.layers.size();
            scope_.layers.emplace_back(plane.name, *scope_.no_labels);
        }
    }

    Scope& scope_;
    std::vector<std::uint8_t> dropped_;  ///< For each of the recipe's own layers.
    std::multimap<std::size_t, std::pair<Dressing*, Dressing::Part*>> waiting_;
};

}  // namespace

void add_planes(Scope& scope) {
    PlaneLister lister(scope);
    for (const auto& dressing : scope.dressings) {
        if (const Status numbered = number_tiles(*dressing, scope.palette); !numbered)
            scope.fail(dressing->where, numbered.error());
        if (dressing->has_planes) lister.place_parts(*dressing);
    }
    lister.list();
}

Status draw_planes(const RecipeProgram& program, const rules::Board& board, Level& level,
                   const Job& job) {
    for (const auto& dressing : program.dressings) {
        if (!dressing->has_planes) continue;
        const Rect cells = grown(level.area, dressing->reach);
        auto map = dressing->undressed(board, cells);
        const auto report =
            map ? dress(*map, dressing->rules, dressing->options(board.seed(), cells.origin()),
                        {.stop = job.stop})
                : map.error();
        if (!report) return report.error();
        const Rect inside = Rect::at(level.area.origin() - cells.origin(), level.area.size());
        for (const Layer& layer : map->layers()) {
            const auto plane = dressing->planes.find(layer.name);
            if (layer.tiles() == nullptr || plane == dressing->planes.end()) continue;
            rules::Raster<std::uint16_t>& labels = level.layers[plane->second];
            layer.tiles()->for_each_tile(inside, [&](Point cell, Tile tile) {
                if (labels.area().empty()) labels = rules::Raster<std::uint16_t>(level.area);
                labels[cell + cells.origin()] = dressing->label_of(tile);
            });
        }
    }
    return {};
}

}  // namespace tileloom::recipe
