#include "language/expression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/cells.hpp>
#include <tileloom/rules/filters.hpp>

#include "language/functions.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::size_t max_term_size = 2000;
constexpr std::size_t max_compiled_nodes = 500'000;

const Function* find_function(const Syntax& syntax) {
    const auto found = std::ranges::find_if(functions(), [&](const Function& function) {
        return function.name() == syntax.name &&
               function.is_plain_name() == (syntax.kind == Syntax::Kind::name);
    });
    return found == functions().end() ? nullptr : &*found;
}

std::string suggest_function(std::string_view word) {
    if (word == "fbm") return "write noise(scale, octaves)";
    std::vector<std::string_view> names;
    for (const Function& function : functions()) {
        if (!function.is_plain_name() && !function.about.empty()) names.push_back(function.name());
    }
    return suggest(word, names);
}

/// By running it, so that a constant is exactly what any cell would get.
double value_of_constant(const Term& term) {
    const auto board = rules::Board::create({}, {0, 0, 1, 1}, 0);
    const float value = term.as_filter().at(*board, Point{});
    return board->fault() ? std::nan("") : value;
}

std::string spell_cycle(const std::vector<std::string>& open, const std::string& name) {
    std::string cycle;
    for (auto link = std::ranges::find(open, name); link != open.end(); ++link)
        cycle.append(*link).append(" -> ");
    return cycle + name;
}

/// The name, such as "oak-tree", of which an unknown word is only a part. Empty if there is none.
std::string name_around(const Scope& scope, std::string_view text, const Syntax& word) {
    if (scope.names.contains(word.name)) return {};
    for (const auto& entry : scope.names) {
        const std::size_t inset = entry.first.find(word.name);
        if (inset <= word.start && text.substr(word.start - inset).starts_with(entry.first))
            return entry.first;
    }
    return {};
}

}  // namespace

std::optional<Syntax> Expression::parse(bool wants_number) {
    const bool is_decimal = node_.text.find_first_not_of("-.0123456789") == std::string::npos;
    // So a name such as "1e3" or "oak-tree" needs no quotes when it stands alone.
    if (scope.names.contains(node_.text) && !(wants_number && is_decimal))
        return Syntax{.kind = Syntax::Kind::name, .name = node_.text, .end = node_.text.size()};
    auto syntax = parse_expression(node_);
    if (syntax) return *std::move(syntax);
    scope.fail(syntax.error().where, syntax.error().message, syntax.error().hint);
    return {};
}

Term Expression::number() {
    const auto syntax = parse(true);
    return syntax ? compile(*syntax) : Term{};
}

Term Expression::condition() {
    const auto syntax = parse();
    return syntax ? as_condition(compile(*syntax), *syntax) : Term{};
}

rules::MarkerMatcher Expression::markers() {
    const auto syntax = parse();
    return syntax ? compile_markers(*syntax) : rules::no_marker();
}

Term Expression::of_formula(Scope& scope, const std::string& name, Name& formula) {
    const auto note_randomness = [&] {
        if (!formula.is_random) return;
        scope.notes.reads_random_formula = true;
        for (const std::string& user : scope.open_formulas) scope.names.at(user).is_random = true;
    };
    note_randomness();
    if (formula.term) return *formula.term;
    Expression expression(scope, formula.formula, "field " + name);
    if (std::ranges::count(scope.open_formulas, name) > 0)
        return expression.fail(
            0, in_quotes(name) + " depends on itself: " + spell_cycle(scope.open_formulas, name));
    scope.open_formulas.push_back(name);
    // What does run may use it too.
    const bool skipping = std::exchange(scope.skipping, false);
    Term term = expression.number();
    scope.skipping = skipping;
    scope.open_formulas.pop_back();
    note_randomness();

    if (formula.is_parameter && term.kind != Term::Kind::faulty && !term.constant)
        term = expression.fail(
            0, "the parameter " + in_quotes(name) + " must be the same in every cell",
            "put it under \"fields\"");
    if (term.live) return term;
    if (term.kind == Term::Kind::number && !term.constant) {
        const rules::Field field = scope.layout.field(name);
        scope.stages.push_back(rules::store_field("formula " + name, field, term.filter));
        scope.formula_stages.insert(scope.stages.back().name);
        scope.stages.back().where = formula.where;
        term.filter = field;
        term.size = 1;
    }
    return *(formula.term = term);
}

Term Expression::compile(const Syntax& syntax) {
    if (++scope.compiled_nodes > max_compiled_nodes || scope.depth > max_expression_depth) {
        if (scope.failed()) return {};
        return fail(syntax.offset,
                    "the formulas are nested too deeply, or name each other too often",
                    R"(store a part with a "field" or "set" step)");
    }
    if (syntax.kind == Syntax::Kind::number) return Term::of_constant(syntax.number);
    ++scope.depth;
    Term term = syntax.kind == Syntax::Kind::name ? compile_name(syntax) : compile_call(syntax);
    --scope.depth;
    return term;
}

Term Expression::compile_name(const Syntax& syntax) {
    // The recipe's own names come first, so that a new built-in name breaks no recipe.
    if (!scope.names.contains(syntax.name) && find_function(syntax) != nullptr)
        return compile_call(syntax);
    if (const auto whole = name_around(scope, node_.text, syntax); !whole.empty()) {
        return fail(syntax.offset, "unknown name " + in_quotes(syntax.name),
                    "within an expression, write '" + whole + "' in single quotes");
    }
    Name* name = scope.look_up(syntax.name, node_.where(syntax.offset));
    if (!name) return {};
    if (name->kind == Name::Kind::definition) return of_formula(scope, syntax.name, *name);
    if (name->kind == Name::Kind::marker) return Term::of_markers(rules::of_type(syntax.name));
    Term term = name->kind == Name::Kind::tag
                    ? Term::of_condition(rules::Tag{name->index})
                    : Term::of_number(rules::Field{name->index}, name->range);
    term.varies = term.live = true;
    return term;
}

std::vector<Term> Expression::compile_arguments(const Syntax& syntax) {
    const bool first_guards_rest =
        syntax.name == "if" || syntax.name == "and" || syntax.name == "or";
    const std::size_t outer_guards = guards_.size();
    const bool skipping = scope.skipping;
    std::vector<Term> arguments;
    for (const Syntax& argument : syntax.arguments) {
        if (first_guards_rest && !arguments.empty()) {
            const double ruled_out_by = syntax.name == "or" || arguments.size() == 2 ? 1 : 0;
            scope.skipping = skipping || arguments[0].constant == ruled_out_by;
        }
        // A marker's tag is free text, and not one of the recipe's names.
        arguments.push_back(syntax.name == "tagged" ? Term::of_flag(true) : compile(argument));
        if (first_guards_rest && arguments.size() == 1) guards_.push_back(&argument);
    }
    guards_.resize(outer_guards);
    scope.skipping = skipping;
    return arguments;
}

/// Right where it may arise, since a later comparison or limit would hide it.
rules::Filter Expression::kept_finite(const Term& term, const Syntax& syntax) const {
    if (term.varies) {
        return rules::checked(term.filter,
                              {ErrorCode::invalid_input,
                               in_quotes(text_of(syntax)) + " is infinite or not a number",
                               {},
                               node_.where(syntax.offset)});
    }
    // A measure has no value instead, for which no comparison holds.
    const auto finite = [measure = term.filter](const rules::Board& board, rules::Place place) {
        const float value = measure.at(board, place);
        return std::isfinite(value) ? value : std::nanf("");
    };
    return rules::Filter::from(finite, term.filter.access());
}

Term Expression::compile_call(const Syntax& syntax) {
    const Function* function = find_function(syntax);
    if (!function)
        return fail(syntax.offset, "unknown function " + in_quotes(syntax.name),
                    suggest_function(syntax.name));
    if (!function->takes(syntax.arguments.size())) {
        return fail(syntax.offset, "the wrong number of arguments for " + in_quotes(syntax.name),
                    "write " + std::string(function->signature));
    }

    const std::vector<Term> arguments = compile_arguments(syntax);
    if (std::ranges::count(arguments, Term::Kind::faulty, &Term::kind) > 0) return {};

    const bool constant =
        std::ranges::all_of(arguments, [](const Term& one) { return one.constant.has_value(); });
    Call call(*this, syntax, arguments);
    Term term = function->compile(call);
    if (call.failed()) return {};
    if (constant && function->nature == Function::Nature::pure && !term.constant) {
        const double value = value_of_constant(term);
        if (!std::isfinite(value))
            return fail(syntax.offset, in_quotes(text_of(syntax)) + " is infinite or not a number");
        return term.kind == Term::Kind::number ? Term::of_constant(value)
                                               : Term::of_flag(value != 0);
    }
    if (term.constant) return term;

    term.size = 1;
    for (const Term& argument : arguments) term.size += argument.size;
    term.live =
        function->nature >= Function::Nature::live || std::ranges::any_of(arguments, &Term::live);
    term.varies = function->nature != Function::Nature::measure &&
                  (function->nature != Function::Nature::pure || call.varies());
    if (term.kind == Term::Kind::number && !term.range.is_bounded())
        term.filter = kept_finite(term, syntax);
    if (term.size <= max_term_size) return term;
    return fail(syntax.offset,
                "with the formulas it names, the expression has more than the limit of " +
                    std::to_string(max_term_size) + " parts",
                R"(store a part with a "field" or "set" step)");
}

rules::MarkerMatcher Expression::compile_markers(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::call && is_keyword(syntax.name)) {
        const rules::MarkerMatcher first = compile_markers(syntax.arguments[0]);
        if (syntax.name == "not") return rules::except(first);
        const rules::MarkerMatcher second = compile_markers(syntax.arguments[1]);
        return syntax.name == "and" ? rules::both(first, second) : rules::either(first, second);
    }
    const Term term = compile(syntax);
    if (term.kind == Term::Kind::markers) return term.markers;
    if (term.kind != Term::Kind::faulty)
        fail(syntax.start, in_quotes(text_of(syntax)) + " is not a marker type");
    return rules::no_marker();
}

Term Expression::as_condition(Term term, const Syntax& syntax) {
    if (term.kind != Term::Kind::number) return term;
    return fail(syntax.start,
                in_quotes(text_of(syntax)) + " is a number, but a condition is needed here",
                term.constant ? "write true or false, or chance(share)"
                              : "compare it, as in \"... > 0.5\"");
}

Term Expression::fail(std::size_t offset, std::string cause, std::string remedy) {
    scope.fail(node_.where(offset), std::move(cause), std::move(remedy));
    return {};
}

std::string Expression::text_of(const Syntax& syntax) const {
    return node_.text.substr(syntax.start, syntax.end - syntax.start);
}

}  // namespace tileloom::recipe
