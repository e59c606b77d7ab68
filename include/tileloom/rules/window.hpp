#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// How far around a window the stages must work, if `wanted` is to be read within it afterwards:
/// the greatest sum of reaches along stages that depend on each other. A stage that finds markers
/// by their rims also reaches the largest radius that any has been given by then.
///
/// Fails, and names the stage, if one needs the whole board or the sum passes `max_reach`.
Result<std::int32_t> total_reach(std::span<const Stage> stages, const Access& wanted);

struct Window {
    /// Its focus is the window. It has what `wanted` reads, as far around as that reaches; other
    /// layers may have no cells.
    Board board;
    /// For each stage, with what it did around the window and without what was remembered.
    std::vector<std::uint64_t> counts;
};

/// Makes windows of one endless world. Each holds exactly what any larger window has there.
///
/// It remembers the work done around recent windows, so that their neighbours cost less. Threads
/// may share it, and so do copies.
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
