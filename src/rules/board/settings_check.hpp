#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

/// A stage that only fails with `invalid_input`. `fault` follows its name in the message.
inline Stage refusing_stage(const std::string& name, const std::string& fault) {
    return {name,
            {},
            [error = Error(ErrorCode::invalid_input, in_quotes(name) + " " + fault)](
                Board&, std::uint64_t, const Job&) -> Result<std::uint64_t> { return error; }};
}

/// Finds the first fault in a stage's settings.
class SettingsCheck {
public:
    void that(bool sound, std::string_view need) {
        if (!sound && need_.empty()) need_ = need;
    }

    void range(std::string_view what, double value, std::int64_t least, std::int64_t most) {
        if (value >= static_cast<double>(least) && value <= static_cast<double>(most)) return;
        that(false,
             std::string(what) + " from " + std::to_string(least) + " to " + std::to_string(most));
    }

    bool failed() const { return !need_.empty(); }

    /// Returns `stage` or, after a fault, a stage that fails with that fault.
    Stage applied_to(Stage stage) const {
        if (!need_.empty()) return refusing_stage(stage.name, "needs " + need_);
        return stage;
    }

private:
    std::string need_;
};

}  // namespace tileloom::rules
