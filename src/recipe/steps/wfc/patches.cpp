#include <algorithm>
#include <memory>
#include <tuple>

#include <tileloom/core/random.hpp>

#include "steps/wfc/blocks.hpp"
#include "steps/wfc/stage.hpp"

namespace tileloom::recipe {
namespace {

class PatchFiller {
public:
    PatchFiller(const SteeredWfc& settings, const WfcPatches& patches, rules::Board& board,
                std::uint64_t seed)
        : settings_(settings), patches_(patches), board_(board), seed_(seed) {}

    Result<std::uint64_t> run(const Job& job) {
        std::vector<Site> sites = find_sites();
        // All are solved before any is printed, so that none steers another.
        const Job alone{.stop = job.stop};
        job.for_each(sites.size(), [&](std::size_t index) { solve(sites[index], alone); });
        for (const Site& site : sites) {
            if (site.error) return *site.error;
        }
        if (patches_.drop_unused) drop_unused(sites);
        std::uint64_t count = 0;
        for (const Site& site : sites) count += settings_.print(site.solved, board_, seed_, alone);
        return count;
    }

private:
    struct Site {
        Point cell;
        std::size_t marker = 0;  ///< An index into `Markers::all`.
        SolvedBlocks solved;
        std::optional<Error> error;
    };

    Rect patch_at(Point cell) const {
        const Size size{patches_.size.width * settings_.scale,
                        patches_.size.height * settings_.scale};
        return Rect::at(cell - Point{size.width / 2, size.height / 2}, size);
    }

    /// The patches that can affect the focus, in reading order. A patch that only touches the focus
    /// counts, because a tile's marker may stand on the patch's very edge.
    std::vector<Site> find_sites() const {
        std::vector<Site> sites;
        const auto markers = board_.markers.all();
        for (std::size_t index = 0; index < markers.size(); ++index) {
            const Point cell = markers[index].cell();
            const Rect patch = patch_at(cell);
            if (intersection(patch, board_.area()) == patch &&
                !intersection(grown(patch, 1), board_.focus()).empty() &&
                patches_.at(markers[index]))
                sites.push_back({cell, index});
        }
        std::ranges::sort(sites, {}, [](const Site& site) {
            return std::tuple(site.cell.y, site.cell.x, site.marker);
        });
        return sites;
    }

    /// Whether a touching patch outranks this one. Where two patches met, their tiles might not
    /// fit.
    bool gives_way(const Site& site) const {
        const auto rank_of = [&](std::size_t marker) {
            const Point cell = board_.markers.all()[marker].cell();
            return std::tuple(derive_seed(seed_, cell), cell.y, cell.x, marker);
        };
        const Size size = patch_at(site.cell).size();
        const Rect close = Rect::at(site.cell - Point{size.width, size.height},
                                    {2 * size.width + 1, 2 * size.height + 1});
        return std::ranges::any_of(board_.markers.in_box(to_box(close), patches_.at),
                                   [&](std::size_t rival) {
                                       return close.contains(board_.markers.all()[rival].cell()) &&
                                              rank_of(rival) < rank_of(site.marker);
                                   });
    }

    void solve(Site& site, const Job& job) const {
        if (gives_way(site)) return;
        const WfcBlocks blocks(settings_, board_, patch_at(site.cell).origin(),
                               Rect::at({}, patches_.size), job);
        auto solved =
            solve_blocks(blocks, derive_seed(derive_seed(seed_, "patch"), site.cell), job);
        if (solved) {
            site.solved = *std::move(solved);
        } else if (solved.error().code != ErrorCode::budget_exhausted) {
            site.error = solved.error();
        }
    }

    void drop_unused(const std::vector<Site>& sites) {
        std::vector<bool> used(board_.markers.all().size());
        for (const Site& site : sites) used[site.marker] = !site.solved.tiles.empty();
        std::size_t next = 0;
        board_.markers.remove_if(
            [&](const rules::Marker& marker) { return !used[next++] && patches_.at(marker); });
    }

    const SteeredWfc& settings_;
    const WfcPatches& patches_;
    rules::Board& board_;
    std::uint64_t seed_;
};

}  // namespace

rules::Stage solve_patches(std::string name, SteeredWfc settings, WfcPatches patches) {
    const std::int32_t side = std::max(patches.size.width, patches.size.height) * settings.scale;
    // Conditions are read all over a patch. Markers are read from a cell to its patch's marker, and
    // on to the marker of any touching patch.
    rules::Access markers{.reach = side + side / 2 + 1};
    (patches.drop_unused ? markers.writes : markers.reads).push_back(rules::the_markers);
    rules::Access access = settings.access().further(side) | markers;
    return {
        std::move(name), std::move(access),
        [shared = std::make_shared<const SteeredWfc>(std::move(settings)),
         patches = std::move(patches)](rules::Board& board, std::uint64_t seed, const Job& job) {
            return PatchFiller(*shared, patches, board, seed).run(job);
        }};
}

}  // namespace tileloom::recipe
