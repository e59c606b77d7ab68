#pragma once

// Tileloom generates, holds and draws tile worlds. A game starts here:
//
//     const auto map = tileloom::generate_map("dungeon.yaml", {.seed = 7});
//     if (!map) std::cerr << to_string(map.error());
//
// A call that can fail returns a `Result`: test it, then take the value with `*` or the reason with
// `error()`. The library prints nothing, has no globals, and starts no threads unless a `Job` lends
// it some. Link `tileloom::tileloom`.

// Generating
#include <tileloom/formats/generate_map.hpp>  // generate_map: from a file to a Map, in one call
#include <tileloom/generator/rules.hpp>       // load_rules: load once, then make many levels

// Loading and saving
#include <tileloom/formats/map_file.hpp>   // load_map, save_map: Tiled and LDtk
#include <tileloom/formats/put_level.hpp>  // put_level: a level for an LDtk project
#include <tileloom/tools/save_level.hpp>   // save_level: those, PNG, CSV and the plain grid

// Working on rules
#include <tileloom/generator/inspect.hpp>  // check_rules, explain_cell, sweep

// Playing a map
#include <tileloom/autotile/terrain_brush.hpp>  // TerrainBrush: dig and build, with fitting tiles
#include <tileloom/collision/geometry.hpp>      // extract_collision: shapes for a physics engine
#include <tileloom/formats/dress_rules.hpp>     // dress, Dresser: the artist's rules draw the art
#include <tileloom/map/object_query.hpp>        // find_objects: what to spawn
#include <tileloom/render/cpu_renderer.hpp>     // render_on_cpu: a picture
#include <tileloom/world/streamer.hpp>          // Streamer: an endless world around a camera

// Include these yourself where you need them:
//
//     tileloom/tools/learn.hpp          writes a recipe from a sample map, or imports a sheet
//     tileloom/tools/fill.hpp           completes a map that a designer has begun
//     tileloom/formats/world_file.hpp   saves the player's edits
//     tileloom/world/world_runtime.hpp  loads and unloads the levels of a project
//     tileloom/gpu/renderer.hpp         draws with OpenGL ES or WebGPU; link tileloom::gpu
//     tileloom/wfc/solve.hpp            is the solver alone, over tile indices
//     tileloom/rules/cells.hpp          has the stages that recipes are made of
