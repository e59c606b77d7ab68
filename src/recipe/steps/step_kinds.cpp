#include "steps/step.hpp"

namespace tileloom::recipe {

const std::vector<StepKind>& step_kinds() {
    // It is replaced by the group's steps before any is compiled.
    static const std::vector<StepKind> use{
        {{{"use", Is::text, "Runs the steps of an entry of `groups`.", required}},
         "- use: loot\n  if: treasure"}};
    static const std::vector<StepKind> all =
        joined<StepKind>({cell_steps(), region_steps(), placing_steps(), route_steps(),
                          scatter_steps(), marker_steps(), theme_steps(), stamp_steps(),
                          wfc_steps(), tile_steps(), dress_steps(), use});
    return all;
}

}  // namespace tileloom::recipe
