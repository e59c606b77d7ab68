#include <tileloom/recipe/sketch.hpp>

#include <algorithm>

#include <tileloom/collision/blocked_layer.hpp>
#include <tileloom/collision/collision_layer.hpp>
#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/dress/auto_layers.hpp>

#include "program/sketch_art.hpp"
#include "program/sketch_link.hpp"

namespace tileloom {
namespace recipe {
namespace {

/// Of an infinite map, all that is painted and all that is asked for.
Rect sketch_area(const Map& map, const SketchOptions& options) {
    if (!map.settings().infinite) return Rect::at({}, map.size());
    Rect area = options.reroll.value_or(Rect{});
    for (const Layer& layer : map.layers()) {
        if (layer.tiles() != nullptr) area = enclosing(area, layer.tiles()->used_area());
    }
    return area.empty() ? Rect::at({}, map.size()) : area;
}

/// Its own cells count from the corner of the area, as the level's do.
class SketchFiller {
public:
    SketchFiller(Map& map, const RecipeProgram& program, const SketchOptions& options)
        : map_(map),
          program_(program),
          options_(options),
          area_(sketch_area(map, options)),
          link_(map, program),
          painted_(Rect::at({}, area_.size())) {}

    Result<SketchReport> run(const Job& job) {
        if (const Status usable = check_layers(); !usable) return usable.error();
        if (const Status found = find_painted_cells(); !found) return found.error();
        for (const Point cell : CellsIn(area_.size())) {
            if (painted_[cell] == 0) open_.push_back(cell);
        }
        if (open_.empty()) {
            warn("there is no cell to fill", "erase some, or name a rectangle to make again");
            return report_;
        }
        const auto level = attempt_levels(
            program_, options_.seed, [&](rules::Board& board) { show_to_steps(board); }, job);
        if (!level) return level.error();
        warn_of_unknown_tiles();
        if (!level->entities.empty())
            warn("the recipe's entities were left out",
                 "only tiles are filled; objects stay as they are");
        if (const Status copied = copy(*level); !copied) return copied.error();
        dress_with_recipe();
        report_.cells = open_.size();
        return report_;
    }

private:
    void warn(std::string cause, std::string remedy) {
        report_.warnings.push_back(
            {{}, std::move(cause), std::move(remedy), {}, Severity::warning});
    }

    bool holds(Point cell, const auto& test) const {
        for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) {
            if (test(link_.label_at(layer, area_.origin() + cell))) return true;
        }
        return false;
    }

    /// A map that was saved for Tiled has lost its rules, and with them all record of what they
    /// drew.
    void dress_with_recipe() {
        if (std::ranges::any_of(map_.layers(), auto_layer_of)) return;
        for (const auto& dressing : program_.sketch->dressings) {
            if (const Status drawn = dress_around(map_, *dressing, open_); !drawn)
                warn("the map was not dressed: " + drawn.error().message, drawn.error().hint);
        }
    }

    Status check_layers() const {
        std::string ruled;
        for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) {
            if (!program_.sketch->layers.contains(program_.layer_names[layer])) continue;
            if (!link_.is_left_to_rules(layer)) return {};
            ruled = program_.layer_names[layer];
        }
        return Error(ErrorCode::invalid_input,
                     "the recipe fills only layers that the map's own rules draw, such as " +
                         in_quotes(ruled),
                     "fill the IntGrid, with a recipe that is learned from it");
    }

    Status find_painted_cells() {
        const std::optional<Rect>& reroll = options_.reroll;
        if (reroll && intersection(*reroll, area_).empty()) {
            return Error(ErrorCode::invalid_input,
                         "the rectangle at " + to_string(reroll->origin()) + " is outside the " +
                             to_string(area_.size()) + " map");
        }
        for (const Point cell : CellsIn(area_.size())) {
            const bool stays = reroll ? !reroll->contains(area_.origin() + cell)
                                      : holds(cell, SketchParts::is_drawn);
            painted_[cell] = stays ? 1 : 0;
        }
        std::vector<std::string_view> names;
        for (const Layer& layer : map_.layers()) {
            names.push_back(layer.name);
            if (std::ranges::count(options_.locks, layer.name) != 0) lock_under(layer);
        }
        for (const std::string& name : options_.locks) {
            if (std::ranges::count(names, name) == 0)
                return Error(ErrorCode::invalid_input, "there is no layer " + in_quotes(name),
                             suggest(name, names));
        }
        return {};
    }

    void lock(Rect cells) {
        for (const Point cell : CellsIn(intersection(cells, area_)))
            painted_[cell - area_.origin()] = 1;
    }

    void lock_under(const Layer& layer) {
        const Vec2 side = to_vec2(map_.projection().logical_cell_size());
        const Vec2 offset = map_.projection().logical_offset(layer.effective_style().offset);
        if (const TileLayer* tiles = layer.tiles()) {
            const Point shift = floor_to_point(offset / side + Vec2{0.5, 0.5});
            tiles->for_each_tile(tiles->used_area(),
                                 [&](Point cell, Tile) { lock(Rect::at(cell + shift, {1, 1})); });
        } else if (const ValueLayer* values = layer.values()) {
            for (const Point cell : CellsIn(values->values.size())) {
                if (values->values[cell] != 0) lock(Rect::at(cell, {1, 1}));
            }
        } else if (const ObjectLayer* objects = layer.objects()) {
            for (const MapObject& object : objects->objects) {
                const Box box = object.shape.bounds().moved(offset);
                const Rect cells = enclosing_rect(Box::at(box.origin() / side, box.size() / side));
                lock({cells.x, cells.y, std::max(cells.width, 1), std::max(cells.height, 1)});
            }
        }
        // An IntGrid locks its values, and not the art that its rules draw around them.
        bool has_values = false;
        for (const Layer& member : map_.layers()) {
            if (member.group() != &layer) continue;
            has_values = has_values || member.values() != nullptr;
            if (!has_values || auto_layer_of(member) != &layer) lock_under(member);
        }
    }

    void show_to_steps(rules::Board& board) const {
        board[program_.sketch->painted] = painted_.copy();
        for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) {
            const auto seen = program_.sketch->layers.find(program_.layer_names[layer]);
            if (seen == program_.sketch->layers.end()) continue;
            for (const Point cell : CellsIn(area_.size()))
                board[seen->second][cell] = link_.label_at(layer, area_.origin() + cell);
        }
    }

    void warn_of_unknown_tiles() {
        const auto is_unknown = [](std::uint16_t label) { return label == SketchLink::unknown; };
        for (const Point cell : open_) {
            for (const Side side : all_sides) {
                const Point next = cell + step(side);
                if (!painted_.area().contains(next) || painted_[next] == 0 ||
                    !holds(next, is_unknown))
                    continue;
                warn("the rules do not know a tile at " + to_string(area_.origin() + next) +
                         ", so the cells beside it may not fit it",
                     "add it to the rules, or to a sample that they are learned from");
                return;
            }
        }
    }

    /// A generated map has layers that follow from its tiles, and that would otherwise be wrong.
    Status copy(const Level& level) {
        auto collision = CollisionLayer::of(map_, program_.collision_as == CollisionAs::outlines);
        auto blocked = BlockedLayer::of(map_);
        // A recipe that was learned from such a map fills that layer like any other.
        if (blocked && !level.walkable &&
            std::ranges::count(program_.layer_names, blocked->layer().name) != 0)
            blocked.reset();
        if (blocked) blocked->learn();

        for (std::size_t layer = 0; layer < level.layers.size(); ++layer) {
            for (const Point cell : open_) {
                Status set =
                    link_.set_label(layer, area_.origin() + cell, level.layers[layer][cell]);
                if (!set) return set;
            }
        }
        if (Status renewed = blocked ? renew(*blocked, level) : Status(); !renewed) return renewed;
        return collision ? collision->renew() : Status();
    }

    Status renew(BlockedLayer& blocked, const Level& level) const {
        for (const Point cell : open_) {
            const Point place = area_.origin() + cell;
            Status set = level.walkable ? blocked.set(place, (*level.walkable)[cell] == 0)
                                        : blocked.renew(place);
            if (!set) return set;
        }
        // The recipe's entities are left out, so they must block nothing.
        for (const LevelEntity& entity : level.entities) {
            const Point place = area_.origin() + entity.cell;
            const bool is_new = painted_.area().contains(entity.cell) && painted_[entity.cell] == 0;
            if (!is_new || !level.walkable || (*level.walkable)[entity.cell] != 0 ||
                !blocked.is_surely_outdated(place))
                continue;
            if (Status set = blocked.set(place, false); !set) return set;
        }
        return {};
    }

    Map& map_;
    const RecipeProgram& program_;
    const SketchOptions& options_;
    Rect area_;
    SketchLink link_;
    rules::Mask painted_;
    std::vector<Point> open_;
    SketchReport report_;
};

}  // namespace
}  // namespace recipe

RecipeSettings settings_for_sketch(const Map& map, const SketchOptions& options) {
    return {.size = recipe::sketch_area(map, options).size(), .sketch = true};
}

Result<SketchReport> fill_sketch(Map& map, const Recipe& recipe, const SketchOptions& options,
                                 const Job& job) {
    const RecipeProgram& program = RecipeProgram::of(recipe);
    if (!program.sketch || program.size != recipe::sketch_area(map, options).size()) {
        return Error(ErrorCode::invalid_input, "the recipe was not loaded for this sketch",
                     "load it with settings_for_sketch");
    }
    if (map.projection().is_staggered()) {
        return Error(ErrorCode::invalid_input,
                     "a " + std::string(name_of(map.projection().kind)) + " map cannot be filled",
                     "rules are for grids whose cells have four neighbours in rows and columns");
    }
    return recipe::SketchFiller(map, program, options).run(job);
}

}  // namespace tileloom
