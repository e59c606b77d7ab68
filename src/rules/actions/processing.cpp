#include "actions/processing.hpp"

#include <atomic>
#include <bit>

#include "actions/common.hpp"
#include "board/marker_limit.hpp"
#include "board/settings_check.hpp"

namespace tileloom::rules {
namespace acting {
namespace {

/// A marker's seed comes from its position and type, since its index depends on the window.
std::uint64_t seed_of_marker(std::uint64_t seed, const Marker& marker) {
    const Transform& at = marker.transform;
    for (const double part : {at.position.x, at.position.y, at.heading})
        seed = derive_seed(seed, std::bit_cast<std::uint64_t>(part));
    return derive_seed(seed, marker.type);
}

}  // namespace

Processor::Processor(std::vector<std::vector<ProcessingRule>> lists) : lists_(std::move(lists)) {
    for (std::vector<ProcessingRule>& rules : lists_) {
        for (ProcessingRule& rule : rules) {
            if (!rule.markers) rule.markers = any_marker();
            if (!rule.transformers.empty()) {
                rule.transformers.push_back(std::move(rule.action));
                rule.action = all_or_nothing(std::exchange(rule.transformers, {}));
            }
            include(all_, rule.action);
            all_.access |= rule.where.access;
        }
    }
}

bool Processor::goes_too_far() const {
    return acting::goes_too_far(all_);
}

Access Processor::access(const Access& choice) const {
    const Access read = between_centres(all_.access) | choice | Access{.reads = {the_markers}};
    return read.further(all_.spread);
}

std::uint64_t Processor::process(Edit& edit, std::size_t index, std::uint64_t seed,
                                 const Choice& choose) const {
    // Looked up each time, because a live action may move the list.
    const auto stored = [&]() -> const Marker& { return edit.board().markers.all()[index]; };
    const auto applies = [&](const ProcessingRule& rule) { return rule.markers(stored()); };
    if (std::ranges::none_of(lists_,
                             [&](auto& rules) { return std::ranges::any_of(rules, applies); }))
        return 0;

    Random seeds(seed_of_marker(seed, stored()));
    const std::optional<std::size_t> list = choose(stored(), seeds.next());
    if (!list) return 0;
    edit.source = index;
    std::uint64_t fired = 0;
    for (const ProcessingRule& rule : lists_[*list]) {
        const std::uint64_t rule_seed = seeds.next();
        if (!applies(rule) || !rule.where(edit.board(), stored())) continue;
        Marker copy = stored();
        if (!rule.action(edit, copy, rule_seed)) continue;
        ++fired;
        if (rule.consume || !edit.source) break;
    }
    return fired;
}

Result<std::uint64_t> Processor::run(const std::string& name, Board& board, std::uint64_t seed,
                                     const Job& job, const Choice& choose) const {
    const bool live = all_.access.whole_board;
    const std::size_t count = board.markers.all().size();
    const std::size_t share = live ? count + 1 : 1024;
    std::vector<Edit> edits(count / share + 1,
                            Edit(board, live ? Edit::Timing::at_once : Edit::Timing::on_commit));
    std::atomic<std::uint64_t> total = 0;
    MarkerLimit limit(board, all_.access);
    job.for_each(edits.size(), [&](std::size_t part) {
        // The edit moves to this thread's stack, so that no two threads write one cache line.
        Edit edit = std::move(edits[part]);
        MarkerLimit::Meter meter(limit, edit);
        std::uint64_t fired = 0;
        const std::size_t end = std::min(count, (part + 1) * share);
        for (std::size_t index = part * share; index < end; ++index) {
            if (job.stop.stop_requested() || !meter.has_room()) break;
            fired += process(edit, index, seed, choose);
        }
        meter.settle();
        edits[part] = std::move(edit);
        total += fired;
    });
    if (limit.is_passed()) return limit.refusal(name);
    Edit::commit(edits);
    return total.load();
}

}  // namespace acting

Stage process_markers(std::string name, std::vector<ProcessingRule> rules) {
    acting::Processor processor({std::move(rules)});
    if (processor.goes_too_far()) return acting::too_far_stage(name);
    Access access = processor.access();
    auto work = [name, processor = std::move(processor)](Board& board, std::uint64_t seed,
                                                         const Job& job) {
        return processor.run(name, board, seed, job,
                             [](const Marker&, std::uint64_t) { return std::size_t{0}; });
    };
    return {std::move(name), std::move(access), std::move(work)};
}

Stage add_markers(std::string name, std::vector<Marker> markers) {
    Access access{.writes = {the_markers}, .marker_radius = acting::largest_radius(markers)};
    return {std::move(name), std::move(access),
            [markers = std::move(markers)](Board& board, std::uint64_t, const Job&) {
                std::uint64_t count = 0;
                for (const Marker& marker : markers) {
                    if (!board.area().contains(marker.cell())) continue;
                    board.markers.add(marker);
                    ++count;
                }
                return count;
            }};
}

Stage chain_stages(std::string name, std::vector<Stage> stages) {
    Access access{.hints = Hints::reads_own_work};
    for (const Stage& stage : stages) {
        if (!stage.work) return refusing_stage(stage.name, "has no work");
        // One `Access` can allow for a marker's radius only once.
        if (access.finds_rims && stage.access.finds_rims) access.whole_board = true;
        access |= stage.access.further(access.reach);
    }
    return {std::move(name), std::move(access),
            [stages = std::move(stages)](Board& board, std::uint64_t seed,
                                         const Job& job) -> Result<std::uint64_t> {
                std::uint64_t total = 0;
                for (const Stage& stage : stages) {
                    if (job.stop.stop_requested()) break;
                    auto count = stage.work(board, derive_seed(seed, stage.name), job);
                    if (!count) return count;
                    if (const MarkerLimit limit(board, stage.access); limit.is_passed())
                        return limit.refusal(stage.name);
                    total += *count;
                }
                return total;
            }};
}

}  // namespace tileloom::rules
