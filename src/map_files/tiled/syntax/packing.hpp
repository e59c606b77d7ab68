#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// How Tiled puts bytes into text.
namespace tileloom::formats::tiled {

enum class Compression : std::uint8_t { none, gzip, zlib, zstd };

std::string encode_base64(std::string_view bytes);
/// Skips white space. Nothing if the text has any other character that base64 does not.
std::optional<std::string> decode_base64(std::string_view text);

/// A level that the method does not have means its default.
std::string compress(std::string bytes, Compression compression, int level);

/// Inflates only as much as it is asked for, so data that lies about its size costs nothing.
class Inflater {
public:
    /// `bytes` must outlive it.
    static std::unique_ptr<Inflater> create(std::string_view bytes, Compression compression);
    virtual ~Inflater() = default;

    /// Fills `buffer` unless the data ends first, and returns the count. Nothing if the data is
    /// damaged or cut short.
    virtual std::optional<std::size_t> read(std::span<unsigned char> buffer) = 0;
};

}  // namespace tileloom::formats::tiled
