#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace tileloom::wfc {

/// A fixed set of bits that, unlike `std::bitset`, can be walked quickly. With one word it
/// compiles to plain integer instructions.
template <typename Word, std::size_t Words>
struct BitSet {
    static constexpr std::size_t word_bits = 8 * sizeof(Word);

    static BitSet of(std::size_t bit) {
        BitSet set;
        set.words[Words == 1 ? 0 : bit / word_bits] =
            static_cast<Word>(Word{1} << (bit % word_bits));
        return set;
    }

    std::uint32_t count() const {
        std::uint32_t total = 0;
        for (const Word word : words) total += std::popcount(word);
        return total;
    }

    /// The lowest set bit. The set must not be empty.
    std::size_t first() const {
        std::size_t i = 0;
        while (i + 1 < Words && words[i] == 0) ++i;
        return i * word_bits + std::countr_zero(words[i]);
    }

    /// Calls `visit` with the index of each set bit, ascending.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::size_t i = 0; i < Words; ++i) {
            for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
                visit(i * word_bits + std::countr_zero(rest));
            }
        }
    }

    friend BitSet operator&(BitSet a, const BitSet& b) {
        for (std::size_t i = 0; i < Words; ++i) a.words[i] &= b.words[i];
        return a;
    }

    friend BitSet operator|(BitSet a, const BitSet& b) {
        for (std::size_t i = 0; i < Words; ++i) a.words[i] |= b.words[i];
        return a;
    }

    friend BitSet operator~(BitSet a) {
        for (Word& word : a.words) word = static_cast<Word>(~word);
        return a;
    }

    /// The default comparison would branch, or call memcmp.
    friend bool operator==(const BitSet& a, const BitSet& b) {
        Word difference = 0;
        for (std::size_t i = 0; i < Words; ++i)
            difference |= static_cast<Word>(a.words[i] ^ b.words[i]);
        return difference == 0;
    }

    std::array<Word, Words> words{};
};

}  // namespace tileloom::wfc
