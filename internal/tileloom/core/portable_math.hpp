#pragma once

#include <tileloom/core/geometry.hpp>

// The C library's versions differ between platforms in the last bit, which would change seeded
// maps. These use only arithmetic that IEEE 754 fixes, and are right to about 14 digits.
namespace tileloom::portable {

/// The unit vector that is `degrees` clockwise of (1, 0). Exact at multiples of 90.
Vec2 direction(double degrees);
/// The reverse, from -180 to 180. It is 0 for (0, 0).
double degrees_of(Vec2 direction);

double exp(double value);
double log(double value);
double pow(double base, double exponent);

}  // namespace tileloom::portable
