#include <set>

#include "ldtk/editor.hpp"

namespace tileloom::testing {
namespace {

bool overlap(const Json& tags, const Json& others) {
    return std::ranges::any_of(
        tags, [&](const Json& tag) { return std::ranges::find(others, tag) != others.end(); });
}

void check_entity(const Json& entity, const Json& definition, const Json& layer_definition) {
    SCOPED_TRACE(entity.dump());
    const Json& required = layer_definition.at("requiredTags");
    EXPECT_FALSE(overlap(definition["tags"], layer_definition.at("excludedTags")));
    EXPECT_TRUE(required.empty() || overlap(definition["tags"], required));
    EXPECT_TRUE(definition["resizableX"] == true || entity["width"] == definition["width"]);
    EXPECT_TRUE(definition["resizableY"] == true || entity["height"] == definition["height"]);
    EXPECT_EQ(entity["__pivot"], Json({definition["pivotX"], definition["pivotY"]}));
    EXPECT_EQ(entity["__tags"], definition["tags"]);
    for (const Json& field : definition["fieldDefs"]) {
        const auto is_instance = [&](const Json& one) { return one["defUid"] == field["uid"]; };
        EXPECT_TRUE(field["canBeNull"] == true ||
                    std::ranges::any_of(entity["fieldInstances"], is_instance));
    }
}

/// The editor files these tiles by rule and cell, and drops those of a rule that it does not know.
void check_auto_tiles(const Json& layer, const Json& definition) {
    std::set<int> rules;
    for (const Json& group : definition["autoRuleGroups"]) {
        for (const Json& rule : group["rules"]) rules.insert(rule["uid"].get<int>());
    }
    for (const Json& tile : layer["autoLayerTiles"]) {
        ASSERT_TRUE(rules.contains(tile["d"][0].get<int>())) << tile;
        ASSERT_LT(tile["d"][1].get<int>(), layer["__cWid"].get<int>() * layer["__cHei"].get<int>());
    }
}

}  // namespace

void expect_editable_level(const Json& project, const Json& level) {
    const Json& definitions = project.at("defs");
    ASSERT_EQ(level.at("layerInstances").size(), definitions["layers"].size());
    for (std::size_t i = 0; i < definitions["layers"].size(); ++i) {
        const Json& layer = level["layerInstances"][i];
        check_auto_tiles(layer, definitions["layers"][i]);
        for (const Json& entity : layer["entityInstances"]) {
            for (const Json& definition : definitions["entities"]) {
                if (definition["uid"] == entity["defUid"])
                    check_entity(entity, definition, definitions["layers"][i]);
            }
        }
    }
}

}  // namespace tileloom::testing
