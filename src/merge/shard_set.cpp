#include <algorithm>

#include <fmt/format.h>

#include <tileloom/core/rects.hpp>
#include <tileloom/core/text.hpp>

#include "shard.hpp"

namespace tileloom::merging {
namespace {

/// What all shards must have in common.
struct Likeness {
    explicit Likeness(const Shard& shard)
        : file(shard.file),
          origin(shard.origin),
          is_map(shard.frame.has_value()),
          legend(shard.legend) {
        for (const Shard::Plane& plane : shard.planes) layers.push_back(plane.name);
        if (!is_map) return;
        for (const Layer& layer : shard.frame->layers()) {
            if (layer.objects() != nullptr) layers.push_back(layer.name);
        }
    }

    std::string file;
    WorldOrigin origin;
    bool is_map;
    std::vector<std::string> legend;
    std::vector<std::string> layers;
};

Status check_fit(const Shard& shard, const Likeness& first) {
    const Likeness own(shard);
    const auto differs = [&](std::string_view what, const auto& its, const auto& theirs,
                             std::string remedy) {
        return shard.fault(
            fmt::format("its {} is {}, but that of {} is {}", what, its, first.file, theirs),
            std::move(remedy));
    };
    if (own.origin.seed != first.origin.seed)
        return differs("seed", own.origin.seed, first.origin.seed,
                       "give every run the same seed (--seed)");
    if (own.origin.generator_version != first.origin.generator_version) {
        return differs("generator version", own.origin.generator_version,
                       first.origin.generator_version, "use one release of Tileloom on every host");
    }
    if (own.origin.rules_hash != first.origin.rules_hash) {
        return differs("hash of the recipe or rules", own.origin.rules_hash,
                       first.origin.rules_hash,
                       "give every run the same file, with the same flags");
    }
    if (own.is_map != first.is_map)
        return shard.fault("plain grids and Tiled maps cannot be mixed, and " + first.file +
                           " is the other kind");
    if (own.layers != first.layers) {
        return differs("list of layers", fmt::format("\"{}\"", fmt::join(own.layers, ", ")),
                       fmt::format("\"{}\"", fmt::join(first.layers, ", ")), "generate it again");
    }
    if (own.legend == first.legend) return {};
    return shard.fault("its tiles differ in size or numbering from those of " + first.file,
                       "give every run the same art");
}

Status check_overlap(const Shard& shard, const Shard& earlier) {
    const Rect both = intersection(shard.area, earlier.area);
    for (std::size_t index = 0; index < shard.planes.size(); ++index) {
        for (std::int32_t y = both.y; y < both.bottom(); ++y) {
            const std::span own(&shard.planes[index].cells[{both.x, y}], both.width);
            const std::span theirs(&earlier.planes[index].cells[{both.x, y}], both.width);
            const auto alike = std::ranges::mismatch(own, theirs).in1 - own.begin();
            if (alike == both.width) continue;
            return shard.fault(
                fmt::format("it overlaps {}, and differs from it in layer {} at cell ({}, {})",
                            earlier.file, in_quotes(shard.planes[index].name), both.x + alike, y),
                "one of them was edited; leave it out, or generate it again");
        }
    }
    return {};
}

/// Checks the shard against the earlier ones that it overlaps, and drops its entities there.
/// Returns the parts of its area that no earlier shard covers.
Result<std::vector<Rect>> leave_overlaps(
    Shard& shard, const std::vector<Rect>& earlier_areas,
    const std::function<Result<Shard>(std::size_t)>& read_again) {
    std::vector<Rect> fresh{shard.area};
    for (std::size_t index = 0; index < earlier_areas.size(); ++index) {
        const Rect area = earlier_areas[index];
        if (intersection(area, shard.area).empty()) continue;
        const auto earlier = read_again(index);
        const Status agreed = earlier ? check_overlap(shard, *earlier) : earlier.error();
        if (!agreed) return agreed.error();
        subtract(fresh, area);
        std::erase_if(shard.entities,
                      [&](const Shard::Entity& entity) { return area.contains(entity.cell); });
    }
    return fresh;
}

/// The parts of `whole` that are not covered, in reading order. Gaps that form a rectangle are
/// joined.
std::vector<Rect> gaps_in(Rect whole, std::vector<Rect> covered) {
    const auto reading_order = [](Rect area) { return std::pair(area.y, area.x); };
    // In this order, few pieces are left at any time.
    std::ranges::sort(covered, {}, reading_order);
    std::vector<Rect> pieces{whole};
    for (const Rect area : covered) subtract(pieces, area);
    std::ranges::sort(pieces, {}, reading_order);
    std::vector<Rect> gaps;
    for (const Rect piece : pieces) {
        const auto above = std::ranges::find_if(gaps, [&](Rect gap) {
            return gap.x == piece.x && gap.width == piece.width && gap.bottom() == piece.y;
        });
        if (above == gaps.end()) {
            gaps.push_back(piece);
        } else {
            above->height += piece.height;
        }
    }
    return gaps;
}

Error name_gaps(const std::vector<Rect>& gaps) {
    constexpr std::size_t most_named = 20;
    Error error(ErrorCode::invalid_input,
                gaps.size() == 1 ? "the shards leave a gap"
                                 : fmt::format("the shards leave {} gaps", gaps.size()));
    for (const Rect gap : std::span(gaps).first(std::min(gaps.size(), most_named)))
        error.details.push_back(
            fmt::format("--region {},{},{}x{}", gap.x, gap.y, gap.width, gap.height));
    if (gaps.size() > most_named)
        error.details.push_back(fmt::format("and {} more", gaps.size() - most_named));
    return error;
}

Status check_cover(const std::vector<Rect>& areas, const MergeOptions& options,
                   MergeReport& report) {
    report.area = options.expected.value_or(Rect{});
    for (const Rect area : areas) report.area = enclosing(report.area, area);
    if (std::max(report.area.width, report.area.height) == INT32_MAX)
        return Error(ErrorCode::invalid_input, "the shards lie too far apart for one world");
    const std::vector<Rect> gaps = gaps_in(report.area, areas);
    if (gaps.empty()) return {};
    Error error = name_gaps(gaps);
    if (!options.allow_gaps) {
        error.hint = "generate what is missing, or allow gaps (--allow-gaps)";
        return error;
    }
    error.severity = Severity::warning;
    report.warnings.push_back(std::move(error));
    return {};
}

}  // namespace

Result<MergeReport> take_shards(std::span<const std::filesystem::path> paths,
                                const MergeOptions& options, const Job& job,
                                const ShardTaker& take) {
    std::optional<Likeness> first;
    std::vector<Rect> areas;
    MergeReport report;
    const auto read_alike = [&](std::size_t index) -> Result<Shard> {
        if (job.stop.stop_requested()) return cancellation();
        auto shard = read_shard(paths[index], options.read, !first);
        if (!shard) return shard;
        if (!first) first.emplace(*shard);
        if (const Status fits = check_fit(*shard, *first); !fits) return fits.error();
        return shard;
    };
    for (std::size_t index = 0; index < paths.size(); ++index) {
        job.report("merging", static_cast<double>(index) / static_cast<double>(paths.size()));
        auto shard = read_alike(index);
        if (!shard) return shard.error();
        if (index == 0) report.warnings = shard->warnings;
        const auto fresh = leave_overlaps(*shard, areas, read_alike);
        if (!fresh) return fresh.error();
        areas.push_back(shard->area);
        if (const Status taken = take(*shard, *fresh); !taken) return taken.error();
    }
    if (!first) return Error(ErrorCode::invalid_input, "there are no shards to merge");
    report.origin = first->origin;
    if (const Status covered = check_cover(areas, options, report); !covered)
        return covered.error();
    return report;
}

}  // namespace tileloom::merging
