#include <algorithm>
#include <memory>

#include <tileloom/rules/actions.hpp>

#include "actions/common.hpp"

namespace tileloom::rules {
namespace {

template <typename Change>
Action changing(Change change) {
    return {[change = std::move(change)](Edit&, Marker& subject, std::uint64_t) {
        change(subject);
        return true;
    }};
}

template <typename Change>
Action changing_by(const Filter& filter, Change change) {
    return {[filter, change = std::move(change)](Edit& edit, Marker& subject, std::uint64_t) {
                change(subject, acting::finite_at(filter, edit.board(), place_of(subject)));
                return true;
            },
            filter.access()};
}

}  // namespace

Action move_by(Vec2 offset) {
    Action action = changing([offset](Marker& subject) {
        subject.transform.position = acting::position_ahead(subject.transform, offset);
    });
    action.drift = acting::cells_for(offset);
    return action;
}

Action face(const Filter& degrees) {
    return changing_by(degrees,
                       [](Marker& subject, double value) { subject.transform.heading = value; });
}

Action face_uphill(const Filter& height, double offset) {
    return {[height, offset](Edit& edit, Marker& subject, std::uint64_t) {
                const Place place = Place::at(subject.transform.position);
                const auto rise = [&](Point ahead) {
                    return acting::finite_at(height, edit.board(), place.moved(ahead)) -
                           acting::finite_at(height, edit.board(), place.moved(Point{} - ahead));
                };
                const Vec2 uphill{rise({1, 0}), rise({0, 1})};
                if (uphill != Vec2{})
                    subject.transform.heading = offset + portable::degrees_of(uphill);
                return true;
            },
            height.access().further(1)};
}

Action face_randomly() {
    return {[](Edit&, Marker& subject, std::uint64_t seed) {
        subject.transform.heading = Random(seed).share() * 360;
        return true;
    }};
}

Action turn_by(const Filter& degrees) {
    return changing_by(degrees,
                       [](Marker& subject, double value) { subject.transform.heading += value; });
}

Action raise_by(const Filter& elevation) {
    return changing_by(elevation,
                       [](Marker& subject, double value) { subject.transform.elevation += value; });
}

Action scale_by(const Filter& factor) {
    return changing_by(factor,
                       [](Marker& subject, double value) { subject.transform.scale *= value; });
}

Action set_type(std::string type) {
    return changing([type = std::move(type)](Marker& subject) { subject.type = type; });
}

Action set_radius(double radius) {
    Action action = changing([radius](Marker& subject) { subject.radius = radius; });
    action.access.marker_radius = acting::cells_for(radius);
    return action;
}

Action remove_marker_tag(std::string tag) {
    return changing([tag = std::move(tag)](Marker& subject) { std::erase(subject.tags, tag); });
}

Action start_group() {
    return {[](Edit&, Marker& subject, std::uint64_t seed) {
        subject.group = seed | 1;
        return true;
    }};
}

Action set_property(std::string name, Attribute value) {
    return changing([name = std::move(name), value = std::move(value)](Marker& subject) {
        subject.properties[name] = value;
    });
}

Action record_property(std::string name, const Filter& value) {
    return changing_by(value, [name = std::move(name)](Marker& subject, double number) {
        subject.properties[name] = number;
    });
}

Action record_property(std::string name,
                       std::function<Attribute(const Board&, const Marker&)> value, Access access) {
    return {[name = std::move(name), value = std::move(value)](Edit& edit, Marker& subject,
                                                               std::uint64_t) {
                subject.properties.insert_or_assign(name, value(edit.board(), subject));
                return true;
            },
            std::move(access)};
}

Action record_unique(std::string name, std::vector<Attribute> values, SourceLocation where) {
    // Shared, so that copies of the action draw from one pool.
    auto pool = std::make_shared<const std::vector<Attribute>>(std::move(values));
    return {[name = std::move(name), pool, where = std::move(where)](Edit& edit, Marker& subject,
                                                                     std::uint64_t seed) {
                if (const auto drawn = edit.draw_unused(pool.get(), pool->size(), seed)) {
                    subject.properties[name] = (*pool)[*drawn];
                    return true;
                }
                edit.board().report_fault(
                    subject.cell(), {ErrorCode::invalid_input,
                                     "all " + std::to_string(pool->size()) + " unique values of " +
                                         in_quotes(name) + " are used up",
                                     "list more values, or place fewer markers", where});
                return false;
            },
            {.whole_board = true, .hints = Hints::may_fault}};
}

}  // namespace tileloom::rules
