#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include <fmt/core.h>

#include <tileloom/files/image/digits.hpp>
#include <tileloom/render/cpu_renderer.hpp>

#include <tileloom/generator/engine.hpp>

namespace tileloom {
namespace {

constexpr Color sheet_ground{24, 24, 28, 255};
constexpr Color failure_ground{150, 36, 36, 255};

/// Small pictures of maps in reading order, each under its seed. Threads may draw different ones.
class ContactSheet {
public:
    ContactSheet(Vec2 map_pixels, std::uint32_t count)
        : columns_(static_cast<std::int32_t>(std::ceil(std::sqrt(count)))) {
        const double widest = std::clamp(2400.0 / columns_, 48.0, 1200.0);
        shrink_ =
            static_cast<std::int32_t>(std::ceil(std::max(map_pixels.x, map_pixels.y) / widest));
        const Point size = floor_to_point(map_pixels * (1.0 / shrink_));
        picture_ = {std::max(size.x, 1), std::max(size.y, 1)};
        const std::int32_t rows = (static_cast<std::int32_t>(count) + columns_ - 1) / columns_;
        image_ = Image(
            {columns_ * (picture_.width + gap) + gap, rows * (picture_.height + caption) + gap},
            sheet_ground);
    }

    Image image() && { return std::move(image_); }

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

    std::int32_t columns_;
    std::int32_t shrink_ = 1;
    Size picture_;
    Image image_;
};

Status read_rule_uses(const Rules& rules, const SweepOptions& options, std::uint64_t seed,
                      const Job& job, std::vector<RuleUse>& uses) {
    if (!options.unmatched_rules) return {};
    auto counted = rules.engine().rule_uses(seed, {.stop = job.stop});
    if (!counted) return counted.error();
    uses = *std::move(counted);
    return {};
}

void add_rule_uses(const std::vector<RuleUse>& more, std::vector<RuleUse>& uses) {
    for (std::size_t index = 0; index < more.size(); ++index) {
        if (index == uses.size()) uses.push_back({more[index].rule});
        uses[index].matches += more[index].matches;
    }
}

void warn_of_unmatched(const std::vector<RuleUse>& uses, std::vector<Diagnostic>& warnings) {
    for (const auto& [rule, matches] : uses) {
        if (matches == 0)
            warnings.push_back({.where = rule.where,
                                .message = rule.name + " matched nothing",
                                .severity = Severity::warning});
    }
}

}  // namespace

Result<SweepReport> sweep(const Rules& rules, const SweepOptions& options, const Job& job) {
    constexpr std::uint32_t most_pictures = 10'000;
    const RulesInfo& info = rules.info();
    if (options.runs == 0) return Error(ErrorCode::invalid_input, "a sweep needs at least one run");
    std::optional<ContactSheet> sheet;
    if (options.contact_sheet) {
        if (options.runs > most_pictures)
            return Error(ErrorCode::invalid_input,
                         fmt::format("a contact sheet holds at most {} maps", most_pictures));
        if (!info.tile_size) return info.tile_size.error();
        sheet.emplace(to_vec2(info.size) * to_vec2(*info.tile_size), options.runs);
    }

    SweepReport report;
    std::vector<std::uint64_t> counts(info.steps.size());
    std::vector<RuleUse> uses;
    std::uint32_t done = 0;
    std::mutex lock;
    job.for_each(options.runs, [&](std::size_t index) {
        const std::uint64_t seed = options.first_seed + index;
        const auto level = rules.generate(seed, {.stop = job.stop});
        Status made = level ? Status() : level.error();
        if (level && sheet) {
            const auto map = level->to_map();
            made = map ? sheet->add_map(index, seed, *map) : map.error();
        }
        std::vector<RuleUse> own_uses;
        if (made) made = read_rule_uses(rules, options, seed, job, own_uses);
        if (!made && sheet) sheet->add_failure(index, seed);

        const std::scoped_lock guard(lock);
        job.report("sweeping", static_cast<double>(++done) / options.runs);
        if (!made) {
            report.failures.emplace(seed, made.error());
            return;
        }
        add_rule_uses(own_uses, uses);
        report.retried += std::min(level->retries(), std::uint32_t{1});
        report.most_retries = std::max(report.most_retries, level->retries());
        std::ranges::transform(counts, level->counts(), counts.begin(), std::plus{});
    });
    if (job.stop.stop_requested()) return cancellation();
    if (report.failures.size() < options.runs)
        report.warnings = generator::idle_steps(info, counts);
    warn_of_unmatched(uses, report.warnings);
    if (sheet) report.contact_sheet = std::move(*sheet).image();
    return report;
}

}  // namespace tileloom
