#include <tileloom/rules/actions.hpp>

#include "actions/common.hpp"
#include "board/weights.hpp"

namespace tileloom::rules {
namespace {

/// An action with the access, spread and drift of `actions` run in order, but no function yet.
Action covering_in_turn(const std::vector<Action>& actions) {
    Action whole;
    for (const Action& action : actions) acting::include(whole, action, whole.drift);
    return whole;
}

}  // namespace

Action sequence(std::vector<Action> actions) {
    Action whole = covering_in_turn(actions);
    whole.function = [actions = std::move(actions)](Edit& edit, Marker& subject,
                                                    std::uint64_t seed) {
        Random seeds(seed);
        bool acted = actions.empty();
        for (const Action& action : actions) acted = action(edit, subject, seeds.next()) || acted;
        return acted;
    };
    return whole;
}

Action all_or_nothing(std::vector<Action> actions) {
    Action whole = covering_in_turn(actions);
    whole.function = [actions = std::move(actions)](Edit& edit, Marker& subject,
                                                    std::uint64_t seed) {
        Random seeds(seed);
        for (const Action& action : actions) {
            if (!action(edit, subject, seeds.next())) return false;
        }
        return true;
    };
    return whole;
}

Action only_if(MarkerTest test, Action action) {
    Action whole{.access = test.access};
    acting::include(whole, action);
    whole.function = [test = std::move(test), action = std::move(action)](
                         Edit& edit, Marker& subject, std::uint64_t seed) {
        return test(edit.board(), subject) && action(edit, subject, seed);
    };
    return whole;
}

Action choose_weighted(std::vector<WeightedAction> choices) {
    Action whole;
    for (const WeightedAction& choice : choices) {
        acting::include(whole, choice.action);
        whole.access |= choice.weight.access();
    }
    whole.function = [choices = std::move(choices)](Edit& edit, Marker& subject,
                                                    std::uint64_t seed) {
        const Place place = place_of(subject);
        std::vector<float> weights(choices.size());
        for (std::size_t index = 0; index < choices.size(); ++index)
            weights[index] = usable_weight(choices[index].weight.at(edit.board(), place));
        const auto drawn = draw_by_weight(weights, seed);
        return drawn.has_value() && choices[*drawn].action(edit, subject, derive_seed(seed, 1));
    };
    return whole;
}

Action choose_evenly(std::vector<Action> choices) {
    std::vector<WeightedAction> weighted;
    weighted.reserve(choices.size());
    for (Action& choice : choices) weighted.push_back({std::move(choice)});
    return choose_weighted(std::move(weighted));
}

Action at_offset(Vec2 offset, Action action) {
    Action whole;
    acting::include(whole, action, acting::cells_for(offset));
    whole.drift = 0;
    whole.function = [offset, action = std::move(action)](Edit& edit, const Marker& subject,
                                                          std::uint64_t seed) {
        Marker copy = subject;
        copy.transform.position = acting::position_ahead(subject.transform, offset);
        return action(edit, copy, seed);
    };
    return whole;
}

Action on_imaginary(std::vector<Marker> children, Action action) {
    Action whole;
    acting::include(whole, action, acting::cells_for(children));
    whole.access |= {.marker_radius = acting::largest_radius(children)};
    whole.drift = 0;
    whole.function = [children = std::move(children), action = std::move(action)](
                         Edit& edit, const Marker& subject, std::uint64_t seed) {
        Random seeds(seed);
        bool acted = children.empty();
        for (const Marker& local : children) {
            Marker child = acting::child_of(subject, local);
            acted = action(edit, child, seeds.next()) || acted;
        }
        return acted;
    };
    return whole;
}

Action transform_nearby(MarkerMatcher markers, double radius, Action transformer) {
    const std::int32_t away = acting::cells_for(radius);
    Action whole{.access = {{the_markers}, {the_markers}, away},
                 .spread = acting::added(away, transformer.drift)};
    acting::include(whole, transformer, away);
    whole.drift = 0;
    whole.function = [markers = std::move(markers), radius, transformer = std::move(transformer)](
                         Edit& edit, const Marker& subject, std::uint64_t seed) {
        const Markers& stored = edit.board().markers;
        Random seeds(seed);
        bool acted = false;
        for (const auto index : stored.in_circle(subject.transform.position, radius, markers)) {
            Marker copy = stored.all()[index];
            const Vec2 gap = copy.transform.position - subject.transform.position;
            if (dot(gap, gap) > radius * radius || !transformer(edit, copy, seeds.next())) continue;
            edit.replace(index, std::move(copy));
            acted = true;
        }
        return acted;
    };
    return whole;
}

}  // namespace tileloom::rules
