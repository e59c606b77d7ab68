// Highway includes this file once for each instruction set, so it cannot join a unity build.
#include "filters/noise_lanes.hpp"

#include <algorithm>
#include <numbers>

#include <tileloom/core/random.hpp>

// Disabled targets would gain next to nothing, or have vectors of unknown size, unfit for members.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filters/noise_lanes.cpp"
#include <hwy/foreach_target.h>
// highway.h must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tileloom::rules::filtering::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <std::size_t most_lanes>
struct Lanes {
    static constexpr hn::CappedTag<float, most_lanes> floats{};
    static constexpr hn::CappedTag<std::uint32_t, most_lanes> words{};
    static constexpr hn::CappedTag<std::int32_t, most_lanes> ints{};
    static constexpr auto count = static_cast<std::int32_t>(hn::MaxLanes(floats));
    using Floats = hn::Vec<hn::CappedTag<float, most_lanes>>;
    using Words = hn::Vec<hn::CappedTag<std::uint32_t, most_lanes>>;

    static HWY_INLINE Floats number(float value) { return hn::Set(floats, value); }
    static HWY_INLINE Words word(std::uint64_t low_half) {
        return hn::Set(words, static_cast<std::uint32_t>(low_half));
    }
    static HWY_INLINE Floats signed_value(Words bits) {
        return hn::ConvertTo(floats, hn::BitCast(ints, bits));
    }
    /// All ones where `a` is less than `b`, read as signed.
    static HWY_INLINE Words below(Words a, Words b) {
        const auto less = hn::Lt(hn::BitCast(ints, a), hn::BitCast(ints, b));
        return hn::BitCast(words, hn::VecFromMask(ints, less));
    }

    /// Stores no more than `room` lanes.
    static HWY_INLINE void store(Floats values, float* to, std::int32_t room) {
        if (room >= count) {
            hn::StoreU(values, floats, to);
            return;
        }
        std::array<float, count> lanes;
        hn::StoreU(values, floats, lanes.data());
        std::copy_n(lanes.data(), room, to);
    }

    /// Follows one lattice coordinate along a row, with no multiplication.
    struct Walk {
        HWY_INLINE Walk(const LatticeAxis& axis, std::uint64_t start)
            : whole(word((start >> 32) * axis.factor)),
              fraction(word(start + 0x8000'0000)),
              factor(word(axis.factor)),
              whole_stride(word((stride_of(axis) >> 32) * axis.factor)),
              fraction_stride(word(stride_of(axis))) {
            add(hn::LoadU(words, axis.lane_wholes.data()),
                hn::LoadU(words, axis.lane_fractions.data()));
        }

        static HWY_INLINE std::uint64_t stride_of(const LatticeAxis& axis) {
            return static_cast<std::uint64_t>(axis.across) * count;
        }
        HWY_INLINE void add(Words wholes, Words fractions) {
            const Words sum = hn::Add(fraction, fractions);
            whole = hn::Add(hn::Add(whole, wholes), hn::And(below(sum, fraction), factor));
            fraction = sum;
        }
        HWY_INLINE void advance() { add(whole_stride, fraction_stride); }

        Words whole;
        Words fraction;  ///< Signed, from the middle of the rhombus.
        Words factor;
        Words whole_stride;
        Words fraction_stride;
    };

    /// From -2^30 to 2^30.
    static HWY_INLINE Floats triangle_wave(Words phase) {
        return hn::Sub(hn::Abs(signed_value(phase)), number(0x1p30f));
    }

    /// A corner's contribution at (x, y) from the corner, where a triangle's height is 1. The hash
    /// is an angle, and two waves a quarter turn apart turn the angle into a gradient without a
    /// table.
    static HWY_INLINE Floats corner(Words u, Words v, Floats x, Floats y) {
        const Words mixed = hn::Xor(u, v);
        const Words angle = hn::Mul(hn::Xor(mixed, hn::ShiftRight<15>(mixed)), word(0x2c1b'3c6d));
        const Floats rise = hn::Add(hn::Mul(triangle_wave(angle), x),
                                    hn::Mul(triangle_wave(hn::Add(angle, word(1U << 30))), y));
        Floats fade = hn::Sub(hn::Sub(number(1), hn::Mul(x, x)), hn::Mul(y, y));
        fade = hn::Max(fade, number(0));
        fade = hn::Mul(fade, fade);
        return hn::Mul(hn::Mul(fade, fade), rise);
    }

    /// Simplex noise (Perlin, 2001). A lattice cell is a rhombus of two triangles; x runs along the
    /// edge that they share, and y towards their tips.
    static HWY_INLINE Floats simplex(const Walk& u, const Walk& v) {
        constexpr float half_edge = std::numbers::inv_sqrt3_v<float>;
        const Floats a = signed_value(u.fraction);
        const Floats b = signed_value(v.fraction);
        const Floats x = hn::Mul(hn::Add(a, b), number(half_edge * 0x1p-32f));
        const Floats y = hn::Mul(hn::Sub(a, b), number(0x1p-32f));
        const Floats first = corner(u.whole, v.whole, hn::Add(x, number(half_edge)), y);
        const Floats last = corner(hn::Add(u.whole, u.factor), hn::Add(v.whole, v.factor),
                                   hn::Sub(x, number(half_edge)), y);
        const Words towards_v = below(u.fraction, v.fraction);
        const Floats tip = corner(hn::Add(u.whole, hn::AndNot(towards_v, u.factor)),
                                  hn::Add(v.whole, hn::And(towards_v, v.factor)), x,
                                  hn::Sub(y, hn::Or(number(1), sign_of(towards_v))));
        return hn::Add(hn::Add(first, last), tip);
    }

    static HWY_INLINE Floats sign_of(Words bits) {
        return hn::BitCast(floats, hn::And(bits, word(0x8000'0000)));
    }

    /// An S-curve that reaches 0 and 1 with no slope, so that cutting it off leaves no crease.
    static HWY_INLINE Floats eased(Floats sum) {
        const Floats s = hn::Min(hn::Max(sum, number(-1)), number(1));
        const Floats curve =
            hn::Mul(s, hn::Sub(number(0.75f), hn::Mul(hn::Mul(s, s), number(0.25f))));
        return hn::Add(curve, number(0.5f));
    }

    static HWY_INLINE std::uint64_t coordinate(const LatticeAxis& axis, Point cell, Vec2 shift) {
        const Vec2 step{static_cast<double>(axis.across), static_cast<double>(axis.down)};
        return static_cast<std::uint64_t>(axis.across) * static_cast<std::uint64_t>(cell.x) +
               static_cast<std::uint64_t>(axis.down) * static_cast<std::uint64_t>(cell.y) +
               static_cast<std::uint64_t>(static_cast<std::int64_t>(dot(step, shift)));
    }

    /// The most cells that `simplex_run` takes.
    static constexpr std::int32_t longest_run = most_lanes == 1 ? 1 : 256;

    /// The seed moves each octave to a place of its own among 2^64 lattice cells.
    static void simplex_run(std::span<const Octave> octaves, std::uint64_t seed, Point first,
                            Vec2 shift, std::int32_t length, float* out) {
        HWY_ALIGN std::array<float, longest_run> sums;
        for (std::int32_t x = 0; x < length; x += count) hn::Store(number(0), floats, &sums[x]);
        Random origins(seed);
        for (const Octave& octave : octaves) {
            Walk u(octave.u, origins.next() + coordinate(octave.u, first, shift));
            Walk v(octave.v, origins.next() + coordinate(octave.v, first, shift));
            const Floats strength = number(octave.strength * 0x1p-30f);
            for (std::int32_t x = 0; x < length; x += count, u.advance(), v.advance()) {
                const Floats part = hn::Mul(simplex(u, v), strength);
                hn::Store(hn::Add(hn::Load(floats, &sums[x]), part), floats, &sums[x]);
            }
        }
        for (std::int32_t x = 0; x < length; x += count)
            store(eased(hn::Load(floats, &sums[x])), out + x, length - x);
    }

    /// Each row has a 64-bit key. Its halves enter at two depths, so no row is another one shifted.
    static void random_row(std::uint64_t seed, Point first, std::int32_t length, float* out) {
        const std::uint64_t key = derive_seed(seed, static_cast<std::uint32_t>(first.y));
        Words column = hn::Add(hn::Iota(words, 0), word(key + static_cast<std::uint32_t>(first.x)));
        for (std::int32_t x = 0; x < length; x += count, column = hn::Add(column, word(count))) {
            Words bits = hn::Mul(column, word(0x9e37'79b1));
            bits = hn::Add(hn::Xor(bits, hn::ShiftRight<16>(bits)), word(key >> 32));
            bits = hn::Mul(bits, word(0x85eb'ca6b));
            bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), word(0xc2b2'ae35));
            store(hn::Mul(signed_value(hn::ShiftRight<8>(bits)), number(0x1p-24f)), out + x,
                  length - x);
        }
    }
};

using Widest = Lanes<max_lanes>;

void simplex_block(std::span<const Octave> octaves, std::uint64_t seed, Rect block, float* out) {
    for (std::int32_t y = block.y; y < block.bottom(); ++y, out += block.width) {
        for (std::int32_t x = 0; x < block.width; x += Widest::longest_run) {
            Widest::simplex_run(octaves, seed, {block.x + x, y}, {},
                                std::min(block.width - x, Widest::longest_run), out + x);
        }
    }
}

float simplex_cell(std::span<const Octave> octaves, std::uint64_t seed, Point cell, Vec2 shift) {
    float value = 0;
    Lanes<1>::simplex_run(octaves, seed, cell, shift, 1, &value);
    return value;
}

void random_block(std::uint64_t seed, Rect block, float* out) {
    for (std::int32_t y = block.y; y < block.bottom(); ++y, out += block.width)
        Widest::random_row(seed, {block.x, y}, block.width, out);
}

}  // namespace
}  // namespace tileloom::rules::filtering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tileloom::rules::filtering {

HWY_EXPORT(simplex_block);
HWY_EXPORT(simplex_cell);
HWY_EXPORT(random_block);

void fill_simplex(std::span<const Octave> octaves, std::uint64_t seed, Rect block, float* out) {
    HWY_DYNAMIC_DISPATCH(simplex_block)(octaves, seed, block, out);
}

float simplex_at(std::span<const Octave> octaves, std::uint64_t seed, Point cell, Vec2 shift) {
    return HWY_DYNAMIC_DISPATCH(simplex_cell)(octaves, seed, cell, shift);
}

void fill_random(std::uint64_t seed, Rect block, float* out) {
    HWY_DYNAMIC_DISPATCH(random_block)(seed, block, out);
}

float random_at(std::uint64_t seed, Point cell) {
    float value = 0;
    HWY_STATIC_DISPATCH(Lanes)<1>::random_row(seed, cell, 1, &value);
    return value;
}

}  // namespace tileloom::rules::filtering
#endif
