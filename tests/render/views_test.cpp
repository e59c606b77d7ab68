#include <tileloom/render/map_nodes.hpp>
#include <tileloom/render/saved_node.hpp>

#include "render/scenes.hpp"

namespace tileloom::testing {
namespace {

template <typename Source>
concept CanBeViewed = requires { MapView::create(std::declval<Source>()); };
static_assert(CanBeViewed<Map&> && !CanBeViewed<Map>, "a temporary map would dangle");

class Views : public ::testing::Test {
protected:
    Views() {
        for (const char* name : {"soil", "grass", "twin", "twin", "roof"})
            layer_with(map, {0, 0}, tile, {name});
    }

    /// The names of the layers in it; a node of the game's own is "*".
    static std::string names_in(const Node& parent) {
        std::string names;
        for (const Node* child : parent.children()) {
            const auto* node = dynamic_cast<const LayerNode*>(child);
            names += (node != nullptr ? node->layer()->name : "*") + ' ';
        }
        return names;
    }

    std::string refusal(std::vector<BandDefinition> bands) const {
        const auto view = MapView::create(map, std::move(bands));
        return view ? "" : view.error().message;
    }

    Map map = endless_map();
    Tile tile = add_sheet(map, numbered({2, 2}));
};

TEST_F(Views, BandsSelectLayersAndNeverReorderThem) {
    const MapView view = *MapView::create(map, {{"low", {"grass", 1U}}, {"high", {"roof"}}});
    EXPECT_EQ(names_in(**view.band("low")), "soil grass ");
    ASSERT_EQ(view.layer_nodes_named("twin").size(), 2U);
    EXPECT_EQ(view.layer_node(3)->parent(), nullptr);
    EXPECT_EQ(view.band("middle").error().hint, R"(the bands are "low", "high")");
}

TEST_F(Views, RefuseWhatIsUnknownAmbiguousOrListedTwice) {
    EXPECT_EQ(refusal({{"a", {"sky"}}}), R"(band "a" lists "sky", but no layer has that name)");
    EXPECT_EQ(refusal({{"a", {9U}}}), R"(band "a" lists the id 9, which no layer has)");
    EXPECT_EQ(refusal({{"a", {"twin"}}}),
              R"(band "a" lists "twin", which several layers are named)");
    EXPECT_EQ(refusal({{"a", {"soil", 1U}}}),
              R"(band "a" lists "soil", which band "a" has already)");
    EXPECT_EQ(refusal({{"a", {"soil"}}, {"b", {1U}}}),
              R"(band "b" lists "soil", which band "a" has already)");
    EXPECT_EQ(refusal({{"a"}, {"a"}}), R"(band "a" is defined twice)");
}

TEST_F(Views, ARefreshKeepsNodesTheirGeometryAndThePlacesOfBands) {
    const Layer* house = *map.add_group({"house"});
    MapView view = *MapView::create(map, {{"low", {"soil", "grass"}}, {"high", {"house"}}});
    Node& low = **view.band("low");
    Scene scene;
    ActorNode actors;
    scene.add(low);
    low.add(actors);
    const LayerNode* grass = view.layer_node(2);
    const Camera camera{{}, 1, {8, 8}};
    ASSERT_EQ(scene.draw(camera).stats.chunks_built, 2U);

    map.remove_layer(1);
    EXPECT_EQ(scene.draw(camera).calls.size(), 1U);
    layer_with(map, {0, 0}, tile, {"soil"});
    ASSERT_TRUE(map.add_image_layer({"mural", house}));
    view.refresh_layers();
    EXPECT_EQ(view.layer_node(1), nullptr);
    EXPECT_EQ(view.layer_node(2), grass);
    EXPECT_EQ(low.parent(), &scene);
    EXPECT_EQ(names_in(low), "grass * soil ");
    EXPECT_EQ(names_in(**view.band("high")), "mural ");
    EXPECT_EQ(scene.draw(camera).stats.chunks_built, 1U);
}

TEST_F(Views, DestroyOnlyTheNodesThatTheyMade) {
    Scene scene;
    ActorNode actors;
    {
        MapView view = *MapView::create(map, {{"low", {"soil"}}, {"high", {"roof"}}});
        scene.add(**view.band("low"));
        scene.add(*view.layer_node(2));
        scene.add(**view.band("high"));
        (*view.band("high"))->add(actors);
        EXPECT_TRUE(view.remove_band("high"));
        view.refresh_layers();
        EXPECT_EQ(view.layer_node(5), nullptr);
        EXPECT_EQ(actors.parent(), nullptr);
        scene.add(actors);
        EXPECT_EQ(names_in(scene), "* grass * ");
    }
    EXPECT_EQ(names_in(scene), "* ");
    EXPECT_EQ(map.find_layer("roof")->tiles()->tile_at({0, 0}), tile);
    EXPECT_FALSE(actors.add(scene));
}

TEST_F(Views, AMapNodeFollowsANewOrderOfLayers) {
    MapNode node(map);
    ASSERT_TRUE(map.set_layer_order(std::array{5U, 1U, 2U, 3U, 4U}));
    node.refresh_layers();
    EXPECT_EQ(names_in(node), "roof soil grass twin twin ");
}

TEST_F(Views, AMapNodeIsSavedAsItsKeyAndItsSnap) {
    MapNode node(map, "levels/one");
    node.snap = PixelSnap::position;
    const SavedNode saved = *save_node(node);
    EXPECT_EQ(saved, (SavedNode{{"map", "levels/one"}, {"snap", "position"}}));

    const MapFinder find = [&](const std::string& key) {
        return key == "levels/one" ? &map : nullptr;
    };
    const auto restored = *restore_node(saved, find);
    EXPECT_EQ(restored->snap, PixelSnap::position);
    EXPECT_EQ(names_in(*restored), names_in(node));
    EXPECT_FALSE(restore_node({{"map", "gone"}}, find));
    EXPECT_FALSE(restore_node({{"map", "levels/one"}, {"snap", "odd"}}, find));
    EXPECT_FALSE(save_node(MapNode(map)));
}

TEST_F(Views, ANewLayerJoinsTheFirstBandThatSelectsItWithoutAmbiguity) {
    const Layer* house = *map.add_group({"house"});
    ASSERT_TRUE(map.add_image_layer({"sky"}));
    MapView view =
        *MapView::create(map, {{"first", {"soil", "grass", "sky"}}, {"second", {"house"}}});
    EXPECT_EQ(names_in(**view.band("first")), "soil grass sky ");

    map.remove_layer(1);
    const Layer& soil = layer_with(map, {0, 0}, tile, {"soil", house});
    const Layer& indoors = layer_with(map, {0, 0}, tile, {"grass", house});
    const Layer& outdoors = layer_with(map, {0, 0}, tile, {"grass"});
    view.refresh_layers();
    EXPECT_EQ(view.layer_node(soil.id())->parent(), *view.band("first"));
    EXPECT_EQ(view.layer_node(2)->parent(), *view.band("first"));
    EXPECT_EQ(view.layer_node(indoors.id())->parent(), *view.band("second"));
    EXPECT_EQ(view.layer_node(outdoors.id())->parent(), nullptr);
}

TEST_F(Views, ActorsAreDrawnBetweenBandsAndStayWhenTheMapIsSwapped) {
    const ImageSource hero = numbered({1, 1});
    ActorNode crowd;
    crowd.actors = {{.image = &hero}};
    Scene scene;
    const auto drawn = [&] {
        std::string names;
        for (const MeshCall& call : scene.draw({{}, 1, {8, 8}}).calls)
            names += (call.layer != nullptr ? call.layer->name : "*") + ' ';
        return names;
    };
    {
        const MapView view = *MapView::create(map, {{"low", {"soil"}}, {"high", {"roof"}}});
        scene.add(**view.band("low"));
        scene.add(crowd);
        scene.add(**view.band("high"));
        EXPECT_EQ(drawn(), "soil * roof ");
    }
    Map cellar = endless_map();
    layer_with(cellar, {0, 0}, add_sheet(cellar, numbered({2, 2})), {"vault"});
    const MapView view = *MapView::create(cellar);
    scene.add(*view.layer_node(1));
    EXPECT_EQ(drawn(), "* vault ");
}

TEST_F(Views, AMapNodeGainsAndLosesLayersOnlyWhenRefreshed) {
    MapNode node(map);
    const LayerNode* grass = node.layer_node(2);
    layer_with(map, {0, 0}, tile, {"clouds"});
    map.remove_layer(1);
    EXPECT_EQ(node.children().size(), 5U);
    EXPECT_EQ(node.layer_node(6), nullptr);
    node.refresh_layers();
    EXPECT_EQ(names_in(node), "grass twin twin roof clouds ");
    EXPECT_EQ(node.layer_node(2), grass);
}

TEST_F(Views, AMapNodeTakesItsGeometryWithItAndLeavesTheMapAndItsImages) {
    Scene scene;
    const Camera camera{{}, 1, {8, 8}};
    std::weak_ptr<const Mesh> mesh;
    {
        MapNode node(map);
        scene.add(node);
        mesh = scene.draw(camera).calls.at(0).mesh;
    }
    EXPECT_TRUE(scene.draw(camera).calls.empty());
    EXPECT_TRUE(mesh.expired());
    EXPECT_EQ(reds(map, {0, 0, 2, 2}), "12 34");
}

}  // namespace
}  // namespace tileloom::testing
