#pragma once

#include <tileloom/formats/dress_rules.hpp>

#include "ldtk/editor.hpp"

namespace tileloom::testing {

template <typename T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

inline DressRules own_rules(const Map& map) {
    return must(dress_rules_of(map)).value();
}

/// The IntGrid "Walls" (uid 10), drawn with a digit a cell. It defines 1 to 3, the last two in
/// group
/// 1. The sheet has four tiles a row, of which only tile 7 is opaque.
struct RuledProject : Project {
    explicit RuledProject(const std::vector<std::string>& rows, int side = 16)
        : Project({4 * side, 2 * side}, side) {
        level().update({{"pxWid", 16 * rows[0].size()}, {"pxHei", 16 * rows.size()}});
        tileset()["cachedPixelData"] = {{"opaqueTiles", "00000001"}};
        Json values;
        for (const std::string& row : rows) {
            for (const char digit : row) values.push_back(digit - '0');
        }
        add_layer("IntGrid", "Walls").update({{"intGridCsv", values}, {"seed", 1234467}});
        definition().update(Json::parse(R"({
            "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "groupUid": 1},
                              {"value": 3, "groupUid": 1}],
            "autoRuleGroups": [{"uid": 50, "name": "Main", "rules": []}]})"));
    }

    Json& definition(std::size_t layer = 0) { return root["defs"]["layers"][layer]; }
    Json& instance(std::size_t layer = 0) { return level()["layerInstances"][layer]; }

    /// By default it puts tile 0 on each 1. The uids count from 100.
    RuledProject& add_rule(const std::string& members = "", std::size_t layer = 0) {
        Json rule = Json::parse(R"({"size": 1, "pattern": [1], "tileRectsIds": [[0]]})");
        rule["uid"] = next_uid++;
        rule.update(Json::parse("{" + members + "}"));
        definition(layer)["autoRuleGroups"].back()["rules"].push_back(rule);
        return *this;
    }

    /// An auto-layer under the others, which reads "Walls".
    void add_auto_layer(const std::string& name) {
        add_layer("AutoLayer", name)["seed"] = 5;
        root["defs"]["layers"].back().update(Json::parse(
            R"({"autoSourceLayerDefUid": 10, "autoRuleGroups": [{"uid": 60, "rules": []}]})"));
    }

    Map map() { return std::move(load().maps.at(0)); }

    Result<DressRules> try_rules() {
        disk.files["game/p.ldtk"] = root.dump(1);
        return load_dress_rules("game/p.ldtk", {.read = disk.reader()});
    }

    Json saved_layer(const Map& map, std::size_t layer = 0) {
        EXPECT_EQ(disk.save(map, "game/out.ldtk"), "");
        return disk.json("game/out.ldtk")["levels"][0]["layerInstances"][layer];
    }

    /// Dresses and saves the level, and checks that the map looks as the file does in the editor.
    Json dressed_tiles() {
        Map dressed = map();
        must(dress(dressed, own_rules(dressed)));
        Json tiles = saved_layer(dressed)["autoLayerTiles"];
        EXPECT_EQ(tiles_in(dressed), tiles.size());
        if (!tiles.empty()) {
            EXPECT_TRUE(look_alike(picture_of(dressed, *dressed.frame),
                                   editor_picture(disk, "game/out.ldtk"), 2));
        }
        return tiles;
    }

    /// For each cell, the id of the top tile that it matched with, or a dot. Rows end in a space.
    std::string dressed_cells() {
        const std::size_t width = instance()["__cWid"];
        std::string cells;
        for (int row = 0; row < instance()["__cHei"]; ++row) cells += std::string(width, '.') + ' ';
        for (const Json& tile : dressed_tiles()) {
            const std::size_t cell = tile["d"][1];
            cells[cell + cell / width] = static_cast<char>('0' + tile["t"].get<int>());
        }
        return cells;
    }

    int next_uid = 100;
};

}  // namespace tileloom::testing
