#include <cmath>

#include <tileloom/rules/filters.hpp>

#include "filters/float_math.hpp"
#include "filters/kernel.hpp"
#include "filters/pointwise.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

using Heights = Around<float>;

struct Gradient {
    float x;
    float y;

    float length() const { return std::sqrt(x * x + y * y); }
};

Gradient central_gradient(Heights at, std::ptrdiff_t x, std::ptrdiff_t y) {
    return {(at(x + 1, y) - at(x - 1, y)) / 2, (at(x, y + 1) - at(x, y - 1)) / 2};
}

Gradient sobel_gradient(Heights at) {
    const float falling = at(1, 1) - at(-1, -1);
    const float rising = at(1, -1) - at(-1, 1);
    return {falling + rising + 2 * (at(1, 0) - at(-1, 0)),
            falling - rising + 2 * (at(0, 1) - at(0, -1))};
}

float steepest_rise(Heights at) {
    return central_gradient(at, 0, 0).length();
}

float edge_strength(Heights at) {
    return sobel_gradient(at).length();
}

/// The squared distance between the unit normals of two slopes.
float normal_gap(Gradient a, Gradient b) {
    const float a_up = 1 / std::sqrt(1 + a.x * a.x + a.y * a.y);
    const float b_up = 1 / std::sqrt(1 + b.x * b.x + b.y * b.y);
    const Gradient gap{a.x * a_up - b.x * b_up, a.y * a_up - b.y * b_up};
    return gap.x * gap.x + gap.y * gap.y + (a_up - b_up) * (a_up - b_up);
}

float normal_change(Heights at) {
    const float across = normal_gap(central_gradient(at, -1, 0), central_gradient(at, 1, 0));
    const float down = normal_gap(central_gradient(at, 0, -1), central_gradient(at, 0, 1));
    return std::sqrt(across + down) / 2;
}

/// The idea of FXAA (Lottes, 2009): blur along the edge and never across it. Half of the result is
/// the cell, and half the two bilinear samples that lie one cell along the edge.
float smoothed_along_edge(Heights at) {
    const Gradient edge = sobel_gradient(at);
    const float strength = edge.length();
    const float across = std::fabs(edge.y) / strength;
    const float down = std::fabs(edge.x) / strength;
    const float own = at(0, 0);
    const auto pull = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
        return (at(x, y) - own) + (at(-x, -y) - own);
    };
    const float rising = pull(1, -1);
    const float falling = pull(1, 1);
    const float change = across * (1 - down) * pull(1, 0) + down * (1 - across) * pull(0, 1) +
                         across * down * (edge.x * edge.y > 0 ? rising : falling);
    const float smoothed = own + change / 4;
    return strength > 0 ? smoothed : own;
}

}  // namespace

Filter slope(Filter height) {
    return make_kernel<Stencil<float, float, steepest_rise>>(std::move(height), 1);
}

Filter slope_angle(Filter height) {
    return pointwise([](float rise) { return degrees_of_slope(rise); }, slope(std::move(height)));
}

Filter curvature(Filter height) {
    return make_kernel<Stencil<float, float, normal_change>>(std::move(height), 2);
}

Filter sobel(Filter source) {
    return make_kernel<Stencil<float, float, edge_strength>>(std::move(source), 1);
}

Filter antialias(Filter source) {
    return make_kernel<Stencil<float, float, smoothed_along_edge>>(std::move(source), 1);
}

}  // namespace tileloom::rules
