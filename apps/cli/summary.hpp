#pragma once

#include <span>
#include <string>

#include <tileloom/files/json/value.hpp>
#include <tileloom/map/map.hpp>

// What `info` prints.
namespace tileloom::cli {

formats::json::Object summary_as_json(std::span<const Map> maps);
std::string summary_as_text(std::span<const Map> maps);

}  // namespace tileloom::cli
