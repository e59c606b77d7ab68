#include "program/step_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "language/shape.hpp"
#include "program/outline.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::size_t most_steps = 4096;
constexpr std::size_t deepest_groups = 32;

/// A step whose kind is known and whose keys are in order.
struct CheckedStep {
    const DocumentNode* node;
    const StepKind* kind;
    const Type* type;
    bool runs;
};

class StepLister {
public:
    StepLister(Scope& scope, const Value& recipe) : scope_(scope), groups_(recipe["groups"]) {
        for (const StepKind& kind : step_kinds()) {
            types_.push_back(type_of(kind));
            kind_names_.push_back(kind.keys[0].name);
        }
        add_all(recipe["steps"], true);
        for (const auto& [name, steps] : groups_.entries()) {
            if (!used_groups_.contains(name.text()) && name.node().file == recipe.node().file)
                name.warn("the group " + in_quotes(name.text()) + " is never used");
        }
    }

    const std::vector<CheckedStep>& steps() const { return steps_; }
    bool is_complete() const { return complete_; }

private:
    /// The first key that names a kind decides, so the others are free to.
    std::optional<std::size_t> kind_of(const DocumentNode& node) {
        for (const DocumentNode& key : node.keys) {
            const auto kind = std::ranges::find(kind_names_, key.text);
            if (kind != kind_names_.end()) return kind - kind_names_.begin();
        }
        const auto first = std::ranges::find_if(node.keys, [](const DocumentNode& key) { return key.text != "id" && key.text != "if"; });
        if (first == node.keys.end()) {
            scope_.fail(node.where(), "a step must be a table that names its kind", "as in \"- set: land\"");
        } else {
            scope_.fail(first->where(), "there is no kind of step " + in_quotes(first->text), suggest(first->text, kind_names_));
        }
        return {};
    }

    void add_all(const Value& list, bool runs) {
        for (const Value& item : list.items()) {
            if (++visited_ > most_steps) {
                if (complete_) item.fail("the recipe has more than the limit of " + std::to_string(most_steps) + " steps");
                complete_ = false;
                return;
            }
            add_one(item.node(), runs);
        }
    }

    void add_one(const DocumentNode& node, bool runs) {
        const auto kind = kind_of(node);
        if (!kind || !check_shape(scope_, types_[*kind], node, "the step " + in_quotes(kind_names_[*kind]))) {
            complete_ = false;
            return;
        }
        const Value step(scope_, types_[*kind], &node, {});
        runs = step["if"].flag() && runs;
        if (kind_names_[*kind] == "use") {
            add_group(step["use"], runs);
        } else {
            steps_.push_back({&node, &step_kinds()[*kind], &types_[*kind], runs});
        }
    }

    void add_group(const Value& wanted, bool runs) {
        const std::string name = wanted.text();
        std::vector<std::string_view> known;
        for (const auto& [group, steps] : groups_.entries()) {
            known.push_back(group.node().text);
            if (group.text() != name) continue;
            used_groups_.insert(name);
            if (std::ranges::count(open_groups_, name) > 0 || open_groups_.size() >= deepest_groups) {
                wanted.fail("the group " + in_quotes(name) + (open_groups_.size() < deepest_groups ? " uses itself" : " is nested too deeply"));
                complete_ = false;
                return;
            }
            open_groups_.push_back(name);
            add_all(steps, runs);
            open_groups_.pop_back();
            return;
        }
        wanted.fail("there is no group " + in_quotes(name), suggest(name, known));
        complete_ = false;
    }

    Scope& scope_;
    Value groups_;
    std::vector<Type> types_;
    std::vector<std::string_view> kind_names_;
    std::vector<CheckedStep> steps_;
    std::vector<std::string> open_groups_;
    std::set<std::string> used_groups_;
    std::size_t visited_ = 0;
    bool complete_ = true;
};

/// From what the step says and not from its place, so that adding a step rerolls no other.
std::string name_of(const CheckedStep& step) {
    if (const DocumentNode* id = step.node->find("id")) return id->text;
    const std::string_view kind = step.kind->keys[0].name;
    const DocumentNode* subject = step.node->find(kind);
    while (!subject->items.empty()) subject = subject->keys.empty() ? &subject->items.front() : &subject->keys.front();
    std::string name(kind);
    if (!subject->text.empty() && subject->text.find('\n') == std::string::npos) name += ' ' + subject->text;
    for (const char* key : {"terrain", "tile"}) {
        const DocumentNode* detail = step.node->find(key);
        if (detail != nullptr && !detail->text.empty() && detail->text != subject->text) name.append(" ").append(detail->text);
    }
    return name;
}

}  // namespace

bool compile_steps(Scope& scope, const Value& recipe, RecipeProgram& program) {
    const StepLister lister(scope, recipe);
    if (!lister.is_complete()) return false;
    for (const CheckedStep& step : lister.steps()) {
        for_each_new_name(*step.type, *step.node, [&](Name::Kind, const DocumentNode& name) { scope.later_names.try_emplace(name.text, name.where()); });
    }

    std::set<std::string> names;
    for (const CheckedStep& step : lister.steps()) {
        std::string name = name_of(step);
        for (int repeat = 2; !names.insert(name).second; ++repeat) name = name_of(step) + " #" + std::to_string(repeat);
        for_each_new_name(*step.type, *step.node, [&](Name::Kind kind, const DocumentNode& node) { scope.declare(node.text, kind, node.where()); });

        const std::size_t first = scope.stages.size();
        const Step keys{{scope, *step.type, step.node, name}, name, scope, step.node->where()};
        step.kind->compile(keys);
        if (step.runs) {
            program.steps.push_back({name, keys.where, keys["quiet"].flag()});
            program.step_ends.push_back(scope.stages.size());
        } else {
            // It is still checked and still brings its names and tiles. Later steps may need its fields.
            const auto own = std::remove_if(scope.stages.begin() + static_cast<std::ptrdiff_t>(first), scope.stages.end(),
                                            [&](const rules::Stage& stage) { return !scope.formula_stages.contains(stage.name); });
            scope.stages.erase(own, scope.stages.end());
        }
    }
    return true;
}

}  // namespace tileloom::recipe
