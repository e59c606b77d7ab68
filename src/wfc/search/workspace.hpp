#pragma once

#include <memory>
#include <mutex>

#include "search/patch_solver.hpp"

namespace tileloom::wfc {

struct Workspace {
    std::unique_ptr<PatchSolver> solver;
    Patch patch;
};

/// The working memory of a rule set's last small map, kept for the next map. Getting fresh pages
/// from the system adds a sixth to a map's time.
class SpareWorkspace {
public:
    /// Returns the spare workspace, or a new one while another thread has the spare.
    Workspace take(const Adjacency& adjacency, const TileTables& tables) {
        Workspace workspace;
        {
            const std::scoped_lock guard(lock_);
            std::swap(workspace, spare_);
        }
        if (workspace.solver) {
            workspace.solver->use(tables);
        } else {
            workspace.solver = PatchSolver::create(adjacency, tables);
        }
        return workspace;
    }

    void give_back(Workspace workspace) {
        const std::scoped_lock guard(lock_);
        std::swap(workspace, spare_);
    }

private:
    std::mutex lock_;
    Workspace spare_;
};

}  // namespace tileloom::wfc
