// Digs a tunnel as a game would: the tiles around it mend, and its collision follows.
// Usage: dig cave.tmx dug.png
#include <iostream>

#include <tileloom/autotile/terrain_brush.hpp>
#include <tileloom/collision/tracker.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/formats/map_file.hpp>
#include <tileloom/render/canvas.hpp>
#include <tileloom/render/cpu_renderer.hpp>

namespace {

using namespace tileloom;

Status dig_tunnel(Map& map) {
    Layer* layer = map.find_layer("rock");
    if (layer == nullptr || layer->tiles() == nullptr)
        return Error(ErrorCode::invalid_input, "the map has no tile layer \"rock\"");
    const auto rock = find_terrain(map.tilesets(), "cave");
    if (!rock) return rock.error();
    auto brush = TerrainBrush::create(*layer->tiles(), rock->set);
    if (!brush) return brush.error();

    CollisionTracker collision;
    if (const auto all = collision.update(map); !all) return all.error();
    for (std::int32_t x = 20; x < 28; ++x) {
        for (const Point cell : {Point{x, 12}, Point{x, 13}}) {
            if (const auto dug = brush->paint(cell, 0); !dug) return dug.error();
        }
        // A game would now rebuild the physics bodies of these chunks, and of no others.
        const auto changed = collision.update(map);
        if (!changed) return changed.error();
        std::cout << "column " << x << " changed " << changed->size() << " of "
                  << collision.chunks().size() << " chunks\n";
    }
    return {};
}

Status save_picture(const Map& map, const char* path) {
    const auto picture = render_on_cpu(build_draw_list(map, canvas_of(map)));
    if (!picture) return picture.error();
    OutputFiles files;
    const auto sink = files.open(path);
    if (!sink) return sink.error();
    const Status written = write_png(*picture, *sink);
    return written ? files.commit() : written;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only out of memory
    if (argc != 3) {
        std::cerr << "usage: dig MAP OUT.png\n";
        return 2;
    }
    auto map = load_map(argv[1]);
    Status status = map ? dig_tunnel(*map) : map.error();
    if (status) status = save_picture(*map, argv[2]);
    if (!status) std::cerr << to_string(status.error()) << '\n';
    return status ? 0 : 1;
}
