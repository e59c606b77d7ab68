#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <utility>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/actions.hpp>

namespace tileloom::rules {

/// Stops a stage at `Board::max_markers`, before its edits fill the memory. Additions are only
/// summed, so the verdict does not depend on the threads.
class MarkerLimit {
public:
    /// Counts only what `access` writes, since other stages may be changing the rest.
    MarkerLimit(const Board& board, const Access& access)
        : size_(board.area().size()), most_(board.max_markers()) {
        for (const Part part : access.writes) {
            if (part == the_markers) markers_ = board.markers.all().size();
            if (part == the_entities) entities_ = board.entities.size();
        }
    }

    /// Passes one thread's additions on in batches, so that threads seldom share a cache line.
    class Meter {
    public:
        Meter(MarkerLimit& limit, const Edit& edit) : limit_(limit), edit_(edit) {}

        bool has_room() {
            if (edit_.added_markers() + edit_.added_entities() >= markers_ + entities_ + batch)
                settle();
            return has_room_;
        }

        /// Must be called once the edit is complete.
        void settle() {
            limit_.markers_ +=
                edit_.added_markers() - std::exchange(markers_, edit_.added_markers());
            limit_.entities_ +=
                edit_.added_entities() - std::exchange(entities_, edit_.added_entities());
            has_room_ = !limit_.is_passed();
        }

    private:
        static constexpr std::size_t batch = 1024;

        MarkerLimit& limit_;
        const Edit& edit_;
        std::size_t markers_ = 0;
        std::size_t entities_ = 0;
        bool has_room_ = !limit_.is_passed();
    };

    bool is_passed() const { return markers_ > most_ || entities_ > most_; }

    Error refusal(const std::string& stage) const {
        return {ErrorCode::invalid_input,
                in_quotes(stage) + " would pass the limit of " + std::to_string(most_) +
                    (markers_ > most_ ? " markers" : " entities") + " in " + to_string(size_) +
                    " cells",
                "place or copy fewer, or remove those that have served their purpose"};
    }

private:
    Size size_;
    std::size_t most_;
    std::atomic<std::size_t> markers_ = 0;
    std::atomic<std::size_t> entities_ = 0;
};

}  // namespace tileloom::rules
