#include "board/marker_limit.hpp"

#include <utility>

#include <tileloom/core/text.hpp>

namespace tileloom::rules {

MarkerLimit::MarkerLimit(const Board& board, const Access& access)
    : size_(board.area().size()), most_(board.max_markers()) {
    for (const Part part : access.writes) {
        if (part == the_markers) markers_ = board.markers.all().size();
        if (part == the_entities) entities_ = board.entities.size();
    }
}

void MarkerLimit::Meter::settle() {
    limit_.markers_ += edit_.added_markers() - std::exchange(markers_, edit_.added_markers());
    limit_.entities_ += edit_.added_entities() - std::exchange(entities_, edit_.added_entities());
    has_room_ = !limit_.is_passed();
}

Error MarkerLimit::refusal(const std::string& stage) const {
    return {ErrorCode::invalid_input,
            in_quotes(stage) + " would pass the limit of " + std::to_string(most_) +
                (markers_ > most_ ? " markers" : " entities") + " in " + to_string(size_) +
                " cells",
            "place or copy fewer, or remove those that have served their purpose"};
}

}  // namespace tileloom::rules
