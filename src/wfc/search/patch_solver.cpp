#include "search/patch_solver.hpp"

#include "search/bit_domains.hpp"
#include "search/pooled_domains.hpp"
#include "search/search.hpp"

namespace tileloom::wfc {

std::unique_ptr<PatchSolver> PatchSolver::create(const Adjacency& adjacency,
                                                 const TileTables& tables) {
    const std::size_t tiles = adjacency.tile_count();
    if (tiles <= 16) return std::make_unique<Search<BitDomains<2>>>(adjacency, tables);
    if (tiles <= 32) return std::make_unique<Search<BitDomains<4>>>(adjacency, tables);
#ifndef TILELOOM_FEWER_SOLVERS
    if (tiles <= 40) return std::make_unique<Search<BitDomains<5>>>(adjacency, tables);
#endif
    if (tiles <= 64) return std::make_unique<Search<BitDomains<8>>>(adjacency, tables);
#ifndef TILELOOM_FEWER_SOLVERS
    if (tiles <= 128) return std::make_unique<Search<BitDomains<16>>>(adjacency, tables);
#endif
    if (tiles <= 256) return std::make_unique<Search<BitDomains<32>>>(adjacency, tables);
    if (tiles <= 512) return std::make_unique<Search<BitDomains<64>>>(adjacency, tables);
    return create_pooled(adjacency, tables, PooledDomains::default_room);
}

std::unique_ptr<PatchSolver> PatchSolver::create_pooled(const Adjacency& adjacency,
                                                        const TileTables& tables,
                                                        std::size_t room) {
    return std::make_unique<Search<PooledDomains>>(adjacency, tables, room);
}

}  // namespace tileloom::wfc
