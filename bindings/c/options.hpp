#pragma once

#include <optional>
#include <string>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/generator/rules.hpp>
#include <tileloom/learn/import.hpp>
#include <tileloom/tools/autotile.hpp>

#include "errors.hpp"

namespace tileloom::c {

template <typename Function>
struct Callback {
    Function call = nullptr;
    void* user = nullptr;
};

struct PictureChoices {
    std::vector<std::string> hidden_layers;
    std::optional<double> milliseconds;
    std::optional<tileloom_rect> pixels;
    std::optional<tileloom_rect> cells;
};

enum class Symmetry : std::uint8_t { none, mirror, turn, all };

/// Of learning and importing.
struct ArtChoices {
    std::vector<std::filesystem::path> negatives;
    std::optional<std::string> terrain_set;
    std::optional<std::int32_t> pattern_side;
    std::optional<Symmetry> symmetry;
    std::optional<std::int32_t> tolerance;
    std::optional<Size> tile_size;
    std::optional<learn::SheetLayout> layout;
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    std::int32_t extrude = 0;
    bool periodic = false;
    bool ground = false;
};

}  // namespace tileloom::c

struct tileloom_options {
    tileloom::RulesSettings settings;
    tileloom::SaveOptions save;
    tileloom::AutotileLayerOptions autotile;
    tileloom::c::PictureChoices picture;
    tileloom::c::ArtChoices art;
    std::optional<std::string> level;
    std::vector<std::string> layers;
    std::vector<std::string> locks;
    std::optional<std::int32_t> chunk_budget;
    std::int32_t zoom = 1;
    bool allow_gaps = false;
    tileloom::c::Callback<tileloom_reader> reader;
    tileloom::c::Callback<tileloom_reader> lister;
    tileloom::c::Callback<tileloom_writer> writer;
    tileloom::c::Callback<tileloom_progress> progress;
    tileloom::c::Callback<tileloom_launcher> launcher;
    tileloom::c::Callback<tileloom_warner> warner;
    const char* fault = nullptr;  ///< Of the first setter that went wrong.
};
