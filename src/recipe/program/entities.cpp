#include <algorithm>
#include <tuple>

#include <tileloom/core/random.hpp>

#include "language/term.hpp"
#include "program/program.hpp"

namespace tileloom::recipe {
namespace {

SpriteIndex draw_sprite(const Blueprint& blueprint, const rules::Board& board, Point cell) {
    Random random(derive_seed(derive_seed(board.seed(), blueprint.class_name), cell));
    std::uint16_t label = 0;
    double total = 0;
    for (const rules::WeightedLabel& choice : blueprint.tiles) {
        const double weight = choice.weight.at(board, cell) * choice.share;
        if (!(weight > 0)) continue;
        total += weight;
        if (random.share() * total < weight) label = choice.label;
    }
    return label - 1;
}

/// Gives the entity what its marker could not carry of a piece's object.
void add_piece_object(const RecipeProgram& program, const rules::Marker& marker,
                      LevelEntity& entity) {
    const auto index = piece_object_of(marker, program.piece_objects.size());
    if (!index) return;
    entity.properties.erase(entity.properties.find(piece_object_key));
    const PieceObject& original = program.piece_objects[*index];
    if (original.type != marker.type) return;
    // The recipe's own picture for the type comes first.
    if (program.blueprints.find(marker.type)->second.tiles.empty()) {
        entity.original = index;
        entity.sprite = original.label - 1;
    }
    const Point corner = entity.cell - original.cell;
    entity.typed_properties =
        with_values_changed(original.object.properties, [&](PropertyValue& value) {
            if (auto* cell = std::get_if<Point>(&value)) *cell = *cell + corner;
            auto* reference = std::get_if<ObjectRef>(&value);
            if (reference == nullptr || reference->id == 0) return;
            const PieceObject::Target& target = original.targets[reference->id - 1];
            const auto blueprint = program.blueprints.find(target.type);
            *reference = {};
            if (blueprint == program.blueprints.end()) return;
            reference->source_id =
                entity_id(blueprint->second.class_name, corner + floor_to_point(target.position));
        });
    // A step may have given the marker another value of that name.
    for (const Property& property : original.object.properties) {
        const auto own = marker.properties.find(property.name);
        if (own == marker.properties.end()) {
            entity.properties.erase(property.name);
        } else if (own->second != attribute_of(property.value)) {
            entity.typed_properties.erase(property.name);
        }
    }
}

LevelEntity make_entity(const Blueprint& blueprint, const rules::Board& board,
                        const rules::Marker& marker) {
    LevelEntity entity{{blueprint.class_name, marker.transform, marker.cell(), marker.properties}};
    entity.sprite = draw_sprite(blueprint, board, entity.cell);
    // No output format has a place for these but among the properties.
    if (blueprint.has_heading || marker.transform.heading != 0)
        entity.properties.emplace("heading", marker.transform.heading);
    if (marker.transform.scale != 1) entity.properties.emplace("scale", marker.transform.scale);
    if (marker.transform.elevation != 0)
        entity.properties.emplace("elevation", marker.transform.elevation);
    entity.properties.insert(blueprint.properties.begin(), blueprint.properties.end());
    for (const Blueprint::Computed& formula : blueprint.computed)
        entity.properties.emplace(formula.name, as_attribute(formula.value.at(board, entity.cell),
                                                             formula.is_flag, formula.is_whole));
    return entity;
}

}  // namespace

std::vector<LevelEntity> make_entities(const RecipeProgram& program, const rules::Board& board,
                                       Rect area) {
    const auto markers = board.markers.all();
    std::vector<std::tuple<std::int32_t, std::int32_t, std::size_t>> order;
    for (std::size_t index = 0; index < markers.size(); ++index) {
        const Point cell = markers[index].cell();
        if (area.contains(cell) && program.blueprints.contains(markers[index].type))
            order.emplace_back(cell.y, cell.x, index);
    }
    std::ranges::sort(order);

    std::vector<LevelEntity> entities;
    entities.reserve(order.size());
    std::map<std::string, int> in_this_cell;
    for (const auto& [y, x, index] : order) {
        if (!entities.empty() && entities.back().cell != Point{x, y}) in_this_cell.clear();
        LevelEntity& entity = entities.emplace_back(make_entity(
            program.blueprints.find(markers[index].type)->second, board, markers[index]));
        add_piece_object(program, markers[index], entity);
        entity.id = entity_id(entity.class_name, {x, y});
        if (const int rank = ++in_this_cell[entity.class_name]; rank > 1)
            entity.id += '.' + std::to_string(rank);
    }
    return entities;
}

}  // namespace tileloom::recipe
