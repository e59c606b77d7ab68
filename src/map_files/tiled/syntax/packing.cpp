#include "tiled/syntax/packing.hpp"

#include <algorithm>
#include <array>
#include <new>

#include <libdeflate.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

namespace tileloom::formats::tiled {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t skipped = 64;
constexpr std::uint8_t forbidden = 65;

constexpr std::array<std::uint8_t, 256> base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(forbidden);
    for (const char blank : std::string_view(" \t\r\n=")) values[blank] = skipped;
    for (std::uint8_t i = 0; i < 64; ++i) values[base64_digits[i]] = i;
    return values;
}();

class Copier final : public Inflater {
public:
    explicit Copier(std::string_view bytes) : bytes_(bytes) {}

    std::optional<std::size_t> read(std::span<unsigned char> buffer) override {
        const std::size_t count = std::min(buffer.size(), bytes_.size());
        std::copy_n(bytes_.begin(), count, buffer.begin());
        bytes_.remove_prefix(count);
        return count;
    }

private:
    std::string_view bytes_;
};

class ZlibInflater final : public Inflater {
public:
    explicit ZlibInflater(std::string_view bytes) {
        constexpr int either_header = 32;
        stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream_.avail_in = static_cast<uInt>(bytes.size());
        status_ = inflateInit2(&stream_, MAX_WBITS + either_header);
    }
    ~ZlibInflater() override { inflateEnd(&stream_); }
    ZlibInflater(const ZlibInflater&) = delete;
    ZlibInflater& operator=(const ZlibInflater&) = delete;

    std::optional<std::size_t> read(std::span<unsigned char> buffer) override {
        stream_.next_out = buffer.data();
        stream_.avail_out = static_cast<uInt>(buffer.size());
        while (status_ == Z_OK && stream_.avail_out > 0) status_ = inflate(&stream_, Z_NO_FLUSH);
        if (status_ != Z_OK && status_ != Z_STREAM_END) return {};
        return buffer.size() - stream_.avail_out;
    }

private:
    z_stream stream_{};
    int status_;
};

class ZstdInflater final : public Inflater {
public:
    explicit ZstdInflater(std::string_view bytes) : in_{bytes.data(), bytes.size(), 0} {}

    std::optional<std::size_t> read(std::span<unsigned char> buffer) override {
        if (!stream_) return {};
        ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
        while (out.pos < out.size && (in_frame_ || in_.pos < in_.size)) {
            const std::size_t before = in_.pos + out.pos;
            const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in_);
            in_frame_ = status != 0;
            if (ZSTD_isError(status) != 0 || (in_frame_ && in_.pos + out.pos == before)) return {};
        }
        return out.pos;
    }

private:
    std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(),
                                                                       ZSTD_freeDStream};
    ZSTD_inBuffer in_;
    bool in_frame_ = false;
};

}  // namespace

std::string encode_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    char* out = text.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char byte : bytes) {
        bits = bits << 8 | byte;
        for (held += 8; held >= 6; held -= 6) *out++ = base64_digits[bits >> (held - 6) & 63];
    }
    if (held > 0) *out = base64_digits[bits << (6 - held) & 63];
    return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char letter : text) {
        const std::uint8_t value = base64_values[letter];
        if (value == forbidden) return {};
        if (value == skipped) continue;
        bits = bits << 6 | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *out++ = static_cast<char>(bits >> held);
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

std::string compress(std::string bytes, Compression compression, int level) {
    if (compression == Compression::none) return bytes;
    if (compression == Compression::zstd) {
        std::string packed(ZSTD_compressBound(bytes.size()), '\0');
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(),
                                    std::max(level, 0)));
        return packed;
    }
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level >= 0 && level <= 9 ? level : 6),
        libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const auto pack =
        compression == Compression::gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(pack(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

std::unique_ptr<Inflater> Inflater::create(std::string_view bytes, Compression compression) {
    if (compression == Compression::none) return std::make_unique<Copier>(bytes);
    if (compression == Compression::zstd) return std::make_unique<ZstdInflater>(bytes);
    return std::make_unique<ZlibInflater>(bytes);
}

}  // namespace tileloom::formats::tiled
