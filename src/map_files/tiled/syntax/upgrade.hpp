#pragma once

#include <tileloom/files/json/value.hpp>

namespace tileloom::formats::tiled {

/// Brings the tilesets in a document to today's form, as Tiled does on opening it: tiles keyed by
/// id (before 1.2), terrain types and separate corner and edge colours (before 1.5), and Wang ids
/// as text. What it cannot understand it leaves for the reader to report.
void upgrade_tilesets(json::Value& document);

}  // namespace tileloom::formats::tiled
