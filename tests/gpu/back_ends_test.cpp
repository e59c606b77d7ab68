#include <tileloom/gpu/extension.hpp>
#include <tileloom/gpu/renderer.hpp>
#include <tileloom/render/still_scene.hpp>

#include "render/busy_maps.hpp"
#include "render/pictures.hpp"

namespace tileloom::testing {
namespace {

bool is_built(Backend backend) {
    constexpr std::array built{TILELOOM_HAS_GL, TILELOOM_HAS_WEBGPU};
    return built.at(static_cast<std::size_t>(backend)) != 0;
}

/// Whether any picture is scaled, or turned off the axes.
bool resamples(const DrawList& list) {
    return std::ranges::any_of(list.quads, [](const Quad& quad) {
        const auto is_unit = [](Vec2 v) { return v.x * v.y == 0 && std::abs(v.x + v.y) == 1; };
        return !is_unit(quad.transform.x_axis) || !is_unit(quad.transform.y_axis);
    });
}

class BackEnd : public ::testing::TestWithParam<Backend> {
protected:
    void SetUp() override {
        auto made = OffscreenRenderer::create(GetParam());
        if (!is_built(GetParam())) {
            ASSERT_NE(made.error().message.find("this build has no"), std::string::npos);
            GTEST_SKIP() << made.error().message;
        }
        ASSERT_TRUE(made) << to_string(made.error());
        gpu = *std::move(made);
    }

    Image drawn(const MeshList& list) const {
        auto picture = gpu->render(list);
        if (!picture) throw std::runtime_error(to_string(picture.error()));
        return *std::move(picture);
    }

    void expect_as_on_cpu(std::span<const Map> maps, Box view,
                          const DrawOptions& options = {}) const {
        StillScene scene(maps, options);
        constexpr double side = OffscreenRenderer::max_side;
        std::int64_t apart = 0;
        bool resampled = false;
        for (Point piece; piece.y * side < view.height; ++piece.y) {
            for (piece.x = 0; piece.x * side < view.width; ++piece.x) {
                const Vec2 skipped = to_vec2(piece) * side;
                const Box part =
                    Box::at(view.origin() + skipped, {std::min(side, view.width - skipped.x),
                                                      std::min(side, view.height - skipped.y)});
                const DrawList list = maps.size() == 1 ? build_draw_list(maps[0], part, options)
                                                       : build_draw_list(maps, part, options);
                resampled = resampled || resamples(list);
                apart += pixels_apart(drawn(scene.draw(part)), *render_on_cpu(list));
            }
        }
        EXPECT_LE(apart, resampled ? view.width * view.height / 100 : 0);
    }

    std::unique_ptr<OffscreenRenderer> gpu;
};

TEST_P(BackEnd, MatchesTheCpuOnEveryGridNearAndFar) {
    for (const Point corner : {Point{-6, -6}, Point{1'000'000'000, -1'000'000'000}}) {
        for (const Map& map : busy_maps(corner)) {
            SCOPED_TRACE(name_of(map.projection().kind));
            expect_as_on_cpu({&map, 1}, middle_of(map, corner), {.milliseconds = 150});
        }
    }
}

TEST_P(BackEnd, MatchesTheCpuInEveryBlendMode) {
    Map map = endless_map({.cell_size = {8, 8}});
    scatter(map, {0, 0, 8, 7}, {add_animated_sheet(map, {8, 8})});
    Layer& above = scatter(map, {0, 0, 8, 8}, {add_animated_sheet(map, {8, 8}, 0)});
    for (int mode = 0; mode <= static_cast<int>(BlendMode::exclusion); ++mode) {
        SCOPED_TRACE(mode);
        for (const double opacity : {1.0, 0.6}) {
            above.style = {.opacity = opacity, .blend = static_cast<BlendMode>(mode)};
            expect_as_on_cpu({&map, 1}, {0, 0, 64, 64});
        }
    }
}

TEST_P(BackEnd, BlendsPicturesOfOneLayerWithEachOtherAndStopsAddingAtWhite) {
    for (const Projection grid :
         {Projection{.cell_size = {8, 8}}, {GridKind::isometric, {16, 8}}}) {
        Map map = endless_map(grid);
        const Tile tall = add_animated_sheet(map, {grid.cell_size.width, 19});
        scatter(map, {-6, -6, 13, 13}, {tall}, false);
        Layer& middle = scatter(map, {-6, -6, 13, 13}, {tall, {}}, false);
        scatter(map, {-6, -6, 13, 13}, {tall, {}, {}, {}}, false).style.opacity = 0.5;
        for (const BlendMode mode : {BlendMode::add, BlendMode::multiply, BlendMode::difference}) {
            middle.style.blend = mode;
            expect_as_on_cpu({&map, 1}, middle_of(map));
        }
        middle.style = {.opacity = 0.5, .blend = BlendMode::add};
        expect_as_on_cpu({&map, 1}, middle_of(map));
    }
}

TEST_P(BackEnd, MovesAQuadWhoseFramesKeepTheirAspect) {
    TilesetSettings settings{.name = "flames", .keep_aspect = true};
    settings.tiles[0].image = speckled({8, 8});
    settings.tiles[0].animation = {{0, 100}, {1, 100}};
    settings.tiles[1].image = speckled({4, 8});
    Map map = endless_map({.cell_size = {8, 8}});
    layer_with(map, {0, 0}, *Tile::pack(0, *map.add_tileset(*Tileset::create(settings))));
    MapNode node(map);
    Scene scene;
    scene.add(node);
    for (const auto& [time, covered] : {std::pair{0.0, 64}, {150, 32}, {250, 64}}) {
        const Image picture = drawn(scene.draw({{4, 4}, 1, {8, 8}}, time));
        EXPECT_EQ(std::ranges::count(picture.cells(), 255, &Color::a), covered);
        EXPECT_EQ(pixels_apart(picture, *render_on_cpu(map, {0, 0, 8, 8}, {.milliseconds = time})),
                  0);
    }
}

TEST_P(BackEnd, MatchesTheCpuOnTheCases) {
    int compared = 0;
    for (const fs::path& path :
         fs::directory_iterator(TILELOOM_SOURCE_DIR "/tests/fixtures/cases")) {
        if (!fs::exists(fs::path(path).replace_extension(".expected.png"))) continue;
        SCOPED_TRACE(path);
        const MapFile file = *load_map_file(path);
        expect_as_on_cpu(file.maps,
                         file.maps.size() == 1 ? canvas_of(file.maps[0]) : canvas_of(file.maps));
        ++compared;
    }
    EXPECT_GE(compared, 16);
}

TEST_P(BackEnd, MatchesTheCpuOnTheWholeCorpus) {
    const fs::path corpus = fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus";
    SKIP_WITHOUT(corpus);
    int compared = 0;
    for (const fs::path& path : fs::recursive_directory_iterator(corpus)) {
        const auto format = map_format_of(path);
        if (!format || (*format > MapFormat::ldtk && *format != MapFormat::grid)) continue;
        const auto file = load_map_file(path);
        if (!file || file->maps.empty()) continue;
        SCOPED_TRACE(path);
        expect_as_on_cpu(file->maps,
                         file->maps.size() == 1 ? canvas_of(file->maps[0]) : canvas_of(file->maps));
        ++compared;
    }
    EXPECT_GE(compared, 70);
}

TEST_P(BackEnd, LeavesNoCrackAtAnyZoomAndDrawsFarAwayAsNearby) {
    const auto pictures_at = [&](Point corner) {
        Map map = endless_map({.cell_size = {7, 7}});
        scatter(map, Rect::at(corner, {40, 40}), {add_animated_sheet(map, {7, 7})});
        MapNode node(map);
        Scene scene;
        scene.add(node);
        std::vector<Image> pictures;
        for (const PixelSnap snap : {PixelSnap::none, PixelSnap::position, PixelSnap::geometry}) {
            scene.snap = snap;
            for (const double zoom : {0.515625, 1.078125, 1.5, 3.390625})
                pictures.push_back(drawn(
                    scene.draw({to_vec2(corner) * 7 + Vec2{140.375, 139.5}, zoom, {121, 100}})));
        }
        return pictures;
    };
    // A whole number of pixels away at each of those zooms.
    const std::vector<Image> far = pictures_at({1 << 30, -(1 << 30)});
    EXPECT_TRUE(far == pictures_at({0, 0}));
    for (const Image& picture : far)
        EXPECT_EQ(std::ranges::count(picture.cells(), 255, &Color::a), picture.size().area());
}

TEST_P(BackEnd, UploadsOnlyWhatIsNewAndFreesWhatIsGone) {
    Map map = endless_map({.cell_size = {8, 8}});
    TileLayer& tiles = *scatter(map, {0, 0, 16, 4}, {add_animated_sheet(map, {8, 8})}).tiles();
    MapNode node(map);
    Scene scene;
    scene.add(node);
    const auto look_at = [&](double x) { return drawn(scene.draw({{x, 16}, 1, {64, 32}}, x)); };
    for (const double x : {32, 96, 40, 150, 96, 32}) look_at(x);
    const RendererStats& stats = gpu->stats();
    EXPECT_EQ(stats.meshes_uploaded, 4U);
    EXPECT_EQ(stats.textures_uploaded, 1U);
    EXPECT_EQ(stats.uploads_freed, 0U);

    ASSERT_TRUE(tiles.set_tile({0, 0}, Tile{}));
    EXPECT_EQ((look_at(32)[{0, 0}].a), 0);
    EXPECT_EQ(stats.meshes_uploaded, 5U);
    EXPECT_EQ(stats.uploads_freed, 1U);
}

TEST_P(BackEnd, NamesAnImageThatIsNotLoadedOrTooLarge) {
    const auto refusal = [&](const ImageSource& image) {
        Map map = endless_map();
        (*map.add_image_layer({"sky"}))->image()->image = image;
        return gpu->render(StillScene({&map, 1}).draw({0, 0, 4, 4})).error().message;
    };
    EXPECT_EQ(refusal({"sky.png", {4, 4}}), R"(the image "sky.png" of layer "sky" is not loaded)");
    EXPECT_NE(refusal(source_of(Image({100'000, 1}))).find("this device takes"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Gpu, BackEnd, ::testing::Values(Backend::gl, Backend::webgpu),
                         [](const auto& named) {
                             return named.param == Backend::gl ? "gl" : "webgpu";
                         });

TEST(Extension, RegistersTheBuiltRenderersAndTheSerializer) {
    struct Host final : ExtensionHost {
        void add_renderer(RendererFactory<GlContext> factory) override { gl = !factory({}); }
        void add_renderer(RendererFactory<WebGpuContext> factory) override {
            webgpu = !factory({});
        }
        void add_serializer(const NodeSerializer& added) override { serializer = added; }

        bool gl = false;  ///< It is there, and refuses an empty context.
        bool webgpu = false;
        NodeSerializer serializer{};
    } host;
    tileloom_extension.register_with(host);
    EXPECT_EQ(host.gl, is_built(Backend::gl));
    EXPECT_EQ(host.webgpu, is_built(Backend::webgpu));
    const Map map = endless_map();
    EXPECT_EQ(host.serializer.save(MapNode(map, "cave"))->at("map"), "cave");
}

}  // namespace
}  // namespace tileloom::testing
