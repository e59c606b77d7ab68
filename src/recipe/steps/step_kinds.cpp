#include "steps/step.hpp"

namespace tileloom::recipe {

const std::vector<StepKind>& step_kinds() {
    static const std::vector<StepKind> all = [] {
        std::vector<StepKind> joined;
        for (const auto& list :
             {cell_steps(), region_steps(), placing_steps(), route_steps(), scatter_steps(),
              marker_steps(), theme_steps(), stamp_steps(), wfc_steps(), tile_steps()})
            joined.insert(joined.end(), list.begin(), list.end());
        // It is replaced by the group's steps before any is compiled.
        joined.push_back({{{"use", Is::text, "Runs the steps of an entry of `groups`.", required}},
                          "- use: loot\n  if: treasure",
                          nullptr});
        return joined;
    }();
    return all;
}

}  // namespace tileloom::recipe
