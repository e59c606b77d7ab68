#pragma once

#include <utility>

namespace tileloom {

/// Runs `action` when its scope ends, even if a caller's function throws.
template <typename Action>
class AtExit {
public:
    explicit AtExit(Action action) : action_(std::move(action)) {}
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;
    ~AtExit() { action_(); }

private:
    Action action_;
};

}  // namespace tileloom
