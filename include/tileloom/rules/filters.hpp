#pragma once

#include <cstdint>
#include <vector>

#include <tileloom/rules/filter.hpp>

// Filters give the same bits on every platform and instruction set. Angles are in degrees.
//
// A filter or matcher with bad settings, or that would reach further than `max_reach`, gives 0 and
// reports a fault to the board. The stage that reads it then fails with `invalid_input`.
namespace tileloom::rules {

struct Noise {
    double scale = 40;         ///< Cells from one feature to the next, in the first octave.
    std::int32_t octaves = 1;  ///< From 1 to 16, each with features half as large.
    double gain = 0.5;         ///< The strength of each octave against the one before, up to 1000.
    std::uint64_t salt = 0;    ///< With the board's seed, it chooses the pattern.
};

/// Simplex noise from 0 to 1, as smooth a billion cells from the origin as near it. With any
/// number of octaves its mean is 0.5 and its standard deviation about 0.24.
Filter noise(const Noise& settings);
/// Uniform from 0 up to 1, and unrelated from one cell to the next.
Filter random(std::uint64_t salt);
/// The cell's own coordinate, plus the place's shift. Exact up to 2^24.
Filter position_x();
Filter position_y();
/// 1 where `matcher` matches, and 0 elsewhere.
Filter indicator(Matcher matcher);

Filter operator+(Filter a, Filter b);
Filter operator-(Filter a, Filter b);
Filter operator*(Filter a, Filter b);
Filter operator/(Filter a, Filter b);
Filter operator-(Filter value);
/// The remainder, with the sign of `b`.
Filter modulo(Filter a, Filter b);
Filter pow(Filter base, Filter exponent);
Filter sqrt(Filter value);
Filter abs(Filter value);
Filter floor(Filter value);
Filter sin(Filter degrees);
Filter min(Filter a, Filter b);
Filter max(Filter a, Filter b);
Filter one_minus(Filter value);
/// 1 where both are positive, and 0 elsewhere.
Filter both_positive(Filter a, Filter b);
/// A fault in the branch that a cell does not take is not reported.
Filter select(Matcher condition, Filter then, Filter otherwise);

Filter clamp(Filter value, Filter low, Filter high);
/// Clamped from 0 to 1.
Filter saturate(Filter value);
Filter lerp(Filter from, Filter to, Filter share);
/// Not clamped. It is 0 where `from` equals `to`.
Filter inverse_lerp(Filter from, Filter to, Filter value);
/// Eases from 0 at `from` to 1 at `to`, whichever is higher. Where they are equal it is `step`.
Filter smoothstep(Filter from, Filter to, Filter value);
/// 1 once `value` reaches `edge`.
Filter step(Filter edge, Filter value);
/// c0 + c1 v + c2 v^2 + c3 v^3.
Filter cubic(Filter value, double c0, double c1, double c2, double c3);
/// Straight lines through `points` from left to right, level beyond the ends. With none it is 0.
/// Two points with one x make a jump.
Filter curve(Filter value, std::vector<Vec2> points);

/// The value at another cell. The offset turns with the place.
Filter displaced(Filter source, Point offset);

// The following ask their source at the centres of cells, unturned. Between centres they are
// bilinear, as a field is.

/// A Gaussian average of the cells up to `radius` away, which is two standard deviations.
Filter blur(Filter source, std::int32_t radius);
/// The highest value in the square that reaches `radius` cells each way.
Filter dilate(Filter source, std::int32_t radius);
/// The rise for each cell in the steepest direction, from central differences.
Filter slope(Filter height);
/// The slope as an angle, from 0 on level ground to 90.
Filter slope_angle(Filter height);
/// How much the surface's normal changes from a cell to its neighbours; 0 on a plane.
Filter curvature(Filter height);
/// The strength of edges: 8 where the source rises by 1 for each cell.
Filter sobel(Filter source);
/// Softens stair steps along edges and leaves flat parts alone, as FXAA does.
Filter antialias(Filter source);

/// Where `source` is infinite or not a number it gives 0, and reports `fault` to the board.
Filter checked(Filter source, Error fault);

}  // namespace tileloom::rules
