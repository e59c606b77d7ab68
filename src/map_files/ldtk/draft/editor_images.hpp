#pragma once

#include <map>
#include <optional>
#include <string>

#include <tileloom/map/image.hpp>
#include <tileloom/map_files/saving.hpp>

namespace tileloom::formats::ldtk {

/// Gives the project image files that the editor shows rightly: the map's own, or else copies.
class EditorImages {
public:
    explicit EditorImages(Saving& saving) : saving_(saving) {}

    /// True if the image has no file, has a colour key, or is in a format that the editor cannot
    /// decode.
    bool needs_copy(const ImageSource& image);
    /// How the project refers to the image or to its copy. Nothing if a copy is needed, and there
    /// are no pixels to make it from.
    std::optional<std::string> reference_to(const ImageSource& image);

    /// The first failure to write a copy.
    const Status& status() const { return status_; }

private:
    std::optional<std::string> write_copy(const ImageSource& image);

    Saving& saving_;
    std::map<std::string, bool> is_decodable_;  ///< By path.
    std::map<std::pair<std::string, const Image*>, std::optional<std::string>> copies_;
    Status status_;
};

}  // namespace tileloom::formats::ldtk
