#include "image/deflate_join.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

// Only decoding finds where a block ends. This steps over the symbols without producing their
// bytes, which takes a fraction of the time that inflating does.
namespace tileloom::formats {
namespace {

/// It may read eight bytes past its position.
class BitCursor {
public:
    explicit BitCursor(const char* bytes) : bytes_(reinterpret_cast<const std::uint8_t*>(bytes)) {}

    std::size_t position() const { return position_; }
    void skip(std::size_t bits) { position_ += bits; }

    /// At least the next 57 bits.
    std::uint64_t peek() const {
        const std::uint8_t* at = bytes_ + position_ / 8;
        std::uint64_t word = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&word, at, sizeof word);
        } else {
            for (std::size_t i = 0; i < sizeof word; ++i) word |= std::uint64_t{at[i]} << 8 * i;
        }
        return word >> position_ % 8;
    }

    std::uint32_t take(std::uint32_t bits) {
        const auto value = static_cast<std::uint32_t>(peek() & ((1U << bits) - 1));
        skip(bits);
        return value;
    }

private:
    const std::uint8_t* bytes_;
    std::size_t position_ = 0;
};

/// Maps the next bits of a stream to what the caller wants to know of the symbol that they start.
class HuffmanTable {
public:
    template <typename Describe>
    void build(std::span<const std::uint8_t> lengths, Describe describe) {
        const std::uint32_t longest = *std::ranges::max_element(lengths);
        std::uint32_t code = 0;  // With its bits reversed, as the stream has them.
        for (std::uint32_t length = 1; length <= longest; ++length) {
            const std::uint32_t half = 1U << (length - 1);
            std::copy_n(entries_.begin(), half, entries_.begin() + half);
            for (std::uint32_t symbol = 0; symbol < lengths.size(); ++symbol) {
                if (lengths[symbol] != length) continue;
                entries_[code] = static_cast<std::uint8_t>(describe(symbol, length));
                std::uint32_t carry = half;
                for (; (code & carry) != 0; carry >>= 1) code ^= carry;
                code |= carry;
            }
        }
        mask_ = (1U << longest) - 1;
    }

    std::uint32_t operator[](std::uint64_t bits) const { return entries_[bits & mask_]; }

private:
    std::vector<std::uint8_t> entries_ = std::vector<std::uint8_t>(1U << 15);
    std::uint32_t mask_ = 0;
};

class BlockSkipper {
public:
    /// Takes a cursor just past a block's "final" bit, and returns one at the block's end.
    BitCursor skip(BitCursor bits) {
        const std::uint32_t type = bits.take(2);
        if (type == 0) {
            bits.skip((8 - bits.position() % 8) % 8);
            const std::size_t length = bits.take(16);
            bits.skip(16 + length * 8);
            return bits;
        }
        if (type == 1) {
            use_fixed_codes();
        } else {
            read_codes(bits);
        }
        return skip_symbols(bits);
    }

private:
    // An entry of `symbols_` is the number of bits to skip, with one of these unless it is a
    // literal.
    static constexpr std::uint32_t match = 64;
    static constexpr std::uint32_t end_of_block = 128;

    void use_codes(std::span<const std::uint8_t> lengths, std::size_t symbol_count) {
        symbols_.build(lengths.first(symbol_count), [](std::uint32_t symbol, std::uint32_t length) {
            if (symbol <= 256) return symbol == 256 ? length + end_of_block : length;
            return length + match + (symbol < 265 || symbol >= 285 ? 0 : (symbol - 261) / 4);
        });
        distances_.build(lengths.subspan(symbol_count),
                         [](std::uint32_t symbol, std::uint32_t length) {
                             return length + (symbol < 2 ? 0 : symbol / 2 - 1);
                         });
    }

    void use_fixed_codes() {
        std::vector<std::uint8_t> lengths(144, 8);
        lengths.resize(256, 9);
        lengths.resize(280, 7);
        lengths.resize(288, 8);
        lengths.resize(288 + 32, 5);
        use_codes(lengths, 288);
    }

    void read_codes(BitCursor& bits) {
        constexpr std::array<std::uint8_t, 19> order{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                     11, 4,  12, 3, 13, 2, 14, 1, 15};
        const std::size_t symbol_count = bits.take(5) + 257;
        const std::size_t total = symbol_count + bits.take(5) + 1;
        std::array<std::uint8_t, order.size()> header{};
        for (const std::uint8_t symbol : std::span(order).first(bits.take(4) + 4))
            header[symbol] = static_cast<std::uint8_t>(bits.take(3));
        symbols_.build(header, [](std::uint32_t symbol, std::uint32_t) { return symbol; });

        std::vector<std::uint8_t> lengths;
        while (lengths.size() < total) {
            const std::uint32_t symbol = symbols_[bits.peek()];
            bits.skip(header[symbol]);
            if (symbol < 16) lengths.push_back(static_cast<std::uint8_t>(symbol));
            if (symbol == 16) lengths.resize(lengths.size() + 3 + bits.take(2), lengths.back());
            if (symbol == 17) lengths.resize(lengths.size() + 3 + bits.take(3));
            if (symbol == 18) lengths.resize(lengths.size() + 11 + bits.take(7));
        }
        use_codes(lengths, symbol_count);
    }

    BitCursor skip_symbols(BitCursor bits) const {
        for (;;) {
            // One peek holds three literals of 15 bits.
            std::uint64_t ahead = bits.peek();
            std::uint32_t entry = symbols_[ahead];
            for (int more = 2; more > 0 && entry < match; --more) {
                bits.skip(entry);
                ahead >>= entry;
                entry = symbols_[ahead];
            }
            bits.skip(entry % match);
            if (entry >= end_of_block) return bits;
            if (entry >= match) bits.skip(distances_[bits.peek()]);
        }
    }

    HuffmanTable symbols_;
    HuffmanTable distances_;
};

}  // namespace

std::string left_open(std::string_view deflated) {
    std::string stream(deflated.size() + sizeof(std::uint64_t), '\0');
    deflated.copy(stream.data(), deflated.size());
    BitCursor bits(stream.data());
    BlockSkipper skipper;
    std::size_t header = 0;
    for (bool is_final = false; !is_final; bits = skipper.skip(bits)) {
        header = bits.position();
        is_final = bits.take(1) != 0;
    }
    stream[header / 8] = static_cast<char>(stream[header / 8] & ~(1 << header % 8));

    // An empty stored block: three zero bits, padding, the length 0 and its complement.
    const std::size_t end = bits.position();
    stream[end / 8] = static_cast<char>(stream[end / 8] & ((1 << end % 8) - 1));
    stream.resize((end + 3 + 7) / 8);
    stream.append("\x00\x00\xff\xff", 4);
    return stream;
}

}  // namespace tileloom::formats
