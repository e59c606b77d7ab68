#include <benchmark/benchmark.h>
#include <libdeflate.h>
#include <malloc.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

#include "image/deflate_join.hpp"

// Compresses the filtered rows of PNG files in three ways, to show what patching libdeflate's
// streams is worth. Usage: tileloom_deflate_bench PICTURE.png...
namespace tileloom::deflate_bench {
namespace {

constexpr std::size_t strip_bytes = 1 << 20;  // As `write_png` cuts a picture.

/// Takes each piece of output while the compressor still holds its memory.
using Sink = std::function<void(std::string_view)>;

std::string filtered_rows(std::string_view png) {
    z_stream stream{};
    inflateInit(&stream);
    std::string rows;
    std::array<char, 1 << 16> piece{};
    for (png.remove_prefix(8); png.size() >= 12;) {
        std::size_t length = 0;
        for (const unsigned char byte : png.substr(0, 4)) length = length << 8 | byte;
        stream.next_in = reinterpret_cast<const Bytef*>(&png[8]);
        stream.avail_in = png.substr(4, 4) == "IDAT" ? static_cast<uInt>(length) : 0;
        for (int status = Z_OK; status == Z_OK;) {
            stream.next_out = reinterpret_cast<Bytef*>(piece.data());
            stream.avail_out = piece.size();
            status = inflate(&stream, Z_NO_FLUSH);
            rows.append(piece.data(), piece.size() - stream.avail_out);
        }
        png = png.substr(length + 12);
    }
    inflateEnd(&stream);
    return rows;
}

/// Each piece is copied first, since a writer has to draw and filter it somewhere.
void with_libdeflate(std::string_view rows, std::size_t piece_bytes, int level, const Sink& sink) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(level);
    std::string piece;
    std::string packed(
        libdeflate_deflate_compress_bound(compressor, std::min(piece_bytes, rows.size())), '\0');
    for (std::size_t at = 0; at < rows.size(); at += piece_bytes) {
        piece = rows.substr(at, piece_bytes);
        sink({packed.data(), libdeflate_deflate_compress(compressor, piece.data(), piece.size(),
                                                         packed.data(), packed.size())});
    }
    libdeflate_free_compressor(compressor);
}

void patched_strips(std::string_view rows, int level, const Sink& sink) {
    with_libdeflate(rows, strip_bytes, level,
                    [&](std::string_view packed) { sink(formats::left_open(packed)); });
}

void libdeflate_whole(std::string_view rows, int level, const Sink& sink) {
    with_libdeflate(rows, rows.size(), level, sink);
}

/// A full flush leaves a strip open and independent of the others, as the patch does.
void zlib_strips(std::string_view rows, int level, const Sink& sink) {
    z_stream stream{};
    deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string piece;
    std::string packed(deflateBound(&stream, strip_bytes) + 16, '\0');
    for (std::size_t at = 0; at < rows.size(); at += strip_bytes) {
        piece = rows.substr(at, strip_bytes);
        stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
        stream.avail_in = static_cast<uInt>(piece.size());
        stream.next_out = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_out = static_cast<uInt>(packed.size());
        deflate(&stream, Z_FULL_FLUSH);
        sink({packed.data(), packed.size() - stream.avail_out});
    }
    deflateEnd(&stream);
}

double heap_in_use() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void measure(benchmark::State& state, const std::string& path, decltype(&zlib_strips) compress) {
    std::ostringstream png;
    png << std::ifstream(path, std::ios::binary).rdbuf();
    const std::string rows = png.view().starts_with("\x89PNG") ? filtered_rows(png.view()) : "";
    if (rows.empty()) state.SkipWithError("the file is not a PNG");
    double bytes = 0;
    double heap = 0;
    while (state.KeepRunning()) {
        const double before = heap_in_use();
        bytes = 0;
        compress(rows, static_cast<int>(state.range()), [&](std::string_view packed) {
            bytes += static_cast<double>(packed.size());
            heap = std::max(heap, heap_in_use() - before);
        });
    }
    state.counters = {{"bytes", bytes}, {"heap", heap}};
}

}  // namespace
}  // namespace tileloom::deflate_bench

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps what is registered
int main(int count, char** arguments) {
    using namespace tileloom::deflate_bench;
    benchmark::Initialize(&count, arguments);
    for (const std::string& path : std::vector<std::string>(arguments + 1, arguments + count)) {
        for (const auto& [way, compress] :
             {std::pair("patched", &patched_strips), std::pair("zlib", &zlib_strips),
              std::pair("whole", &libdeflate_whole)}) {
            benchmark::RegisterBenchmark((path + '/' + way).c_str(), measure, path, compress)
                ->ArgsProduct({{1, 4, 6}})
                ->Unit(benchmark::kMillisecond);
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
