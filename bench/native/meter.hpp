#pragma once

#include <benchmark/benchmark.h>

#include <ctime>

#include <tileloom/core/geometry.hpp>

namespace tileloom {

/// The processor time that some kind of request has taken, and the cells that it gave.
class Meter {
public:
    template <typename Request>
    void run(Size size, Request request) {
        const std::clock_t start = std::clock();
        benchmark::DoNotOptimize(request().has_value());
        seconds_ += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        cells_ += static_cast<double>(size.area());
    }

    double ns_per_cell() const { return seconds_ / cells_ * 1e9; }

private:
    double seconds_ = 0;
    double cells_ = 0;
};

}  // namespace tileloom
