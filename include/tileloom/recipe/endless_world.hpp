#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include <tileloom/recipe/recipe.hpp>
#include <tileloom/world/chunk_source.hpp>
#include <tileloom/world/store.hpp>

namespace tileloom {

/// The world that an endless recipe and a seed define, for a game to ask for chunk by chunk.
///
/// It remembers the work that neighbouring windows share. Threads may share it, and so do copies.
class EndlessWorld {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{32} << 20;

    /// Fails unless the recipe is endless.
    static Result<EndlessWorld> create(Recipe recipe, std::uint64_t seed,
                                       std::size_t cache_bytes = default_cache_bytes);

    const Recipe& recipe() const;
    /// For `WorldFile::open`. It names every tile that the recipe places or its tilesets name.
    WorldOrigin origin() const;

    /// As `tileloom::generate`, but `Level::counts` leaves out what was remembered.
    Result<Level> generate(Rect region, const Job& job = {}) const;

    /// An infinite map to stream into, with the layers of `to_map` but for "collision". It has
    /// an object layer for entities, even if the recipe places none.
    Result<Map> blank_map() const;
    /// Fills that map's tile layers. Entities stand in the world's pixels, and have their id as
    /// `source_id`. It keeps the world alive.
    ChunkSource source() const;

private:
    struct State;
    explicit EndlessWorld(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

}  // namespace tileloom
