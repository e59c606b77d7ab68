#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/adjacency.hpp"

namespace tileloom::wfc {

/// For each face, the tiles that fit it, as a sparse bit set: only words that are not zero.
class FittingWords {
public:
    explicit FittingWords(const Adjacency& adjacency) {
        std::vector<std::uint64_t> bits((adjacency.tile_count() + 63) / 64);
        for (const Side side : all_sides) {
            const SideTable& far = adjacency.sides[opposite(side)];
            starts_[side].push_back(words_.size());
            for (const auto& partners : adjacency.sides[side].partners_of_face) {
                for (const std::uint32_t partner : partners) note(far.tiles_of_face[partner], bits);
                for (Word& word : std::span(words_).subspan(starts_[side].back()))
                    word.bits = std::exchange(bits[word.index], 0);
                starts_[side].push_back(words_.size());
            }
        }
    }

    void add_to(std::span<std::uint64_t> tiles, Side side, std::size_t face) const {
        const std::size_t end = starts_[side][face + 1];
        for (std::size_t i = starts_[side][face]; i != end; ++i)
            tiles[words_[i].index] |= words_[i].bits;
    }

private:
    struct Word {
        std::size_t index;
        std::uint64_t bits;
    };

    void note(const TileList& tiles, std::vector<std::uint64_t>& bits) {
        for (const std::size_t tile : tiles) {
            if (bits[tile / 64] == 0) words_.push_back({tile / 64, 0});
            bits[tile / 64] |= std::uint64_t{1} << (tile % 64);
        }
    }

    std::vector<Word> words_;
    std::array<std::vector<std::size_t>, 4> starts_;  ///< By side and face, into `words_`.
};

}  // namespace tileloom::wfc
