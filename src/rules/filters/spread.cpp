#include <algorithm>
#include <cmath>
#include <vector>

#include <tileloom/core/portable_math.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "filters/float_math.hpp"
#include "filters/kernel.hpp"

// Kernels of any radius. Each works down the columns and then along the rows.
namespace tileloom::rules {

using namespace filtering;

namespace {

class Blur final : public Kernel<float, float> {
public:
    Blur(Filter source, std::int32_t radius) : Kernel(std::move(source), radius) {
        const auto bell = [&](std::int32_t k) {
            return portable::exp(-2.0 * k * k / (static_cast<double>(radius) * radius));
        };
        double total = 0;
        for (std::int32_t k = -radius; k <= radius; ++k) total += bell(k);
        weights_.reserve(radius + 1);
        for (std::int32_t k = 0; k <= radius; ++k)
            weights_.push_back(static_cast<float>(bell(k) / total));
    }

private:
    void apply(Padded<float> window, float* out) const override {
        const Scratch<float> columns(window.width());
        for (std::int32_t y = 0; y < window.block.height; ++y, out += window.block.width) {
            average(window.row(y), window.width(), columns.data(), window.width());
            average(columns.data() + window.margin, 1, out, window.block.width);
        }
    }

    void average(const float* __restrict centre, std::ptrdiff_t stride, float* __restrict out,
                 std::ptrdiff_t count) const {
        for (std::ptrdiff_t x = 0; x < count; ++x) out[x] = weights_[0] * centre[x];
        for (std::ptrdiff_t k = 1; k < std::ssize(weights_); ++k) {
            const float weight = weights_[k];
            for (std::ptrdiff_t x = 0; x < count; ++x)
                out[x] += weight * (centre[x - k * stride] + centre[x + k * stride]);
        }
    }

    std::vector<float> weights_;  ///< By distance.
};

class Dilation final : public Kernel<float, float> {
public:
    using Kernel::Kernel;

private:
    void apply(Padded<float> window, float* out) const override {
        const std::ptrdiff_t side = 2 * window.margin + 1;
        widen(window.values, window.width() * window.height(), window.width(), side);
        widen(window.values, window.width() * window.block.height, 1, side);
        for (std::int32_t y = 0; y < window.block.height; ++y, out += window.block.width)
            std::copy_n(window.values + y * window.width(), window.block.width, out);
    }

    /// Replaces each value by the highest of the `side` values from there on, doubling the span
    /// each pass.
    static void widen(float* values, std::ptrdiff_t count, std::ptrdiff_t stride,
                      std::ptrdiff_t side) {
        for (std::ptrdiff_t covered = 1; covered < side;) {
            const std::ptrdiff_t more = std::min(covered, side - covered);
            const float* ahead = values + more * stride;
            count -= more * stride;
            for (std::ptrdiff_t i = 0; i < count; ++i) values[i] = greater(values[i], ahead[i]);
            covered += more;
        }
    }
};

/// The kernel of `near_cells`. Its cost for each cell does not grow with the distance.
class Nearness final : public Kernel<Bit, Bit> {
public:
    Nearness(Matcher source, std::int32_t radius, double distance)
        : Kernel(std::move(source), radius), lengths_(radius + 2) {
        std::int32_t across = radius;
        for (std::int32_t down = 0; down <= radius; ++down) {
            while (std::sqrt(across * across + down * down) > distance) --across;
            lengths_[down] = across + 1;
        }
    }

private:
    using Gap = std::int16_t;
    /// Up to this radius, a vector pass for each cell of the disc beats the two scalar ones.
    static constexpr std::int32_t widest_stamped = 4;

    void apply(Padded<Bit> window, Bit* out) const override {
        const auto cells = static_cast<std::size_t>(window.width() * window.height());
        const std::size_t ones = count_ones({window.values, cells});
        if (ones == 0 || ones == cells) {
            std::fill_n(out, cell_count(window.block), window.values[0]);
            return;
        }
        if (window.margin <= widest_stamped) {
            stamp_disc(window, out);
            return;
        }
        const Scratch<Gap> gaps(cells);
        find_gaps(window, gaps.data());
        for (std::int32_t y = 0; y < window.block.height; ++y, out += window.block.width)
            cover_row(gaps.data() + (y + window.margin) * window.width(), window, out);
    }

    void stamp_disc(Padded<Bit> window, Bit* __restrict out) const {
        const std::ptrdiff_t width = window.block.width;
        std::fill_n(out, cell_count(window.block), 0);
        for (std::ptrdiff_t y = 0; y < window.block.height; ++y, out += width) {
            for (std::ptrdiff_t down = -window.margin; down <= window.margin; ++down) {
                const Bit* row =
                    window.values + (y + window.margin + down) * window.width() + window.margin;
                const std::ptrdiff_t length = lengths_[std::abs(down)];
                for (std::ptrdiff_t right = 1 - length; right < length; ++right) {
                    for (std::ptrdiff_t x = 0; x < width; ++x) out[x] |= row[x + right];
                }
            }
        }
    }

    /// How far up or down the nearest match is, in the block's rows.
    static void find_gaps(Padded<Bit> window, Gap* gaps) {
        const auto too_far = static_cast<Gap>(window.margin + 1);
        const std::ptrdiff_t width = window.width();
        const Bit* bits = window.values;
        for (std::ptrdiff_t i = 0; i < width * window.height(); ++i)
            gaps[i] = bits[i] != 0 ? Gap{0} : too_far;
        const auto carry = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
            for (std::ptrdiff_t x = 0; x < width; ++x) {
                Gap& gap = gaps[to * width + x];
                gap = std::min(gap, static_cast<Gap>(gaps[from * width + x] + 1));
            }
        };
        for (std::ptrdiff_t y = 1; y < window.height() - window.margin; ++y) carry(y - 1, y);
        for (std::ptrdiff_t y = window.height() - 1; y > window.margin; --y) carry(y, y - 1);
    }

    void cover_row(const Gap* gaps, Padded<Bit> window, Bit* out) const {
        const std::int32_t* lengths = lengths_.data();
        const std::ptrdiff_t margin = window.margin;
        gaps += margin;
        std::ptrdiff_t covered = -margin;
        for (std::ptrdiff_t x = -margin; x < window.block.width; ++x) {
            covered = std::max(covered, x + lengths[gaps[x]]);
            if (x >= 0) out[x] = static_cast<Bit>(covered > x);
        }
        covered = window.width();
        for (std::ptrdiff_t x = window.block.width + margin - 1; x >= 0; --x) {
            covered = std::min(covered, x - lengths[gaps[x]]);
            if (x < window.block.width) out[x] |= static_cast<Bit>(covered < x);
        }
    }

    /// By gap: how many cells of the row a match covers each way, counting its own column.
    std::vector<std::int32_t> lengths_;
};

template <typename Kind>
Filter spread_by(Filter source, std::int32_t radius) {
    if (radius < 0) return refusal<float>("a radius must be 0 or more");
    if (radius == 0 || source.node().constant()) return source;
    return make_kernel<Kind>(std::move(source), radius);
}

}  // namespace

Filter blur(Filter source, std::int32_t radius) {
    return spread_by<Blur>(std::move(source), radius);
}

Filter dilate(Filter source, std::int32_t radius) {
    return spread_by<Dilation>(std::move(source), radius);
}

Matcher near_cells(Matcher matcher, double distance) {
    if (std::isnan(distance) || distance < 0) return refusal<Bit>("a distance must be 0 or more");
    if (matcher.node().constant()) return matcher;
    return make_kernel<Nearness>(std::move(matcher), std::floor(distance), distance);
}

}  // namespace tileloom::rules
