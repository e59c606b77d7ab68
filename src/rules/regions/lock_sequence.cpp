#include "regions/lock_sequence.hpp"

#include <cstdlib>

namespace tileloom::rules {
namespace {

/// The cheapest placement of the first few locks on the first few sites.
struct LockChoice {
    static constexpr std::int64_t impossible = INT64_MAX / 2;

    std::int64_t cost = impossible;
    std::uint32_t last_site = 0;
    std::uint32_t sites_before = 0;  ///< How many sites the earlier locks may use.
};

}  // namespace

std::vector<std::size_t> choose_lock_sites(std::span<const LockSite> sites,
                                           std::span<const std::int64_t> wanted,
                                           std::int64_t length) {
    // A door outweighs all the distances, and a key in plain sight outweighs one door but not two.
    const std::int64_t door_cost = 2 * (length + 1) * std::ssize(wanted);
    const std::int64_t plain_key_cost = door_cost + door_cost / 2;

    // best[locks][n] uses only the first n sites.
    std::vector<std::vector<LockChoice>> best(wanted.size() + 1);
    best[0].assign(sites.size() + 1, {.cost = 0});
    for (std::size_t lock = 0; lock < wanted.size(); ++lock) {
        std::vector<LockChoice>& row = best[lock + 1];
        row.resize(sites.size() + 1);
        for (std::uint32_t index = 0; index < sites.size(); ++index) {
            const LockSite& site = sites[index];
            const std::int64_t own = site.doors * door_cost + std::abs(site.steps - wanted[lock]);
            LockChoice& choice = row[index + 1] = row[index];
            const auto consider = [&](std::optional<std::size_t> section, std::int64_t extra) {
                if (!section) return;
                const std::int64_t cost = best[lock][*section].cost + own + extra;
                if (cost < choice.cost)
                    choice = {cost, index, static_cast<std::uint32_t>(*section)};
            };
            consider(site.hiding_section, 0);
            consider(site.key_section, plain_key_cost);
        }
    }

    if (best.back().back().cost == LockChoice::impossible) return {};
    std::vector<std::size_t> chosen(wanted.size());
    std::size_t among = sites.size();
    for (std::size_t lock = wanted.size(); lock > 0; --lock) {
        chosen[lock - 1] = best[lock][among].last_site;
        among = best[lock][among].sites_before;
    }
    return chosen;
}

}  // namespace tileloom::rules
