#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// How far around a window the stages must work, so that `wanted` can be read in the window
/// afterwards. This is the greatest sum of reaches along a chain of dependent stages. A stage that
/// finds markers by their rims also reaches the largest radius that an earlier stage gives.
///
/// Fails, and names the stage, if one needs the whole board or the sum passes `max_reach`.
Result<std::int32_t> total_reach(std::span<const Stage> stages, const Access& wanted);

struct Window {
    /// The board's focus is the window. The parts that `wanted` reads are filled as far as `wanted`
    /// reaches; other layers may have no cells.
    Board board;
    /// Each stage's count. It includes work around the window, but not work found in the cache.
    std::vector<std::uint64_t> counts;
};

/// Makes windows of one endless world. Overlapping windows agree exactly.
///
/// The work around recent windows is cached, so that their neighbours cost less. Threads may share
/// a maker, and copies share one cache.
class WindowMaker {
public:
    /// Fails as `total_reach` does. With no `cache_bytes`, it remembers nothing.
    static Result<WindowMaker> create(Layout layout, std::span<const Stage> stages,
                                      const Access& wanted, std::uint64_t seed,
                                      std::size_t cache_bytes = 0);

    Result<Window> make(Rect area, const Job& job = {}) const;

private:
    struct World;
    class Request;
    explicit WindowMaker(std::shared_ptr<World> world) : world_(std::move(world)) {}

    std::shared_ptr<World> world_;
};

}  // namespace tileloom::rules
