#include <tileloom/formats/images.hpp>

#include <algorithm>
#include <atomic>
#include <vector>

#include <fmt/core.h>
#include <libdeflate.h>
#include <zlib.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/image/png_size.hpp>

#include "image/png_chunk.hpp"
#include "image/png_strip.hpp"

namespace tileloom {

using formats::png_chunk;

namespace {

using namespace std::string_view_literals;

constexpr std::int32_t pixels_per_strip = 1 << 18;  // A strip stays in the processor's cache.
constexpr std::int32_t least_strip_rows = 16;
constexpr std::size_t strips_per_thread = 8;
constexpr std::int64_t most_pixels_in_hand = 1 << 25;
static_assert(most_pixels_in_hand >= std::int64_t{max_side_written} * least_strip_rows);
constexpr std::int64_t small_picture = 1 << 20;  // Packed well in a few hundredths of a second.

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// Everything before the first strip.
Result<std::string> png_opening(Size size, const std::map<std::string, std::string>& notes) {
    constexpr std::string_view rgba_in_8_bits = "\x08\x06\0\0\0"sv;
    constexpr std::string_view zlib_header = "\x78\x01";
    std::string bytes = "\x89PNG\r\n\x1a\n";
    bytes += png_chunk("IHDR",
                       (big_endian(size.width) + big_endian(size.height)).append(rgba_in_8_bits));
    for (const auto& [key, value] : notes) {
        std::string text = key;
        text.append(1, '\0').append(value);
        if (key.empty() || key.size() > 79 || std::ranges::count(text, '\0') > 1) {
            return Error(ErrorCode::invalid_input, "a PNG cannot hold the note " + in_quotes(key),
                         "keys have 1 to 79 characters, and no text has a null");
        }
        bytes += png_chunk("tEXt", text);
    }
    return bytes + png_chunk("IDAT", zlib_header);
}

std::string png_ending(std::uint32_t adler) {
    constexpr std::string_view empty_final_block = "\x03\0"sv;
    return png_chunk("IDAT", std::string(empty_final_block) + big_endian(adler)) +
           png_chunk("IEND", {});
}

/// Cuts a picture by its size alone, so that threads do not change the bytes.
class PngStrips {
public:
    PngStrips(Size size, const StripSource& source, const Job& job)
        : size_(size),
          rows_(std::max(least_strip_rows, pixels_per_strip / size.width)),
          source_(source),
          job_(job) {
        const std::size_t threads = job.executor ? job.executor->concurrency() : 1;
        const std::size_t fit = most_pixels_in_hand / (std::int64_t{size.width} * rows_);
        at_once_ = threads > 1 ? std::min({threads * strips_per_thread, fit, count()}) : 1;
        packers_.resize(std::clamp<std::size_t>(threads, 1, at_once_));
    }

    std::size_t count() const { return (size_.height - 1) / rows_ + 1; }

    /// Packs as many strips from `first` on as keep the threads busy and the memory bounded.
    std::vector<Result<formats::PngStrip>> pack_from(std::size_t first) {
        std::vector<Result<formats::PngStrip>> strips(std::min(at_once_, count() - first),
                                                      formats::PngStrip{});
        std::atomic<std::size_t> next = 0;
        const auto work = [&](std::size_t worker) {
            for (std::size_t index = next++; index < strips.size(); index = next++)
                strips[index] = pack(first + index, packers_[worker]);
        };
        if (packers_.size() == 1) {
            work(0);
        } else {
            job_.executor->run(packers_.size(), work);
        }
        return strips;
    }

private:
    Result<formats::PngStrip> pack(std::size_t index, formats::PngPacker& packer) const {
        if (job_.stop.stop_requested()) return cancellation();
        const std::int32_t top = static_cast<std::int32_t>(index) * rows_;
        const Rect area{0, top, size_.width, std::min(rows_, size_.height - top)};
        const Result<Image> pixels = source_(area);
        if (!pixels) return pixels.error();
        if (pixels->size() != area.size())
            return Error(ErrorCode::invalid_input, "a strip of the picture has the wrong size");
        using enum formats::PngEffort;
        return packer.pack(*pixels, size_.area() <= small_picture ? thorough : quick);
    }

    Size size_;
    std::int32_t rows_;
    const StripSource& source_;
    const Job& job_;
    std::size_t at_once_ = 1;
    std::vector<formats::PngPacker> packers_;
};

}  // namespace

std::string formats::png_chunk(std::string_view type, std::string_view data) {
    std::string chunk = big_endian(static_cast<std::uint32_t>(data.size()));
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += big_endian(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4));
    return chunk;
}

Result<Size> formats::checked_png_size(Vec2 pixels) {
    if (pixels.x >= 1 && pixels.y >= 1 && std::max(pixels.x, pixels.y) <= max_side_written &&
        pixels.x * pixels.y <= static_cast<double>(max_pixels_written))
        return Size{static_cast<std::int32_t>(pixels.x), static_cast<std::int32_t>(pixels.y)};
    return Error(ErrorCode::invalid_input,
                 fmt::format("a picture cannot be {}x{}; the limit is {} pixels, and {} a side",
                             pixels.x, pixels.y, max_pixels_written, max_side_written));
}

Status write_png(Size size, const StripSource& source, const ByteSink& sink,
                 const std::map<std::string, std::string>& notes, const Job& job) {
    if (const auto allowed = formats::checked_png_size(to_vec2(size)); !allowed)
        return allowed.error();
    const Result<std::string> opening = png_opening(size, notes);
    if (!opening) return opening.error();
    if (Status written = sink(*opening); !written) return written;

    PngStrips strips(size, source, job);
    std::uint32_t adler = 1;
    for (std::size_t done = 0; done < strips.count();) {
        job.report("drawing", static_cast<double>(done) / static_cast<double>(strips.count()));
        for (const auto& strip : strips.pack_from(done)) {
            if (!strip) return strip.error();
            if (Status written = sink(png_chunk("IDAT", strip->deflated)); !written) return written;
            adler = static_cast<std::uint32_t>(
                adler32_combine(adler, strip->adler, static_cast<z_off_t>(strip->filtered_size)));
            ++done;
        }
    }
    job.report("drawing", 1);
    return sink(png_ending(adler));
}

Status write_png(const Image& image, const ByteSink& sink) {
    const auto copy_strip = [&](Rect area) -> Result<Image> {
        Image strip(area.size());
        std::copy_n(&image[area.origin()], strip.cells().size(), strip.cells().begin());
        return strip;
    };
    return write_png(image.size(), copy_strip, sink);
}

}  // namespace tileloom
