#include "collision_json.hpp"

#include <array>

#include <tileloom/collision/geometry.hpp>
#include <tileloom/collision/outlines.hpp>

#include "invocation.hpp"
#include "text/escape.hpp"
#include "text/text_output.hpp"

namespace tileloom::cli {
namespace {

using formats::json_string;
using formats::Separator;
using formats::TextOutput;

struct Extracted {
    const CollisionSource* source;
    CollisionGeometry geometry;
    CollisionOutlines outlines;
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

void write_rect(TextOutput& out, const CollisionRect& rect, const CollisionSource& source) {
    out.write("{");
    write_box(out, rect.box.moved(source.origin), rect.class_name, rect.one_way);
    out.write("}");
}

void write_shape(TextOutput& out, const CollisionShape& placed, const CollisionSource& source) {
    constexpr std::array<std::string_view, 8> kinds{"rectangle", "ellipse",  "capsule", "point",
                                                    "polygon",   "polyline", "tile",    "text"};
    const Shape& shape = placed.shape;
    out.print(R"({{"kind": "{}", )", kinds[static_cast<std::size_t>(shape.kind)]);
    const Box box = shape.points.empty() ? Box::at(shape.position, shape.size) : shape.bounds();
    write_box(out, box.moved(source.origin), placed.class_name, placed.one_way);
    out.print(R"(, "rotation": {}, "layer": {}, "cell": [{}, {}])", shape.rotation,
              json_string(source.map->find_layer(placed.layer)->name), placed.cell.x,
              placed.cell.y);
    if (!shape.points.empty()) {
        out.write(R"(, "points": )");
        write_points(out, shape.outline(), source.origin);
    }
    out.write("}");
}

void write_path(TextOutput& out, const Outline& outline, const CollisionSource& source) {
    write_points(out, outline.points, source.origin);
}

void write_class(TextOutput& out, const Outline& outline, const CollisionSource& /*source*/) {
    out.write(json_string(outline.class_name));
}

/// One item a line, from every source in turn. Returns how many.
template <typename Select, typename Write>
std::size_t write_list(TextOutput& out, std::string_view key, std::span<const Extracted> all,
                       Select select, Write write) {
    std::size_t count = 0;
    out.print("\n \"{}\": [", key);
    for (const Extracted& one : all) {
        for (const auto& item : select(one)) {
            out.write(count++ == 0 ? "\n  " : ",\n  ");
            write(out, item, *one.source);
        }
    }
    out.write(count == 0 ? "]" : "\n ]");
    return count;
}

}  // namespace

Result<std::string> write_collision(std::span<const CollisionSource> sources, bool with_outlines,
                                    const ByteSink& sink) {
    std::vector<Extracted> all;
    for (const CollisionSource& source : sources) {
        auto geometry = extract_collision(*source.map, source.options);
        if (!geometry) return geometry.error();
        auto outlines =
            with_outlines ? trace_outlines(*source.map, source.options) : CollisionOutlines();
        if (!outlines) return outlines.error();
        all.push_back({&source, *std::move(geometry), *std::move(outlines)});
    }

    TextOutput out(sink);
    out.write("{");
    const auto rects = [](const Extracted& one) { return std::span(one.geometry.rects); };
    std::string summary = count_of(write_list(out, "rects", all, rects, write_rect), "rectangle");
    out.write(",");
    const auto shapes = [](const Extracted& one) { return std::span(one.geometry.shapes); };
    summary += ", " + count_of(write_list(out, "shapes", all, shapes, write_shape), "shape");
    if (with_outlines) {
        const auto loops = [](const Extracted& one) { return std::span(one.outlines.loops); };
        const auto edges = [](const Extracted& one) {
            return std::span(one.outlines.one_way_edges);
        };
        out.write(",");
        summary += ", " + count_of(write_list(out, "outlines", all, loops, write_path), "outline");
        out.write(",");
        write_list(out, "outline_types", all, loops, write_class);
        out.write(",");
        write_list(out, "one_way_edges", all, edges, write_path);
    }
    out.write("\n}\n");
    if (const Status written = out.finish(); !written) return written.error();
    return summary;
}

}  // namespace tileloom::cli
