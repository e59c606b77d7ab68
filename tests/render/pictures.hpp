#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "support/files.hpp"
#include "support/tiled_programs.hpp"

namespace tileloom::testing {

inline std::int64_t pixels_apart(const Image& a, const Image& b) {
    std::int64_t count = 0;
    for (std::size_t i = 0; i < a.cells().size(); ++i) {
        const Color p = a.cells()[i];
        const Color q = b.cells()[i];
        if (p == q || (p.a == 0 && q.a == 0)) continue;
        const int most = std::max(
            {std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
        if (most > 2) ++count;
    }
    return count;
}

inline bool draw_in_tiled(const fs::path& map, const fs::path& picture,
                          const std::string& options = "") {
    const std::string files = " '" + map.string() + "' '" + picture.string() + "' 2>/dev/null";
    return std::system((tmxrasterizer_command() + options + files).c_str()) == 0;
}

struct Comparison {
    bool objects = true;
    double stray_share = 0;  ///< Of the pixels, which may differ by more than 2 in a channel.
};

inline void expect_picture(const fs::path& map_path, const fs::path& picture, Comparison how = {}) {
    SCOPED_TRACE(map_path);
    const auto file = load_map_file(map_path);
    ASSERT_TRUE(file) << to_string(file.error());
    const Map& map = file->maps.at(0);
    DrawOptions options;
    for (const Layer& layer : map.layers()) {
        if (!how.objects && layer.objects() != nullptr) options.hidden_layers.push_back(layer.name);
    }
    const auto drawn = render_on_cpu(
        file->maps.size() > 1 ? build_draw_list(file->maps, canvas_of(file->maps), options)
                              : build_draw_list(map, canvas_of(map), options));
    ASSERT_TRUE(drawn) << to_string(drawn.error());
    const auto expected = decode_image(contents_of(picture));
    ASSERT_TRUE(expected) << to_string(expected.error());
    ASSERT_EQ(to_string(drawn->size()), to_string(expected->size()));
    EXPECT_LE(pixels_apart(*drawn, *expected),
              how.stray_share * static_cast<double>(drawn->size().area()));
}

}  // namespace tileloom::testing
