#include <algorithm>
#include <numbers>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "language/expression.hpp"
#include "language/functions.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::int32_t widest_kernel = 256;

Size map_size(Call& call) {
    if (call.scope.size.empty())
        call.fail(call.scope.endless ? "an endless map has no size or edges"
                                     : "the size of the map is not known here");
    return {std::max(call.scope.size.width, 1), std::max(call.scope.size.height, 1)};
}

Term counted(rules::Filter filter, double most) {
    return Term::of_number(std::move(filter), {0, most}, /*is_whole=*/true);
}

Term coordinate(Call& call, rules::Filter filter, std::int32_t Size::* side) {
    Term term = counted(std::move(filter), call.scope.endless ? rules::Board::max_coordinate
                                                              : map_size(call).*side - 1);
    if (call.scope.endless) term.range.low = -term.range.high;
    return term;
}

Term make_noise(Call& call) {
    rules::Noise settings{.scale = call.constant(0, 0.01, 1e9), .salt = call.salt()};
    if (call.count() > 1) settings.octaves = call.whole(1, 1, 16);
    if (call.count() > 2) settings.gain = call.constant(2, 0, 1);
    return Term::of_number(rules::noise(settings), {0, 1});
}

Term from_centre(Call& call) {
    const Vec2 half = to_vec2(map_size(call)) * 0.5;
    const rules::Filter across = (rules::position_x() + (0.5 - half.x)) * (1 / half.x);
    const rules::Filter down = (rules::position_y() + (0.5 - half.y)) * (1 / half.y);
    return Term::of_number(sqrt(across * across + down * down), {0, std::numbers::sqrt2});
}

Term from_border(Call& call) {
    const Size size = map_size(call);
    const rules::Filter x = rules::position_x();
    const rules::Filter y = rules::position_y();
    return counted(min(min(x, y), min(size.width - 1 - x, size.height - 1 - y)),
                   std::min(size.width, size.height) * 0.5);
}

Term look_aside(Call& call) {
    const Point offset{call.whole(1, -widest_kernel, widest_kernel),
                       call.whole(2, -widest_kernel, widest_kernel)};
    if (call[0].kind != Term::Kind::number)
        return Term::of_condition(rules::pattern({{call.condition(0), offset}}));
    return Term::of_number(displaced(call.number(0), offset), call[0].range);
}

Term look_near(Call& call) {
    if (call[0].kind == Term::Kind::markers)
        return Term::of_condition(
            rules::near_marker(call.markers(0), call.constant(1, 0, rules::max_reach)));
    const rules::Matcher cells = call.condition(0);
    return Term::of_condition(near_cells(cells, call.constant(1, 0, widest_kernel)));
}

Term look_inside(Call& call) {
    const rules::Matcher cells = call.condition(0);
    return Term::of_condition(!near_cells(!cells, call.constant(1, 0, widest_kernel)));
}

Term count_nearby(Call& call) {
    const rules::MarkerMatcher markers = call.markers(0);
    return counted(rules::count_markers(markers, call.constant(1, 0, rules::max_reach)), 1e9);
}

Term test_rectangle(Call& call) {
    constexpr std::int32_t far = 1'000'000'000;
    return Term::of_condition(rules::within({call.whole(0, -far, far), call.whole(1, -far, far),
                                             call.whole(2, 0, far), call.whole(3, 0, far)}));
}

Term test_marker_tag(Call& call) {
    std::string tag = call.text(0);
    if (tag.starts_with('\'')) tag = tag.substr(1, tag.size() - 2);
    return Term::of_markers(rules::with_tag(tag));
}

template <rules::Filter (*Kernel)(rules::Filter, std::int32_t)>
Term spread(Call& call) {
    return Term::of_number(Kernel(call.number(0), call.whole(1, 0, widest_kernel)), call[0].range);
}

/// No difference between neighbours, however it is weighted, comes to more than `Factor` spans.
template <rules::Filter (*Kernel)(rules::Filter), int Factor>
Term differences(Call& call) {
    return Term::of_number(Kernel(call.number(0)),
                           Range::around({0, Factor * (call[0].range.high - call[0].range.low)}));
}

}  // namespace

std::vector<Function> spatial_functions() {
    using enum Function::Nature;
    return {
        {"x", "The cell's column, from 0 at the left.", local,
         [](Call& call) { return coordinate(call, rules::position_x(), &Size::width); }},
        {"y", "The cell's row, from 0 at the top.", local,
         [](Call& call) { return coordinate(call, rules::position_y(), &Size::height); }},
        {"map_width", "In cells.", pure,
         [](Call& call) { return Term::of_constant(map_size(call).width); }},
        {"map_height", "In cells.", pure,
         [](Call& call) { return Term::of_constant(map_size(call).height); }},
        {"radial", "0 at the centre of the map, and 1 in the middle of each edge.", local,
         from_centre},
        {"border", "How many cells lie between this one and the nearest edge of the map.", local,
         from_border},
        {"within(x, y, width, height)", "The cell lies in that rectangle.", local, test_rectangle},

        {"noise(scale, octaves?, gain?)",
         "Smooth noise from 0 to 1, with features about `scale` cells apart. Each further octave "
         "adds detail of half the size and `gain` times the strength (0.5).",
         local, make_noise},
        {"random()", "From 0 up to 1, and unrelated from cell to cell.", local,
         [](Call& call) { return Term::of_number(rules::random(call.salt()), {0, 1}); }},
        {"chance(share)", "True in that share of the cells.", local,
         [](Call& call) {
             return Term::of_condition(rules::random(call.salt()) < call.number(0));
         }},

        {"at(value, right, down)",
         "A number or a condition in another cell. Off the map, tags and fields repeat their "
         "border.",
         pure, look_aside},
        {"near(what, distance)",
         "A cell of a condition, or the disc of a marker, is at most that far away. A distance of "
         "1.5 covers the eight cells around.",
         pure, look_near},
        {"inside(condition, distance)", "It holds in every cell up to that far away.", pure,
         look_inside},
        {"neighbours(condition)", "In how many of the eight cells around it holds.", pure,
         [](Call& call) { return counted(count_neighbours(call.condition(0)), 8); }},
        {"nearby(markers, distance)", "How many of those markers are near.", live, count_nearby},
        {"tagged(name)", "The markers with that tag.", live, test_marker_tag},
        {"any_marker", "The markers of every type.", live,
         [](Call&) { return Term::of_markers(rules::any_marker()); }},
        {"removable(region)", "This one cell could leave the region without splitting it.", local,
         [](Call& call) {
             return Term::of_condition(removal_preserves_connectivity(call.condition(0)));
         }},

        {"blur(value, radius)", "A Gaussian average.", pure, spread<rules::blur>},
        {"dilate(value, radius)", "The highest value in the square around the cell.", pure,
         spread<rules::dilate>},
        {"slope(height)", "The rise for each cell, in the steepest direction.", pure,
         differences<rules::slope, 1>},
        {"slope_angle(height)", "The same in degrees.", pure,
         [](Call& call) { return Term::of_number(slope_angle(call.number(0)), {0, 90}); }},
        {"curvature(height)", "How sharply the ground bends; 0 on a plane.", pure,
         differences<rules::curvature, 8>},
        {"sobel(value)", "The strength of edges.", pure, differences<rules::sobel, 8>},
        {"antialias(value)", "With stair steps along its edges softened.", pure,
         [](Call& call) { return Term::of_number(antialias(call.number(0)), call[0].range); }},
    };
}

}  // namespace tileloom::recipe
