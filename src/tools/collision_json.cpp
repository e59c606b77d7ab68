#include <tileloom/tools/collision_json.hpp>

#include <algorithm>
#include <array>
#include <set>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/text/escape.hpp>
#include <tileloom/files/text/text_output.hpp>

#include "shared.hpp"

namespace tileloom {
namespace {

using formats::json_string;
using formats::Separator;
using formats::TextOutput;

struct Extracted {
    const Map* map;
    Vec2 origin;
    CollisionGeometry geometry;
};

void write_box(TextOutput& out, Box box, const std::string& class_name, bool one_way) {
    out.print(R"("x": {}, "y": {}, "width": {}, "height": {}, "type": {}{})", box.x, box.y,
              box.width, box.height, json_string(class_name),
              one_way ? R"(, "one_way": true)" : "");
}

void write_points(TextOutput& out, std::span<const Vec2> points, Vec2 origin) {
    Separator comma(", ");
    out.write("[");
    for (const Vec2 point : points)
        out.print("{}[{}, {}]", comma(), point.x + origin.x, point.y + origin.y);
    out.write("]");
}

void write_rect(TextOutput& out, const CollisionRect& rect, const Extracted& source) {
    out.write("{");
    write_box(out, rect.box.moved(source.origin), rect.class_name, rect.one_way);
    out.write("}");
}

void write_shape(TextOutput& out, const CollisionShape& placed, const Extracted& source) {
    constexpr std::array<std::string_view, 8> kinds{"rectangle", "ellipse",  "capsule", "point",
                                                    "polygon",   "polyline", "tile",    "text"};
    const Shape& shape = placed.shape;
    out.print(R"({{"kind": "{}", )", kinds[static_cast<std::size_t>(shape.kind)]);
    const Box box = shape.points.empty() ? Box::at(shape.position, shape.size) : shape.bounds();
    write_box(out, box.moved(source.origin), placed.class_name, placed.one_way);
    out.print(R"(, "rotation": {}, "layer": {}, "cell": [{}, {}])", shape.rotation,
              json_string(source.map->find_layer(placed.layer)->name), placed.cell.x,
              placed.cell.y);
    if (source.map->find_layer(placed.layer)->objects() != nullptr)
        out.print(R"(, "object": {}, "name": {})", placed.source->id,
                  json_string(placed.source->name));
    if (!shape.points.empty()) {
        out.write(R"(, "points": )");
        write_points(out, shape.outline(), source.origin);
    }
    out.write("}");
}

/// A member of the root, with one item a line.
class JsonList {
public:
    JsonList(TextOutput& out, std::string_view opening) : out_(out) { out.print("{}: [", opening); }

    TextOutput& next() {
        out_.write(count_++ == 0 ? "\n  " : ",\n  ");
        return out_;
    }
    /// Returns how many items it has.
    std::size_t close() {
        out_.write(count_ == 0 ? "]" : "\n ]");
        return count_;
    }

private:
    TextOutput& out_;
    std::size_t count_ = 0;
};

void write_outlines(TextOutput& out, const CollisionOutlines& outlines) {
    JsonList loops(out, ",\n \"outlines\"");
    for (const Outline& loop : outlines.loops) write_points(loops.next(), loop.points, {});
    loops.close();
    JsonList classes(out, ",\n \"outline_types\"");
    for (const Outline& loop : outlines.loops) classes.next().write(json_string(loop.class_name));
    classes.close();
    JsonList edges(out, ",\n \"one_way_edges\"");
    for (const Outline& edge : outlines.one_way_edges) write_points(edges.next(), edge.points, {});
    edges.close();
}

/// What to try when nothing collides. It names the layers that look as if they were meant to.
std::string how_to_collide(std::span<const Map> maps, const CollisionOptions& options) {
    if (!options.layer_names.empty() || !options.layer_ids.empty())
        return "those layers have nothing solid here; \"tileloom info\" lists the others";
    constexpr std::array<std::string_view, 6> telling{"colli", "solid",  "wall",
                                                      "block", "obstac", "platform"};
    std::set<std::string> likely;
    std::string flags;
    for (const Map& map : maps) {
        for (const Layer& layer : map.layers()) {
            const std::string name = lower_case(layer.name);
            const auto is_in_name = [&](std::string_view word) {
                return name.find(word) != std::string::npos;
            };
            const bool may_collide = layer.tiles() != nullptr || layer.objects() != nullptr;
            if (may_collide && std::ranges::any_of(telling, is_in_name) &&
                likely.insert(layer.name).second)
                flags += " --layer " + in_quotes(layer.name);
        }
    }
    return "no tile has a shape, so name the layers whose cells or objects are solid (" +
           (flags.empty() ? "--layer NAME" : "as in" + flags) + ')';
}

Result<CollisionReport> write_geometry(std::span<const Map> maps,
                                       const CollisionJsonOptions& options, const ByteSink& sink,
                                       const Job& job) {
    for (const std::string& name : options.collision.layer_names) {
        if (const Status known = tools::check_layer_name(maps, name); !known) return known.error();
    }
    const bool alone = maps.size() == 1;
    std::vector<Extracted> all;
    for (const Map& map : maps) {
        auto geometry = extract_collision(map, options.collision, job);
        if (!geometry) return geometry.error();
        const Vec2 place = alone ? Vec2{} : to_vec2(map.place.position);
        all.push_back({&map, map.projection().logical_offset(place), *std::move(geometry)});
    }

    TextOutput out(sink);
    CollisionReport report;
    JsonList rects(out, "{\n \"rects\"");
    for (const Extracted& one : all) {
        for (const CollisionRect& rect : one.geometry.rects) write_rect(rects.next(), rect, one);
    }
    report.rects = rects.close();
    JsonList shapes(out, ",\n \"shapes\"");
    for (const Extracted& one : all) {
        for (const CollisionShape& shape : one.geometry.shapes)
            write_shape(shapes.next(), shape, one);
    }
    report.shapes = shapes.close();
    if (options.outlines) {
        const auto outlines = alone ? trace_outlines(maps.front(), options.collision, job)
                                    : trace_outlines(maps, options.collision, job);
        if (!outlines) return outlines.error();
        write_outlines(out, *outlines);
        report.outlines = outlines->loops.size();
    }
    out.write("\n}\n");
    if (const Status written = out.finish(); !written) return written.error();
    if (report.rects + report.shapes == 0) {
        report.warnings.push_back({.message = "nothing collides",
                                   .hint = how_to_collide(maps, options.collision),
                                   .severity = Severity::warning});
    }
    return report;
}

}  // namespace

Result<CollisionReport> write_collision(const Map& map, const CollisionJsonOptions& options,
                                        const ByteSink& sink, const Job& job) {
    return write_geometry({&map, 1}, options, sink, job);
}

Result<CollisionReport> write_collision(MapFile& file, const CollisionJsonOptions& options,
                                        const ByteSink& sink, const Job& job) {
    const tools::StackedWorlds apart(file.maps);
    return write_geometry(file.maps, options, sink, job);
}

}  // namespace tileloom
