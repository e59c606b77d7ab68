#include "patch_solver.hpp"

#include "bit_domains.hpp"
#include "pooled_domains.hpp"
#include "search.hpp"

namespace tileloom::wfc {

std::unique_ptr<PatchSolver> PatchSolver::create(const RuleTables& rules, const Palette& palette) {
    const std::size_t tiles = rules.tile_count();
    if (tiles <= 16) return std::make_unique<Search<BitDomains<2>>>(rules, palette);
    if (tiles <= 32) return std::make_unique<Search<BitDomains<4>>>(rules, palette);
#ifndef TILELOOM_FEWER_SOLVERS
    if (tiles <= 40) return std::make_unique<Search<BitDomains<5>>>(rules, palette);
#endif
    if (tiles <= 64) return std::make_unique<Search<BitDomains<8>>>(rules, palette);
#ifndef TILELOOM_FEWER_SOLVERS
    if (tiles <= 128) return std::make_unique<Search<BitDomains<16>>>(rules, palette);
#endif
    if (tiles <= 256) return std::make_unique<Search<BitDomains<32>>>(rules, palette);
    if (tiles <= 512) return std::make_unique<Search<BitDomains<64>>>(rules, palette);
    return create_pooled(rules, palette, PooledDomains::default_room);
}

std::unique_ptr<PatchSolver> PatchSolver::create_pooled(const RuleTables& rules,
                                                        const Palette& palette, std::size_t room) {
    return std::make_unique<Search<PooledDomains>>(rules, palette, room);
}

}  // namespace tileloom::wfc
