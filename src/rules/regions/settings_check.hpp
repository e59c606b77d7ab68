#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/stage.hpp>

namespace tileloom::rules {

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

    /// `stage`, or after a fault one that fails with `invalid_input`.
    Stage applied_to(Stage stage) const {
        if (need_.empty()) return stage;
        const Error error(ErrorCode::invalid_input, in_quotes(stage.name) + " needs " + need_);
        stage.access.reach = 0;
        stage.work = [error](Board&, std::uint64_t, const Job&) {
            return Result<std::uint64_t>(error);
        };
        return stage;
    }

private:
    std::string need_;
};

}  // namespace tileloom::rules
