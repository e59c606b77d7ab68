#include <algorithm>
#include <map>
#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "language/shape.hpp"
#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::size_t most_steps = 4096;
constexpr std::size_t deepest_groups = 32;

/// What a step hands down to those of the group that it uses.
struct Manner {
    bool runs = true;
    bool quiet = false;
    bool binding = true;
};

/// A step whose kind is known and whose keys are in order.
struct CheckedStep {
    const DocumentNode* node;
    const StepKind* kind;
    const Type* type;
    Manner manner;
};

bool has_key(const Type& type, std::string_view name) {
    return std::ranges::find(type.keys, name, &Key::name) != type.keys.end();
}

class StepLister {
public:
    StepLister(Scope& scope, const Value& recipe, std::span<const StepKind> kinds)
        : scope_(scope), kinds_(kinds) {
        for (const StepKind& kind : kinds) {
            types_.push_back(type_of(kind));
            kind_names_.push_back(kind.keys[0].name);
        }
        const auto groups = recipe["groups"].entries();
        for (const auto& [name, steps] : groups) groups_.emplace(name.node().text, steps);
        add_all(recipe["steps"], {});
        for (const auto& [name, steps] : groups) {
            if (!used_groups_.contains(name.text()) && name.node().file == recipe.node().file)
                name.warn("the group " + in_quotes(name.text()) + " is never used");
        }
    }

    const std::vector<CheckedStep>& steps() const { return steps_; }
    bool is_complete() const { return complete_; }

private:
    /// The first key that names a kind decides, unless only a later one's kind has all the keys.
    std::optional<std::size_t> kind_of(const DocumentNode& node) {
        std::optional<std::size_t> first_named;
        for (const DocumentNode& key : node.keys) {
            const std::size_t kind = std::ranges::find(kind_names_, key.text) - kind_names_.begin();
            if (kind == kind_names_.size()) continue;
            if (std::ranges::all_of(node.keys, [&](const DocumentNode& other) {
                    return has_key(types_[kind], other.text);
                }))
                return kind;
            if (!first_named) first_named = kind;
        }
        if (first_named) return first_named;
        const auto first = std::ranges::find_if(node.keys, [](const DocumentNode& key) {
            return key.text != "id" && key.text != "if";
        });
        if (first == node.keys.end()) {
            scope_.fail(node.where(), "a step must be a table that names its kind",
                        "as in \"- set: land\"");
        } else {
            scope_.fail(first->where(), "there is no kind of step " + in_quotes(first->text),
                        remedy_for_kind(first->text));
        }
        return {};
    }

    std::string remedy_for_kind(const std::string& word) const {
        if (std::ranges::any_of(types_, [&](const Type& type) { return has_key(type, word); }))
            return "if this belongs to the step above, take away its \"-\"";
        if (word.find('.') != std::string::npos && !nearest_name(word, kind_names_))
            return "a name with a dot is a game's own step, so only that game can load the recipe";
        return suggest(word, kind_names_);
    }

    void add_all(const Value& list, Manner manner) {
        for (const Value& item : list.items()) {
            if (++visited_ > most_steps) {
                if (complete_)
                    item.fail("the recipe has more than the limit of " +
                              std::to_string(most_steps) + " steps");
                complete_ = false;
                return;
            }
            add_one(item.node(), manner);
        }
    }

    void add_one(const DocumentNode& node, Manner manner) {
        const auto kind = kind_of(node);
        if (!kind || !check_shape(scope_, types_[*kind], node,
                                  "the step " + in_quotes(kind_names_[*kind]))) {
            complete_ = false;
            return;
        }
        const Value step(scope_, types_[*kind], &node, {});
        manner.runs = step["if"].flag() && manner.runs;
        manner.quiet = step["quiet"].flag() || manner.quiet;
        manner.binding = step["binding"].flag() && manner.binding;
        if (!kinds_[*kind].compile) {
            add_group(step["use"], manner);
        } else {
            steps_.push_back({&node, &kinds_[*kind], &types_[*kind], manner});
        }
    }

    void add_group(const Value& wanted, Manner manner) {
        const std::string name = wanted.text();
        const auto group = groups_.find(name);
        used_groups_.insert(name);
        if (group == groups_.end()) {
            wanted.fail("there is no group " + in_quotes(name), suggest(name, names_of(groups_)));
        } else if (std::ranges::count(open_groups_, name) > 0) {
            wanted.fail("the group " + in_quotes(name) + " uses itself");
        } else if (open_groups_.size() >= deepest_groups) {
            wanted.fail("the group " + in_quotes(name) + " is nested too deeply");
        } else {
            open_groups_.push_back(name);
            add_all(group->second, manner);
            open_groups_.pop_back();
            return;
        }
        complete_ = false;
    }

    Scope& scope_;
    std::span<const StepKind> kinds_;
    std::map<std::string_view, Value> groups_;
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
    while (!subject->items.empty())
        subject = subject->keys.empty() ? &subject->items.front() : &subject->keys.front();
    std::string name(kind);
    if (!subject->text.empty() && subject->text.find('\n') == std::string::npos)
        name += ' ' + subject->text;
    for (const char* key : {"terrain", "tile"}) {
        const DocumentNode* detail = step.node->find(key);
        if (detail != nullptr && !detail->text.empty() && detail->text != subject->text)
            name.append(" ").append(detail->text);
    }
    return name;
}

void declare_names(Scope& scope, const CheckedStep& step) {
    // The `field` step knows just what it stores. Other steps store shares and distances.
    for_each_new_name(*step.type, *step.node, [&](Name::Kind kind, const DocumentNode& node) {
        Name* name = scope.declare(node.text, kind, node.where());
        if (name != nullptr && !step.kind->traits.follows_formula)
            name->range = name->range.with({0, rules::Board::max_cells});
    });
}

/// Of the step that has just been compiled, whose stages start at `first`.
StepFacts facts_of(const CheckedStep& step, const Step& keys, std::size_t first) {
    Scope& scope = keys.scope;
    StepFacts facts{std::move(scope.notes), keys.name, keys.where, step.kind->traits,
                    step.manner.binding};
    if (!facts.binding) facts.promises.clear();
    for (const rules::Stage& stage : std::span(scope.stages).subspan(first))
        facts.access |= stage.access;
    const DocumentNode* where = step.node->find("where");
    if (where != nullptr && facts.mentions.contains(where->text)) facts.anchor = where->text;
    facts.starts_afresh = step.node->find("fill") != nullptr;

    if (!facts.blocks.empty()) {
        scope.blocked_tags.insert(facts.blocks.begin(), facts.blocks.end());
        scope.solid_markers.insert(facts.subjects.begin(), facts.subjects.end());
        scope.solid_markers.insert(facts.brings.begin(), facts.brings.end());
    }
    return facts;
}

void give_role_after(rules::Stage& stage, const char* type, rules::Role role) {
    if (std::ranges::count(stage.access.writes, rules::the_markers) == 0) return;
    stage.work = [work = std::move(stage.work), type, role](rules::Board& board, std::uint64_t seed,
                                                            const Job& job) {
        auto count = work(board, seed, job);
        for (std::size_t index = 0; index < board.markers.all().size(); ++index) {
            if (board.markers.all()[index].type == type) board.markers.give_role(index, role);
        }
        return count;
    };
}

/// An endless recipe is never tried again, so markers get their roles as soon as they are placed.
void give_roles_at_once(Scope& scope, const RecipeProgram& program) {
    std::size_t stage = 0;
    for (std::size_t step = 0; step < program.step_ends.size(); ++step) {
        const StepFacts& facts = program.promises.steps[step];
        for (; stage < program.step_ends[step]; ++stage) {
            if (!facts.binding) continue;
            if (facts.brings.contains(start_type))
                give_role_after(scope.stages[stage], start_type, rules::Role::start);
            for (const char* type : lock_item_types) {
                if (facts.brings.contains(type) && !scope.solid_markers.contains(type))
                    give_role_after(scope.stages[stage], type, rules::Role::picked);
            }
        }
    }
}

}  // namespace

bool compile_steps(Scope& scope, const Value& recipe, std::span<const CustomStep> customs,
                   RecipeProgram& program) {
    const auto kinds = step_kinds_with(customs);
    if (!kinds) {
        scope.fail({recipe.node().where().file}, kinds.error());
        return false;
    }
    const StepLister lister(scope, recipe, *kinds);
    if (!lister.is_complete()) return false;
    for (const CheckedStep& step : lister.steps()) {
        for_each_new_name(*step.type, *step.node, [&](Name::Kind, const DocumentNode& name) {
            scope.later_names.try_emplace(name.text, name.where());
        });
    }

    std::set<std::string> names;
    std::map<std::string, int> repeats;
    for (const CheckedStep& step : lister.steps()) {
        const std::string plain = name_of(step);
        std::string name = plain;
        while (!names.insert(name).second)
            name = std::string(plain).append(" #").append(std::to_string(++repeats[plain] + 1));
        scope.notes = {};
        declare_names(scope, step);

        const std::size_t first = scope.stages.size();
        const Step keys{{scope, *step.type, step.node, name}, name, scope, step.node->where()};
        scope.skipping = !step.manner.runs;
        step.kind->compile(keys);
        scope.skipping = false;
        if (step.manner.runs) {
            program.steps.push_back({name, keys.where, step.manner.quiet});
            program.step_ends.push_back(scope.stages.size());
            program.promises.steps.push_back(facts_of(step, keys, first));
        } else {
            // It is still checked and still brings its names and tiles. Later steps may need its
            // fields.
            const auto own =
                std::remove_if(scope.stages.begin() + static_cast<std::ptrdiff_t>(first),
                               scope.stages.end(), [&](const rules::Stage& stage) {
                                   return !scope.formula_stages.contains(stage.name);
                               });
            scope.stages.erase(own, scope.stages.end());
        }
    }
    if (scope.endless) give_roles_at_once(scope, program);
    return true;
}

}  // namespace tileloom::recipe
