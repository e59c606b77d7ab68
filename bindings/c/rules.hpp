#pragma once

#include <tileloom/generator/rules.hpp>

#include "options.hpp"

struct tileloom_rules {
    tileloom::Rules rules;
    tileloom::RulesSettings settings;  ///< That they were loaded with.
    tileloom::c::Findings warnings;
};
