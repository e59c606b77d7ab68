#include <map>

#include <tileloom/rules/splits.hpp>

#include "promises/watch.hpp"

namespace tileloom::recipe {
namespace {

class LoneMarkerWatch final : public Watch {
public:
    explicit LoneMarkerWatch(const PromisePlan& plan) : plan_(plan) {
        for (std::size_t index = 0; index < plan.steps.size(); ++index) {
            if (may_part_them(plan.steps[index])) last_risk_ = index;
        }
    }

    void after(const Moment& now, const Claims& claims) override {
        if (!plan_.walkable || !now.step.ground || (now.index > last_risk_ && !breach())) return;
        const std::span<const Claim> all = claims.all();
        std::vector<std::size_t> lone;
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Claim& claim = all[index];
            const bool counts = claim.is_alone && claim.is_guarded && claim.stands();
            if (counts) lone.push_back(index);
            if (claim.has_moved || !claim.is_present || claim.is_meant_solid) parties_.erase(index);
        }
        if (now.step.changes_ground && parts_on_purpose(now.step) && !breach()) parties_.clear();
        const bool has_newcomer =
            std::ranges::any_of(lone, [&](std::size_t index) { return !parties_.contains(index); });
        if (lone.size() < 2) {
            judge({});
        } else if (has_newcomer || breach() || may_part_them(now.step)) {
            judge(find_parted(now, all, lone));
        }
    }

    std::optional<rules::Tag> ways(std::size_t /*step*/) const override {
        return parties_.empty() ? std::nullopt : plan_.walkable;
    }

private:
    /// Whether the step means to part markers. A chasm that is the same for every seed is there to
    /// be jumped, and a rule that blocks exact cells places gates that the game will open.
    static bool parts_on_purpose(const StepFacts& step) {
        return step.is_fixed || (step.kind.places_gates && !step.rolls_dice && step.blocks.empty());
    }

    static bool may_part_them(const StepFacts& step) {
        return step.changes_ground && !step.kind.never_splits;
    }

    std::optional<Breach> find_parted(const Moment& now, std::span<const Claim> all,
                                      const std::vector<std::size_t>& lone) {
        rules::Mask open = now.step.ground->evaluate(now.board, now.job);
        for (const Claim& claim : all) {
            const bool may_open = claim.role == rules::Role::door || claim.is_meant_solid;
            if (may_open && claim.is_present && open.area().contains(claim.cell) &&
                (claim.has_stood || claim.is_lock_item()))
                open[claim.cell] = 1;
        }
        std::vector<Point> cells(lone.size());
        std::ranges::transform(lone, cells.begin(), [&](std::size_t at) { return all[at].cell; });
        const std::vector<std::uint32_t> regions = rules::regions_at(open, cells, now.job);

        std::optional<Breach> parted;
        std::map<std::size_t, std::size_t> first_of_party;
        std::map<std::uint32_t, std::size_t> party_in_region;
        for (std::size_t at = 0; at < lone.size(); ++at) {
            const auto party = parties_.find(lone[at]);
            if (party == parties_.end()) continue;
            party_in_region.try_emplace(regions[at], party->second);
            const std::size_t first = first_of_party.try_emplace(party->second, at).first->second;
            if (parted || regions[first] == regions[at]) continue;
            parted = {
                all[lone[at]].step, now.index,
                all[lone[at]].describe() + " cannot be reached from " + all[lone[first]].describe(),
                R"(run this step earlier, or make things solid with "block")"};
        }
        for (std::size_t at = 0; at < lone.size(); ++at) {
            if (parties_.contains(lone[at])) continue;
            parties_[lone[at]] =
                party_in_region.try_emplace(regions[at], ++party_count_).first->second;
        }
        return parted;
    }

    const PromisePlan& plan_;
    std::size_t last_risk_ = 0;
    /// By claim: a number shared by the markers that could reach each other when they were placed.
    std::map<std::size_t, std::size_t> parties_;
    std::size_t party_count_ = 0;
};

}  // namespace

std::unique_ptr<Watch> watch_lone_markers(const PromisePlan& plan) {
    return std::make_unique<LoneMarkerWatch>(plan);
}

}  // namespace tileloom::recipe
