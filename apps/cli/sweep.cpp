#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include <tileloom/files/image/digits.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include "recipe_commands.hpp"

namespace tileloom::cli {
namespace {

constexpr Color sheet_ground{24, 24, 28, 255};
constexpr Color failure_ground{150, 36, 36, 255};

/// Small pictures of maps in reading order, each under its seed. Threads may draw different ones.
class ContactSheet {
public:
    ContactSheet(const Recipe& recipe, std::uint32_t count)
        : pixels_(to_vec2(recipe.size()) * to_vec2(recipe.tile_size())),
          columns_(static_cast<std::int32_t>(std::ceil(std::sqrt(count)))) {
        const double widest = std::clamp(2400.0 / columns_, 48.0, 1200.0);
        shrink_ = static_cast<std::int32_t>(std::ceil(std::max(pixels_.x, pixels_.y) / widest));
        const Point size = floor_to_point(pixels_ * (1.0 / shrink_));
        picture_ = {std::max(size.x, 1), std::max(size.y, 1)};
        const std::int32_t rows = (static_cast<std::int32_t>(count) + columns_ - 1) / columns_;
        image_ = Image(
            {columns_ * (picture_.width + gap) + gap, rows * (picture_.height + caption) + gap},
            sheet_ground);
    }

    const Image& image() const { return image_; }

    void add_failure(std::size_t index, std::uint64_t seed) {
        paste(Image(picture_, failure_ground), corner_of(index));
        add_caption(index, seed);
    }

    /// A row at a time, since the whole map may be far too large to draw at once.
    Status add_map(std::size_t index, std::uint64_t seed, const Map& map) {
        for (std::int32_t y = 0; y < picture_.height; ++y) {
            const auto band =
                render_on_cpu(map, {0, y * shrink_, picture_.width * shrink_, shrink_});
            if (!band) return band.error();
            for (std::int32_t x = 0; x < picture_.width; ++x)
                image_[corner_of(index) + Point{x, y}] = average(*band, x * shrink_);
        }
        add_caption(index, seed);
        return {};
    }

private:
    static constexpr std::int32_t gap = 6;
    static constexpr std::int32_t caption = 18;

    Point corner_of(std::size_t index) const {
        const auto place = static_cast<std::int32_t>(index);
        return {gap + place % columns_ * (picture_.width + gap),
                caption + place / columns_ * (picture_.height + caption)};
    }

    Color average(const Image& band, std::int32_t left) const {
        std::array<std::uint64_t, 3> sums{};
        for (std::int32_t y = 0; y < shrink_; ++y) {
            for (const Color pixel : band.row(y).subspan(left, shrink_)) {
                sums[0] += std::uint64_t{pixel.r} * pixel.a;
                sums[1] += std::uint64_t{pixel.g} * pixel.a;
                sums[2] += std::uint64_t{pixel.b} * pixel.a;
            }
        }
        const auto mean = [&](std::uint64_t sum) {
            return static_cast<std::uint8_t>(sum / 255 / shrink_ / shrink_);
        };
        return {mean(sums[0]), mean(sums[1]), mean(sums[2]), 255};
    }

    void paste(const Image& part, Point corner, std::int32_t first_row = 0,
               std::int32_t rows = INT32_MAX) {
        for (std::int32_t y = 0; y < std::min(rows, part.size().height); ++y)
            std::ranges::copy(part.row(first_row + y), &image_[corner + Point{0, y}]);
    }

    void add_caption(std::size_t index, std::uint64_t seed) {
        // Digits grow with the height of their image, so only its middle is used.
        Image label({picture_.width, 32}, sheet_ground);
        formats::write_number(label, seed);
        paste(label, corner_of(index) - Point{0, 14}, 9, 14);
    }

    Vec2 pixels_;
    std::int32_t columns_;
    std::int32_t shrink_ = 1;
    Size picture_;
    Image image_;
};

class Sweep {
public:
    Sweep(Invocation& invocation, const Recipe& recipe)
        : invocation_(invocation), recipe_(recipe), counts_(recipe.steps().size()) {}

    Exit run() {
        constexpr std::uint32_t most_pictures = 10'000;
        const Arguments& arguments = invocation_.arguments;
        if (!arguments.outputs.empty()) {
            if (arguments.runs > most_pictures)
                return invocation_.fail(
                    {ErrorCode::invalid_input,
                     fmt::format("a contact sheet holds at most {} maps", most_pictures)});
            sheet_.emplace(recipe_, arguments.runs);
        }
        invocation_.job.for_each(arguments.runs, [&](std::size_t index) { try_seed(index); });
        invocation_.terminal.clear_progress();

        for (const auto& [seed, error] : failures_)
            fmt::print("seed {}: {}\n", seed, to_string(error));
        fmt::print("{}: {} failed, {} needed retries (at most {})\n",
                   count_of(arguments.runs, "seed"), failures_.size(), retried_, most_retries_);
        if (failures_.size() < arguments.runs)
            warn_of_idle_steps(invocation_.terminal, recipe_, counts_);
        const Status saved = sheet_ ? save_zoomed(invocation_, sheet_->image(), 1) : Status();
        if (!saved) return invocation_.fail(saved.error());
        return failures_.empty() ? Exit::done : exit_for(failures_.begin()->second.code);
    }

private:
    void try_seed(std::size_t index) {
        const std::uint64_t seed = invocation_.arguments.generate.seed + index;
        const auto level = generate(recipe_, seed);
        Status made = level ? Status() : level.error();
        if (level && sheet_) {
            const auto map = to_map(recipe_, *level);
            made = map ? sheet_->add_map(index, seed, *map) : map.error();
        }
        if (!made && sheet_) sheet_->add_failure(index, seed);

        const std::scoped_lock guard(lock_);
        invocation_.job.report("sweeping",
                               static_cast<double>(++done_) / invocation_.arguments.runs);
        if (!made) {
            failures_.emplace(seed, made.error());
            return;
        }
        retried_ += level->retries > 0 ? 1 : 0;
        most_retries_ = std::max(most_retries_, level->retries);
        std::ranges::transform(counts_, level->counts, counts_.begin(), std::plus{});
    }

    Invocation& invocation_;
    const Recipe& recipe_;
    std::optional<ContactSheet> sheet_;
    std::mutex lock_;
    std::vector<std::uint64_t> counts_;
    std::map<std::uint64_t, Error> failures_;
    std::uint32_t done_ = 0;
    std::uint32_t retried_ = 0;
    std::uint32_t most_retries_ = 0;
};

}  // namespace

Exit sweep(Invocation& invocation, const Recipe& recipe) {
    return Sweep(invocation, recipe).run();
}

}  // namespace tileloom::cli
