#include <algorithm>
#include <cmath>

#include <tileloom/core/portable_math.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "language/expression.hpp"
#include "language/functions.hpp"

namespace tileloom::recipe {
namespace {

constexpr Range unit_range{0, 1};

/// For an operation whose extremes lie at the ends of its arguments' ranges.
template <typename Operation>
Range corners(Range a, Range b, Operation operation) {
    return Range::around({operation(a.low, b.low), operation(a.low, b.high),
                          operation(a.high, b.low), operation(a.high, b.high)});
}

Range magnitude(Range range) {
    const Range ends = Range::around({std::fabs(range.low), std::fabs(range.high)});
    return {range.holds(0) ? 0 : ends.low, ends.high};
}

/// One that keeps whole numbers whole.
template <typename Operation>
Term exact(Call& call, Operation operation) {
    return Term::of_number(operation(call.number(0), call.number(1)),
                           corners(call[0].range, call[1].range, operation),
                           call[0].is_whole && call[1].is_whole);
}

Term multiply(Call& call) {
    Term term = exact(call, std::multiplies{});
    const bool square = call.are_the_same(0, 1);
    if (square) term.range.low = std::max(term.range.low, 0.0);
    return term;
}

/// Rounding, or a look past the map's edge, can carry a value beyond its range. It is kept from
/// the side of 0 that the range rules out.
rules::Filter keeping_sign(const Term& term) {
    if (!term.varies) return term.as_filter();
    if (term.range.low >= 0) return max(term.as_filter(), term.range.low);
    return term.range.high < 0 ? min(term.as_filter(), term.range.high) : term.as_filter();
}

Term dividing(Call& call, Term result) {
    const std::string divisor = call.text(1);
    return call.risky(
        std::move(result), 1, call[1].range.holds(0),
        "division by zero: " + in_quotes(divisor) + (call[1].constant ? " is 0" : " can be 0"),
        "keep it from 0, as max(..., 0.001) does, or test it with if()");
}

Term divide(Call& call) {
    return dividing(call, Term::of_number(call.number(0) / keeping_sign(call[1]),
                                          corners(call[0].range, call[1].range, std::divides{})));
}

Term take_remainder(Call& call) {
    return dividing(
        call, Term::of_number(modulo(call.number(0), keeping_sign(call[1])),
                              call[1].range.with({0, 0}), call[0].is_whole && call[1].is_whole));
}

Term raise(Call& call) {
    const Range base = call[0].range;
    const bool even = call[1].constant && std::fmod(*call[1].constant, 2) == 0;
    Range range = corners(even ? magnitude(base) : base, call[1].range, portable::pow);
    if (base.low < 0 && !call[1].constant) range = {};
    const bool imaginary = base.low < 0 && !call[1].is_whole;
    const bool always_defined = call[1].is_whole && call[1].range.low >= 0;
    const rules::Filter power =
        pow(always_defined ? call.number(0) : keeping_sign(call[0]), call.number(1));
    return call.risky(
        Term::of_number(power, range), 0, imaginary || (base.holds(0) && call[1].range.low < 0),
        imaginary
            ? "not a number: " + in_quotes(call.text(0)) +
                  " can be negative, and its power is not whole"
            : "division by zero: " + in_quotes(call.text(0)) + " can be 0, and its power negative",
        "keep it above 0, as max(..., 0.001) does");
}

Term take_root(Call& call) {
    const Range range = call[0].range;
    return call.risky(
        Term::of_number(sqrt(keeping_sign(call[0])), {std::sqrt(std::max(range.low, 0.0)),
                                                      std::sqrt(std::max(range.high, 0.0))}),
        0, range.low < 0,
        "not a number: " + in_quotes(call.text(0)) + (call[0].constant ? " is" : " can be") +
            " negative, and then has no square root",
        "keep it from that, as max(..., 0) does");
}

Term negate(Call& call) {
    if (call[0].constant) return Term::of_constant(0 - *call[0].constant);
    return Term::of_number(-call.number(0), {-call[0].range.high, -call[0].range.low},
                           call[0].is_whole);
}

template <bool Highest>
Term extreme(Call& call) {
    Term term = Term::of_number(call.number(0), call[0].range, call[0].is_whole);
    for (std::size_t index = 1; index < std::min(call.count(), max_expression_depth); ++index) {
        term.filter =
            Highest ? max(term.filter, call.number(index)) : min(term.filter, call.number(index));
        term.range = corners(term.range, call[index].range, [](double a, double b) {
            return Highest ? std::max(a, b) : std::min(a, b);
        });
        term.is_whole = term.is_whole && call[index].is_whole;
    }
    if (call.count() > max_expression_depth) call.fail("too many arguments");
    return term;
}

Term rounded_down(const rules::Filter& value, Range range) {
    return Term::of_number(floor(value), {std::floor(range.low), std::floor(range.high)},
                           /*is_whole=*/true);
}

Term choose(Call& call) {
    const rules::Matcher test = call.condition(0);
    if (call[1].kind != Term::Kind::number && call[2].kind != Term::Kind::number)
        return Term::of_condition((test && call[1].matcher) || (!test && call[2].matcher));
    return Term::of_number(select(test, call.number(1), call.number(2)),
                           call[1].range.with(call[2].range), call[1].is_whole && call[2].is_whole);
}

Term limit(Call& call) {
    const Range raised =
        corners(call[0].range, call[1].range, [](double a, double b) { return std::max(a, b); });
    return Term::of_number(
        min(max(call.number(0), call.number(1)), call.number(2)),
        corners(raised, call[2].range, [](double a, double b) { return std::min(a, b); }),
        call[0].is_whole && call[1].is_whole && call[2].is_whole);
}

Term mix(Call& call) {
    const Range share = call[2].range;
    const Range gap = corners(call[1].range, call[0].range, std::minus{});
    return Term::of_number(
        lerp(call.number(0), call.number(1), call.number(2)),
        share.low >= 0 && share.high <= 1
            ? call[0].range.with(call[1].range)
            : corners(call[0].range, corners(gap, share, std::multiplies{}), std::plus{}));
}

Term unmix(Call& call) {
    const Range gap = corners(call[1].range, call[0].range, std::minus{});
    return Term::of_number(
        inverse_lerp(call.number(0), call.number(1), call.number(2)),
        gap.holds(0)
            ? Range{}
            : corners(corners(call[2].range, call[0].range, std::minus{}), gap, std::divides{}));
}

Term follow_curve(Call& call) {
    if (call.count() % 2 == 0) call.fail("each point of a curve needs an x and a y");
    std::vector<Vec2> points;
    Range range = call[2].range;
    for (std::size_t index = 1; index + 1 < call.count(); index += 2) {
        points.push_back({call.constant(index, points.empty() ? Range{}.low : points.back().x),
                          call.constant(index + 1)});
        range = range.with(call[index + 1].range);
    }
    return Term::of_number(curve(call.number(0), std::move(points)), range);
}

template <typename Comparison>
Term compare(Call& call) {
    return Term::of_condition(Comparison{}(call.number(0), call.number(1)));
}

Term differ(Call& call) {
    const rules::Filter a = call.number(0);
    const rules::Filter b = call.number(1);
    // A measure may have no value, and then this must not hold either.
    return Term::of_condition(call.varies() ? !equal(a, b) : abs(a - b) > 0.0);
}

Term join_with_and(Call& call) {
    const rules::Matcher first = call.condition(0);
    return Term::of_condition(first && call.condition(1));
}

Term join_with_or(Call& call) {
    if (call[0].kind == Term::Kind::markers && call[1].kind == Term::Kind::markers)
        return Term::of_markers(rules::either(call[0].markers, call[1].markers));
    const rules::Matcher first = call.condition(0);
    return Term::of_condition(first || call.condition(1));
}

}  // namespace

std::vector<Function> arithmetic_functions() {
    constexpr auto pure = Function::Nature::pure;
    return {
        {"true", "", pure, [](Call&) { return Term::of_flag(true); }},
        {"false", "", pure, [](Call&) { return Term::of_flag(false); }},
        {"+(a, b)", "", pure, [](Call& call) { return exact(call, std::plus{}); }},
        {"-(a, b)", "", pure, [](Call& call) { return exact(call, std::minus{}); }},
        {"*(a, b)", "", pure, multiply},
        {"/(a, b)", "", pure, divide},
        {"%(a, b)", "", pure, take_remainder},
        {"^(a, b)", "", pure, raise},
        {"negate(a)", "", pure, negate},
        {"<(a, b)", "", pure, compare<std::less<>>},
        {"<=(a, b)", "", pure, compare<std::less_equal<>>},
        {">(a, b)", "", pure, compare<std::greater<>>},
        {">=(a, b)", "", pure, compare<std::greater_equal<>>},
        {"==(a, b)", "", pure,
         [](Call& call) { return Term::of_condition(equal(call.number(0), call.number(1))); }},
        {"!=(a, b)", "", pure, differ},
        {"and(a, b)", "", pure, join_with_and},
        {"or(a, b)", "", pure, join_with_or},
        {"not(a)", "", pure, [](Call& call) { return Term::of_condition(!call.condition(0)); }},

        {"if(condition, then, otherwise)", "One of two values.", pure, choose},
        {"min(a, b...)", "The lowest.", pure, extreme<false>},
        {"max(a, b...)", "The highest.", pure, extreme<true>},
        {"abs(value)", "Without its sign.", pure,
         [](Call& call) {
             return Term::of_number(abs(call.number(0)), magnitude(call[0].range),
                                    call[0].is_whole);
         }},
        {"floor(value)", "Rounded down.", pure,
         [](Call& call) { return rounded_down(call.number(0), call[0].range); }},
        {"round(value)", "Rounded to the nearest whole number, a half upwards.", pure,
         [](Call& call) {
             return rounded_down(call.number(0) + 0.5,
                                 corners(call[0].range, {0.5, 0.5}, std::plus{}));
         }},
        {"ceil(value)", "Rounded up.", pure,
         [](Call& call) {
             return Term::of_number(-floor(-call.number(0)),
                                    {std::ceil(call[0].range.low), std::ceil(call[0].range.high)},
                                    /*is_whole=*/true);
         }},
        {"sqrt(value)", "The square root.", pure, take_root},
        {"sin(degrees)", "The sine.", pure,
         [](Call& call) { return Term::of_number(sin(call.number(0)), {-1, 1}); }},
        {"cos(degrees)", "The cosine.", pure,
         [](Call& call) { return Term::of_number(sin(call.number(0) + 90), {-1, 1}); }},
        {"clamp(value, low, high)", "Kept between two limits.", pure, limit},
        {"saturate(value)", "Kept between 0 and 1.", pure,
         [](Call& call) {
             return Term::of_number(saturate(call.number(0)),
                                    {std::clamp(call[0].range.low, 0.0, 1.0),
                                     std::clamp(call[0].range.high, 0.0, 1.0)});
         }},
        {"lerp(from, to, share)", "That share of the way from one to the other.", pure, mix},
        {"inverse_lerp(from, to, value)",
         "The share of the way at which the value lies; 0 if the ends are equal.", pure, unmix},
        {"smoothstep(from, to, value)", "Eases from 0 at `from` to 1 at `to`.", pure,
         [](Call& call) {
             return Term::of_number(smoothstep(call.number(0), call.number(1), call.number(2)),
                                    unit_range);
         }},
        {"curve(value, x, y...)",
         "Remaps the value along straight lines through points that go from left to right.", pure,
         follow_curve},
    };
}

}  // namespace tileloom::recipe
