#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/rules/scheduling.hpp>

#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

constexpr const char* makes_entities = " makes entities, which a recipe would not keep";
constexpr const char* place_markers = "place markers, which become entities";

Type type_of_key(const StepKey& key) {
    if (key.type == KeyType::tiles) return tile_choice();
    // In the order of `KeyType`.
    constexpr std::array kinds{
        Is::number,  Is::whole,     Is::flag,  Is::text, Is::filter,     Is::condition, Is::tag,
        Is::new_tag, Is::new_field, Is::layer, Is::tile, Is::new_marker, Is::markers};
    Type type = kinds[static_cast<std::size_t>(key.type)];
    type.least = key.least;
    type.most = key.most;
    return type;
}

/// Reads every key before the game sees any, so that it gets only sound values.
class CustomValues final : public StepValues {
public:
    CustomValues(const CustomStep& custom, const Step& step) : step_(step) {
        for (const StepKey& key : custom.keys) values_[key.name] = read(key.type, step[key.name]);
    }

    const std::string& name() const override { return step_.name; }

    rules::Access expressions;  ///< What they read, and how far.
    rules::Access targets;      ///< What the keys offer the step to write.

private:
    Value find(std::string_view key, Value blank) const override {
        const auto found = values_.find(key);
        if (found != values_.end() && found->second.index() == blank.index()) return found->second;
        step_.fail("the game reads the key " + in_quotes(key) + " of " + in_quotes(name()) +
                       (found == values_.end() ? ", which it has not listed" : " as another type"),
                   "make StepValues::get agree with the step's keys");
        return blank;
    }

    Value read(KeyType type, const recipe::Value& value) {
        switch (type) {
            case KeyType::number: return value.number();
            case KeyType::whole: return value.whole();
            case KeyType::flag: return value.flag();
            case KeyType::text: return value.text();
            case KeyType::filter: return reading(value.filter());
            case KeyType::condition: return reading(value.condition());
            case KeyType::tag:
            case KeyType::new_tag: return writing(value.tag());
            case KeyType::field: return writing(read_field(value));
            case KeyType::layer: return writing(value.layer());
            case KeyType::tiles: return read_tiles(value);
            case KeyType::marker: writing(rules::the_markers); return value.marker();
            case KeyType::markers: break;
        }
        writing(rules::the_markers);
        return value.markers();
    }

    rules::Field read_field(const recipe::Value& value) const {
        const rules::Field field = value.field();
        // The game may store any number.
        if (Name* known = step_.scope.find(value.text())) known->range = {};
        return field;
    }

    std::vector<rules::WeightedLabel> read_tiles(const recipe::Value& value) {
        std::vector<rules::WeightedLabel> tiles = value.tiles();
        if (tiles.empty()) value.fail("at least one tile is needed here");
        for (const rules::WeightedLabel& tile : tiles) {
            reading(tile.weight);
            step_.scope.painted_labels.insert(tile.label);
        }
        return tiles;
    }

    template <typename Expression>
    Expression reading(Expression expression) {
        expressions |= expression.access();
        return expression;
    }

    template <typename Target>
    Target writing(Target target) {
        targets |= {.writes = {target}};
        return target;
    }

    const Step& step_;
    std::map<std::string, Value, std::less<>> values_;
};

/// Fails a stage with no `Access` that does to the markers what the keys did not foresee. That
/// would escape the schedule and the promises, or leave seams between windows.
void check_markers_after(rules::Stage& stage, bool is_endless) {
    const bool may_write = std::ranges::count(stage.access.writes, rules::the_markers) > 0;
    stage.work = [inner = stage, may_write, is_endless](rules::Board& board, std::uint64_t seed,
                                                        const Job& job) -> Result<std::uint64_t> {
        const std::size_t before = board.markers.all().size();
        auto count = inner.work(board, seed, job);
        const std::span<const rules::Marker> all = board.markers.all();
        const auto fault = [&](const char* cause, const char* remedy) {
            return Error(ErrorCode::invalid_input, in_quotes(inner.name) + cause, remedy);
        };
        if (!board.entities.empty()) return fault(makes_entities, place_markers);
        if (!may_write && all.size() != before)
            return fault(" adds or removes markers, but has no key for them",
                         "list a key of the type marker or markers");
        for (std::size_t index = before; is_endless && index < all.size(); ++index) {
            if (all[index].radius > inner.access.marker_radius)
                return fault(" gives a marker too large a radius", "state Access::marker_radius");
        }
        return count;
    };
}

/// Fills in from the keys what the stage's `Access` leaves open.
void complete_access(rules::Stage& stage, const CustomValues& values,
                     std::optional<std::int32_t> reach, bool is_endless) {
    rules::Access& access = stage.access;
    const bool is_left_out = names_no_part(access);
    const bool is_open = is_left_out || has_hint(access, rules::Hints::reads_anything);
    access |= values.expressions.further(is_open ? access.reach : 0);
    if (is_left_out) {
        access |= values.targets | rules::Access{.reads = {rules::the_markers}, .finds_rims = true};
        check_markers_after(stage, is_endless);
    }
    access = access.further(reach.value_or(0));
    access.whole_board = access.whole_board || !reach;
}

void compile_custom(const CustomStep& custom, const Step& step) {
    const CustomValues values(custom, step);
    if (step.scope.failed() || step.scope.skipping) return;
    Result<rules::Stage> stage = custom.make(values);
    if (!stage || !stage->work) {
        step.scope.fail(step.where, stage ? Error(ErrorCode::invalid_input,
                                                  "the game gives " + in_quotes(step.name) +
                                                      " a stage with no work")
                                          : stage.error());
        return;
    }
    stage->name = step.name;
    complete_access(*stage, values, custom.reach, step.scope.endless);
    const std::vector<rules::Part>& writes = stage->access.writes;
    if (std::ranges::count(writes, rules::the_entities) > 0)
        step.fail(in_quotes(step.name) + makes_entities, place_markers);
    // Nothing says which cells the game means, so no breach of a promise counts as meant.
    step.notes().rolls_dice = true;
    step.notes().can_be_mended = writes.size() == 1 && writes[0].kind == rules::Part::Kind::tag;
    step.add(*std::move(stage));

    std::string version = std::to_string(custom.version);
    for (const StepKey& key : custom.keys) version += '\n' + key.name + ':' + key.fallback;
    step.scope.custom_versions.insert(std::move(version));
}

/// Fails if the game has described the step badly.
Status check_custom(const CustomStep& custom, std::span<const StepKind> others) {
    const std::string name = custom.keys.empty() ? "" : custom.keys[0].name;
    const auto fault = [&](const std::string& cause, std::string remedy) {
        return Error(ErrorCode::invalid_input, "the game's step " + in_quotes(name) + cause,
                     std::move(remedy));
    };
    const auto has_name = [&](const StepKind& kind) { return kind.keys[0].name == name; };
    if (name.find('.') == std::string::npos) {
        return fault(std::ranges::any_of(others, has_name)
                         ? " has the name of a built-in step"
                         : " has a name that a built-in step may come to have",
                     "put a dot in the name of its first key, as in " + in_quotes("game." + name));
    }
    if (std::ranges::any_of(others, has_name)) return fault(" is listed twice", "rename one");
    if (!custom.make) return fault(" makes no stage", "set CustomStep::make");
    if (custom.reach.value_or(0) < 0) return fault(" has a negative reach", "give 0 or more");
    std::set<std::string_view> taken;
    for (const Key& shared : type_of({}).keys) taken.insert(shared.name);
    for (const StepKey& key : custom.keys) {
        if (!taken.insert(key.name).second)
            return fault(" has the key " + in_quotes(key.name) + " already", "rename that key");
        if (!(key.least <= key.most))
            return fault(" allows no number for " + in_quotes(key.name), "give the least first");
    }
    return {};
}

}  // namespace

Result<std::vector<StepKind>> step_kinds_with(std::span<const CustomStep> customs) {
    std::vector<StepKind> kinds = step_kinds();
    for (const CustomStep& custom : customs) {
        if (const Status sound = check_custom(custom, kinds); !sound) return sound.error();
        StepKind& kind = kinds.emplace_back();
        for (const StepKey& key : custom.keys)
            kind.keys.push_back(
                {key.name, type_of_key(key), {}, key.fallback.empty() ? required : key.fallback});
        kind.compile = std::bind_front(compile_custom, std::cref(custom));
        kind.traits = {.may_give_roles = true, .avoids_subjects = true, .joins_tiles = true};
    }
    return kinds;
}

}  // namespace tileloom::recipe
