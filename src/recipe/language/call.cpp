#include <algorithm>
#include <cmath>

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/filters.hpp>

#include "language/expression.hpp"
#include "language/shape.hpp"

namespace tileloom::recipe {
namespace {

bool mentions(const Syntax& syntax, const std::string& name) {
    return (syntax.kind == Syntax::Kind::name && syntax.name == name) ||
           std::ranges::any_of(syntax.arguments,
                               [&](const Syntax& part) { return mentions(part, name); });
}

bool share_a_name(const Syntax& a, const Syntax& b) {
    return (a.kind == Syntax::Kind::name && mentions(b, a.name)) ||
           std::ranges::any_of(a.arguments,
                               [&](const Syntax& part) { return share_a_name(part, b); });
}

/// Two calls that are spelt alike are two random streams.
bool has_own_stream(const Syntax& syntax) {
    const bool is_random =
        syntax.name == "noise" || syntax.name == "random" || syntax.name == "chance";
    return (syntax.kind == Syntax::Kind::call && is_random) ||
           std::ranges::any_of(syntax.arguments, has_own_stream);
}

}  // namespace

bool Call::varies() const {
    return std::ranges::any_of(arguments_, &Term::varies);
}

bool Call::are_the_same(std::size_t a, std::size_t b) const {
    return text(a) == text(b) && !has_own_stream(syntax_.arguments[a]);
}

rules::Matcher Call::condition(std::size_t index) {
    const Term term = expression_.as_condition(arguments_[index], syntax_.arguments[index]);
    failed_ = failed_ || term.kind == Term::Kind::faulty;
    return term.matcher;
}

rules::MarkerMatcher Call::markers(std::size_t index) {
    if (arguments_[index].kind == Term::Kind::markers) return arguments_[index].markers;
    refuse(index, "a marker type");
    return rules::no_marker();
}

double Call::constant(std::size_t index, double least, double most) {
    const Term& term = arguments_[index];
    if (!term.constant) {
        refuse(index, "the same in every cell");
    } else if (term.kind != Term::Kind::number || *term.constant < least || *term.constant > most) {
        const bool literal = syntax_.arguments[index].kind == Syntax::Kind::number;
        if (literal || !scope.skipping) refuse(index, describe(number_from(least, most)));
    } else {
        return *term.constant;
    }
    return std::clamp(0.0, least, most);
}

std::int32_t Call::whole(std::size_t index, std::int32_t least, std::int32_t most) {
    const double value = constant(index, least, most);
    if (value != std::floor(value)) refuse(index, "a whole number");
    return static_cast<std::int32_t>(value);
}

std::uint64_t Call::salt() {
    for (const std::string& formula : scope.open_formulas) scope.names.at(formula).is_random = true;
    if (scope.open_formulas.empty())
        (syntax_.name == "noise" ? scope.notes.has_noise : scope.notes.rolls_dice) = true;
    return derive_seed(expression_.streams_++, expression_.path_);
}

void Call::add(rules::Stage stage) {
    stage.name = expression_.text_of(syntax_);
    stage.where = expression_.node_.where(syntax_.offset);
    scope.stages.push_back(std::move(stage));
}

void Call::note_measure(const rules::Filter& measure) {
    if (expression_.measures) {
        expression_.measures->emplace_back(expression_.text_of(syntax_), measure);
    } else {
        fail(in_quotes(syntax_.name) +
             " measures the finished map, so it can stand only under \"require\"");
    }
}

Term Call::risky(Term result, std::size_t index, bool possible, const std::string& cause,
                 const std::string& remedy) {
    if (!possible) return result;
    const Term& argument = arguments_[index];
    const bool literal = syntax_.arguments[index].kind == Syntax::Kind::number;
    if (scope.skipping && !literal && argument.range.low == argument.range.high)
        return Term::of_constant(1);
    const bool guarded = std::ranges::any_of(expression_.guards_, [&](const Syntax* guard) {
        return share_a_name(syntax_.arguments[index], *guard);
    });
    if (argument.constant) {
        fail(cause);
    } else if (argument.varies && !guarded) {
        fail(cause, remedy);
    }
    result.range = {};
    return result;
}

void Call::fail(std::string cause, std::string remedy) {
    expression_.fail(syntax_.offset, std::move(cause), std::move(remedy));
    failed_ = true;
}

void Call::refuse(std::size_t index, const std::string& wanted) {
    expression_.fail(
        syntax_.arguments[index].start,
        "in " + in_quotes(syntax_.name) + ", " + in_quotes(text(index)) + " must be " + wanted);
    failed_ = true;
}

}  // namespace tileloom::recipe
